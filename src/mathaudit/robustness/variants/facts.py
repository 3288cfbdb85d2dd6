"""What everyone knows, and a problem need not say: conversions, and the bounds of some quantities."""

import re
from collections.abc import Iterator

from gmpy2 import mpq

from mathaudit.robustness.variants.slots import Slot
from mathaudit.text.units import unit_names

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTH = "month monthly january february march april june july august september october november december"
_YEAR = "year yearly annual annually"
_PERCENT = "% percent percentage cent penny pennies"
_HEIGHT = "tall taller shorter height & he she his her brother sister girl boy man men woman women people"
# Each number, with the words that may bring it into a solution unasked: one from each side of an `&`.
_CUES = {
    "4": ["month monthly & week weekly", "quarter quarterly square leg wheel tire tyre quart season"],
    "5": ["weekday nickel finger workday", "monday & friday & through to thru", "week & work school"],
    "6": ["cube hexagon insect", "week & except"],
    "7": ["week weekly weekend"],
    "8": ["spider octopus octagon pint"],
    "10": ["dime decade millimeter mm finger toe"],
    "12": [f"{_YEAR} & {_MONTH}", "dozen", "feet foot & inch inche"],
    "14": ["fortnight"],
    "15": ["quarter & hour"],
    "16": ["pound & ounce", "gallon & cup"],
    "20": ["nickel & dollar"],
    "24": ["day daily & hour"],
    "25": ["quarter"],
    "28": ["february"],
    "30": [f"{_MONTH} & day daily", "half & hour minute"],
    "31": [f"{_MONTH} may & day daily"],
    "52": [f"{_YEAR} & week weekly"],
    "60": ["minute & hour second mph"],
    "100": [_PERCENT, "centimeter cm century"],
    "180": ["triangle"],
    "360": ["circle"],
    "365": [f"{_YEAR} & day daily"],
    "1000": ["kilogram kg kilometer km liter litre & gram g meter m milliliter ml"],
    "2000": ["ton"],
    "3600": ["hour & second"],
    "5280": ["mile & feet foot"],
    "0.01": [_PERCENT],
    "0.05": ["nickel"],
    "0.1": ["dime"],
    "0.25": ["quarter"],
    "0.5": ["half", "minute & hour"],
}
# A unit, how many of it make a larger one, and that one.
_CONVERSIONS = [
    (unit, mpq(count), larger)
    for unit, count, larger in map(
        str.split,
        """second 60 minute, minute 60 hour, hour 24 day, hour 24 daily, hour 12 night, day 7
        week, day 7 weekly, day 30 month, day 31 month, day 365 year, week 4 month, week 52 year,
        month 12 year, inch 12 feet, inch 12 foot, feet 3 yard, ounce 16 pound, cent 100 $,
        centimeter 100 meter, cm 100 meter, pound 2000 ton, degree 180 angle, degree 90 angle,
        degree 360 angle, year 110 old, year 110 age, cent 25 quarter, cent 10 dime, cent 5
        nickel""".split(","),
    )
]
# Units, the most of them that a story can have, and words of which one tells that story.
_LIMITS = [
    ("teeth", 32, "teeth"),
    ("feet", 6, _HEIGHT),
    ("feet", 7, _HEIGHT),
    ("inch", 80, _HEIGHT),
    ("cm centimeter", 205, _HEIGHT),
    ("hour", 8, "noon sleep slept"),
    ("hour", 12, "work worked shift sleep slept"),
    ("mph mile", 5, "walk walked walking hike hiked hiking swim swam & mph speed"),
    ("mph mile", 13, "run ran running jog jogged jogging & mph speed"),
    ("mph mile", 30, "bike biked cycle cycled bicycle & mph speed"),
    ("mph mile", 85, "car drive drove driving truck bus & mph speed"),
    ("day", 5, "weekday school workday & week"),
    ("year", 18, "boy girl kid child children & old age"),
]
# Likewise, the numbers that a story states but is not free to choose.
_KNOWN = [
    ("slice piece", 2, "sandwich sandwiche & bread"),
    ("week", 4, _MONTH),
    ("week", 52, _YEAR),
    ("day", 30, _MONTH),
    ("day", 31, f"{_MONTH} may"),
    ("month", 6, "half halfway midway & year"),
    ("day", 28, "february"),
    ("day", 365, _YEAR),
    ("teaspoon", 3, "tablespoon"),
    ("tablespoon", 16, "cup"),
    ("ounce oz", 8, "cup"),
    ("cup", 2, "pint"),
    ("cup", 4, "quart"),
    ("cup", 16, "gallon"),
    ("pint", 2, "quart"),
    ("pint", 8, "gallon"),
    ("quart", 4, "gallon"),
    ("inch", 36, "yard"),
    ("feet", 5280, "mile"),
    ("gram meter ml milliliter", 1000, "kilogram kg kilometer km liter"),
    ("hole", 18, "golf"),
    ("card", 52, "deck"),
    ("calorie", 3500, "pound lb"),
    ("letter", 26, "alphabet"),
    ("consonant", 21, "alphabet"),
    ("vowel", 5, "alphabet"),
    ("state", 50, "united america"),
    ("inning", 9, "baseball game"),
    ("quarter", 4, "game"),
    ("yellow", 2, "red & card & soccer football"),
    ("egg", 12, "dozen"),
    ("degree", 180, "triangle"),
    ("degree", 212, "boil boiling"),
]
_MARKED = "grade score scored mark & test exam quiz quizze semester assignment average"
MEASURES = (
    {word for unit, _, larger in _CONVERSIONS for word in (unit, larger)}
    | unit_names("time", "length", "weight", "volume", "area", "data")
    | {"kg", "km", "ml", "kb", "mb", "gb"}
) - {"$", "millimeter", "milligram", "tonne"}


