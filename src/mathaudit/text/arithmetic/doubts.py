"""Reasons not to call a step wrong although its sides differ. Each is a way in which people write."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gmpy2 import mpq

from mathaudit.text.arithmetic import vocabulary
from mathaudit.text.arithmetic.expression import Token, evaluate
from mathaudit.text.arithmetic.rounding import is_rounding, unit_of_last_place
from mathaudit.text.arithmetic.sides import Operand, Side
from mathaudit.text.numbers import Unreadable
from mathaudit.text.units import conversions, subdivisions

_COINS = re.compile(r"(?i)\b(?:cents?|penn(?:y|ies)|nickels?|dimes?|quarters?)\b|¢")
_RANGE = re.compile(r"[0-9]+[-–][0-9]+")
_TORN = re.compile(r"(?:([0-9]{1,3}),|[-+*/] ?[.,]) *\Z")
_DOTTED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_YEARS = re.compile(r"(?:19|20)[0-9]{2}[-–](?:(?:19|20)[0-9]{2})")
_SENTENCE_START = re.compile(r"(?:^|\n|[.:] )[ *-]*(?:[A-Z][a-z]+,? )?\Z")
_SENTENCE_END = re.compile(r" *(?:\.(?!\S)|\Z)")
_NAMING = re.compile(r"(?:[a-z]+ )??([a-z]{3,})s\b|([a-z]+)")
_NEARBY = 400
_MAX_REGROUPED = 40


def is_doubtful(left: Side, right: Side, exact: mpq, printed: mpq, text: str) -> bool:
    if left.loose or right.loose or (right.relation == "is" and not _is_whole_sentence(left, right, text)):
        return True
    rest = text[right.end : right.end + 80].partition("\n")[0].partition(". ")[0]
    return bool(
        vocabulary.DENIAL.search(rest)
        or vocabulary.OTHER_ARITHMETIC.search(text, max(0, left.start - 80), right.end + 80)
        or _words_may_count(left, right)
        or _is_named(left, text)
        or _is_torn(left, printed, text)
        or _defines(left, right, exact, printed)
        or _changes_unit(left, right, exact, printed, text)
        or _carries_rounding(left, exact, printed)
        or (right.operations and exact in right.tokens)
        or _is_long_division(left, right, exact, printed)
        or _spans_noon(left, right, exact, printed)
        or _has_dotted_thousands(left, right)
        or any(_fits(value, right, printed) for value in _other_values(left, exact) if value is not None)
        or any(exact == value for value in _other_results(right, printed))
    )


def _is_whole_sentence(left: Side, right: Side, text: str) -> bool:
    """`So 20% of 150 is 35.` leaves `is` nothing else to speak of."""
    return (
        (not left.lead or left.lead.lower() in vocabulary.CONNECTIVES)
        and not (left.neighbour or right.operations or right.worded or left.operands[-1].words)
        and bool(_SENTENCE_START.search(text, max(0, left.start - 20), left.start))
        and bool(_SENTENCE_END.match(text, right.end))
        and text[left.end : right.start].strip() == "is"
    )


def _spans_noon(left: Side, right: Side, exact: mpq, printed: mpq) -> bool:
    """`5 - 9 = 8 hours`, from nine to five."""
    if left.worded or len(left.tokens) != 3 or left.tokens[1] != "-" or right.operands[0].unit.noun != "hour":
        return False
    return all(operand.value <= 12 for operand in left.operands) and printed == 12 - abs(exact)


def _has_dotted_thousands(left: Side, right: Side) -> bool:
    """`1.200 + 300 = 1.500`."""
    ours, theirs = list(left.tokens), list(right.tokens)
    for side, tokens in ((left, ours), (right, theirs)):
        for operand in side.operands:
            if _DOTTED.fullmatch(operand.digits):
                tokens[operand.index] = operand.value * 1000
    return any(_DOTTED.fullmatch(o.digits) for o in left.operands) and _value(ours) == _value(theirs)


def _fits(value: mpq, right: Side, printed: mpq) -> bool:
    first = right.operands[0]
    return value in (printed, first.value) or (
        "." in first.digits and not first.percent and is_rounding(value, printed, first.digits)
    )


def _words_may_count(left: Side, right: Side) -> bool:
    """`half of 8 + 2`, `3 and a half + 2`, `20% of the price + 5`, or a letter that may be an unknown."""
    if vocabulary.MODIFYING.search(left.lead[-30:]):
        return True
    if left.lettered and not right.lettered and not right.operands[-1].unit.measures:
        return True
    if right.lettered and not left.worded and len(right.operands[0].words) == 1:
        return True
    for operand in left.operands:
        is_share = operand.percent or operand.value < 1 or left.tokens[operand.index - 1] == "/"
        if vocabulary.NUMERIC.search(operand.words) or vocabulary.NEW_CLAUSE.search(operand.words):
            return True
        if is_share and operand.words.startswith("of "):
            return True
    return any(vocabulary.TRANSFORMING.match(operand.words) for operand in right.operands)


def _is_long_division(left: Side, right: Side, exact: mpq, printed: mpq) -> bool:
    """`47 / 5 = 9 * 5 + 2`, or `4 / 5 = 0`."""
    is_quotient = len(left.tokens) == 3 and left.tokens[1] == "/"
    return is_quotient and ((right.operations > 1 and printed == left.tokens[0]) or printed == 0 < exact < 1)


def _is_named(left: Side, text: str) -> bool:
    """`Tank 2 * 3` or `ages 5-10`: the first number is part of a name."""
    first, name = left.operands[0], left.lead.rpartition(" ")[2]
    if _YEARS.fullmatch(text, left.start, left.end) and first.value < left.operands[1].value:
        return True
    if not name or first.index or first.money or first.words or not first.digits.isdigit():
        return False
    if _RANGE.fullmatch(text, left.start, left.end):
        return name == "from" or (first.value < left.operands[1].value and name not in ("is", "has", "was"))
    if 1900 <= first.value <= 2100 and name.lower() in ("in", "for", "during", "year"):
        return True
    return first.value <= 12 and name.istitle() and name.lower() not in vocabulary.SENTENCE_OPENERS


def _is_torn(left: Side, printed: mpq, text: str) -> bool:
    """`14, 400 / 80` or `1 + . 84 + 2`: a stray blank cut a number in two."""
    torn = _TORN.search(text, max(0, left.start - 12), left.start)
    if not torn or not torn[1]:
        return bool(torn)
    return bool(_value([mpq(torn[1]) * 1000 + left.operands[0].value, *left.tokens[1:]]) == printed)


def _defines(left: Side, right: Side, exact: mpq, printed: mpq) -> bool:
    """`1/2 a pint = 8 ounces`, or `2 adults + 3 children = $31`: the sides count different things."""
    result = right.operands[0]
    operators = [token for token in left.tokens if isinstance(token, str) and token not in "()"]
    if len(left.operands) == 2 and operators == ["/"]:
        over, under = left.operands
        is_fraction = not over.words and not over.money and over.value < under.value <= 100
        if is_fraction and (under.words or (printed >= 1 and not result.percent) or right.operations):
            return True
    nouns = {operand.unit.noun for operand in left.operands}
    if not left.worded or not any(nouns) or not exact or not printed:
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


def _changes_unit(left: Side, right: Side, exact: mpq, printed: mpq, text: str) -> bool:
    """`30 * 4 = 2 hours`: one side leaves its measure unsaid."""
    if not exact or not printed:
        return False
    ours, theirs = ({m for operand in side.operands for m in operand.unit.measures} for side in (left, right))
    ratio = printed / exact
    nearby = text[max(0, left.start - _NEARBY) : right.end + _NEARBY]
    for measure in ours ^ theirs:
        if measure.dimension != "money":
            if ratio in conversions(measure, nearby) or (not ours and 1 / ratio in subdivisions(measure)):
                return True
        elif _COINS.search(nearby):
            in_cents = all(operand.value.denominator == 1 for operand in left.operands)
            if ratio == 100 if measure in ours else (ratio * 100 == 1 and in_cents):
                return True
    return False


def _carries_rounding(left: Side, exact: mpq, printed: mpq) -> bool:
    """`0.33 * 900 = 300`: the result was worked from the number of which an operand is a rounding."""
    for operand in left.operands[:_MAX_REGROUPED]:
        decimals = operand.digits.partition(".")[2]
        is_third = decimals in ("3", "7") and operand.digits[-3:] in ("3.3", "6.7")
        if (len(decimals) > 2 or is_third or decimals in ("33", "66", "67")) and decimals[-1] not in "05":
            slack = unit_of_last_place(operand.digits) / (100 if operand.percent else 1)
            before, after = left.tokens[: operand.index], left.tokens[operand.index + 1 :]
            low, high = (_value([*before, operand.value + shift, *after]) for shift in (-slack, slack))
            if low is not None and high is not None and min(low, high) <= printed <= max(low, high):
                return True
    return False


def _other_values(left: Side, exact: mpq) -> Iterator[mpq | None]:
    tokens, first = left.tokens, left.operands[0]
    if len(tokens) > _MAX_REGROUPED:
        return
    if left.worded or left.is_result:
        yield from map(_value, _regroupings(tokens))
    if left.is_result:  # The side is also the result of the equation before it.
        yield from (_value(tokens[operand.index :]) for operand in left.operands[1:-1])
    if first.halves and left.lead:
        yield _value([*tokens[: first.index], first.halves[1], *tokens[first.index + 1 :]])
    if left.neighbour and left.neighbour.operands and _binds(left.lead):
        for before in (left.neighbour.operands[-1].value, _value(left.neighbour.tokens)):
            for operator in "+-*/" if before is not None else "":
                yield _value([before, operator, *tokens])
                yield _value([before, operator, exact])
                yield _value([exact, operator, before])
        yield from (_value([*left.neighbour.tokens, operator, *tokens]) for operator in "+*")
        yield _value(left.neighbour.tokens + tokens[first.index + 1 :])


def _other_results(right: Side, printed: mpq) -> Iterator[mpq | None]:
    if halves := right.operands[0].halves:
        yield halves[0]
    for words, (operator, amount) in vocabulary.PARTS.items():
        if right.operands[-1].words.startswith(words):
            yield _value([printed, operator, amount])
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
    places = [index for index, token in enumerate(tokens) if token in ("+", "-", "*", "/")]
    for _, place in pairwise(places):
        yield ["(", *tokens[:place], ")", *tokens[place:]]
    for place in places[:-1]:
        yield [*tokens[: place + 1], "(", *tokens[place + 1 :], ")"]


def _value(tokens: Sequence[Token]) -> mpq | None:
    try:
        return evaluate(tokens)
    except Unreadable:
        return None
