"""What a run of words does in an equation: it is a unit, an operator, a relation or a label."""

import re

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.sides import Builder, Operand, Side
from mathaudit.text.units import MEASURES

_VERBS = [*vocabulary.OPERATOR_WORDS, *vocabulary.RELATION_WORDS, *vocabulary.FACTOR_WORDS]
_VERB_ENDINGS = frozenset(verb.split()[-1] for verb in _VERBS)
_VERB = re.compile(rf"(?ai)\b(?:{'|'.join(_VERBS)})$")
_OF = frozenset(["of", *(f"of {word}" for word in ("the", "his", "her", "their", "those", "these"))])
_GLUED_UNITS = frozenset(["am", "pm", "kb", "mb", "gb", "tb", "mph", "kph", "mpg", "kwh", "kcal"])
_OPERAND_AHEAD = re.compile(r" *+(?:[$€£(\[]|\.?[0-9]|[¼-¾]|-[0-9]|[b-z]\b)")
_LABEL_AHEAD = re.compile(
    r" #?[0-9]{1,4}(?P<range>(?:[-–]| through | to )[0-9]{1,4}(?= *[=:]| [a-z]))?(?![-\w%/(*]|[.,][0-9])"
)


def read_phrase(builder: Builder, text: str, start: int, end: int) -> int:
    """Returns where reading goes on, which is past the number of a label such as `day 1`."""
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
    else:
        if last.removesuffix("s") in vocabulary.LABELS and (label := _label(builder, words, last, text, end)):
            end = label.end()
            if builder.side:
                builder.side.loose = True
        attach(builder, words, start)
    return end


def attach(builder: Builder, words: str, start: int) -> None:
    """Words are the unit of the operand before them, or else lead up to the next."""
    side = builder.side
    if side is None:
        builder.lead = words
    elif builder.expecting:
        side.loose = True
        if len(side.tokens) == len(builder.open) or words[0] == "/":
            side.broken = True
            if not side.is_result:  # The brackets opened a remark, and no side has begun.
                builder.stop()
                builder.lead = words
    elif side.operands:
        operand = side.operands[-1]
        if side.end == start and not operand.words and _may_be_symbols(words, operand):
            side.loose = True
        operand.add_words(words)
        side.worded = True
    else:
        builder.close()
        builder.lead = words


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
        side.loose = True
        builder.push_operand(side, vocabulary.FACTOR_WORDS[verb], end)
        _operate(builder, side, "*")
    elif side and verb in vocabulary.OPERATOR_WORDS:
        side.loose |= verb == "out of"
        _operate(builder, side, vocabulary.OPERATOR_WORDS[verb])
    elif side and side.operations and not side.is_result:
        builder.relate(vocabulary.RELATION_WORDS[verb])
    else:
        attach(builder, verb, start)


def _operate(builder: Builder, side: Side, operator: str) -> None:
    """A word for an operator may be mere prose, so the side may also begin after it."""
    builder.push_operator(side, operator)
    builder.may_restart(side, 0)
    side.worded = True


def _may_be_symbols(words: str, operand: Operand) -> bool:
    """Whether letters glued to a number may be unknowns, as in `2xy`, `2x-y` or `20/total`."""
    first = re.split(r"\W", words.lstrip("-/ "), maxsplit=1)[0].lower()
    if first in MEASURES or first in _GLUED_UNITS or words in "°¢$€£":
        return False
    if words[0] == "/":
        return not operand.money or len(words.split()[0]) < 4
    return words[0] != "-" or len(first) < 4
