"""The sides of an equation as the full reader understands them, built from operands, operators and words."""

import re
from dataclasses import dataclass
from itertools import accumulate

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.expression import MAX_TOKENS, Token
from mathaudit.text.units import MEASURES, Measure, Unit, unit_of

_MAX_WORDS = 200  # characters

_VERBS = [*vocabulary.OPERATOR_WORDS, *vocabulary.RELATION_WORDS, *vocabulary.FACTOR_WORDS]
_VERB_ENDINGS = frozenset(verb.split()[-1] for verb in _VERBS)
_VERB = re.compile(rf"(?ai)\b(?:{'|'.join(_VERBS)})$")
_OF = frozenset(["of", *(f"of {word}" for word in ("the", "his", "her", "their", "those", "these"))])
_GLUED_UNITS = frozenset(["am", "pm", "kb", "mb", "gb", "tb", "mph", "kph", "mpg", "kwh", "kcal"])
_OPERAND_AHEAD = re.compile(r" *+(?:[$€£(\[]|\.?[0-9]|[¼-¾]|-[0-9]|[b-z]\b)")
_ARGUMENT_AHEAD = re.compile(r" ?(?:[(\[_√]|-?\.?[0-9]|[⁻²³₀-₉])|\^")
_SIGNED = re.compile(r"[-+*(]-")
_LABEL_AHEAD = re.compile(
    r" #?[0-9]{1,4}(?P<range>(?:[-–]| through | to )[0-9]{1,4}(?= *[=:]| [a-z]))?(?![-\w%/(*]|[.,][0-9])"
)


@dataclass(slots=True)
class Operand:
    """A printed number and the words that follow it."""

    index: int
    """Its place among the side's tokens."""
    value: mpq
    digits: str
    money: bool = False
    percent: bool = False
    clock: bool = False
    words: str = ""
    parts: tuple[mpq, mpq] | None = None
    """The two numbers that `2 1/2` or `12 500` would be, if the blank separates them."""

    @property
    def unit(self) -> Unit:
        return unit_of(self.words, self.money)

    def add_words(self, words: str) -> None:
        self.words = f"{self.words} {words}".lstrip()[:_MAX_WORDS]


class Side:
    """A run of operands and operators. Defaults stand on the class, which keeps a side cheap to make."""

    unreadable = False
    """Part of it could not be read."""
    ambiguous = False
    """It was read, but another reading is as likely. It can be right, and never wrong."""
    approximate = False
    has_words = False
    """It has words in it."""
    has_letter_unit = False
    """A single letter was taken for a measure, and could be an unknown."""
    has_function = False
    """It names a function that the reader does not work out."""
    exclaimed = False
    """It ends in `!`, which may be a factorial."""
    operations = 0
    unknowns: frozenset[str] = frozenset()
    restarts: tuple[int, ...] = ()
    """Tokens at which the side may really begin, as after a dash that is punctuation."""
    divided_fractions: tuple[int, ...] = ()
    """The inner slashes of forms such as `25 / 1/3`."""
    neighbour: "Side | None" = None
    follower: "Side | None" = None
    """The sides before and after it, where only words lie between."""
    relation = ""
    is_result = False
    """A relation joins it to the side before it."""

    def __init__(self, start: int, lead: str) -> None:
        self.start = self.end = start
        self.lead = lead
        self.tokens: list[Token] = []
        self.operands: list[Operand] = []

    @property
    def is_formal(self) -> bool:
        """Whether it is written as a formula and not as speech: wholly in brackets, or with `- -3`."""
        if self.has_words or "/" in set(self.tokens):
            return False
        shape = "".join(token if isinstance(token, str) else "1" for token in self.tokens)
        depths = accumulate((sign == "(") - (sign == ")") for sign in shape[:-1])
        return (len(shape) > 1 and all(depths)) or bool(_SIGNED.search(shape))

    def measures(self) -> set[Measure]:
        return {
            m for operand in self.operands if operand.words or operand.money for m in operand.unit.measures
        }

    def drop(self, count: int) -> None:
        """Leave out the first tokens."""
        del self.tokens[:count]
        for operand in self.operands:
            operand.index -= count
        self.restarts = tuple(index - count for index in self.restarts)
        self.divided_fractions = tuple(index - count for index in self.divided_fractions)


