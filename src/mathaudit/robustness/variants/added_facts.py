"""Word the facts from which a quantity follows, so that none of them joins the problem's own sums."""

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.robustness.variants.derivations import Derivation, comparison_for, groups_for, parts_for
from mathaudit.robustness.variants.facts import WEEKDAYS, words_of
from mathaudit.robustness.variants.names import NEW_NAMES
from mathaudit.robustness.variants.nouns import Counted, sentences_of
from mathaudit.text.mentions import mentions_in
from mathaudit.text.numbers import written

_TIMES = {2: "twice", 3: "three times", 4: "four times", 5: "five times"}
_PARTS = {2: "half", 3: "a third"}
_PRONOUNS = {"female": {"she", "her"}, "male": {"he", "him", "his"}}
_OWN_DOINGS = frozenset(
    """has had owns buys bought earns earned makes made reads read bakes baked runs ran walks walked writes
    wrote works worked saves saved spends spent collects collected drives drove swims swam drinks grows
    plants planted catches caught pays paid charges sleeps practices jogs types""".split()
)
"""What another person can do too, without taking from the problem's stock."""
_COMPANY = frozenset(
    """they their together altogether combined everyone everybody rest other friend family class group team
    average both share shared split among people neighbor""".split()
)
"""Words under which a new person might be counted."""
_OWN_CLAUSE = re.compile(
    r"( (?:an?|per|each|every) (?:hour|minute|day|night|week|month|year)"
    r"| (?:on [A-Z][a-z]+day|at the [a-z]+))?\."
)
_NAMES_SOMEONE = re.compile(r"\b(?:does|did|will|would|is|can|has) (?:s?he|[A-Z][a-z]+)\b")
_SITE = re.compile(
    r"(?i)\b(?:an?|the) (?:[a-z]+ )?(school|store|shop|library|farm|zoo|bakery|restaurant|factory"
    r"|company|hotel|park|club|theater|museum|hospital|orchard|garden|class|team|band|gym|cafe|shelter)\b(?!['’])"
    r"(?:,? there| has| had| sells| sold| makes| made| produces| charges| ordered| bought| serves)"
)
_PRICE = re.compile(r"\b(?:costs?|costing|priced at|(?:buy|bought|sell|sold|purchas)\w* [^.$]*(?:for|at)) \Z")
_ONE_STATEMENT = re.compile(r"That [^.]*? is ((?:(?!\. ).)+)\.")
_CLINGS = re.compile(r" (?:each|long|tall|high|wide|deep|old|away)\b")
"""Words that brackets must not part from their quantity."""
_BARE_NUMBER = re.compile(
    r"(?<![$\d.,])\d+(?:[.,]?\Z|,| (?:on|in|at|to|for|of|from|the|and|more|less|fewer|are|were)\b)"
)
"""It may count the same things as an earlier one, as in `5 pens on Monday and 7 on Tuesday`."""
_SECOND_QUANTITY = re.compile(
    r"\b(?:(?:as|that) (?:many|much|long|far)|(?:twice|half|times|of|than) (?:that|this)"
    r"|(?:doubl|tripl)e[sd]?|the (?:rest|others|remainder)|which (?:is|was))\b"
)
"""It has no number, but `that number` could still mean it."""
_DATED = frozenset(
    "last second ago previous previously past before used was were originally original".split()
)
_BARGAINS = frozenset("save saving saved discount sale profit cheaper online off difference".split())
_GUESSING = frozenset("guess guessed estimate estimated actual actually expected true".split())
_PERIODS = {
    "week": {"week", "weekly", "day", "daily", "month", "year", *WEEKDAYS.split()},
    "month": {"month", "monthly", "year"},
    "year": {"year", "yearly", "annual", "annually"},
}
_GOODS = [
    (4, "pen postcard bagel magnet"),
    (15, "notebook mug candle calendar"),
    (60, "shirt lamp backpack kettle"),
    (400, "chair jacket rug printer"),
    (3000, "laptop sofa fridge camera"),
    (60_000, "car boat tractor van"),
    (2_000_000, "house yacht cottage"),
]
"""What may cost up to so much."""
_MEASURED = {
    unit: (thing, dimension)
    for units, thing, dimension in [
        ("second", "video clip", "length"),
        ("minute", "lesson", "length"),
        ("hour", "shift", "length"),
        ("day", "trip", "length"),
        ("week", "course", "length"),
        ("month", "project", "length"),
        ("year", "contract", "length"),
        ("mile kilometer km", "trail", "length"),
        ("foot meter yard", "rope", "length"),
        ("inch centimeter cm", "ribbon", "length"),
        ("pound kilogram kg", "crate", "weight"),
        ("gram", "parcel", "weight"),
        ("gallon liter", "tank", "volume"),
    ]
    for unit in units.split()
}
"""Something else that is measured in each unit."""
_UPRIGHT = frozenset("deep depth tall high height wide width".split())
_FEWEST_GROUPED = 8
_MOST_IN_ROWS = 100
_GUESSED = 0.15
"""A guess fits any quantity, so most draws pass it over."""
_LONGEST = {"minute": 120, "hour": 12}
_OLDEST = 90


