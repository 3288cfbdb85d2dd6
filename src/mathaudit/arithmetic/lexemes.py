"""The pieces of a line that the full reader tells apart."""

import re
import unicodedata
from functools import lru_cache

from gmpy2 import mpq

from mathaudit.arithmetic.numbers import GROUPED, Unreadable, value_of

_BLANK = r"[ \t\r\xa0\u2009\u200b\u202f]"
_CURRENCY = r"(?:(?:US|[ACR])?\$|[€£¥₹₩₽₱₦]|(?:USD|EUR|GBP|Rs\.?)(?= ?[0-9]))"
_VULGAR = "[¼-¾⅐-⅞]"
_LETTER = r"[^\W\d_¼-¾⅐-⅞²³¹⁰-₉Α-ω]"
_ABBREVIATION = (
    r"(?:[apAP]\.[mM]|sq|ft|lbs?|oz|hrs?|mins?|in|Mrs?|Ms|Dr)\." + r"(?!\s+[A-Z][a-z]* [a-z]|\s*$| *[0-9$(])"
)
_WORD = (
    # The first form is the common case of the others, and several times quicker.
    rf"(?:[A-Za-z]{{2,}}+(?=[ ,\n])|{_ABBREVIATION}|[apAP]\.[mM]\b"
    rf"|(?:{_LETTER}{{2,}}+|{_LETTER}(?=['’&]{_LETTER}|-{_LETTER}{{2}})"
    rf"|(?<![0-9)])[aAI](?= +[$0-9]| +{_LETTER}{{2}}))(?:['’&-]{_LETTER}++)*+(?:(?<=s)['’])?)"
)
_RATE = rf"(?:{_BLANK}*/{_BLANK}*(?:{_WORD}|(?<=/)[hsmgL]\b))"
SQUARED = r"(?:[²³]| *\^(?:[23]|\([23]\))(?![0-9]))"
_ASIDE = rf"\({_BLANK}*{_LETTER}{{2}}[^()=\n]{{0,80}}\)"

_NUMERALS = {
    # Decimal commas, exponents and misplaced separators, which are left unread.
    "odd": r"[0-9]++(?:,[0-9]{3}(?![0-9]))*+"
    r"(?:,[0-9]|, 0[0-9]|\.[0-9]++[.,][0-9]|(?:\.[0-9]++)?[eE][-+]?[0-9])[0-9.,]*+|0[0-9]{3}\b",
    "clock": r"(?:[01]?[0-9]|2[0-4]):[0-5][0-9](?![0-9]|[:.,][0-9])",
    "joined": rf"[0-9]++(?: (?:and )?[0-9]{{1,2}}/[0-9]{{1,3}}(?![0-9/]|[.,][0-9])| ?{_VULGAR})|{_VULGAR}"
    r"|[0-9]{1,3}(?:[ \xa0\u2009\u202f][0-9]{3}(?![0-9]|,[0-9]))++(?:\.[0-9]+)?",
    "number": rf"{GROUPED}|[0-9]+(?:\.[0-9]+)?|(?<![A-Za-z.])\.[0-9]+",
}


def _any_of(patterns: dict[str, str]) -> str:
    return "(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()) + ")"


_KINDS = {
    "amount": rf"(?=[0-9$.€£¥₹₩₽₱₦¼-¾⅐-⅞UACREG])(?:(?P<money>{_CURRENCY}){_BLANK}{{0,12}})?"
    rf"{_any_of(_NUMERALS)}(?P<ellipsis>\.\.\.+|…)?(?P<percent> ?%| per ?cent\b)?",
    "relation": r"=(?![>=])|==(?!=)|[≈≅≃]",
    "words": rf"(?![+*)(])(?:{_WORD}|(?<=[0-9])-{_WORD}|{_RATE})"
    rf"(?: [a-z]{{2,}}+(?= )|{_BLANK}*+(?![0-9=+*$.,]){_WORD}|{_RATE}|{SQUARED})*+",
    "stop": r"[-=]>|[<>!]=|--++|=++>?|[.,;?<>≤≥≠|→⇒•\"“”]|!(?! ?[-+*/)=])|\Z",
    "operator": r"//|[-+*/^×÷·∙⋅✕∗–−—]",
    "letter": rf"{_LETTER}(?![0-9_])|[xX](?=[0-9])",
    "aside": _ASIDE,
    "opening": r"[(\[{]",
    "closing": r"[)\]}]",
    "colon": ":",
    "sign": rf"[~√²³°¢'’]|{_CURRENCY}",
    "foreign": r"\w+|\S",
}
LEXEME = re.compile(r"[\s\u200b]*+" + _any_of(_KINDS))

OPERATORS = {
    **{sign: sign for sign in ("+", "-", "*", "/", "//", "^")},
    **dict.fromkeys("–−—", "-"),
    **dict.fromkeys("×·∙⋅✕∗", "*"),
    "÷": "/",
}


@lru_cache(maxsize=2**12)
def joined_value(text: str) -> tuple[mpq, tuple[mpq, mpq]]:
    """The value of a mixed number or of spaced thousands, then those of its start and its end alone."""
    first, *rest = re.sub(_VULGAR, _spelled_fraction, text).replace("and", "").split()
    if "/" not in (last := rest[-1] if rest else first):
        return value_of(first + "".join(rest)), (value_of(first), value_of("".join(rest)))
    over, under = map(value_of, last.split("/"))
    if over >= under:
        raise Unreadable("not a mixed number")
    whole = value_of(first) if rest else mpq(0)
    return whole + over / under, (whole, over / under)


def _spelled_fraction(found: re.Match[str]) -> str:
    return " " + unicodedata.normalize("NFKC", found[0]).replace("⁄", "/")
