"""Arithmetic that is told in words, as in `multiply 6 by 8 and get 48`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic.expression import Token
from mathaudit.text.numbers import NUMBER

_LOOKBACK = 120  # characters
_REACH = 40
_CUES = ("ultipl", "ivid", "dd", "ubtract", "away", "um of", "roduct", "ifference", "uotient", "quare", "ube")


_AMOUNT = rf"(?:\$ *+)?-?[$€£]?(?:[0-9]++/[0-9]++|\([0-9]++/[0-9]++ *+\)|(?>{NUMBER}))%?"
_THING = r"(?: (?!by|and|to|from|with|is|we)[a-z]{2,}+)??"
_GIVES = (
    r"(?: together)? *+\$? *+,? *+"
    r"(?:(?:and|to|which|we|you|I|he|she|they|this|that|it|will|would|then|the result) ){0,3}"
    r"(?P<verb>gets?|getting|got|gives?|giving|gave|yields?|yielding|obtains?|obtaining|results? in"
    r"|resulting in|produces?|leaves?|makes?|comes to|equals?|is equal to|is|=)"
    r"(?: (?:us|you|me))?(?: a total of)?(?P<about> about| approximately| roughly)?:? ++"
)
# The result is a whole value, and not the start of an expression or a comparison.
_RESULT = (
    rf"(?P<result>{_AMOUNT})(?![\w(^:!'°]|[.,][0-9]| *+(?:[-+*/×÷·^=§√≡]|[b-z]\b|\(?[0-9])"
    r"| (?:more|less|fewer|times|greater"
    r"|larger|smaller|plus|minus|over|divided|multiplied|away|short)\b)"
)
_FORMS = {
    r"multipl(?:y|ying|ies|ied) A (?:by|and|with|times) B": "A * B",
    r"divid(?:e|ing|es|ed) A by B": "A / B",
    r"add(?:ing|s|ed)?(?: up| together)? A (?:to|and) B": "B + A",
    r"subtract(?:ing|s|ed)? A from B": "B - A",
    r"tak(?:e|ing|es) A away from B": "B - A",
    r"A (?:is )?added to B": "B + A",
    r"A (?:is )?subtracted from B": "B - A",
    r"A is multiplied by B": "A * B",
    r"A is divided by B": "A / B",
    r"(?:the )?sum of A and B": "A + B",
    r"(?:(?:the )?sum of|add(?:ing|s|ed)?) A, B,? and C": "A + B + C",
    r"(?:(?:the )?product of|multipl(?:y|ying|ies|ied)) A, B,? and C": "A * B * C",
    r"(?:the )?product of A and B": "A * B",
    r"(?:the )?quotient of A and B": "A / B",
    r"(?:the )?difference (?:of|between) A and B": "A ~ B",
    r"(?:the )?square of A": "A ^ 2",
    r"(?:the )?cube of A": "A ^ 3",
    r"A squared": "A ^ 2",
    r"A cubed": "A ^ 3",
}
_CLAUSE_START = re.compile(
    r"(?i)(?:\A|\n|[.:;,!?] )[\s*#-]*+(?:(?:so|then|thus|now|next|first|finally|therefore|hence"
    r"|since|because|if|when"
    r"|and|by|we|you|i|he|she|they|can|must|should|will|simply|just"
    r"|need to|have to|know|note|that|let['’]s) +)*+\$?\Z"
)
_EARLIER_OPERATION = re.compile(
    r"(?i)\b(?:multipl[yi]|divid|add|subtract|tak[ei]|start|remainder|doubl|halv)"
)


def _pattern(form: str) -> re.Pattern[str]:
    form = re.sub(" (?=[ABC])", " ++", re.sub("(?<=[ABC]) ", " ++", form))
    form = re.sub(
        "[ABC]", lambda name: rf"(?P<{name[0]}>{_AMOUNT})(?: *+\$)?(?P<thing{name[0]}>{_THING})", form
    )
    return re.compile(rf"(?i)(?<![\w.,/^]){form}{_GIVES}{_RESULT}")


_PATTERNS = {
    cue: [(_pattern(form), expression) for form, expression in _FORMS.items() if cue in form] for cue in _CUES
}
_CUE = re.compile(rf"(?:{'|'.join(_CUES)})(?=[a-z]*+ (?:[a-z]++ )?[ $€£(-]*+\.?[0-9]|(?<=quare)d|(?<=ube)d)")


class Worded(NamedTuple):
    """The words at `text[start:end]`, and the equations that they may stand for, the likeliest first."""

    start: int
    end: int
    equations: list[str]
    is_whole: bool
    """Whether it is a clause of its own, so that no other words bear on its result."""


def worded_equations(text: str) -> Iterator[Worded]:
    done = 0
    for cue in _CUE.finditer(text) if any(map(text.__contains__, _CUES)) else ():
        start, end = max(done, cue.start() - _REACH), cue.end() + _REACH
        for pattern, expression in _PATTERNS[cue[0]]:
            # The words are looked for nearby, and then matched with all that follows them in sight.
            near = pattern.search(text, start, end + _LOOKBACK)
            if near and near.start() <= cue.start() and (found := pattern.match(text, near.start())):
                yield Worded(*found.span(), _equations(found, expression), _is_whole(found))
                done = found.end()
                break


def _equations(found: re.Match[str], expression: str) -> list[str]:
    parts = found.groupdict()
    operands = {name: _operand(parts[name]) + parts[f"thing{name}"] for name in "ABC" if name in parts}
    # A difference is taken either way round, and most often so that it is positive.
    readings = [expression] if "~" not in expression else ["A - B", "B - A"]
    ending = f" {'≈' if found['about'] else '='} {found['result']}"
    return [" ".join(operands.get(part, part) for part in reading.split()) + ending for reading in readings]


def _operand(amount: str) -> str:
    return f"({amount.lstrip('$ ')})" if "-" in amount or "/" in amount else amount


def has_other_meaning(tokens: Sequence[Token], printed: mpq) -> bool:
    """Words are looser than signs. `Dividing 19 by 5` may give 3 or leave 4, and `adding 1 to 10` give 55."""
    first, *_, last = numbers = [token for token in tokens if not isinstance(token, str)]
    if len(numbers) > 2:  # `Dividing 4/6 by 2` may cancel.
        return bool(numbers[1] and printed == first / numbers[1])
    if "/" in set(tokens):
        return printed in (first // last, first // last + 1, first % last) and bool(first % last)
    return "+" in set(tokens) and 2 * printed == (first + last) * (first - last + 1)


def _is_whole(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - _LOOKBACK) : found.start()]
    sentence = re.split(r"\n|[.!?] ", before)[-1]
    things = {thing for name, thing in found.groupdict().items() if name.startswith("thing") and thing}
    return bool(_CLAUSE_START.search(before) and not _EARLIER_OPERATION.search(sentence) and len(things) < 2)