def words_of(text: str) -> set[str]:
    """In lower case, with and without a final s."""
    words = re.findall(r"[a-z]+|[%$]", text.lower())
    return {*words, *(word.removesuffix("s") for word in words)}


def cued_constants(words: set[str]) -> set[mpq]:
    return {mpq(number) for number, cues in _CUES.items() if any(_is_cued(cue, words) for cue in cues)}


def _is_cued(cue: str, words: set[str]) -> bool:
    return all(words.intersection(side.split()) for side in cue.split("&"))


def limits_of(slot: Slot, words: set[str]) -> Iterator[mpq]:
    """The bounds of a quantity, and the numbers past which it is not believable, such as a mark over 100."""
    yield from bounds_of(slot, words)
    if slot.unit != "$" and _is_cued(_MARKED, words):
        yield mpq(100)
    if slot.unit != "$" and _is_cued("pm noon clock & what & time", words):
        yield mpq(12)
    yield from _cued_numbers(_LIMITS, slot, words)


def _cued_numbers(table: list[tuple[str, int, str]], slot: Slot, words: set[str]) -> list[mpq]:
    return [mpq(count) for units, count, cue in table if slot.unit in units.split() and _is_cued(cue, words)]


def is_same_amount(one: Slot, other: Slot) -> bool:
    """Whether they are one amount in two units, as 14 days and 2 weeks are."""
    small, large = sorted((one, other), key=lambda slot: -slot.number)
    return any(
        (small.unit, small.number, large.unit) == (unit, count * large.number, larger)
        for unit, count, larger in _CONVERSIONS
    )


def bounds_of(slot: Slot, words: set[str]) -> Iterator[mpq]:
    """The numbers that a quantity must not pass, such as the 7 days of a week."""
    if slot.unit == "%":
        yield mpq(100)
    for unit, count, larger in _CONVERSIONS:
        if slot.unit == unit and larger in words and slot.number <= count:
            yield count
    yield from (number for number in _cued_numbers(_KNOWN, slot, words) if number == slot.number)
