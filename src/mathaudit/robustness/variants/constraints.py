"""Which numbers of a problem must stay as they are, and the order that the others must keep."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product
from operator import truediv
from typing import NamedTuple

from gmpy2 import mpq
from num2words import num2words

from mathaudit.robustness.variants.facts import (
    MEASURES,
    WEEKDAYS,
    bounds_of,
    cued_constants,
    is_same_amount,
    limits_of,
    words_of,
)
from mathaudit.robustness.variants.nouns import FUNCTION_WORDS, PEOPLE
from mathaudit.robustness.variants.program import Given, Value
from mathaudit.robustness.variants.slots import Slot, is_plain, word_slots
from mathaudit.robustness.variants.tracing import FEW, PrintedValue, Trace
from mathaudit.text.number_words import ORDINALS

_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_LABEL_BEFORE = re.compile(
    rf"(?:[#:/^]|\d ?[-–x] ?\$?|[A-Za-z]|(?:{_MONTHS}) |[a-z,] [A-Z][a-z]+ (?=\d+[,.?])"
    r"|(?i:\b(?:grades?|room|floor|chapter|page|level|size|number|no\.|channel|round|route|age of|top)) )\Z"
)
_LABEL_AFTER = re.compile(
    r"(?i)[:/^]\d|[-–] ?\$?\d| – \d|[ -](?:legged|wheeled|ways)\b"
    r"|(?:st|nd|rd|th|'?s)\b| ?(?:[ap]\.?m\b|o.clock|noon|[¼-¾⅓-⅞])"
    r"| (?:and (?:a|one)[ -](?:half|third|quarter)|\d/\d)"
    r"|[ -](?:(?:dollar|cent)s? )?(?:bill|note|coin|sided)\b|[ -]dollars? (?:bill|note)s"
    r"| in the (?:morning|afternoon|evening)"
)
_BODY = frozenset("leg wheel side wing eye ear hand finger toe arm paw tire corner parent".split())
_DEFINITION = re.compile(
    rf"(?i)\b(?:in|to|is|are|equals?|make) (?:an?|one|1|each|every) (?:{'|'.join(sorted(MEASURES))})\b"
    rf"|\b(?:an?|one|1|each) (?:{'|'.join(sorted(MEASURES))}) (?:is|has|equals|contains|=)"
)
_EQUIVALENT = re.compile(r"(?i)\b(?:an?|one|1) [a-z]+ (?:is (?:equal|equivalent) to|equals|=) ?\Z")
_OF_A_SHAPE = re.compile(r"-[a-z]+ (?:square|triangle|rectangle|cube|[a-z]+agon)s?\b")
_DETERMINER = re.compile(r"(?i)\b(?:the|these|those|all|both|other|remaining|last|final)\s+\$?\Z")
_LIST = re.compile(r"(?:, [^,.?:;]{1,40})+?,? (?:and|or) ")
_COMPARING = re.compile(r"(?: \w+)? (?:more|less|fewer|older|younger)\b")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|[A-Z][a-z]+(?=,| and )")
_PEOPLE = frozenset(
    "people person friend kid children boy girl sibling brother sister son daughter them".split()
)
_GROUPS = {"twin": 2, "couple": 2, "duo": 2, "triplet": 3, "trio": 3, "quadruplet": 4, "quartet": 4}
_TWO_SORTS = re.compile(
    r"(?: [a-z]+)? (?:group|team|kind|type|sort|color|flavor|part)s\b[^.?]{1,40} (?:and|or) "
)
_PART_BEFORE = re.compile(r"(?i)\bonly(?: [a-z]+){0,3} \$?\Z")
_PART_AFTER = re.compile(r" of (?:them|these|those|which|whom|the|his|her|their)\b")
_OF_TWO = re.compile(r"(?i)\b(?:both|either|neither)(?: of)?(?: the| his| her| their)? ([a-z]+)")
_NEW_LEVEL = re.compile(
    r"(?i)\b(?:(?:in|de)creas|reduc|rais|ris|rose|gr[eo]w|drop|f[ae]ll|lower|improv|shr[aiu]nk|cut|up|down"
    r"|discount|jump|climb|slow|spik)[a-z]*(?: [a-z]+){0,3} to (?:only |just )?\$?\Z"
)
_SENTENCE_END = re.compile(r"[.?!](?:\s|$)")

_CHOOSING = frozenset(
    """cheaper cheapest best better most least highest lowest largest smallest maximum minimum
    exceed whichever which enough limit qualify choose option oldest youngest faster fastest
    tallest shortest winner biggest heaviest longest slowest""".split()
)
_FAR_APART = 4

Shown = tuple[Slot, Value]

Fixed = tuple[Value, str]
"""A value that must not change, and why."""
_UNSAID_COUNT = 3
"""Counts up to this often go unsaid: both ways, the three of them."""
_PRONOUNS = "them", "these", "those", "which", "are", "were", "have", "had", "will", ""
_ORDINAL_ENDING = re.compile("st|nd|rd|th")
_UNSAID = "equals a number that the problem may leave unsaid"
_WORKED_OUT = "may be used in arithmetic that the key does not print"


class FixedValues:
    """The values that may have a role that the program does not know, and so must not change."""

    def __init__(self, question: str, solution: str, trace: Trace, printed: Sequence[PrintedValue]) -> None:
        self._question, self._solution, self._trace, self._printed = question, solution, trace, printed
        self._words = words_of(question)
        self._constants = cued_constants(words_of(f"{question} {solution}"))
        self._results = list(dict.fromkeys(one.result for one in trace.calculations))
        self.unused = [one for one in trace.givens if not self._uses(one)]

    def __iter__(self) -> Iterator[Fixed]:
        yield from self._among_givens()
        yield from self._among_reused()
        yield from self._among_results()
        yield from self._behind_underived()

    def unexplained(self) -> Iterator[Slot]:
        """The numbers of the question that no step uses, and those of the key that come from nowhere."""
        yield from (given.slot for given in self.unused if given.slot.number != 1)
        for slot, value, is_sure in self._printed:
            is_traced = value and is_sure and slot.number not in self._trace.underived
            if not is_traced and slot.number not in self._constants:
                yield slot

    def _uses(self, given: Given) -> int:
        as_fraction = given.value.number in self._trace.printed_fractions
        return as_fraction + sum(self._trace.uses[form] for form in {*given.forms, *given.complements})

    def _among_givens(self) -> Iterator[Fixed]:
        givens = self._trace.givens
        slots = [given.slot for given in givens]
        for at, given in enumerate(givens):
            slot, value = given.slot, given.value
            units = {other.unit for other in slots if other.number == slot.number}
            is_unused = self._uses(given) < len(units)
            is_implied = _is_implied(self._question, slot, slots[:at])
            if role := _fixed_role(self._question, slot):
                yield value, role
            elif is_unused:
                yield value, "is not used in a step"
            elif self._is_a_count(given, is_implied) or _ends_at_an_ordinal(self._question, slot):
                yield value, "counts things that the problem lists"
            if (is_unused or is_implied) and slot.number != 1:
                for other in self._possible_sources(given):
                    yield from ((one, "follows from other numbers of the problem") for one in (value, other))
            # The steps that seem to use it may use an equal result instead.
            is_doubtful = any(result.number == slot.number for result in self._results)
            is_whole = slot.unit in PEOPLE or self._words & {"total", "average", "mean"}
            if is_unused or is_doubtful or is_whole:
                for parts in self._addends(given):
                    yield from ((one, "follows from other numbers of the problem") for one in (value, *parts))

    def _is_a_count(self, given: Given, is_implied: bool) -> bool:
        if given.slot.number > FEW:
            return False
        is_divisor = any(
            (operation.apply, operation.right) == (truediv, given.value.index)
            for operation in self._trace.program.operations
        )
        is_one_more = given.slot.number - 1 in _listed_counts(self._question) and given.slot.unit != "$"
        if (is_divisor or is_one_more) and self._words & {"average", "mean"}:
            return True
        return (
            _is_listed(self._question, given.slot)
            or _is_named_again(self._question, self._solution, given.slot)
            or _is_a_span(self._question, given.slot)
            or (is_implied and given.slot.unit not in ("$", "%"))
        )

    def _addends(self, total: Given) -> Iterator[Sequence[Value]]:
        """Sets of givens, of the same unit or `of them`, that add up to `total`."""
        units = {total.slot.unit, *_PRONOUNS}
        parts = [one.value for one in self._trace.givens if one is not total and one.slot.unit in units]
        for size in {2, 3, 4, max(2, len(parts))}:
            for some in combinations(parts[:FEW], size):
                if sum(part.number for part in some) == total.value.number:
                    yield some

    def _possible_sources(self, given: Given) -> list[Value]:
        """The values that a given may have been worked out from."""
        number, unit = given.slot.number, given.slot.unit
        others = [one for one in self._trace.givens if one.slot.number != number]
        pairs = [
            (one.value, other.value)
            for one, other in combinations(others, 2)
            if number > FEW or one.slot.unit == other.slot.unit == unit
        ]
        found = [one for pair in pairs if number in _sum_and_difference(*pair) for one in pair]
        if _ORDINAL_ENDING.match(self._question, given.slot.end):  # The 13th day comes after the 12 others.
            found += [one.value for one in others if one.slot.number == number - 1]
        if self._words & {"last", "rest"} and unit in _PRONOUNS:  # 3 groups: 2 of them, and the last.
            found += [one.value for one in others if one.slot.number == number + 1]
        found += [one.value for one in others if one.slot.number == 1 - number]
        found += [one.value for one in others if is_same_amount(given.slot, one.slot)]
        # The key may take the 20 that is left of an unused 40 for the 20 that it took away.
        found += [one for one in self._results if 2 * one.number == number > FEW]
        return found + [result for result in self._results if result.number == number > FEW]

    def _among_reused(self) -> Iterator[Fixed]:
        """A second use of a number may be of an equal one that the problem does not print."""
        givens = self._trace.givens
        slots = [given.slot for given in givens]
        stated = [
            one for at, one in enumerate(givens) if not _points_back(self._question, one.slot, slots[:at])
        ]
        supply = Counter(form.number for given in stated for form in {*given.forms, *given.complements})
        supply.update(one.result.number for one in self._trace.calculations)
        unused = [
            given.slot.number for given in self.unused if is_plain(given.slot) and given.slot.number > 1
        ]
        unsaid = self._constants | _listed_counts(self._question) | set(range(_UNSAID_COUNT + 1))
        unsaid |= {number + more for number in unused for more in (-1, 1)}
        unsaid |= {
            found
            for number in unused
            if number > FEW
            for given in givens
            for found in _results_of(number, given.slot.number)
        }
        # An unused 75% may be there as 3/4, and 15 minutes as a 4th of an hour.
        shares = [number / whole for number in unused for whole in self._constants | {mpq(1)}]
        shares += [given.value.number for given in self.unused]
        unsaid |= {part for share in shares for part in (share.numerator, share.denominator)}
        for given in givens:
            for rest in given.complements if given.slot.unit == "%" else ():
                # The 60 of `60/100` may be what is left of 40%, although the question has a 60 too.
                equals = [one.value for one in givens if one.value.number == rest.number and one is not given]
                if equals and self._trace.operand_counts[rest.number] > len(equals):
                    yield from ((one, _UNSAID) for one in (rest, *equals))
        reused = {one for one in unsaid if self._trace.operand_counts[one] > max(1, supply[one])}
        yield from ((value, _UNSAID) for value in self._trace.uses if value.number in reused)
        yield from self._split_by_eye({*reused, *self._trace.underived} - self._constants - {mpq(1)})

    def _split_by_eye(self, parts: set[mpq]) -> Iterator[Fixed]:
        """A total whose parts the key just names, as in `of the 9, 4 are red and 4 + 1 = 5 are blue`."""
        totals = {one + other for one, other in combinations(parts, 2)}
        for step in self._trace.calculations:
            totals |= {part + step.result.number for part in parts & step.operands.keys()}
        for given in self._trace.givens:
            # In `9 - 4 = 5`, the step itself splits the total.
            is_split = any(
                given.slot.number in step.operands and given.slot.number - step.result.number in parts
                for step in self._trace.calculations
            )
            if given.slot.number in totals and not is_split:
                yield given.value, _WORKED_OUT

    def _among_results(self) -> Iterator[Fixed]:
        shown = {one.value for one in self._printed}
        answer = self._printed[-1].value
        for result in self._results:
            forms = result, result * 100, result / 100
            if shown.isdisjoint(forms) or not (
                answer in forms or any(self._trace.uses[form] for form in forms)
            ):
                yield result, _WORKED_OUT
        for _, value, is_sure in self._printed:
            if value and not is_sure:
                yield value, "is printed where its role is not clear"

    def _behind_underived(self) -> Iterator[Fixed]:
        starts = {one.slot.number: one.slot.start for one in reversed(self._printed) if not one.value}
        for number, start in (starts | self._trace.underived).items():
            if number not in self._constants | {0, 1}:
                known = [form for given in self._trace.givens for form in given.forms]
                known += [one.result for one in self._trace.calculations if one.start < start]
                origins = list(self._origins(number, known))
                if (
                    not origins
                    and (number > FEW or number.denominator > 1)
                    and number in self._trace.underived
                ):
                    origins = known
                yield from ((origin, _WORKED_OUT) for origin in origins)

    def _origins(self, number: mpq, known: Sequence[Value]) -> Iterator[Value]:
        """The values from which one unprinted step would give a number."""
        yield from self._trace.parts(number)
        factors = self._constants | {mpq(2)} if number > _UNSAID_COUNT else self._constants
        for value in known:
            near = math.floor(value.number), math.ceil(value.number), value.number + 1, value.number - 1
            if number in near or any(number in (value.number * by, value.number / by) for by in factors):
                yield value
        for one, other in combinations(known, 2):
            if number in _results_of(one.number, other.number):
                yield from (one, other)


def _sum_and_difference(one: Value, other: Value) -> tuple[mpq, mpq]:
    return one.number + other.number, abs(one.number - other.number)


def _results_of(one: mpq, other: mpq) -> list[mpq]:
    return [
        one + other,
        abs(one - other),
        one * other,
        *([one / other, other / one] if one and other else []),
    ]


def _fixed_role(question: str, slot: Slot) -> str | None:
    """Why this number of the question is no free quantity, or None if it is one."""
    before, words = question[max(0, slot.start - 20) : slot.start], words_of(question)
    is_name = slot.text[0].isupper() and before.rstrip()[-1:].isalpha()
    is_year = (
        slot.text.isdigit()
        and 1800 < slot.number < 2100
        and re.search(r"(?i)\b(in|of|since|year|to|by) \Z", before)
    )
    if is_name or is_year or _LABEL_BEFORE.search(before) or _LABEL_AFTER.match(question, slot.end):
        return "is a label, a time or a part of another number"
    if slot.unit == "$" and re.match(" (?:bill|note)s", question[slot.end :]):
        return "is a fact"
    if slot.number in (0, 1) or (slot.unit == "%" and slot.number == 50):
        return "could stand for several things"
    if slot.unit in _BODY or slot.number in bounds_of(slot, words):
        return "is a fact"
    is_defined = slot.unit in MEASURES and _DEFINITION.search(_sentence_of(question, slot))
    is_geometry = slot.unit not in MEASURES and _OF_A_SHAPE.match(question, slot.end)  # 3-straw triangles
    if is_defined or is_geometry or _EQUIVALENT.search(question, 0, slot.start):
        return "is a fact"
    return None


def _is_implied(question: str, slot: Slot, earlier: Sequence[Slot]) -> bool:
    """Whether the number follows from something else in the question, as in `the other 3 days`."""
    return _is_definite(question, slot) and not _points_back(question, slot, earlier)


def _points_back(question: str, slot: Slot, earlier: Sequence[Slot]) -> bool:
    """Whether it only names an earlier quantity again, as `the 3 boxes` does after `3 boxes`."""
    is_repeat = any((other.number, other.unit) == (slot.number, slot.unit) for other in earlier)
    return is_repeat and _is_definite(question, slot)


def _is_definite(text: str, slot: Slot) -> bool:
    return bool(_DETERMINER.search(text, max(0, slot.start - 12), slot.start))


def _is_listed(question: str, slot: Slot) -> bool:
    """Whether the question goes through that many things one by one, as in `3 tests: 70, 80 and 90`."""
    if slot.unit in ("$", "%", "time") or _COMPARING.match(question, slot.end):
        return False
    if slot.unit == "day" and slot.number == len(words_of(question).intersection(WEEKDAYS.split())):
        return True
    names = len(set(_NAME.findall(question)))
    if slot.unit in _PEOPLE and 1 < names <= slot.number + 1 <= names + 1:
        return True
    is_numbered = re.search(rf"(?i)\b(?:first|next|last|{'|'.join(ORDINALS)}) {slot.unit}", question)
    return slot.number in _listed_counts(question) and (slot.unit not in MEASURES or bool(is_numbered))


def _is_named_again(question: str, solution: str, slot: Slot) -> bool:
    """Whether a word tells the count again, as `triplets` and `both sides` do."""
    nouns = words_of(" ".join(_SENTENCE_END.split(question[slot.end :])[0].split()[:3])) - FUNCTION_WORDS
    if nouns & (PEOPLE | _PEOPLE | {"grandchildren"}) and slot.number in map(_GROUPS.get, words_of(question)):
        return True
    for other in word_slots(solution):  # `the three shops`, for `three small shops`
        is_same_count = other.number == slot.number and other.unit in nouns - {slot.unit}
        if is_same_count and _is_definite(solution, other):
            return True
    return slot.number == 2 and (
        bool(_TWO_SORTS.match(question, slot.end))
        or any(nouns & words_of(noun) for noun in _OF_TWO.findall(f"{question} {solution}"))
    )


def _is_a_span(question: str, slot: Slot) -> bool:
    """Whether it is a stretch of a calendar that goes on, as in `for 4 days, and on the fifth day`."""
    if slot.unit not in ("day", "night", "week", "month", "year", "hour"):
        return False
    later = [word for word, place in ORDINALS.items() if place > 1 and place - slot.number in (0, 1)]
    later += [f"{slot.number + more}[a-z]{{2}}" for more in (0, 1)]
    if re.search(rf"(?i)\b(?:other|remaining|{'|'.join(later)}) {slot.unit}", question):
        return True
    is_part = re.search(r"(?i)\b(?:first|next) \Z", question[: slot.start])
    return slot.unit == "day" and bool(is_part) and "week" in words_of(question)


def _ends_at_an_ordinal(question: str, slot: Slot) -> bool:
    """Whether it counts up to a member that is named by its place, as 19 and 20 do to `the twentieth`."""
    if slot.unit in ("$", "%") or slot.number.denominator > 1 or not _UNSAID_COUNT < slot.number < 100:
        return False
    ordinals = "|".join(num2words(int(slot.number) + more, to="ordinal") for more in (0, 1))
    return bool(re.search(rf"(?i)\bthe (?:{ordinals})\b(?![ -]grade)", question))


def _listed_counts(question: str) -> set[int]:
    """The lengths of the lists in a question, by their commas and their ordinals."""
    words = words_of(question)
    counts = {
        place
        for ordinal, place in ORDINALS.items()
        if re.search(rf"(?i)\b(?:the|her|his|their|a) (?:{ordinal}|{place}[a-z]{{2}})\b(?! of| as)", question)
    }
    if words & {"last", "final", "other", "another"} and "first" in words:
        counts.add(max(counts, default=1) + 1)
    if "one" in words and (words & {"other", "another"} or "one of each" in question):
        counts.add(2)
    return counts | {found[0].replace(", and ", "").count(",") + 2 for found in _LIST.finditer(question)}


def _sentence_of(question: str, slot: Slot) -> str:
    before = _SENTENCE_END.split(question[: slot.start])[-1]
    return before + _SENTENCE_END.split(question[slot.start :], maxsplit=1)[0]


class Order(NamedTuple):
    """Two values that a variant must keep in this order."""

    low: Value
    high: Value
    may_be_equal: bool = False


def orderings(
    givens: Sequence[Given],
    unused: Sequence[Given],
    worked: Sequence[Shown],
    results: Sequence[Value],
    question: str,
) -> Iterator[Order]:
    """The inequalities of the original that a variant must keep for its story to hold."""
    words = words_of(question)
    rivals = results if words & _CHOOSING or {"first", "place"} <= words else ()
    for one, other in chain(
        _compared(givens, unused, worked, rivals),
        _before_and_after(question, givens),
        _parts_and_wholes(question, givens, results),
    ):
        if one.number != other.number:
            yield Order(one, other) if one.number < other.number else Order(other, one)
    for slot, value in [*((given.slot, given.value) for given in givens), *worked]:
        for bound in limits_of(slot, words):
            if value.number <= bound:
                yield Order(value, value.program.constant(bound), slot.unit != "%" or value.number == bound)
    if len(shares := [given.value for given in givens if given.slot.unit == "%"]) > 1:
        total = sum(shares[1:], shares[0])
        whole = total.program.constant(100)
        if total.number < 100:
            yield Order(total, whole)
        elif total.number == 100:
            yield from (Order(total, whole, True), Order(whole, total, True))


def _before_and_after(question: str, givens: Sequence[Given]) -> Iterator[tuple[Value, Value]]:
    """A level that something `rises to` or `drops to`, and each number that it may have been before."""
    for earlier, later in combinations(givens, 2):
        if _NEW_LEVEL.search(question, max(0, later.slot.start - 60), later.slot.start):
            yield earlier.value, later.value


def _parts_and_wholes(
    question: str, givens: Sequence[Given], results: Sequence[Value]
) -> Iterator[tuple[Value, Value]]:
    """A part, as in `only 3` or `3 of them`, and each larger number that it may be a part of."""
    wholes = [*results, *(given.value for given in givens if given.slot.unit != "%")]
    for slot, value, *_ in givens:
        if _PART_BEFORE.search(question[: slot.start]) or _PART_AFTER.match(question, slot.end):
            yield from ((value, whole) for whole in wholes if value.number < whole.number)


def _compared(
    givens: Sequence[Given], unused: Sequence[Given], worked: Sequence[Shown], rivals: Sequence[Value]
) -> Iterator[tuple[Value, Value]]:
    """Like quantities; a part and its likely whole; a result and a limit that no step uses; rival choices."""
    for one, other in combinations(givens, 2):
        low, high = sorted((one.value.number, other.value.number))
        are_counts = {"$", "%"}.isdisjoint([one.slot.unit, other.slot.unit])
        if one.slot.unit == other.slot.unit or (are_counts and _FAR_APART * low <= high):
            yield one.value, other.value
    for given, (slot, value) in product(unused, worked):
        if given.slot.unit == slot.unit or given.slot.number > FEW:
            yield given.value, value
    yield from combinations(rivals, 2)
