"""The rules that leave a step unread although its sides differ, because the text may be right."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.expression import Token, evaluate, under_fraction_bars
from mathaudit.text.arithmetic.rounding import is_rounding, unit_of_last_place
from mathaudit.text.arithmetic.scanner import Scanner
from mathaudit.text.arithmetic.sides import Operand, Side
from mathaudit.text.arithmetic.steps import Reason
from mathaudit.text.numbers import Unreadable
from mathaudit.text.units import converts, subdivisions

_COINS = re.compile(r"(?i)\b(?:cents?|penn(?:y|ies)|nickels?|dimes?|quarters?)\b|¢")
_RANGE = re.compile(r"[0-9]+[-–][0-9]+")
_OPERATOR_AND_STOP = re.compile(r"(?:[-+*/] ?[.,]|[0-9)] \.|\) ?(?:\.\.\.|…)) *\Z")
_WITH_SEPARATORS = re.compile(r"(?<![0-9])[0-9]+(?:[.,] ?[0-9]+)+")
_DOTTED_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?![0-9])")
_ODD_SEPARATOR = re.compile(r"[.,] [0-9]|\.[0-9]{3}")
_PART = re.compile("|".join(vocabulary.PARTS))
_FORMULA_BEFORE = re.compile(r"=>? *\Z|[Aa]verage|\b[Mm]ean\b")
_YEARS = re.compile(r"(?:19|20)[0-9]{2}[-–](?:(?:19|20)[0-9]{2})")
_SENTENCE_START = re.compile(r"(?:^|\n|[.:] )[ *-]*(?:[A-Z][a-z]+,? )?\Z")
_SENTENCE_END = re.compile(r" *(?:\.(?!\S)|\Z)")
_NAMING = re.compile(r"(?:[a-z]+ )??([a-z]{3,})s\b|([a-z]+)")
_FLATTENED = [
    (re.compile(r"2(?<=[0-9)]2)(?<!\b12)(?![0-9]|[.,][0-9])"), "^2"),
    (re.compile(r"3(?<=[0-9)]3)(?<!\b13)(?![0-9]|[.,][0-9])"), "^3"),
    (re.compile(r"10(?<![0-9.,]10)(-?[1-9][0-9]?)(?![0-9]|[.,][0-9])"), r"10^\1"),
    (re.compile(r"(?<=[0-9])([1-7]/[2-9])(?![0-9])"), r" \1"),
]
_CENT = mpq(1, 100)
_SAME_SENTENCE = 80  # characters
_NEARBY = 400
_MAX_REGROUPED = 40


class Mismatch(NamedTuple):
    """An equation in `text` whose left side is worth `exact`, and whose right side `printed`."""

    left: Side
    right: Side
    exact: mpq
    printed: mpq
    text: str


def _is_ambiguous(step: Mismatch) -> bool:
    """`100/2(5)`, or `day 3 * 2`: the scanner saw two readings of a side."""
    left, before = step.left, step.left.neighbour
    # Only a blank parts the numbers of `100 % 18 + 1`, which is one formula.
    touches = before and before.operands and not (left.lead or before.is_result)
    is_cut = before and touches and (before.operations or before.operands[-1].percent)
    is_remark = (
        before and left.tokens[0] in {"("} and left.is_formal and _binds(left.lead)
    )  # `40 pens (20 * 2)`
    return left.ambiguous or step.right.ambiguous or bool(is_cut or is_remark)


def _is_in_longer_sentence(step: Mismatch) -> bool:
    """`The price after 20% of 50 is 40`: `is` means equals only where the equation is the whole sentence."""
    left, right, _, _, text = step
    return right.relation == "is" and not (
        (not left.lead or left.lead.lower() in vocabulary.CONNECTIVES)
        and not (left.neighbour or right.operations or right.has_words or left.operands[-1].words)
        and _SENTENCE_START.search(text, max(0, left.start - 20), left.start)
        and _SENTENCE_END.match(text, right.end)
        and text[left.end : right.start].strip() == "is"
    )


def _words_change_value(step: Mismatch) -> bool:
    """`half of 8 + 2`, `3 and a half + 2`, `20% of the price + 5`, or a letter that may be an unknown."""
    left, right = step.left, step.right
    name = left.lead.rpartition(" ")[2]
    if _modifies(left.lead[-30:] if name.lower() in vocabulary.LINKS else name):
        return True
    if left.has_letter_unit and not right.has_letter_unit and not right.operands[-1].unit.measures:
        return True
    if right.has_letter_unit and not left.has_words and len(right.operands[0].words) == 1:
        return True
    for operand in left.operands if left.has_words else ():
        is_share = operand.percent or operand.value < 1 or left.tokens[operand.index - 1] in {"/"}
        if _is_no_unit(operand.words) or (is_share and operand.words.startswith("of ")):
            return True
    return right.has_words and any(vocabulary.TRANSFORMING.match(operand.words) for operand in right.operands)


@lru_cache(maxsize=2**12)
def _modifies(words: str) -> bool:
    return bool(vocabulary.MODIFYING.search(words))


@lru_cache(maxsize=2**12)
def _is_no_unit(words: str) -> bool:
    return bool(vocabulary.NUMERIC.search(words) or vocabulary.NEW_CLAUSE.search(words))


def _has_number_in_name(step: Mismatch) -> bool:
    """`Tank 2 * 3` or `ages 5-10`: the first number is part of a name."""
    left, _, _, _, text = step
    first, name = left.operands[0], left.lead.rpartition(" ")[2]
    if _YEARS.fullmatch(text, left.start, left.end) and first.value < left.operands[1].value:
        return True
    if name in ("in", "of") and left.tokens[-1] in {"!"}:  # `The twos in 10! = 8`
        return True
    if not name or first.index or first.money or first.words or not first.digits.isdigit():
        return False
    if _RANGE.fullmatch(text, left.start, left.end):
        if step.exact >= 0 or name.lower() in vocabulary.BEFORE_RESULT:
            return name == "from"
        # A result that is the difference, the wrong way round, needs a name such as `weeks` to be a range.
        return step.printed != -step.exact or name.endswith("s") or name in ("from", "between", "aged")
    if 1900 <= first.value <= 2100 and name.lower() in ("in", "for", "during", "year"):
        return True
    return first.value <= 12 and name.istitle() and name.lower() not in vocabulary.SENTENCE_OPENERS


def _has_other_separators(step: Mismatch) -> bool:
    """`180 * 80 = 14, 400` or `1.200 + 300 = 1.500`: a point or a comma may not mean what it seems to."""
    left, right, _, _, text = step
    start = max(0, left.start - _SAME_SENTENCE)
    start = max(start, text.rfind("\n", start, left.start))
    if _OPERATOR_AND_STOP.search(
        text, max(start, left.start - 12), left.start
    ):  # The side is only the end of an expression.
        return True
    near = text[start : right.end] + text[right.end : right.end + _SAME_SENTENCE].partition("\n")[0]
    if not _ODD_SEPARATOR.search(near):
        return False
    # Both respellings keep the length of the text, so the equation is found again at its place.
    closed_up = _WITH_SEPARATORS.sub(lambda found: found[0].replace(" ", "").ljust(len(found[0])), near)
    with_commas = _DOTTED_THOUSANDS.sub(lambda found: found[0].replace(".", ","), near)
    return any(
        _are_equal(ours, theirs)
        for respelled in {closed_up, with_commas} - {near}
        for ours, theirs in Scanner(respelled).equations(0, len(respelled))
        if ours.start < left.end - start and right.start - start < theirs.end
    )


def _counts_different_things(step: Mismatch) -> bool:
    """`1/2 a pint = 8 ounces`, or `2 adults + 3 children = $31`: the sides count different things."""
    left, right, exact, printed, _ = step
    if not left.has_words and not _divides(left):
        return False
    result = right.operands[0]
    operators = [token for token in left.tokens if isinstance(token, str) and token not in "()"]
    if len(left.operands) == 2 and operators == ["/"]:
        over, under = left.operands
        is_fraction = not over.words and not over.money and over.value < under.value <= 100
        if is_fraction and (under.words or (printed >= 1 and not result.percent) or right.operations):
            return True
    if not left.has_words or not exact or not printed:
        return False
    if not any(nouns := {operand.unit.noun for operand in left.operands}):
        return False
    same_kind = any(_counts_alike(operand, result) for operand in left.operands)
    is_multiple = (printed / exact).denominator == 1 or (exact / printed).denominator == 1
    if set(operators) <= {"+", "-"}:
        if all(_counts_alike(operand, result) or _is_bare(operand) for operand in left.operands) and (
            same_kind or not (result.money or result.unit.measures)
        ):
            return False
        new_measure = result.unit.measures and not any(operand.unit.measures for operand in left.operands)
        return bool(new_measure or is_multiple or printed > 2 * exact)
    cancels = operators == ["/"] and len(nouns) == 1
    has_rate = any("/" in operand.words or "per " in operand.words for operand in left.operands)
    return is_multiple and not (same_kind or cancels or has_rate)


def _has_unstated_unit(step: Mismatch) -> bool:
    """`30 * 4 = 2 hours`: one side leaves its measure unsaid."""
    left, right, exact, printed, text = step
    if not exact or not printed:
        return False
    ours, theirs = left.measures(), right.measures()
    if ours == theirs:
        return False
    ratio = printed / exact
    nearby = text[max(0, left.start - _NEARBY) : right.end + _NEARBY]
    for measure in ours ^ theirs:
        if measure.dimension != "money":
            if converts(measure, ratio, nearby) or (not ours and 1 / ratio in subdivisions(measure)):
                return True
        elif ratio == (100 if measure in ours else _CENT):
            in_cents = measure in ours or all(operand.value.denominator == 1 for operand in left.operands)
            if in_cents and _COINS.search(nearby):
                return True
    return False


def _has_rounded_operand(step: Mismatch) -> bool:
    """`0.33 * 900 = 300`: the result was worked from the number of which an operand is a rounding."""
    left, printed = step.left, step.printed
    for operand in left.operands[:_MAX_REGROUPED]:
        if not (decimals := operand.digits.partition(".")[2]):
            continue
        is_third = decimals in ("3", "7") and operand.digits[-3:] in ("3.3", "6.7")
        if (len(decimals) > 2 or is_third or decimals in ("33", "66", "67")) and decimals[-1] not in "05":
            slack = unit_of_last_place(operand.digits) / (100 if operand.percent else 1)
            before, after = left.tokens[: operand.index], left.tokens[operand.index + 1 :]
            low, high = (_value([*before, operand.value + shift, *after]) for shift in (-slack, slack))
            if low is not None and high is not None and min(low, high) <= printed <= max(low, high):
                return True
    return False


def _is_running_chain(step: Mismatch) -> bool:
    """`5 + 3 = 2 * 8`: the result goes straight into the next calculation."""
    left, right = step.left, step.right
    return (
        bool(right.operations) and step.exact in set(right.tokens) and not (left.is_formal or right.is_formal)
    )


def _is_long_division(step: Mismatch) -> bool:
    """`47 / 5 = 9 * 5 + 2`, `4 / 5 = 0`, `the remainder of 17/5 = 2`, or `200 / 125 = 1` among multiples."""
    left, right, exact, printed, text = step
    if not _divides(left):
        return False
    if len(left.tokens) == 3 and (
        (right.operations > 1 and printed == left.tokens[0]) or printed == 0 < exact < 1
    ):
        return True
    if left.tokens[-2] in {"/"} and printed == exact % 1 * left.operands[-1].value:
        return "remainder" in text.lower()
    floored = _value(["//" if token in {"/"} else token for token in left.tokens])
    return floored in {printed} and bool(vocabulary.WHOLE_DIVISION.search(text))


def _has_lost_markup(step: Mismatch) -> bool:
    """`52 + 122 = 132` for squares, `5 x 10-2`, or `331/3` for 33 1/3: copying flattened the formula."""
    left, right, exact, printed, text = step
    if printed == 10 * exact and "angle" in text.lower():  # The degree sign became a 0.
        return True
    equation = text[left.start : right.end]
    counts_things = left.has_words or "$" in equation or (right.has_words and not right.measures())
    is_near_miss = 10 * abs(exact - printed) < abs(printed)  # `25 + 75 = 102` is a slip, and no square.
    if counts_things or is_near_miss or "^" in text or "²" in text:
        return False
    for flattened, restored in _FLATTENED:
        if flattened.search(equation):
            ours, _, theirs = (_restorations(side, flattened, restored) for side in equation.partition("="))
            if any(map(_holds, {f"{one}={other}" for one in ours for other in theirs} - {equation})):
                return True
    return False


def _restorations(side: str, flattened: re.Pattern[str], restored: str) -> set[str]:
    """The side as it stands, with every match restored, and with all but the first, as in `22/7 * 72`."""
    first = flattened.search(side)
    rest = first.end() if first else 0
    return {side, flattened.sub(restored, side), side[:rest] + flattened.sub(restored, side[rest:])}


def _holds(equation: str) -> bool:
    return any(_are_equal(*sides) for sides in Scanner(equation).equations(0, len(equation)))


def _are_equal(left: Side, right: Side) -> bool:
    value = _value(left.tokens)
    return value is not None and value in {_value(right.tokens)} and not (left.unreadable or right.unreadable)


def _spans_noon(step: Mismatch) -> bool:
    """`5 - 9 = 8 hours`, from nine to five."""
    left, right, exact, printed, _ = step
    if (
        left.has_words
        or len(left.tokens) != 3
        or left.tokens[1] not in {"-"}
        or right.operands[0].unit.noun != "hour"
    ):
        return False
    return all(operand.value <= 12 for operand in left.operands) and printed == 12 - abs(exact)


def _fits_other_left_side(step: Mismatch) -> bool:
    """`3 boxes of 4 + 2 = 14`: it holds when grouped as spoken, or with the number before it."""
    if len(step.left.tokens) == 3 and not (step.left.neighbour or step.left.operands[0].parts):
        return False
    values = _other_values(step.left, step.exact, step.text)
    return any(_fits(value, step.right, step.printed) for value in values if value is not None)


def _fits_other_right_side(step: Mismatch) -> bool:
    """`2 * 6 = 3 packs of 4`: it holds with the words or the number after it, or with only its start."""
    right = step.right
    if not (right.has_words or right.follower or right.operations or right.operands[0].parts):
        return False
    return step.exact in set(_other_results(right, step.printed)) and not step.left.is_formal


RULES: dict[Reason, Callable[[Mismatch], bool]] = {
    Reason.AMBIGUOUS_NOTATION: _is_ambiguous,
    Reason.LONGER_SENTENCE: _is_in_longer_sentence,
    Reason.WORDS_CHANGE_VALUE: _words_change_value,
    Reason.NUMBER_IN_NAME: _has_number_in_name,
    Reason.SEPARATORS: _has_other_separators,
    Reason.DIFFERENT_QUANTITIES: _counts_different_things,
    Reason.UNSTATED_UNIT: _has_unstated_unit,
    Reason.ROUNDED_OPERAND: _has_rounded_operand,
    Reason.RUNNING_CHAIN: _is_running_chain,
    Reason.LONG_DIVISION: _is_long_division,
    Reason.LOST_MARKUP: _has_lost_markup,
    Reason.CLOCK_TIME: _spans_noon,
    Reason.OTHER_LEFT_SIDE: _fits_other_left_side,
    Reason.OTHER_RIGHT_SIDE: _fits_other_right_side,
}


def reason_to_doubt(step: Mismatch) -> Reason | None:
    """The first of RULES that fits."""
    for reason, fits in RULES.items():
        if fits(step):
            return reason
    return None


def _divides(side: Side) -> bool:
    return "/" in set(side.tokens)


def _fits(value: mpq, right: Side, printed: mpq) -> bool:
    first = right.operands[0]
    return value in (printed, first.value, printed * 100 if first.percent else printed) or (
        "." in first.digits and not first.percent and is_rounding(value, printed, first.digits)
    )


def _counts_alike(operand: Operand, result: Operand) -> bool:
    """Both are money, or both name one thing, as `5 found tickets` and `15 tickets` do."""
    if operand.money or result.money:
        return operand.money and result.money
    return bool(_thing(operand)) and _thing(operand) == _thing(result)


def _thing(operand: Operand) -> str:
    """The plural among the first two words, or else the first."""
    named = _NAMING.match(operand.words.lower())
    return (named[1] or named[2]) if named else ""


def _is_bare(operand: Operand) -> bool:
    """Words in brackets say where a number is from, unless they are a plural that it may count."""
    return not operand.money and operand.words[:1] in "(" and not operand.words.endswith("s)")


def _other_values(left: Side, exact: mpq, text: str) -> Iterator[mpq | None]:
    tokens, first = left.tokens, left.operands[0]
    if len(tokens) > _MAX_REGROUPED:
        return
    runs_on = left.is_result and not left.is_formal
    if left.has_words or runs_on:
        yield from map(_value, _regroupings(tokens))
    if _may_have_long_bar(left, text):
        yield from map(_value, under_fraction_bars(tokens))
    if runs_on:  # The side is also the result of the equation before it.
        yield from (_value(tokens[operand.index :]) for operand in left.operands[1:-1])
    if first.parts and left.lead:
        yield _value([*tokens[: first.index], first.parts[1], *tokens[first.index + 1 :]])
    if left.neighbour and left.neighbour.operands and _binds(left.lead):
        for before in (left.neighbour.operands[-1].value, _value(left.neighbour.tokens)):
            for operator in "+-*/" if before is not None else "":
                yield _value([before, operator, *tokens])
                yield _value([before, operator, exact])
                yield _value([exact, operator, before])
        yield from (_value([*left.neighbour.tokens, operator, *tokens]) for operator in "+*")
        yield _value(left.neighbour.tokens + tokens[first.index + 1 :])


def _may_have_long_bar(left: Side, text: str) -> bool:
    """Whether it fills in a formula, takes an average, or counts choices as `6*5/2*1` and `6!/4!2!` do."""
    if not _divides(left):
        return False
    before = text[max(0, left.start - _SAME_SENTENCE) : left.start].rpartition("\n")[2]
    counts_choices = "!" in set(left.tokens) or (left.tokens[-2] in {"*"} and left.tokens[-1] in {1})
    return counts_choices or bool(_FORMULA_BEFORE.search(before))


def _other_results(right: Side, printed: mpq) -> Iterator[mpq | None]:
    if parts := right.operands[0].parts:
        yield parts[0]
    if part := _PART.match(right.operands[-1].words):
        yield _value([printed, *vocabulary.PARTS[part[0]]])
    if right.follower and right.follower.operands and _binds(right.follower.lead):
        after = right.follower.operands[0].value
        yield from (_value([printed, operator, after]) for operator in "+*/")
        yield _value([printed, "+", *right.follower.tokens])
    yield from (_value(right.tokens[:end]) for end in range(3, min(len(right.tokens), _MAX_REGROUPED)))


def _binds(words: str) -> bool:
    """Whether the words between two numbers may join them, as in `3 boxes of 4`."""
    return len(words.split()) <= 4 and not vocabulary.CLAUSE.search(words)


def _regroupings(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """With brackets around each start or end of the side, as it would be spoken."""
    places = [index for index, token in enumerate(tokens) if token in {"+", "-", "*", "/"}]
    for _, place in pairwise(places):
        yield ["(", *tokens[:place], ")", *tokens[place:]]
    for place in places[:-1]:
        yield [*tokens[: place + 1], "(", *tokens[place + 1 :], ")"]


def _value(tokens: Sequence[Token]) -> mpq | None:
    try:
        return evaluate(tokens)
    except Unreadable:
        return None