class Builder:
    """Collects the sides of a line, and pairs those that a relation joins."""

    def __init__(self) -> None:
        self.equations: list[tuple[Side, Side]] = []
        self.side: Side | None = None
        self.expecting = True
        """Whether an operand has to come next."""
        self.lead = ""
        """The words since the last side."""
        self.open: list[int] = []
        self._joining: tuple[Side, str] | None = None
        self._neighbour: Side | None = None

    @property
    def is_joining(self) -> bool:
        return self._joining is not None

    def side_for_operand(self, start: int) -> Side:
        """The present side if it can take an operand that starts here, or else a new one."""
        side = self.side
        if side is None:
            return self.begin(start)
        if self.expecting:
            return side
        words = side.operands[-1].words if side.operands else ""
        if side.end == start and side.tokens[-1] in {")", "!"}:
            self.multiply(side)
            return side
        if (side.has_function and words in ("", "of", "and")) or (not words and _ends_in_power(side)):
            side.ambiguous = True  # `2^3 3^2` and `log2 64` are one formula.
            self.multiply(side)
            return side
        self.close()
        self.lead, self._neighbour = words, side
        return self.begin(start)

    def side_for_factor(self, start: int) -> Side:
        """The side, ready for a factor that needs no sign before it, as a root does."""
        side = self.side
        if side and not self.expecting and not (side.operands and side.operands[-1].words):
            self.multiply(side)
        return self.side_for_operand(start)

    def take_root(self, start: int) -> None:
        side = self.side_for_factor(start)
        side.tokens.append("√")
        side.operations += 1
        side.ambiguous = True  # The second opinion on a wrong step cannot check roots.

    def push_operand(self, side: Side, token: Token, end: int) -> None:
        side.tokens.append(token)
        side.end, self.expecting = end, False

    def push_operator(self, side: Side, operator: str) -> None:
        side.operations += not self.expecting
        side.tokens.append(operator)
        self.expecting = True

    def multiply(self, side: Side) -> None:
        if len(side.tokens) > 1 and side.tokens[-2] in {"/"} and side.tokens[-1] not in {")"}:
            side.ambiguous = True  # 100/2(5) is read both ways.
        self.push_operator(side, "*")

    def may_restart(self, side: Side, *offsets: int) -> None:
        if len(side.tokens) < MAX_TOKENS and not side.has_function:
            side.restarts += tuple(len(side.tokens) + offset for offset in offsets)

    def begin(self, start: int) -> Side:
        side = self.side = Side(start, self.lead)
        if self._joining:
            left, side.relation = self._joining
            side.is_result = True
            self.equations.append((left, side))
            self._joining = None
            if self.lead:
                side.approximate = bool(vocabulary.ABOUT.search(self.lead))
                side.ambiguous = not side.approximate
        if self._neighbour:
            side.neighbour, self._neighbour.follower = self._neighbour, side
        self.lead, self._neighbour, self.expecting = "", None, True
        return side

    def close(self) -> None:
        if side := self.side:
            if self.open:
                # Brackets that open around the whole equation are no part of its left side.
                if self.open == list(range(len(self.open))):
                    side.drop(len(self.open))
                else:
                    side.unreadable = True
                self.open.clear()
            if self.expecting:
                side.unreadable = True
        self.side, self.expecting = None, True

    def relate(self, relation: str) -> None:
        side = self.side
        self.stop()
        self._joining = (side, relation) if side else None

    def stop(self) -> None:
        self.close()
        self._joining, self._neighbour, self.lead = None, None, ""


def _ends_in_power(side: Side) -> bool:
    tokens = side.tokens
    return len(tokens) > 2 and (tokens[-2] in {"^"} or (tokens[-3] in {"("} and "^" in set(tokens[-4:-3])))


