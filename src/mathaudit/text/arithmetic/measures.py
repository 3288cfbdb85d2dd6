"""What the words after a number say about its size."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq


class Measure(NamedTuple):
    """Sizes convert exactly within a system. Systems of one dimension do so roughly at best."""

    dimension: str
    system: str
    size: mpq


def _system(dimension: str, system: str, sizes: dict[str, str]) -> dict[str, Measure]:
    return {
        spelling: Measure(dimension, system, mpq(size))
        for names, size in sizes.items()
        for name in names.split()
        for spelling in ({name, name + "s"} if len(name) > 1 else {name})
    }


# fmt: off
MEASURES = {
    **_system("time", "clock", {
        "second sec s": "1/60", "minute min": "1", "hour hr h": "60", "day": "1440", "week wk": "10080",
    }),
    **_system("time", "calendar", {
        "month mo": "43800", "year yr": "525600", "decade": "5256000", "century centuries": "52560000",
    }),
    **_system("length", "metric", {
        "millimeter millimetre mm": "1/1000", "centimeter centimetre cm": "1/100",
        "meter metre m": "1", "kilometer kilometre km": "1000",
    }),
    **_system("length", "imperial", {
        "inch inches": "0.0254", "foot feet ft": "0.3048", "yard yd": "0.9144", "mile mi": "1609.344",
    }),
    **_system("weight", "metric", {
        "milligram mg": "1/1000", "gram g": "1", "kilogram kilo kg": "1000", "tonne": "1000000",
    }),
    **_system("weight", "imperial", {"ounce oz": "28.349523125", "pound lb": "453.59237"}),
    **_system("weight", "either", {"ton": "907184.74"}),
    **_system("volume", "metric", {"milliliter millilitre ml": "1", "liter litre l": "1000"}),
    **_system("volume", "imperial", {
        "teaspoon tsp": "4.92892159375", "tablespoon tbsp": "14.78676478125", "cup": "236.5882365",
        "pint": "473.176473", "quart qt": "946.352946", "gallon gal": "3785.411784",
    }),
    **_system("money", "cash", {"dollar euro buck usd $ € £": "1", "cent pence ¢": "1/100"}),
    **_system("money", "coins", {"penny pennies": ".01", "nickel": ".05", "dime": ".1", "quarter": ".25"}),
    **_system("count", "count", {
        "dozen": "12", "hundred": "100", "thousand k": "1000", "million": "1000000", "billion": "1000000000",
    }),
}
# fmt: on

# How many of a smaller measure people reckon to a larger, where the sizes above say otherwise.
_RECKONED = {
    frozenset((MEASURES[larger], MEASURES[smaller])): mpq(count)
    for larger, count, smaller in [
        ("week", 5, "day"),
        ("month", 4, "week"),
        ("month", 30, "day"),
        ("year", 52, "week"),
    ]
}

_WORD = re.compile(r"[^\W\d_²³]+|[/$€£¢²³]|\^")
_PER = {"/", "per", "a", "an", "each", "every"}
_POWERS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
_ASIDES = {"in", "on", "at", "for", "from", "to", "of", "and", "or", "so", "that", "which", "with", "after"}
_SPEEDS = {"mph": "miles per hour", "kph": "km per hour", "kmph": "km per hour", "mpg": "miles per gallon"}
_REACH = 8


def conversions(measure: Measure, text: str) -> set[mpq]:
    """The factors between `measure` and the others of its dimension that `text` names."""
    named = {MEASURES[word] for word in _WORD.findall(text.lower()) if len(word) > 1 and word in MEASURES}
    others = [other for other in named if other.dimension == measure.dimension and other != measure]
    factors = {measure.size / other.size for other in others}
    factors |= {_RECKONED[pair] for other in others if (pair := frozenset((measure, other))) in _RECKONED}
    if measure.system == "clock":
        factors.add(mpq(60))
    return factors | {1 / factor for factor in factors}


def subdivisions(measure: Measure) -> set[mpq]:
    """How many of each much smaller measure make this one. A factor of 10 or less is as likely a slip."""
    counts = {measure.size / other.size for other in MEASURES.values() if other[:2] == measure[:2]}
    return {count for count in counts if count > 10}


class Unit(NamedTuple):
    """`size` times the number is the amount in base measures."""

    size: mpq
    measures: tuple[Measure, ...]
    noun: str


@lru_cache(maxsize=2**14)
def unit_of(words: str, money: bool = False) -> Unit:
    """Read the measures up to the first aside: `hours a day in one week` is hours over days."""
    names = " ".join(_SPEEDS.get(name, name) for name in _WORD.findall(words.lower())).split()[:_REACH]
    size, measures, power = mpq(1), [MEASURES["$"]] if money else [], 1
    has_top = money
    for name, following in zip(names, [*names[1:], ""], strict=False):
        if name in _ASIDES:
            break
        if name in _PER:
            power = -1
        elif name in _POWERS:
            power *= _POWERS[name]
        elif (measure := MEASURES.get(name)) and (power < 0 or not has_top or measure.dimension == "count"):
            size *= measure.size ** (power * {"²": 2, "^": 2, "³": 3}.get(following, 1))
            measures.append(measure)
            has_top, power = measure.dimension != "count", 1
    return Unit(size, tuple(measures), names[0].removesuffix("s") if names else "")
