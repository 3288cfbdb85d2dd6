"""Add a clause that seems to bear on one of a problem's quantities, and cannot change its answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from gmpy2 import mpq
from num2words import num2words

from mathaudit.robustness.variants.asides import ASIDES, LAST_RESORTS, Aside
from mathaudit.robustness.variants.facts import bounds_of, words_of
from mathaudit.robustness.variants.names import people_in
from mathaudit.robustness.variants.nouns import PEOPLE, Counted, counted_in, sentences_of
from mathaudit.robustness.variants.quantities import Quantity, amount_of, quantities_in
from mathaudit.robustness.variants.template import Skip, Template
from mathaudit.robustness.variants.variant import Variant
from mathaudit.text.mentions import mentions_in, values_in
from mathaudit.text.numbers import written

_ASKS = re.compile(
    r"(?i)\?|(?:^|, )(?:how|what|calculate|find|determine|compute)\b|\b(?:calculate|determine|compute)\b"
)
_CONDITION = re.compile(r"If [^?]*?(?=,(?: then)? (?:how|what|calculate|find|determine)\b)")
_POINTS_BACK = re.compile(
    r"(?i)\b(?:rest|others|same|(?:at|of|than|for) that"
    r"|(?:this|that|these|those)(?= (?:amount|number|many|much|time|price"
    r"|rate|distance|speed|pace|money|cost))"
    r"|this(?=[,.?]| (?:is|was|will|does|did|to|for|in|and|has)\b)"
    r"|(?:these|those)(?!(?: \w+)? (?!does|has|was|his)\w\w+s\b))\b"
)
_THEM = re.compile(r"(?<!two of )(?<!three of )(?<!each of )(?<!both of )\bthem\b")
_MAY_POINT_BACK = re.compile(
    r"(?i)\b(?:it|its|they|them|their|this|that|these|those|then|there"
    r"|remaining|remainder|other|another|also|more|less|fewer|half"
    r"|twice|double|times|each|but|however|additional|after|next)\b"
)
_NO_NOUN = re.compile(r"(?i)\bhow many (?:more )?(?:do|does|did|are|is|were|was|will|would|can|has|have)\b")
_PRONOUN = re.compile(r"(?i)\b(?:he|she|his|her|him)\b")
_OPENER = re.compile(r"(?:[^.?,]*, )?([A-Z][a-z]+)(?:['’]s)? [a-z]")
_RECALLED = re.compile(r"\b(?:of the|those|these) \$?\Z")
_STEPS = [mpq(step) for step in "0.05 0.1 0.25 1 5 10 50 100 500 1000 5000 10000 100000".split()]
_SHARES = [mpq(share) for share in (5, 10, 15, 20, 25, 30, 40)]
_MOST_NUMBERS = 40


class _Place(NamedTuple):
    at: int
    is_in_condition: bool = False


class _Cast(NamedTuple):
    who: str
    """The quantity's owner, or nothing."""
    person: str
    """The owner, or else someone of the story who may have a view of the quantity."""


def with_asides(template: Template, random: Random) -> Iterator[Variant]:
    """The problem with one added clause. Those that name its people or things come first.

    Within each rank, every wording comes once before any comes with another number.
    Raises Skip if no clause fits.
    """
    question, words = template.question, words_of(template.question)
    numbers = [one.value for one in mentions_in(question) if not _RECALLED.search(question, 0, one.start)]
    indexes = {slot.start: index for slot, index in template.question_slots if index in template.free}
    # Equal numbers, even 40% and $40, are one value of the program, so one of them cannot take a bait alone.
    stated = [index for start, index in indexes.items() if not _RECALLED.search(question, 0, start)]
    quantities = [
        one
        for one in quantities_in(question)
        if one.counted.slot.start in indexes
        and stated.count(indexes[one.counted.slot.start]) == 1
        and numbers.count(one.counted.slot.number) == 1
        and not _RECALLED.search(question, 0, one.counted.slot.start)
    ]
    placed = [(one, place) for one in quantities if (place := _place(question, one))]
    if not placed:
        raise Skip("no quantity of known role is stated where a clause could follow it")
    people = list(people_in(question, template.solution))
    for asides in ASIDES, LAST_RESORTS:
        named: list[Iterator[Variant]] = []
        bare: list[Iterator[Variant]] = []
        for one, place in placed:
            cast = _cast(question, one.counted, place, people)
            traits = one.traits | {role for role, name in cast._asdict().items() if name}
            for aside in asides:
                if (
                    traits.issuperset(aside.needs.split())
                    and words.isdisjoint(aside.unless.split())
                    and not (place.is_in_condition and re.search(",| but ", aside.text))
                ):
                    (named if _is_named(one, cast, aside) else bare).append(
                        _variants(template, indexes[one.counted.slot.start], one, place, cast, aside, random)
                    )
        variants = chain(*(_in_turns(random.sample(rank, len(rank))) for rank in (named, bare)))
        if first := next(variants, None):
            return chain([first], variants)
    raise Skip("no clause that fits it leads to a plausible wrong answer")


