"""Whole numbers in English words."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third fourth fifth sixth seventh eighth ninth tenth"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_DENOMINATORS = {word: value for value, word in enumerate(_PARTS.split(), 2)} | {"quarter": 4}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

_ONES = "|".join(_SMALL.split()[1:10])
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_ONES}))?|{_SMALL.replace(' ', '|')})\b"
_GROUP = rf"{_BELOW_100}(?: hundred(?: (?:and )?{_BELOW_100})?)?"
_LARGE = "(?:thousand|[mb]illion|trillion)"
_NUMBER = re.compile(
    rf"(?i)(?P<sign>minus |negative )?"
    rf"(?P<whole>(?:{_GROUP} {_LARGE},? (?:and )?){{0,4}}{_GROUP}(?: {_LARGE})?)"
    rf"(?:(?P<half> and a half)|(?:-| (?!quarter))(?P<part>{'|'.join(_DENOMINATORS)})s?\b)?"
)


def in_digits(text: str) -> str:
    """The text with the number that opens it, if that is in words, put in digits."""
    found = _NUMBER.match(text)
    if not found:
        return text
    total = group = 0
    for word in re.findall("[a-z]+", found["whole"].lower()):
        if word == "hundred":
            group *= 100
        elif word in SCALES:
            total, group = total + group * SCALES[word], 0
        elif word != "and":
            group += _VALUES[word]
    fraction = f"/{_DENOMINATORS[found['part'].lower()]}" if found["part"] else " 1/2" * bool(found["half"])
    return f"{'-' * bool(found['sign'])}{total + group}{fraction}{text[found.end() :]}"
