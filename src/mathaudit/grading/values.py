"""Read and compare single values: plain numbers, times of day, numerals in a base, choices and words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq, mpz

from mathaudit.text.notation import MAX_LENGTH, squeezed, tidy
from mathaudit.text.number_words import SCALES, in_digits
from mathaudit.text.units import LETTER_UNITS, is_word, without_unit

# The significant digits and decimal places that a rounded or truncated number needs to count as equal.
GOLD_DIGITS = 3
ANSWER_DIGITS = 4
TRUNCATED_DIGITS = 6
PLACES = 2

UNREAD_GOLD = "the gold cannot be read"
UNREAD_ANSWER = "the answer cannot be read"

# Plain numbers, and the words and signs around them.
_BARE = re.compile(r"\$?(-?(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?)\.?")
_DECIMAL = r"(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+)|\d+)(?:\.\d*)?|\.\d+"
_TERM = rf"-? ?(?:{_DECIMAL})"
_PRINTED = re.compile(
    rf"({_DECIMAL})(?:(?:e(?![-+]1$)|E)([-+]?\d{{1,4}})"
    r"| ?(?:\\times|\\cdot|[*x]) ?10\^[{(]? ?([-+]?\d{1,4}) ?[})]?)?",
    re.ASCII,
)
_FRACTION = re.compile(
    rf"(?:(\d+)(?: and | |(?=\\)))??(?:({_TERM}) ?/ ?({_TERM})"
    rf"|\\frac ?(?:\{{ ?({_TERM}) ?\}}|(\d)) ?(?:\{{ ?({_TERM}) ?\}}|(\d)))",
    re.ASCII,
)
_REPEATING = re.compile(r"(\d*)\.(\d*) ?\\(?:overline|bar|dot) ?(?:\{(\d+)\}|(\d))", re.ASCII)
_OPENING = re.compile(r"(?i)(?:(?:about|approximately|approx\.?|exactly|only|just|usd|rs\.?) |\\approx|=) ?")
_NEGATIVE = re.compile(r"(?i)^(?:negative|minus) (?=\d)")
_SCALE = re.compile(rf"(?i)(?<=[\d}}]) ?({'|'.join(SCALES)})s?\b")
_MARK = re.compile(r"(?i)(?:(%|\bper ?cent)|(°(?: ?[CF])?|\bdeg(?:rees?)?)|(\bdozens?))(?= [a-z]|$)")
# With no blank before the bracket, `6(m)` is a product.
_BRACKETED_UNIT = re.compile(
    rf"(?<=[\d}}]) [(\[] ?(?:([{''.join(LETTER_UNITS)}])((?: ?/ ?[a-z]+)?(?:\^[23])?)|(%|° ?[CF]?|)) ?[)\]]$"
)
_ORDINAL = re.compile(r"(?<=\d)\^\{? ?(st|nd|rd|th) ?\}?")

# Values that are no quantities.
_TIME = re.compile(r"(?i)([01]?\d|2[0-4])(?: ?: ?([0-5]\d))? ?(?:([ap])\.? ?m\.?|(o'clock))?")
_NUMERAL = re.compile(
    r"\(?(-? ?\d[\dA-F.]*|[A-F][\dA-F]+)\)? ?(?:_\{? ?\(?(\d+)\)? ?\}?|\(?(?:in )?base (\d+)\)?)"
)
_CHOICE = re.compile(r"(?:(?i:option|choice) )?(?:\(?([A-H])\)?|\(([A-Ha-h])\) [^()]*|([A-H])[).:] [^()]*)")
_PHRASE = re.compile(r"[^\W\d_]+(?:[ '-]+[^\W\d_]+)*")
_OTHER_CHOICE = re.compile(r"\b(?:or|and|not)\b")
_ARTICLE = re.compile(r"^(?:the|an?) ")
_INFINITY = re.compile(r"(?i)(?:(-|negative )|\+|positive )? ?(?:\\infty|inf|infinity|oo)")
_SYNONYMS = {"true": "yes", "false": "no", "dne": "does not exist"}

_FACTORS = {"percent": mpq(1, 100), "dozen": mpq(12)}
_LETTER_UNIT = re.compile(r"(?<=[\d}]) ?([mgL]|(?<= )[shl])(?=(?:\^[23]|/[a-z]+(?:\^2)?)?$)")
_PROSE = re.compile(r"(?<![\\a-zA-Z{])[a-zA-Z]{4,}")


class Number(NamedTuple):
    value: mpq
    last_place: mpq | None = None
    """One unit in the last digit of a number that is printed in digits; None for a fraction."""
    places: int = 0
    """How many digits follow the point, if any of them is not zero."""


class Quantity(NamedTuple):
    """A value, separated from its unit and the words around it."""

    text: str
    number: Number | None
    """None unless `text` is a plain number."""
    mark: str | None = None
    """`percent`, `degree` or `dozen`, each of which gives the value a second reading."""
    unit: str | None = None


class NeedsAlgebra(Exception):
    """The comparison cannot be made without the parser."""


def plain_value(text: str) -> mpq | None:
    """The value of a plain number in any format. A percent sign is a unit here: `35%` gives 35."""
    if len(text) > MAX_LENGTH:
        return None
    if (value := bare_value(text)) is not None:
        return value
    number = quantity(tidy(text)).number
    return number.value if number else None


def bare_value(text: str) -> mpq | None:
    """The value of an integer or decimal with at most a dollar sign, commas and a full stop."""
    found = _BARE.fullmatch(text)
    return mpq(found[1].replace(",", "")) if found else None


@lru_cache(maxsize=1 << 14)
def quantity(text: str) -> Quantity:
    """Split tidy text into its value, mark and unit."""
    if number := _number(text):
        return Quantity(text, number)
    text = _BRACKETED_UNIT.sub(_unbracketed, text)
    if opening := _OPENING.match(text):
        text = text[opening.end() :]
    text = _ORDINAL.sub(r"\1", _NEGATIVE.sub("-", in_digits(text)))
    scale = _SCALE.search(text)
    if scale and (number := _number(text[: scale.start()])):
        text = f"{number.value * SCALES[scale[1].lower()]}{text[scale.end() :]}"
    text, unit = without_unit(text) if not _MARK.search(text) else (text, None)
    mark = None
    if (found := _MARK.search(text)) and without_unit(f"1{text[found.end() :]}")[0] == "1":
        value = text[: found.start()].rstrip()
        if value and not re.search("[%°]|sin|cos|tan|cot|sec|csc", value):
            text, mark = value, ("percent", "degree", "dozen")[(found.lastindex or 1) - 1]
    return Quantity(text, _number(text), mark, "degree" if mark == "degree" else unit)


def _unbracketed(unit: re.Match[str]) -> str:
    return f" {LETTER_UNITS[unit[1]]}{unit[2]}" if unit[1] else unit[3]


def _number(text: str) -> Number | None:
    if text[:1] + text[-1:] in ("()", "{}", "[]") and "," not in text:
        text = text[1:-1].strip()
    sign = -1 if text.startswith("-") else 1
    text = text[1:].lstrip() if text.startswith(("-", "+")) else text
    if found := _PRINTED.fullmatch(text):
        decimals, scale = found[1].partition(".")[2], mpq(10) ** int(found[2] or found[3] or 0)
        places = len(decimals) if decimals.strip("0") else 0
        return Number(sign * _decimal(found[1]) * scale, scale / 10 ** len(decimals), places)
    if found := _FRACTION.fullmatch(text):
        top, bottom = (_decimal(term) for term in found.groups()[1:] if term)
        if not bottom or (found[1] and not 0 < top < bottom):
            return None
        return Number(sign * (_decimal(found[1] or "0") + top / bottom))
    if found := _REPEATING.fullmatch(text):
        whole, fixed, cycle = found[1], found[2], found[3] or found[4]
        repeated = _decimal(cycle) / (10 ** len(cycle) - 1) / 10 ** len(fixed)
        return Number(sign * (_decimal(f"0{whole}.{fixed}") + repeated))
    return None


def _decimal(text: str) -> mpq:
    whole, _, decimals = text.replace(",", "").replace(" ", "").partition(".")
    return mpq(mpz(whole + decimals, 10), 10 ** len(decimals))


def _is_rounding(printed: Number, exact: mpq, digits: int) -> bool:
    """Whether `printed` has `digits` significant digits or more, and is `exact` to its last place."""
    if printed.last_place is None or printed.places < PLACES:
        return False
    size = abs(printed.value) / printed.last_place
    shortfall = (exact - printed.value) / printed.last_place * (1 if printed.value > 0 else -1)
    if size >= 10 ** (TRUNCATED_DIGITS - 1) and 0 <= shortfall < 1:
        return True
    return bool(size >= 10 ** (digits - 1) and 2 * abs(shortfall) <= 1)


def _same_token(gold: str, answer: str) -> bool | None:
    """Whether the two are the same, or None if they are to be compared as values."""
    for compare in (_same_time, _same_numeral, _same_choice, _same_infinity, _same_words):
        if (verdict := compare(gold, answer)) is not None:
            return verdict
    return None


def _infinity_sign(text: str) -> int:
    """1 or -1 for an infinity of that sign, and 0 for any other text."""
    found = _INFINITY.fullmatch(text)
    return (-1 if found[1] else 1) if found else 0


def is_time(text: str) -> bool:
    found = _TIME.fullmatch(text)
    return bool(found and found[3])


def is_phrase(text: str) -> bool:
    if not _PHRASE.fullmatch(text):
        return False
    words = re.findall(r"\w+", text)
    return not text.isascii() or (
        any(len(word) > 2 and is_word(word) for word in words) or text.lower() in ("no", "up")
    )


def is_words(text: str) -> bool:
    """Whether untidy text is words that name no number."""
    return len(text) <= MAX_LENGTH and plain_value(text) is None and is_phrase(tidy(text))


def _same_time(gold: str, answer: str) -> bool | None:
    first, second = _TIME.fullmatch(gold), _TIME.fullmatch(answer)
    if not (first and second):
        return False if first and first[2] and gold.startswith("0") else None  # `05:00` is no ratio
    named = any(time[3] or time[4] for time in (first, second))
    on_the_hour = "00" in (first[2], second[2])
    if not (named or on_the_hour or (first[2] and second[2])):
        return None
    return int(first[2] or 0) == int(second[2] or 0) and not _hours(first).isdisjoint(_hours(second))


def _hours(time: re.Match[str]) -> set[int]:
    hour = int(time[1])
    if hour > 12 or hour == 0:
        return {hour % 24}
    return {hour % 12 + 12 * (half == "p") for half in (time[3] or "ap").lower()}


def _same_numeral(gold: str, answer: str) -> bool | None:
    found = [_NUMERAL.fullmatch(text) for text in (gold, answer)]
    if not any(found):
        return None
    digits = {
        (each[1] if each else text).lstrip("0") for each, text in zip(found, (gold, answer), strict=True)
    }
    return len(digits) == 1 and len({each[2] or each[3] for each in found if each}) == 1


def _same_choice(gold: str, answer: str) -> bool | None:
    first, second = _CHOICE.fullmatch(gold), _CHOICE.fullmatch(answer.upper() if len(answer) == 1 else answer)
    if not (first and second):
        return None
    letters = {each[each.lastindex or 1].upper() for each in (first, second)}
    return len(letters) == 1 and not _OTHER_CHOICE.search(answer)


def _same_infinity(gold: str, answer: str) -> bool | None:
    signs = _infinity_sign(gold), _infinity_sign(answer)
    return signs[0] == signs[1] if any(signs) else None


def _same_words(gold: str, answer: str) -> bool | None:
    if not is_phrase(gold):
        return None
    spellings = [_ARTICLE.sub("", text.casefold().replace("-", " ")) for text in (gold, answer)]
    if len({_SYNONYMS.get(text, text).replace(" ", "") for text in spellings}) == 1:
        return True
    # `ahb` may be a product, and `a \cdot b \cdot h` its equal.
    return None if len(gold) == 3 and not answer.isalpha() else False


class Values:
    """Compares values without SymPy. `remarks` gathers what the verdict's reason should mention."""

    def __init__(self) -> None:
        self.remarks: set[str] = set()

    def same(self, gold: str, answer: str) -> bool:
        if squeezed(gold) == squeezed(answer):
            return True
        first = quantity(gold)
        if first.number:
            answer = _LETTER_UNIT.sub(lambda found: f" {LETTER_UNITS[found[1]]}", answer)
        second = quantity(answer)
        verdict = None if first.number and is_phrase(gold) else _same_token(gold, answer)
        return self._same_quantity(first, second) if verdict is None else verdict

    def ranks(self, texts: Iterable[str]) -> dict[str, int] | None:
        """The place of each value in order of size, from 0; None unless all are real constants."""
        keys = {
            text: (_infinity_sign(text), 0 if _infinity_sign(text) else self._size(text)) for text in texts
        }
        if any(size is None for _, size in keys.values()):
            return None
        order = sorted(set(keys.values()))
        return {text: order.index(key) for text, key in keys.items()}

    def proportional(self, gold: tuple[str, str], answer: tuple[str, str], *, positive: bool) -> bool:
        """Whether the differences of two pairs of sides are constant multiples of each other."""
        raise NeedsAlgebra

    def _same_expression(self, gold: Quantity, answer: Quantity) -> bool:
        """Whether two values, of which one is no plain number or is in degrees, are equal."""
        raise NeedsAlgebra

    def _approximation(self, text: str) -> mpq | None:
        raise NeedsAlgebra

    def _size(self, text: str) -> mpq | None:
        number = quantity(text).number
        return number.value if number else self._approximation(text)

    def _same_quantity(self, gold: Quantity, answer: Quantity) -> bool:
        units = {gold.unit, answer.unit} - {None}
        if len(units) > 1 and units != {"degree", "radian"}:
            self.remarks.add("the units differ")
            return False
        if gold.number and answer.number:
            return self._same_number(gold.number, answer.number) or (
                gold.mark != answer.mark and self._same_number(_scaled(gold), _scaled(answer))
            )
        if squeezed(gold.text) == squeezed(answer.text):
            return True
        if not answer.text or (gold.number and _is_prose(answer.text)):
            return False
        return self._same_expression(gold, answer)

    def _same_number(self, gold: Number, answer: Number) -> bool:
        if gold.value == answer.value:
            return True
        if answer.last_place is None:
            return self._rounds(gold, answer.value, GOLD_DIGITS)
        return gold.last_place is None and self._rounds(answer, gold.value, ANSWER_DIGITS)

    def _rounds(self, printed: Number, exact: mpq, digits: int) -> bool:
        if verdict := _is_rounding(printed, exact, digits):
            self.remarks.add("by rounding")
        return verdict


def _scaled(amount: Quantity) -> Number:
    """The number with its mark applied: `35%` as 0.35."""
    assert amount.number
    value, last_place, places = amount.number
    factor = _FACTORS.get(amount.mark or "", 1)
    return Number(value * factor, last_place and last_place * factor, places)


def _is_prose(text: str) -> bool:
    return text.count(" ") > 2 and sum(map(is_word, _PROSE.findall(text))) > 1
