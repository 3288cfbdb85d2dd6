"""Units of measure: one table of their names and sizes, and the unit that follows a number."""

import re
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.number_words import CARDINALS, COUNTS, SCALES


class Measure(NamedTuple):
    """A unit's size. Sizes convert exactly within a system, and only roughly between systems."""

    dimension: str
    system: str
    size: mpq


class Unit(NamedTuple):
    """The measures after a number. `size` times the number is the amount in base measures."""

    size: mpq
    measures: tuple[Measure, ...]
    noun: str


# By dimension and system, each unit's spellings and its size, if equations convert it. The first spelling is
# its name. The grader compares only the spellings before a `|`; the rest are ordinary words to it.
_UNITS: dict[tuple[str, str], dict[str, str | None]] = {
    ("time", "clock"): {
        "second sec | s": "1/60", "minute min": "1", "hour hr | h": "60", "day": "1440", "week | wk": "10080",
    },
    ("time", "calendar"): {
        "month | mo": "43800", "year yr": "525600", "| decade": "5256000", "| century centuries": "52560000",
    },
    ("length", "metric"): {
        "millimeter millimetre mm": "1/1000", "centimeter centimetre cm": "1/100",
        "meter metre | m": "1", "kilometer kilometre km": "1000",
    },
    ("length", "imperial"): {
        "inch inches": "0.0254", "foot feet ft": "0.3048", "yard yd": "0.9144", "mile mi": "1609.344",
    },
    ("weight", "metric"): {
        "milligram mg": "1/1000", "gram | g": "1", "kilogram kg | kilo": "1000", "| tonne": "1000000",
    },
    ("weight", "imperial"): {"ounce oz": "28.349523125", "pound lb": "453.59237"},
    ("weight", "either"): {"| ton": "907184.74"},
    ("volume", "metric"): {"milliliter millilitre ml": "1", "liter litre | l": "1000"},
    ("volume", "imperial"): {
        "| teaspoon tsp": "4.92892159375", "| tablespoon tbsp": "14.78676478125", "| cup": "236.5882365",
        "| pint": "473.176473", "| quart qt": "946.352946", "gallon gal": "3785.411784",
    },
    ("money", "cash"): {"dollar usd | euro buck $ € £": "1", "cent | pence ¢": "1/100"},
    ("money", "coins"): {"| penny pennies": ".01", "| nickel": ".05", "| dime": ".1", "| quarter": ".25"},
    ("count", "count"): {f"| {word}": str(size) for word, size in (COUNTS | {"k": 1000}).items()},
    ("angle", "angle"): dict.fromkeys(["degree deg", "radian rad"]),
    ("area", "land"): dict.fromkeys(["| acre", "| hectare"]),
    ("data", "bytes"): dict.fromkeys(["| byte", "| kilobyte kb", "| megabyte mb", "| gigabyte gb", "| tb"]),
}  # fmt: skip


def _spellings(entry: str) -> list[str]:
    return entry.replace("|", "").split()


MEASURES = {
    spelling: Measure(*kind, mpq(size))
    for kind, units in _UNITS.items()
    for entry, size in units.items()
    if size
    for word in _spellings(entry)
    for spelling in ((word, f"{word}s") if len(word) > 1 else (word,))
}
"""Every spelling, singular or plural, of the units that equations convert."""
_ANSWER_UNITS = {"in": "inch"} | {
    spelling: _spellings(entry)[0]
    for units in _UNITS.values()
    for entry in units
    for spelling in entry.partition("|")[0].split()
}
LETTER_UNITS = {
    "m": "meters", "g": "grams", "s": "seconds", "h": "hours", "l": "liters", "L": "liters", "N": "newtons",
    "J": "joules", "W": "watts", "V": "volts", "K": "kelvins",
}  # fmt: skip
"""What a letter means when it is set upright after an answer."""
RATES = {"mph": "miles per hour", "kph": "km per hour", "kmph": "km per hour", "mpg": "miles per gallon"}

# Conversions that people use although the sizes above say otherwise.
_CUSTOMARY = {
    frozenset((MEASURES[larger], MEASURES[smaller])): mpq(count)
    for larger, count, smaller in [
        ("week", 5, "day"),
        ("month", 4, "week"),
        ("month", 30, "day"),
        ("year", 52, "week"),
    ]
}

_UNIT_TOKEN = re.compile(r"[^\W\d_²³]+|[/$€£¢²³]|\^")
_PER = {"/", "per", "a", "an", "each", "every"}
_POWERS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
_ENDS_UNIT = {
    "in",
    "on",
    "at",
    "for",
    "from",
    "to",
    "of",
    "and",
    "or",
    "so",
    "that",
    "which",
    "with",
    "after",
}
_MAX_UNIT_WORDS = 8