class Place(NamedTuple):
    """A quantity to hide, and the text around its number."""

    question: str
    counted: Counted
    sign: str
    """`$`, or nothing."""
    earlier: str
    before: str
    """Its own sentence up to the number."""
    after: str
    later: str
    is_recalled: bool
    """Whether the next sentence looks back to it, as `half that amount` does."""

    def figure(self, number: mpq) -> str:
        """`$1,200.50`, or `12`."""
        whole, _, cents = written(number).partition(".")
        is_grouped = "," in self.counted.slot.text
        return self.sign + (f"{int(whole):,}" if is_grouped else whole) + (f".{cents:0<2}" if cents else "")

    @property
    def name(self) -> str:
        """What the solution calls it, since the problem may state other numbers of the same things."""
        return "The unstated amount" if self.sign else f"The unstated number of {self.counted.phrase()}"


class Telling(NamedTuple):
    question: str
    steps: list[tuple[str, Derivation]]
    """In the solution's order, each with the words that lead up to it."""


def told(place: Place, steps: int, random: Random) -> Telling | None:
    """The question with facts that take so many steps to give the quantity. None if the draw does not fit."""
    ways: list[Callable[[Place, int, Random], Telling | None]] = [
        _by_another_person,
        _by_another_figure,
        _by_other_things,
        _by_arrangement,
    ]
    random.shuffle(ways)
    ways += [_by_a_guess] if random.random() < _GUESSED else []
    return next(filter(None, (way(place, steps, random) for way in ways)), None)


def _by_another_person(place: Place, steps: int, random: Random) -> Telling | None:
    """`Ann has twice as many pens as Omar, who has 4 pens.`"""
    counted, words = place.counted, words_of(place.question)
    rest = place.after[counted.end - counted.slot.end :]
    is_age = counted.sort == "age" and counted.unit == "year" and (counted.verb, rest) == ("is", " old.")
    clause = _OWN_CLAUSE.fullmatch(rest) if counted.verb in _OWN_DOINGS else None
    if (
        not (is_age or clause)
        or place.before.removeprefix("Suppose ").lower() != f"{counted.owner} {counted.verb} ".lower()
        or place.is_recalled
        or words & _COMPANY
        or not _NAMES_SOMEONE.search(place.question, sentences_of(place.question)[-1][0])
        or (counted.sort == "money" and not place.sign)
        or not (names := _strangers(place, random))
        or not (chain := _comparisons(place, steps, 5, random))
        or (is_age and any(step.base > _OLDEST for step in chain))
    ):
        return None
    rate, verb = (clause and clause[1]) or "", counted.verb
    noun = " years old" if is_age else "" if place.sign else f" {counted.phrase()}"

    def compared(step: Derivation) -> str:
        is_one, gap = step.by == 1, place.figure(step.by)
        if step.sign in "*/":
            quality = "old" if is_age else "much" if place.sign else f"many{noun}"
            return f"{(_TIMES if step.sign == '*' else _PARTS)[int(step.by)]} as {quality}{rate} as"
        if is_age:
            return f"{gap} year{'' if is_one else 's'} {'older' if step.sign == '+' else 'younger'} than"
        more = "more" if step.sign == "+" else "less" if place.sign else "fewer"
        return f"{gap} {more}{'' if place.sign else f' {counted.phrase(is_one)}'}{rate} than"

    links = [f"{compared(step)} {name}" for step, name in zip(chain, names, strict=False)]
    text = (
        f", and {names[0]} {verb} ".join(links) + f", who {verb} {place.figure(chain[-1].base)}{noun}{rate}."
    )
    owners = [counted.owner[0].upper() + counted.owner[1:], names[0]]
    worked = [(f"{owner} {verb}", step) for owner, step in zip(owners, chain, strict=False)]
    return Telling(place.earlier + place.before + text + place.later, worked[::-1])


def _by_another_figure(place: Place, steps: int, random: Random) -> Telling | None:
    """`That amount is $3 more than last year's price, which was $9.`"""
    if not (figures := _other_figures(place)) or not (chain := _comparisons(place, steps, 2, random)):
        return None
    verb, first, second = random.choice(figures)
    fact = f"is {_relation(chain[0], place)} {first}"
    again = _capital(first.replace("another", "the other").replace(" a shop", " the shop"))
    if steps == 2:
        fact += f". {again} {verb} {_relation(chain[1], place)} {second}"
    worked = zip((f"{place.name} is", f"{again} {verb}"), chain, strict=False)
    fact += f", which {verb} {place.figure(chain[-1].base)}."
    return _followed_by(place, f"That {{}} {fact}", list(worked)[::-1])


