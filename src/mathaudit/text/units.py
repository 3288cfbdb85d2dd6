"""The units and nouns that may follow a value."""

import re
from string import ascii_lowercase

LETTER_UNITS = {
    "m": "meters", "g": "grams", "s": "seconds", "h": "hours", "l": "liters", "L": "liters", "N": "newtons",
    "J": "joules", "W": "watts", "V": "volts", "K": "kelvins",
}  # fmt: skip
_MEASURES = {
    spelling: spellings.split()[0]
    for spellings in (
        "mm millimeter millimetre", "cm centimeter centimetre", "meter metre", "km kilometer kilometre",
        "inch inches in", "foot feet ft", "yard yd", "mile mi", "mg milligram", "gram", "kg kilogram",
        "ounce oz", "pound lb", "ml milliliter millilitre", "liter litre", "gallon gal", "second sec",
        "minute min", "hour hr", "day", "week", "month", "year yr", "cent", "dollar usd", "radian rad",
        "degree deg",
    )
    for spelling in spellings.split()
}  # fmt: skip
_SHORT_WORDS = re.compile(
    r"sq|cu|cc|dm|mph|kph|kmh|kwh|kw|kj|hz|pcs|pts?|[kmgt]b|of|an?|at|on|to|by|is|no|up"
)
_MATH_WORDS = re.compile(
    r"(?:arc|a)?(?:sin|cos|tan|cot|sec|csc)h?[xyt]?|sqrt|cbrt|log|exp|abs|pi|inf(?:ty|inity)?|mod|gcd|lcm"
    r"|alpha|beta|gamma|theta|phi|lambda|omega|floor|ceil"
)
# After these, the value is no longer the number that stands before them.
_CHANGING = re.compile(
    r"(?i)or|not|least|most|plus|minus|over|divided|factorial|root|power|maybe|perhaps|hundred|thousand"
    r"|[mb]illion|trillion|half|halves|thirds|(?:four|fif|six|seven|eigh|nin|ten|hundred)ths|zero|one|two"
    r"|three|four|five|six|seven|eight|nine|ten"
)
_TAIL = re.compile(r"(?<![a-zA-Z\\])[a-zA-Z]")
_TAIL_TEXT = re.compile(r"(?:[a-zA-Z .'/()-]|(?<=[a-zA-Z])\^[23])+")
_INITIAL = re.compile(r"^(?:[a-zA-Z]|one|two|five|ten)-(?=[a-z]{4})")  # T-shirts, five-dollar bills
_WORD = re.compile(r"[a-zA-Z]+")


def is_word(letters: str) -> bool:
    """Whether a run of letters is English, and not a product such as `abc` or a name such as `sqrt`."""
    lower = letters.lower()
    if measure(lower) or _SHORT_WORDS.fullmatch(lower) or re.fullmatch("[A-Z]{2,}s", letters):
        return True
    if len(lower) < 3 or _MATH_WORDS.fullmatch(lower) or "".join(sorted(lower)) in ascii_lowercase:
        return False
    return re.search("[aeiou]|[^x]y$", lower) is not None and not re.fullmatch("[abc][xyz]+", lower)


def measure(word: str) -> str | None:
    """One name for all spellings of a unit of measure."""
    word = word.lower()
    return _MEASURES.get(word) or _MEASURES.get(word.removesuffix("s"))


def without_unit(text: str) -> tuple[str, str | None]:
    """Tidy text without its closing words, and the unit of measure they begin with, if any."""
    if not (text[-1:].isalpha() or text.endswith((")", "^2", "^3"))):
        return text, None
    for found in _TAIL.finditer(text, max(1, len(text) - 120)):
        value, tail = text[: found.start()].rstrip(" (/"), text[found.start() :]
        if _ends_a_value(value) and _TAIL_TEXT.fullmatch(tail) and _is_unit(tail, text[found.start() - 1]):
            return value, measure(_WORD.findall(tail)[0])
    return text, None


def _ends_a_value(text: str) -> bool:
    return text[-1:].isdigit() or text.endswith(("}", ")", "%", "°", "pi"))


def _is_unit(tail: str, before: str) -> bool:
    words = _WORD.findall(_INITIAL.sub("", tail))
    if len(words[0]) < 2 or words[0] in ("squared", "cubed") or any(map(_CHANGING.fullmatch, words)):
        return False
    if before not in " (":
        return measure(words[0]) is not None or words[0] in ("st", "nd", "rd", "th", "mph")
    english = is_word(words[0]) or (len(words[0]) > 2 and len(words) > 1 and all(map(is_word, words[1:])))
    return english and not _MATH_WORDS.fullmatch(words[0]) and not re.search(r"(?:times|and) [b-z]\b", tail)