_SHORT_WORDS = re.compile(
    r"sq|cu|cc|dm|mph|kph|kmh|kwh|kw|kj|hz|pcs|pts?|[kmgt]b|of|an?|at|on|to|by|is|no|up"
)
_MATH_WORDS = re.compile(
    r"(?:arc|a)?(?:sin|cos|tan|cot|sec|csc)h?[xyt]?|sqrt|cbrt|log|exp|abs|pi|inf(?:ty|inity)?|mod|gcd|lcm"
    r"|alpha|beta|gamma|theta|phi|lambda|omega|floor|ceil"
)
# After these, the value is no longer the number that stands before them.
_CHANGING = re.compile(
    r"(?i)or|not|least|most|plus|minus|over|divided|factorial|root|power|maybe|perhaps|half|halves|thirds"
    r"|(?:four|fif|six|seven|eigh|nin|ten|hundred)ths|"
    + "|".join([*SCALES, *(word for word, value in CARDINALS.items() if value <= 10)])
)
_ALL_MEASURES = frozenset(MEASURES.values())
_TAIL = re.compile(r"(?<![a-zA-Z\\])[a-zA-Z]")
_TAIL_TEXT = re.compile(r"(?:[a-zA-Z .'/()-]|(?<=[a-zA-Z])\^[23])+")
_INITIAL = re.compile(r"^(?:[a-zA-Z]|one|two|five|ten)-(?=[a-z]{4})")  # T-shirts, five-dollar bills
_WORD = re.compile(r"[a-zA-Z]+")


def unit_names(*dimensions: str) -> set[str]:
    """The name of each unit of these dimensions."""
    return {
        _spellings(entry)[0] for kind, units in _UNITS.items() if kind[0] in dimensions for entry in units
    }


def converts(measure: Measure, factor: mpq, text: str) -> bool:
    """Whether a factor lies between `measure` and another of its dimension that `text` names."""
    if factor not in _conversions(measure, _ALL_MEASURES):
        return False
    words = _UNIT_TOKEN.findall(text.lower())
    return factor in _conversions(
        measure, frozenset(MEASURES[w] for w in words if len(w) > 1 and w in MEASURES)
    )


@lru_cache(maxsize=2**10)
def _conversions(measure: Measure, named: frozenset[Measure]) -> set[mpq]:
    others = [other for other in named if other.dimension == measure.dimension and other != measure]
    factors = {measure.size / other.size for other in others}
    factors |= {_CUSTOMARY[pair] for other in others if (pair := frozenset((measure, other))) in _CUSTOMARY}
    if measure.system == "clock":
        factors.add(mpq(60))
    return factors | {1 / factor for factor in factors}


@cache
def subdivisions(measure: Measure) -> set[mpq]:
    """How many of each much smaller measure make this one. A factor of 10 or less is as likely a slip."""
    counts = {measure.size / other.size for other in MEASURES.values() if other[:2] == measure[:2]}
    return {count for count in counts if count > 10}


@lru_cache(maxsize=2**14)
def unit_of(words: str, money: bool = False) -> Unit:
    """Read the measures up to a word such as `in` or `for`: `hours a day in May` is hours over days."""
    names = " ".join(RATES.get(name, name) for name in _UNIT_TOKEN.findall(words.lower())).split()[
        :_MAX_UNIT_WORDS
    ]
    size, measures, power = mpq(1), [MEASURES["$"]] if money else [], 1
    has_numerator = money
    for name, following in zip(names, [*names[1:], ""], strict=False):
        if name in _ENDS_UNIT:
            break
        if name in _PER:
            power = -1
        elif name in _POWERS:
            power *= _POWERS[name]
        elif (measure := MEASURES.get(name)) and (
            power < 0 or not has_numerator or measure.dimension == "count"
        ):
            size *= measure.size ** (power * {"²": 2, "^": 2, "³": 3}.get(following, 1))
            measures.append(measure)
            has_numerator, power = measure.dimension != "count", 1
    return Unit(size, tuple(measures), names[0].removesuffix("s") if names else "")


def is_word(letters: str) -> bool:
    """Whether a run of letters is English, and not a product such as `abc` or a name such as `sqrt`."""
    lower = letters.lower()
    if _answer_unit(lower) or _SHORT_WORDS.fullmatch(lower) or re.fullmatch("[A-Z]{2,}s", letters):
        return True
    if len(lower) < 3 or _MATH_WORDS.fullmatch(lower) or "".join(sorted(lower)) in ascii_lowercase:
        return False
    return re.search("[aeiou]|[^x]y$", lower) is not None and not re.fullmatch("[abc][xyz]+", lower)


def _answer_unit(word: str) -> str | None:
    """The name of the unit that a word of an answer spells, if any."""
    word = word.lower()
    return _ANSWER_UNITS.get(word) or _ANSWER_UNITS.get(word.removesuffix("s"))


def without_unit(text: str) -> tuple[str, str | None]:
    """Tidy text without its closing words, and the unit of measure they begin with, if any."""
    if not (text[-1:].isalpha() or text.endswith((")", "^2", "^3"))):
        return text, None
    for found in _TAIL.finditer(text, max(1, len(text) - 120)):
        value, tail = text[: found.start()].rstrip(" (/"), text[found.start() :]
        if _ends_a_value(value) and _TAIL_TEXT.fullmatch(tail) and _is_unit(tail, text[found.start() - 1]):
            return value, _answer_unit(_WORD.findall(tail)[0])
    return text, None


def _ends_a_value(text: str) -> bool:
    return text[-1:].isdigit() or text.endswith(("}", ")", "%", "°", "pi"))


def _is_unit(tail: str, before: str) -> bool:
    words = _WORD.findall(_INITIAL.sub("", tail))
    if len(words[0]) < 2 or words[0] in ("squared", "cubed") or any(map(_CHANGING.fullmatch, words)):
        return False
    if before not in " (":
        return _answer_unit(words[0]) is not None or words[0] in ("st", "nd", "rd", "th", "mph")
    english = is_word(words[0]) or (len(words[0]) > 2 and len(words) > 1 and all(map(is_word, words[1:])))
    return english and not _MATH_WORDS.fullmatch(words[0]) and not re.search(r"(?:times|and) [b-z]\b", tail)