def _other_figures(place: Place) -> list[tuple[str, str, str]]:
    """A verb, a figure with which to compare the quantity, and one with which to compare that."""
    words, counted = words_of(place.question), place.counted
    is_price = bool(place.sign and _PRICE.search(place.before)) and not words & _BARGAINS
    figures = []
    if is_price:
        figures.append(("is", "another seller's price", "the price in a catalog"))
    if is_price and words & {"shop", "store", "shopping", "mall", "market"}:
        figures.append(("is", "the price at a shop across town", "the online price"))
    site = _SITE.search(place.before)
    if site and not any(mentions_in(place.before)) and "town" not in words:
        figures.append(("is", f"the figure for the {site[1]} in the next town", "the national average"))
    # A wage has a history, but another hourly rate may belong to one occasion.
    is_regular = counted.per in {*_PERIODS, "day"} or (counted.per == "hour" and place.sign)
    is_standing = is_regular or (site and counted.sort == "people")
    if (is_price or is_standing) and not words & _DATED:
        noun = "price" if is_price else "figure"
        figures += [
            ("was", f"last {period}'s {noun}", f"the {noun} of the {period} before")
            for period, cues in _PERIODS.items()
            if not words & cues
        ][-1 if is_standing else 0 :]
    return figures


def _by_a_guess(place: Place, steps: int, random: Random) -> Telling | None:
    """`Omar guessed that this number was 9, but it is actually 3 more than that.`"""
    if words_of(place.question) & _GUESSING or not (chain := _comparisons(place, steps, 2, random)):
        return None
    stated, names = place.figure(chain[-1].base), _strangers(place, random)
    if names and random.random() < 0.5:
        fact, second = f"{names[0]} guessed that this {{}} was {stated}", f"{names[1]}'s guess"
        first = f"{names[0]}'s guess"
    else:
        fact, second = f"An early estimate put this {{}} at {stated}", "a later estimate"
        first = "the early one"
    worked = [(f"{place.name} is", chain[0])]
    if steps == 1:
        return _followed_by(place, f"{fact}, but it is actually {_relation(chain[0], place)} that.", worked)
    fact += f", and {second} was {_relation(chain[1], place)} {first}."
    second = re.sub(r"\Aa ", "the ", second)
    fact += f" The true {'amount' if place.sign else 'number'} is {_relation(chain[0], place)} {second}."
    return _followed_by(place, fact, [(f"{_capital(second)} was", chain[1]), *worked])


def _by_other_things(place: Place, steps: int, random: Random) -> Telling | None:
    """`That amount is the same as the cost of 3 mugs at $5 each.`"""
    counted, chain = place.counted, _comparisons(place, steps - 1, 3, random)
    if chain is None or re.match(r"\s*(?:They|Each|Both|These)\b", place.later):
        return None
    total = chain[0].base if chain else counted.slot.number
    if not (step := random.choice((groups_for, parts_for))(total, random)):
        return None
    base, by, words = place.figure(step.base), place.figure(step.by), words_of(place.question)
    if place.sign:
        one, other = (_good_at(price, words, random) for price in (step.base, step.by))
        if not one or not other or one == other:
            return None
        things = (
            f"the cost of {step.by} {one}s at {base} each"
            if step.sign == "*"
            else f"the combined cost of a {one} at {base} and a {other} at {by}"
        )
        lead = f"The {one}s cost" if step.sign == "*" else f"The {one} and the {other} cost"
        subject, unit = "That {}", ""
    else:
        if counted.unit not in _MEASURED or counted.per not in ("", "each", "day"):
            return None
        if counted.sort in ("age", "time") and words & {"old", "older", "age"}:
            return None
        (thing, dimension), units = _MEASURED[counted.unit], counted.head
        if units != counted.plural or thing in words or step.base > _LONGEST.get(counted.unit, step.base):
            return None
        things = f"the total {dimension} of " + (
            f"{by} {thing}s of {base} {units} each"
            if step.sign == "*"
            else f"a {thing} of {base} {units} and another of {by} {units}"
        )
        lead = f"The total {dimension} of the {thing}s, in {units}, is"
        name = "time" if counted.sort == "time" else "distance" if thing == "trail" else dimension
        is_named = not any(mentions_in(place.before + place.after)) and not words & _UPRIGHT
        subject = f"That {name}" if is_named else f"That number of {units}"
        unit = f" {counted.unit if chain and chain[0].by == 1 else units}"
    relation = _relation(chain[0], place, unit) if chain else "the same as"
    worked = [(lead, step), *((f"{place.name} is", one) for one in chain)]
    return _followed_by(place, f"{subject} is {relation} {things}.", worked)