def _is_named(one: Quantity, cast: _Cast, aside: Aside) -> bool:
    """Whether the clause speaks of a person or a thing, and not only of `the price of $4`."""
    return bool(
        one.counted.sort in ("things", "people")
        or "item" in one.traits
        or (one.counted.of and re.search(r"\{(?:some|whole|more|fewer)\}", aside.text))
        or (cast.person and re.search(r"\{(?:who_?|person|expected)\}", aside.text))
    )


def _in_turns(series: Sequence[Iterator[Variant]]) -> Iterator[Variant]:
    while series:
        going = []
        for one in series:
            if variant := next(one, None):
                going.append(one)
                yield variant
        series = going


def _place(question: str, one: Quantity) -> _Place | None:
    """The last place after the quantity and before the asking, where no word is parted from its referent."""
    sentences = [(start, question[start:end]) for start, end in sentences_of(question)]
    asked, asking = next(((at, text) for at, text in sentences if _ASKS.search(text)), (0, ""))
    has_other_nouns = any(
        other.head != one.counted.head for other in counted_in(question) if other.sort in ("things", "people")
    )
    is_unclear = (
        _POINTS_BACK.search(asking)
        or (has_other_nouns and _NO_NOUN.search(asking))
        or (one.counted.sort == "things" and _THEM.search(asking))
        or (one.counted.sort == "people" and words_of(asking) & {"they", "them"})
    )
    if one.counted.slot.start >= asked:
        condition = _CONDITION.match(asking)
        if not condition or is_unclear or one.counted.end > asked + condition.end() or "would" in asking:
            return None
        return _Place(asked + condition.end(), is_in_condition=True)
    # A condition such as `If Bo has twice as many` leans on the sentence before it.
    leans = re.search(
        r"\bas (?:many|much)\b(?!.* as )|\b(?:more|fewer|less)\b(?!.* than )", asking.split(", how")[0]
    )
    if not is_unclear and not (leans and asking.startswith("If")):
        return _Place(asked)
    return next(
        (
            _Place(at)
            for at, text in reversed(sentences)
            if one.sentence_end <= at < asked
            and not (_POINTS_BACK.search(text) or _MAY_POINT_BACK.search(text))
        ),
        None,
    )


def _cast(question: str, one: Counted, place: _Place, names: Sequence[str]) -> _Cast:
    """The people whom a clause can name at this place, and leave every pronoun as clear as it was."""
    words = words_of(question)
    capitalised = set(re.findall(r"(?<=[a-z,] )(?![A-Z][a-z]+days?\b)[A-Z][a-z]+", question))
    is_alone = (
        len({*names, *capitalised}) <= 1
        and not {"he", "she"} <= words
        and words.isdisjoint(PEOPLE | {"mom", "mother", "dad", "father", "wife", "husband", "uncle", "aunt"})
    )
    pronoun = _PRONOUN.search(question, place.at)
    if pronoun and not is_alone and not any(name in question[place.at : pronoun.start()] for name in names):
        return _Cast("", "")
    if one.owner in ("he", "she"):
        who = (names[0] if names else one.owner) if is_alone else ""
    else:
        is_person = one.owner in names or one.owner.startswith(("Mr", "Ms", "Dr")) or one.sort == "age"
        who = one.owner if is_person else ""
    opener = _OPENER.match(question)
    return _Cast(who, who or (opener[1] if opener and opener[1] in names else ""))


