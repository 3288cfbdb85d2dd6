"""What the words around an equation, and its question, say of it: that it is not meant as plain arithmetic.

The rules take `text[start:end]` for the equation, in LaTeX or in plain text.
"""

import re
from functools import lru_cache

from gmpy2 import mpq

from mathaudit.text.arithmetic.steps import Reason

_SAME_SENTENCE = 80  # characters

_UNTRUE = (
    r"false|untrue|incorrect|impossible|absurd|contradict\w+|extraneous|fails"
    r"|(?:not|n['’]t|never) (?:be )?(?:true|correct|right|possible|valid|the case"
    r"|hold|work|satisf\w+|a solution)"
)
_DENIED_AFTER = re.compile(
    rf"(?:(?!(?<!\.)\. )[^\n])*?(?:[?✗✘❌]|\b(?:{_UNTRUE})\b|n['’]t (?:hold|work)"
    r"|[(,:-] ?(?:no|wrong) ?[.,!)])"
    r"| +no[.!]?(?:\n|\Z)"
    rf"|[\s$.,\\\])]*+(?:but |however, )?(?:this|that|which|a)\b[a-z'’ ]{{0,30}}?(?:{_UNTRUE})\b"
)
_DENIED_BEFORE = re.compile(
    r"\b(?:(?:false|not true|not the case|impossible|wrong to say|(?:wrongly|mistakenly) \w+) that"
    r"|whether|(?:check|see|test) if|would (?:imply|force|(?:need|require|mean)(?= that))(?: that)?"
    r"|contradiction|absurdity)[\s:,$\\(\[]*\Z"
)
# What would be needed is a condition, unless it is an amount of something: `we would need 6 * 4 = 24 tiles`.
_CONDITION = re.compile(r"\b(?:we|this|that|it)(?: would|['’]d) (?:need|require|mean)[\s:$\\(\[]*\Z")
_THING = re.compile(r"[$\\)]* +(?!but|which|so|and)[a-z]")
_OTHER_ARITHMETIC = re.compile(
    r"≡|\\equiv|\b(?:[pb]?mod|modulo|modulus|binary|ternary|octal|hex\b|hexadecimal|duodecimal|in base"
    r"|base[- ](?:\$?[0-9]+\$?,|in\b|(?:two|three|four|five|six|seven|eight|nine|twelve|sixteen)\b)"
    r"|clock arithmetic|boolean|xor|nim[- ]sum)"
)
_LAST_DIGITS = re.compile(
    r"\b(?:(?:unit|one|ten)(?:['’]?s['’]?)?|last|final|rightmost)[- ](?:(two|three|2|3) )?(?:digit|place)"
)
_SET = r"(?:\\math[a-z]+ ?\{?[zf]\}?|\b[zf]|ℤ|𝔽) *"
_MODULUS = re.compile(
    r"(?:\b[pb]?mod(?:ulo)?|\bremainders? [^.?\n]{0,120}?(?:divided|division) by|\bcharacteristic)"
    r"[ ${(\\]*([0-9]{1,9})"
)
_RING = re.compile(
    rf"(?:\b(?:in|over|of|ring|field|group) [ $\\(]*?(?:{_SET}[_/]|gf(?=\())"
    r"|\bfield (?:of order |(?:with|of) (?=\S+ elements)))[ ${(]*([0-9]{1,9})"
)
_RESULT = re.compile(r"=[^0-9=]*+([0-9]{1,9})[^0-9]*+\Z")
_NAMED_BASES = {"binary": 2, "ternary": 3, "octal": 8, "duodecimal": 12, "hexadecimal": 16, "hex": 16}
_BASE = re.compile(rf"\bbase[- ]\$?([0-9]{{1,2}})\b(?! ?(?:[cm]?m|in|ft)\b)|\b({'|'.join(_NAMED_BASES)})\b")

_SIGNS = {"*": r"[*∗]|\\ast", "×": r"×|\\times", "·": r"[·⋅]|\\cdot", "/": r"[/÷]|\\div", "+": r"\+"}
_SIGNS |= {"-": "[-–−]", "^": r"\^"}
_OPERATOR = "|".join(_SIGNS.values())
_DEFINING = re.compile(r"\b(?:defin|operat(?:ion|or)|denot|stands? for)")
_DEFINITION = re.compile(
    rf"(?<![\w+*/^-])(?<![-+*/] )\(?([a-z]) *({_OPERATOR}) *(?!\1)([a-z])\)?[ $]*"
    r"(?::?=|(?:is defined )?(?:as|to be|by)\b|denotes?|means?|represents?)"
    r"(?=[^=.,\n]*(?<![a-z]{2})\1(?![a-z]{2}))(?=[^=.,\n]*(?<![a-z]{2})\3(?![a-z]{2}))"
)
_RENAMING = re.compile(
    rf"(?:^|[\s'\"‘“$])({_OPERATOR})['\"’”$]? (?:means|stands for|denotes|represents|is defined)"
)
_BY_EXAMPLE = re.compile(rf"(?:\bif|,|\band) \$?[0-9]+ ?({_OPERATOR}) ?[0-9]+ ?= ?[0-9]+\$?(?=,| and| then)")