def _good_at(price: mpq, words: set[str], random: Random) -> str | None:
    """Something that the problem does not speak of, and that may cost so much."""
    goods = next((set(goods.split()) - words for most, goods in _GOODS if price <= most), None)
    return random.choice(sorted(goods)) if goods else None


def _by_arrangement(place: Place, steps: int, random: Random) -> Telling | None:
    """`That number is just enough to make 3 groups of 4, with 2 left over.`"""
    counted, number = place.counted, place.counted.slot.number
    if counted.sort not in ("things", "people") or words_of(place.question) & {"group", "row", "set"}:
        return None
    if number < _FEWEST_GROUPED:
        return None
    others = ["sets"] if counted.sort == "things" else ["rows"] if number <= _MOST_IN_ROWS else []
    groups = random.choice(["groups", *others])
    if steps == 1:
        if random.random() < 0.6 and (step := groups_for(number, random)):
            fact = f"is exactly enough to make {step.by} {groups} of {place.figure(step.base)}"
        elif step := parts_for(number, random):
            sizes = place.figure(step.base), place.figure(step.by)
            fact = "is exactly enough to make one group of {} and another of {}".format(*sizes)
        else:
            return None
        return _followed_by(place, f"That {{}} {fact}.", [(f"{place.name} is", step)])
    last = comparison_for(number, 1, random)
    if not last or not (step := groups_for(last.base, random)) or last.by >= step.base:
        return None
    full, odd = f"{step.by} {groups} of {place.figure(step.base)}", place.figure(last.by)
    fact = (
        f"is enough to make {full}, with {odd} left over" if last.sign == "+" else f"is {odd} short of {full}"
    )
    worked = [(f"The full {groups} come to", step), (f"{place.name} is", last)]
    return _followed_by(place, f"That {{}} {fact}.", worked)


def _followed_by(place: Place, fact: str, steps: list[tuple[str, Derivation]]) -> Telling | None:
    """Put a vague phrase for the number, and then the fact, whose `{}` points back to it.

    Where that could point to another number, or come between it and a look back, the fact goes in brackets.
    """
    counted, rest = place.counted, place.after[place.counted.end - place.counted.slot.end :]
    if place.sign:
        is_held = re.search(r"\b(?:has|have|had|with|him|them|receive[sd]?|gets|got) \Z", place.before)
        vague, subject = "a certain amount" + (" of money" if is_held else ""), "amount"
        is_clear = not re.search(r"[$€£%]|\b(?:dollars?|cents?|amount|twice|half|times)\b", rest)
    else:
        vague = "a certain number of"
        is_alone = not any(mentions_in(rest))
        subject = "number" if is_alone else f"number of {counted.plural}"
        is_clear = is_alone or (counted.unit.lower() not in words_of(rest) and not _BARE_NUMBER.search(rest))
    if "certain" in place.question or re.search(r"\b(?:number|amount)\b", place.before + rest):
        return None
    before = place.before.removesuffix("a total of ")
    lead = _capital(before + (vague if before == place.before else vague.replace("certain", "certain total")))
    if is_clear and not place.is_recalled and not _SECOND_QUANTITY.search(rest):
        sentences = f"{lead}{place.after} {fact.format(subject)}"
    elif (aside := _ONE_STATEMENT.fullmatch(fact)) and not _CLINGS.match(rest):
        sentences = f"{lead}{place.after.removesuffix(rest)} ({aside[1]}){rest}"
    else:
        return None
    return Telling(place.earlier + sentences + place.later, steps)


def _comparisons(place: Place, count: int, most_times: int, random: Random) -> list[Derivation] | None:
    """Steps that lead back from the quantity. At most one scales, so that the numbers stay near it."""
    chain: list[Derivation] = []
    for _ in range(count):
        step = comparison_for(chain[-1].base if chain else place.counted.slot.number, most_times, random)
        if not step or (chain and step.sign in "*/" and chain[-1].sign in "*/"):
            return None
        chain.append(step)
    return chain


def _relation(step: Derivation, place: Place, unit: str = "") -> str:
    if step.sign in "*/":
        return _TIMES[int(step.by)] if step.sign == "*" else f"{_PARTS[int(step.by)]} of"
    return f"{place.figure(step.by)}{unit} {'more' if step.sign == '+' else 'less'} than"


def _strangers(place: Place, random: Random) -> Sequence[str]:
    """Two new names that none of the problem's pronouns can mean, or none."""
    words = words_of(place.question)
    names = [
        name
        for gender, pronouns in _PRONOUNS.items()
        if not words & pronouns
        for name in NEW_NAMES[gender].split()
        if name[:3] not in place.question
    ]
    return random.sample(names, 2) if len(names) > 1 and not words & {"they", "their"} else ()


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