def _variants(
    template: Template, index: int, one: Quantity, place: _Place, cast: _Cast, aside: Aside, random: Random
) -> Iterator[Variant]:
    question, slot, is_share = template.question, one.counted.slot, "{share}" in aside.text
    taken, bounds = values_in(question) - {1}, list(bounds_of(slot, words_of(question)))
    numbers = random.sample(_SHARES, len(_SHARES)) if is_share else _amounts(one.counted, aside.sign, random)
    for number in (number for number in numbers if number not in taken):
        baited = slot.number + aside.sign * (slot.number * number / 100 if is_share else number)
        if "{some}" in aside.text and baited < 2:  # `The others` are at least two.
            continue
        if all(baited <= bound for bound in bounds) and (bait := _bait(template, index, baited)):
            clause = aside.text.format_map(_wording(one, cast, number))
            sentence = clause[0].upper() + clause[1:] if clause[0].isalpha() else f"Note that {clause}"
            added = f", and {clause}" if place.is_in_condition else f"{sentence}. "
            yield Variant(
                question[: place.at] + added + question[place.at :], template.solution, bait=written(bait)
            )


def _amounts(one: Counted, sign: int, random: Random) -> list[mpq]:
    """The numbers that a clause may use. Those up to a third of the quantity, and as round, come first."""
    whole = one.slot.number
    steps = [step for step in _STEPS if step >= 1 or (one.unit == "dollar" and whole < 4)]
    step = max((step for step in steps if whole % step == 0 and whole >= 10 * step), default=steps[0])
    step *= 10 ** max(0, len(str(whole // step)) - 3)
    multiples = {size * times for size in (step, steps[0]) for times in range(1, _MOST_NUMBERS + 1)}
    most = whole / 2 if one.sort not in ("things", "people", "time") else whole if sign > 0 else whole * 2 / 3
    least = whole / 100 if one.sort == "money" else 0  # Nobody hopes for $24 more than $65,000.
    numbers = sorted(number for number in multiples if least <= number <= most)
    random.shuffle(numbers)
    return sorted(numbers, key=lambda n: (2 * n > whole, n % step != 0, n == 1, 3 * n > whole))


def _bait(template: Template, index: int, number: mpq) -> mpq | None:
    """The key's answer with another number, if that is a new answer which a model could believe."""
    program = template.program
    try:
        values = program.run({index: number})
    except ZeroDivisionError:
        return None
    results = [operation.result for operation in program.operations_for([template.answer])]
    bait = values[template.answer]
    is_plausible = (
        bait > 0 and bait.denominator == 1 and all(values[at] > 0 for at in results if program.values[at] > 0)
    )
    return bait if is_plausible and bait != program.values[template.answer] else None


def _wording(quantity: Quantity, cast: _Cast, number: mpq) -> dict[str, str]:
    one, is_past, (who, person) = quantity.counted, quantity.is_past, cast
    digits, count = one.slot._replace(text="1,000").spelled(number), one.slot.text.lower()
    whole, is_money = amount_of(one, count), one.sort == "money" and one.end == one.slot.end
    is_one = number == 1 or is_money
    part = amount_of(one, digits) if is_money else num2words(int(number)) if number < 100 else digits
    n = amount_of(one._replace(of=""), digits)
    if one.sort == "percent":
        n = f"{digits} percentage point{'' if is_one else 's'}"
    the = "every" if quantity.is_rate and not quantity.per else "the"
    do, doing = quantity.verb or ("", "")
    return {
        "the": quantity.name,
        "whole": whole,
        "count": whole if is_money else count,
        "some": f"{part} of {the} {whole}{quantity.per}",
        "number": digits,
        "n": n,
        "more": amount_of(one, digits if is_money else part, "more"),
        "fewer": amount_of(one, digits if is_money else part, "less" if is_money else "fewer"),
        "share": f"{digits}%",
        "per": quantity.per,
        "who": who,
        "who_": {"he": "him", "she": "her"}.get(who, who),
        "do": do,
        "doing": doing,
        "expected": f"{person} had expected" if person else "expected",
        "person": person,
        "is": ("was" if is_one else "were") if is_past else "is" if is_one else "are",
        "was": "was" if is_past else "is",
        "seems": "seemed" if is_past else "seems" if is_one else "seem",
    }
