"""A gold or an answer without what stands around its value: quotes, a float's noise, a letter, a remark."""

import re
from collections.abc import Iterator
from decimal import Context, Decimal
from fractions import Fraction

_QUOTED = r"""(?:'[^']*+'|"[^"]*+")"""
_LIST = re.compile(rf"\[\s*+{_QUOTED}(?:\s*+,\s*+{_QUOTED})*+\s*+\]")

_FLOAT = re.compile(r"(?<![\d.])\d{1,12}\.\d{5,22}(?:[eE][-+]?\d{1,2})?(?!\d)")
FLOAT_DIGITS = range(15, 19)
_MEANT = Context(prec=10)
_NOISE = Fraction(1, 10**12)
_MAX_DENOMINATOR = 10_000

_LETTER = re.compile(r"(?i:option |choice )?\(?[A-Ha-h]\)?")
_LETTERED = re.compile(
    r"(?i:option |choice )?(?:\( ?([A-H]) ?\)[.:]?|([A-H])(?:\)|[.:] )) ?(?P<value>.+)"
    r"|(?P<first>.+) \((?i:option |choice )?([A-H])\)"
)
_REMARK = re.compile(
    r"(?: ?\( ?(?=[a-zA-Z]{2,}[ ,.:]|[a-z] ?=|[ie]\.[eg]|\\approx)"
    r"|[,;] (?=(?:[a-z]+(?:ed|ing)|occurs|when|at|for|with|where|since|because|which|as) )"
    r"| (?=(?:attained|achieved|reached|obtained|since|because) |(?:when|at|for) [^ =]{1,12} ?=))"
)
# With one of these, the remark changes the value, doubts it, or gives it for one case of several.
_QUALIFYING = re.compile(
    r"(?i)\b(?:or|not|maybe|perhaps|possibly|probably|might|could|if|unless|otherwise|else|except|but|also"
    r"|wrong|incorrect|(?:at|or) (?:least|most)|more|less|plus|minus|times|divided|multiplied|squared|cubed"
    r"|remainder|mod(?:ulo)?|base|(?:thousand|million|billion|hundred)s?|sin|cos|tan|log|ln|pi|sqrt)\b"
    r"|^and |(?:[,;]| and) [^=]{1,40} (?:for|when|at) "
)
_OTHER_PLACE = re.compile(r"(=[^=]{1,40}?) or (?=[a-z] ?=)")  # at x = 1 or x = -1
_THAT_IS = re.compile(r" ?,? (?:i\.e\.|that is|(?:or,? )?equivalently),? ")
_RESTATED = re.compile(
    r"(.+?) ?\( ?(?:or|i\.e\.,?|that is,?|=) ?([^()]+)\)|(.+) \(([^()a-zA-Z,]+|\\frac[^()]+)\)"
)


def unlisted(gold: str) -> str:
    """A gold that was saved as a list of strings, such as `['314']`, without the list."""
    if not _LIST.fullmatch(gold):
        return gold
    return ", ".join(quoted[1:-1] for quoted in re.findall(_QUOTED, gold))


def undressed(gold: str, answer: str) -> Iterator[tuple[str, str]]:
    """Barer readings of two tidy texts, to try if they differ as they stand."""
    golds = dict.fromkeys([gold, _FLOAT.sub(_without_noise, gold), _option(gold, answer)])
    answers = dict.fromkeys([answer, _option(answer, gold), _without_remark(answer)])
    pairs = ((first, second) for first in golds for second in answers)
    return (pair for pair in pairs if pair != (gold, answer))


def _without_noise(printed: re.Match[str]) -> str:
    """The short decimal or the simple fraction that a floating-point number was meant to be."""
    number = Decimal(printed[0])
    if len(number.as_tuple().digits) not in FLOAT_DIGITS:
        return printed[0]
    exact, short = Fraction(number), _MEANT.normalize(number)
    if abs(Fraction(short) - exact) <= exact * _NOISE:
        return format(short, "f")
    simple = exact.limit_denominator(_MAX_DENOMINATOR)
    is_meant = abs(simple - exact) <= exact * _NOISE / 1000
    return rf"\frac{{{simple.numerator}}}{{{simple.denominator}}}" if is_meant else printed[0]


def _option(text: str, other: str) -> str:
    """Of an option such as `(B) 48`, the part that `other` gives too: the letter or the value."""
    if not (found := _LETTERED.fullmatch(text)) or _LETTERED.fullmatch(other):
        return text
    value = found["value"] or found["first"]
    if not _LETTER.fullmatch(other):
        return value
    return text if re.search(r"\b(?:[A-H]|or|not)\b", value) else found[1] or found[2] or found[5]


def _without_remark(answer: str) -> str:
    """`14 (attained at n = 3)` as `14`, and `9/4 (or 2.25)` as a list of the two."""
    if found := _RESTATED.fullmatch(answer):
        return " or ".join(filter(None, found.groups()))
    if _THAT_IS.search(answer):
        return _THAT_IS.sub(" or ", answer)
    remark = _REMARK.search(answer, 1)
    if not remark or _QUALIFYING.search(_OTHER_PLACE.sub(r"\1", said := answer[remark.end() :])):
        return answer
    is_closing = "(" not in remark[0] or (said.endswith(")") and said.count(")") == said.count("(") + 1)
    return answer[: remark.start()].rstrip(" ,") if is_closing else answer