# Every rule but denial needs one of these, and most texts have none.
_CUES = (
    *(
        "≡",
        "\\",
        "_",
        "ℤ",
        "𝔽",
        "z/",
        "z /",
        "gf(",
        "mod",
        "base ",
        "base-",
        "nary",
        "octal",
        "hex",
        "duodec",
    ),
    *("arithmetic", "boolean", "xor", "nim-", "nim s", "remainder", "characteristic", " elements"),
    *("of order", "digit", "s place", "t place", "-place"),
)
_SIGN_CUE = re.compile(r"[-–−+*∗×·⋅/÷^](?: *[a-z]\b|['\"’”$]? (?:means|stands|denotes|represents|is def))")


def reason_in_context(
    text: str, start: int, end: int, question: str = "", gap: mpq | None = None
) -> Reason | None:
    """Why an equation whose sides differ may be right. `gap` is their difference, if that is rational."""
    if is_denied(text, start, end):
        return Reason.DENIED
    if not (_has_cue(text) or _has_cue(question)):
        return None
    if has_modulus_or_base(text, start, end, question, gap):
        return Reason.MODULUS_OR_BASE
    if is_about_last_digits(text, start, end, question, gap):
        return Reason.LAST_DIGITS
    if has_defined_operator(text, start, end, question):
        return Reason.DEFINED_OPERATOR
    return None


def is_denied(text: str, start: int, end: int) -> bool:
    """`5 + 3 = 9, which is false`: the text denies or questions it, as in a check that is meant to fail."""
    before, after = _around(text, start, end)
    if _CONDITION.search(before[-30:]) and not _THING.match(after):
        return True
    return bool(_DENIED_AFTER.match(after) or _DENIED_BEFORE.search(before, len(before) - 30))


def has_modulus_or_base(text: str, start: int, end: int, question: str = "", gap: mpq | None = None) -> bool:
    """`17 + 9 = 2 (mod 24)`. A modulus or base that is named further off has to explain the gap."""
    near = text[max(0, start - _SAME_SENTENCE) : end + _SAME_SENTENCE].lower()
    if _OTHER_ARITHMETIC.search(near) or _RING.search(near):
        return True
    if gap is None:
        return False
    equation = text[start:end]
    # Digits in base 7, read as decimal, are off by a multiple of 3.
    return any(_is_residue(equation, gap, modulus) for modulus in _moduli(question) | _moduli(text)) or any(
        gap % abs(10 - base) == 0 and all(int(digit) < base for digit in re.findall("[0-9]", equation))
        for base in _bases(question) | _bases(text)
    )


def is_about_last_digits(text: str, start: int, end: int, question: str = "", gap: mpq | None = None) -> bool:
    """`The units digit of 7^3 = 3`. Where last digits are named further off, the sides have to end alike."""
    before, _ = _around(text, start, end)
    if (named := _LAST_DIGITS.search(before)) and before.startswith((" of", "s of"), named.end()):
        return True
    ends_alike = gap is not None and any(
        _is_residue(text[start:end], gap, power) for power in (10, 100, 1000)
    )
    return ends_alike and (_names_last_digits(question) or _names_last_digits(text))


def has_defined_operator(text: str, start: int, end: int, question: str = "") -> bool:
    """`5 * 2 = 17`, where the question or the solution defines `a * b` as `3a + b`."""
    signs = _defined_operators(question) | _defined_operators(text)
    return any(re.search(sign, text[start:end]) for sign in signs)


@lru_cache(maxsize=4)
def _has_cue(text: str) -> bool:
    text = text.lower()
    return any(map(text.__contains__, _CUES)) or bool(_SIGN_CUE.search(text)) or _is_by_example(text)


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The sentence up to the equation, and the text after it, in lower case."""
    before = text[max(0, start - _SAME_SENTENCE) : start].rpartition(". ")[2]
    return before.lower(), text[end : end + _SAME_SENTENCE].lower()


def _is_residue(equation: str, gap: mpq, modulus: int) -> bool:
    """Whether the result is one number, to which the left side reduces."""
    result = _RESULT.search(equation)
    return bool(result and int(result[1]) < modulus and gap % modulus == 0)


@lru_cache(maxsize=4)
def _moduli(text: str) -> frozenset[int]:
    text = text.lower()
    return frozenset(map(int, _MODULUS.findall(text) + _RING.findall(text)))


@lru_cache(maxsize=4)
def _bases(text: str) -> frozenset[int]:
    return frozenset(int(digits or _NAMED_BASES[name]) for digits, name in _BASE.findall(text.lower())) - {10}


@lru_cache(maxsize=4)
def _names_last_digits(text: str) -> bool:
    return bool(_LAST_DIGITS.search(text.lower()))


@lru_cache(maxsize=4)
def _defined_operators(text: str) -> frozenset[str]:
    """The patterns of the signs that a text gives a new meaning."""
    text = text.lower()
    # `a + b = ab` is a condition unless the text says that it defines, but no one writes one with `*`.
    signs = [sign for _, sign, _ in _DEFINITION.findall(text) if sign in "*∗\\ast" or _DEFINING.search(text)]
    signs += _RENAMING.findall(text)
    if _is_by_example(text):
        signs += _BY_EXAMPLE.findall(text)
    return frozenset(pattern for pattern in _SIGNS.values() if any(re.fullmatch(pattern, s) for s in signs))


def _is_by_example(text: str) -> bool:
    """`If 2 + 3 = 10 and 7 + 2 = 63, what is 6 + 5?`"""
    return text.startswith("if") and "=" in text