def read_phrase(builder: Builder, text: str, start: int, end: int) -> int:
    """Read a run of words as a unit, an operator, a relation or a label.

    Returns where reading goes on, which is past the number of a label such as `day 1`.
    """
    words = text[start:end]
    last = words[words.rfind(" ") + 1 :].lower()
    if words in _OF and (side := _share_before(builder)) and _OPERAND_AHEAD.match(text, end):
        _operate(builder, side, "*")
    elif (
        last in _VERB_ENDINGS
        and _OPERAND_AHEAD.match(text, end)
        and (verb := _VERB.search(words, max(0, len(words) - 20)))
    ):
        if rest := words[: verb.start()].rstrip():
            attach(builder, rest, start)
        _act_on(builder, verb[0].lower(), start + verb.start(), end)
    elif (
        last in vocabulary.FUNCTIONS
        and _ARGUMENT_AHEAD.match(text, end)
        and _is_function(builder, words, last)
    ):
        if rest := words[: -len(last)].rstrip():
            attach(builder, rest, start)
        _apply(builder, last, end - len(last))
    else:
        if last.removesuffix("s") in vocabulary.LABELS and (label := _label(builder, words, last, text, end)):
            end = label.end()
            if builder.side:
                builder.side.ambiguous = True
        attach(builder, words, start)
    return end


def attach(builder: Builder, words: str, start: int) -> None:
    """Words are the unit of the operand before them, or else lead up to the next."""
    side = builder.side
    if side is None:
        builder.lead = words
    elif builder.expecting:
        side.ambiguous = True
        if len(side.tokens) == len(builder.open) or words[0] == "/":
            side.unreadable = True
            if not side.is_result:  # The brackets opened a remark, and no side has begun.
                builder.stop()
                builder.lead = words
    elif side.operands:
        operand = side.operands[-1]
        if side.end == start and not operand.words and _may_be_symbols(words, operand):
            side.ambiguous = True
        operand.add_words(words)
        side.has_words = True
    else:
        builder.close()
        builder.lead = words


def _is_function(builder: Builder, words: str, last: str) -> bool:
    """Some names are also plain words: `30 sec (half a minute)`, `she can choose 3`, `with base 4`."""
    follows_number = not builder.expecting and len(words) == len(last)
    if last == "base":
        return "log" in words.lower()
    return follows_number if last == "choose" else not (follows_number and last in MEASURES)


def _apply(builder: Builder, function: str, start: int) -> None:
    if function == "sqrt":
        builder.take_root(start)
        return
    side = builder.side_for_factor(start)
    side.unreadable = side.has_function = True
    side.restarts = ()
    side.operations += 1


def _share_before(builder: Builder) -> Side | None:
    """The side, if it ends in a percent or a fraction, which `of` multiplies."""
    side = builder.side
    if not side or builder.expecting or not side.operands or (last := side.operands[-1]).words:
        return None
    return side if last.percent or last.value.denominator > 1 or "/" in set(side.tokens[-4:-1]) else None


def _label(builder: Builder, words: str, last: str, text: str, end: int) -> re.Match[str] | None:
    """The number that names a day, a step or a range of weeks."""
    before = words.lower().split()[-2:-1]
    is_unit = not before and not builder.expecting
    if is_unit or (before and before[0] in vocabulary.DETERMINERS):
        return None
    label = _LABEL_AHEAD.match(text, end)
    return label if label and (label["range"] or last in vocabulary.LABELS) else None


def _act_on(builder: Builder, verb: str, start: int, end: int) -> None:
    side = None if builder.expecting else builder.side
    if verb in vocabulary.FACTOR_WORDS:
        side = builder.side_for_operand(start)
        side.ambiguous = True
        builder.push_operand(side, vocabulary.FACTOR_WORDS[verb], end)
        _operate(builder, side, "*")
    elif side and verb in vocabulary.OPERATOR_WORDS:
        side.ambiguous |= verb == "out of"
        _operate(builder, side, vocabulary.OPERATOR_WORDS[verb])
    elif side and side.operations and not side.is_result:
        builder.relate(vocabulary.RELATION_WORDS[verb])
    else:
        attach(builder, verb, start)


def _operate(builder: Builder, side: Side, operator: str) -> None:
    """A word for an operator may be mere prose, so the side may also begin after it."""
    builder.push_operator(side, operator)
    builder.may_restart(side, 0)
    side.has_words = True


def _may_be_symbols(words: str, operand: Operand) -> bool:
    """Whether letters glued to a number may be unknowns, as in `2xy`, `2x-y` or `20/total`."""
    first = re.split(r"\W", words.lstrip("-/ "), maxsplit=1)[0].lower()
    if first in MEASURES or first in _GLUED_UNITS or words in "°¢$€£":
        return False
    if words[0] == "/":
        return not operand.money or len(words.split()[0]) < 4
    return words[0] != "-" or len(first) < 4
