"""Make a problem longer: a given quantity is no longer stated, but follows from added facts."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from mathaudit.keys.check import SolutionCheck, check_solution, is_safe
from mathaudit.robustness.variants.added_facts import Place, Telling, told
from mathaudit.robustness.variants.derivations import Derivation
from mathaudit.robustness.variants.facts import MEASURES, bounds_of, cued_constants, words_of
from mathaudit.robustness.variants.nouns import FUNCTION_WORDS, Counted, counted_in, sentences_of
from mathaudit.robustness.variants.slots import digit_slots
from mathaudit.robustness.variants.template import Skip, template_of
from mathaudit.robustness.variants.variant import Variant
from mathaudit.text.mentions import mentions_in
from mathaudit.text.numbers import written

_TRIES = 120
"""Draws in a row that may bring nothing new before the search ends."""
_MOST_IMPLIED = 8
"""Numbers up to this are often facts, or count what the problem lists."""
_LEADS = frozenset(
    """for with in at and on into among if suppose has have had is are was were be buy sell sold bought make
    made pay paid cost spend spent take took get got give gave eat ate run ran read write wrote drive drove
    find found put need use hold held earn save work walk bake grew drank drink won lost caught brought
    kept cut built swam rode threw sent receive contain weigh plant pick collect travel him them""".split()
)
_NOT_LEADS = frozenset(
    "remaining following preceding combined estimated existing including times exceeds".split()
)
_ASKED = r"(?P<asked>(?i:how|what|calculate|find|determine)\b"
_CONDITIONS = [
    re.compile(
        rf"(?:If|Assuming(?: that)?|Given that) (?P<given>[^?]+?)(?:, (?:then )?| (?=how m)){_ASKED}.*)"
    ),
    re.compile(rf"{_ASKED}[^\d,]+?),? if (?P<given>(?:(?!\b(?:it|its|they|them|their|if)\b)[^?])+)\?"),
]
_ASKS = re.compile(r"(?i)\?|\b(?:how (?:m|l|f|o)|what|calculate|find the|determine)")
_LOOKS_BACK = re.compile(
    r"(?i)\A(?:it|(?:if |and |but )?(?:this|that))\b(?! takes| took| costs)"
    r"|\b(?:that|this|same) (?:amount|many|much|number|price|time|long|distance|rate|cost)"
    r"|\b(?:twice|double|triple|half|times|of|than|as) (?:that|this)\b|\bof (?:it|them|these|those)\b"
    r"|\bas (?:many|much|long|far)\b(?!.* as )"
    r"|(?<!many )(?<!much )\b(?:more|less|fewer)\b(?!.* than )"
)
_NO_QUANTITY = re.compile(r" (?:and (?:an?|one|\d+) (?:half|quarter)|\d|or\b|to \$?\d|by \d|off\b)")
_MIXED_UNITS = re.compile(r"\b(?:hours?|minutes?|feet|foot|pounds?|years?|weeks?|dollars?),? (?:and )?\d")


def longer_variants(
    question: str, solution: str, check: SolutionCheck, count: int, random: Random
) -> list[Variant]:
    """Variants with one and with two added steps by turns, so that both are asked of the same items."""
    if not (places := list(_places(question, solution, check))):
        raise Skip("no given quantity can be put in other words")
    pairs = zip(*(_made(places, solution, check, steps, random) for steps in (1, 2)), strict=False)
    variants = [variant for _, variant in zip(range(count), chain.from_iterable(pairs), strict=False)]
    if not variants:
        raise Skip("no added facts fit its quantities")
    return variants


def _made(
    places: Sequence[Place], solution: str, check: SolutionCheck, steps: int, random: Random
) -> Iterator[Variant]:
    seen: set[str] = set()
    failures = 0
    while (failures := failures + 1) <= _TRIES:
        place = random.choice(places)
        telling = told(place, steps, random)
        if not telling or telling.question in seen or not _hides(telling, place):
            continue
        seen.add(telling.question)
        lines = [f"{lead} {_worked(step, place, '<<' in solution)}." for lead, step in telling.steps]
        answer = "\n".join([*lines, solution])
        again = check_solution(answer, telling.question)
        if is_safe(again) and again.answer == check.answer:
            failures = 0
            yield Variant(telling.question, answer, added_steps=steps)


def _hides(telling: Telling, place: Place) -> bool:
    """Whether the hidden number is nowhere to be read, and the added ones stay within its bounds."""
    slot = place.counted.slot
    bound = min(bounds_of(slot, words_of(place.question)), default=None)
    return all(mention.value != slot.number for mention in mentions_in(telling.question)) and all(
        step.base != slot.number and (bound is None or step.base <= bound) for _, step in telling.steps
    )


def _worked(step: Derivation, place: Place, is_annotated: bool) -> str:
    """`4*3=$<<4*3=12>>12`."""
    sum_ = f"{written(step.base)}{step.sign}{written(step.by)}"
    annotation = f"<<{sum_}={written(step.result)}>>" if is_annotated else ""
    return f"{sum_}={place.sign}{annotation}{place.figure(step.result).removeprefix(place.sign)}"


def _places(question: str, solution: str, check: SolutionCheck) -> Iterator[Place]:
    """The quantities that are stated once, that the key uses, and that a vaguer phrase can replace."""
    if "\\" in question:
        return
    stated = [mention.value for mention in mentions_in(question)]
    used = {slot.number for slot in digit_slots(solution.rpartition("####")[0] or solution)}
    constants = cued_constants(words_of(question))
    try:
        free = {slot.start for slot in template_of(question, solution, check.steps).free.values()}
    except Skip:
        free = set()
    for counted in counted_in(question):
        number = counted.slot.number
        may_be_fact = number <= _MOST_IMPLIED or (number in constants and counted.slot.unit in MEASURES)
        if (
            stated.count(number) == 1
            and number in used
            and (counted.slot.start in free or not may_be_fact)
            and _is_quantity(counted)
            and (place := _place_of(question, counted))
        ):
            yield place


def _is_quantity(counted: Counted) -> bool:
    number = counted.slot.number
    is_even = (number * 100 if counted.sort == "money" else number).denominator == 1
    is_counted = counted.sort != "percent" and counted.unit != "mph" and not counted.is_compared
    return bool(is_even and number > 1 and is_counted)


def _place_of(question: str, counted: Counted) -> Place | None:
    slot, sentences = counted.slot, sentences_of(question)
    start, end = next(span for span in sentences if span[0] <= slot.start < span[1])
    earlier, later = question[:start], question[end:]
    before, after = question[start : slot.start], question[slot.end : end]
    if _ASKS.search(before + after) or not later:
        # The facts must come before the question, so its condition becomes a sentence of its own.
        found = next(filter(None, (form.fullmatch(question, start, end) for form in _CONDITIONS)), None)
        if not found or not found.start("given") <= slot.start < counted.end <= found.end("given"):
            return None
        is_last = found.start("asked") < slot.start
        if is_last and not earlier:
            return None
        before = f"Suppose {question[found.start('given') : slot.start]}"
        after = question[slot.end : found.end("given")].removesuffix(".") + "."
        later = f" {found['asked'][0].upper()}{found['asked'][1:]}{'?' if is_last else ''}{later}"
    sign = before[-1] if before.endswith(("$", "€", "£")) else ""
    before = before.removesuffix(sign)
    following = later.strip()[: sentences_of(later.strip())[0][1]]
    if (
        not after.endswith((".", "!"))
        or before.startswith("If ")
        or not _can_lead(before, is_money=bool(sign))
        or not (_ends_amount(after) if sign else after.startswith(f" {counted.plural}"))
        or (counted.sort not in ("things", "people") and _MIXED_UNITS.search(question, start, end))
        or (counted.sort == "times" and not re.match(" times (?:an?|per|each|every) ", after))
        or _NO_QUANTITY.match(after, counted.end - slot.end)
    ):
        return None
    return Place(question, counted, sign, earlier, before, after, later, bool(_LOOKS_BACK.search(following)))


def _can_lead(before: str, is_money: bool) -> bool:
    """Whether `a certain number of` can follow, as it cannot follow `the`, `another` or `about`."""
    if not before:
        return not is_money
    if before.endswith(" a total of "):
        return True
    found = re.search(r"(?<![\w'’-])([A-Za-z]+)(,?) \Z", before)
    if not found or re.search(
        r"(?:\bbetween .*|\d,? and |(?:value|amount) of |\b(?:an?|the) [a-z]+(?:ed|ing) )\Z", before
    ):
        return False
    word = found[1].lower()
    is_verb = word.endswith(("s", "ed", "ing")) and word not in FUNCTION_WORDS | _NOT_LEADS
    return bool(found[2]) or word in _LEADS or (is_verb and found[1].islower()) or (is_money and word == "of")


def _ends_amount(after: str) -> bool:
    """False for `$20 bills` and `$2 million`."""
    found = re.match(r"[.,!](?!\d)| ([a-z]+)", after)
    return found is not None and found[1] in {None, *FUNCTION_WORDS} - {"of"}
