"""How Minerva's rule compares two normalised answers: their difference must simplify to zero.

The original parses with SymPy's `parse_latex`, which does not run beside Math-Verify's ANTLR. This parses
with latex2sympy2_extended, held to what SymPy's parser reads.
"""

import re
from typing import Any

import sympy
from latex2sympy2_extended.latex2sympy2 import ConversionConfig, latex2sympy

from mathaudit.grading.outcomes import UNPARSED_ANSWER, UNPARSED_GOLD, Grade, Outcome

_CONFIG = ConversionConfig(interpret_as_mixed_fractions=False, lowercase_symbols=False)
_REFUSED = re.compile(
    r"[%&<>]|[^ -~]|\\\\|\\right|\\[][()]|\\[lg]eq?\b|(?<![\d.,_])0\d|(?<![\w.])\.\d|\d\.$|^$"
    r"|\\\d|\{\{\}"  # What normalising leaves of a column's `1 \\ 2`, and of `\frac1{2}`.
)
_TOKEN = re.compile(r"\d{1,3}(?:,\d{3})+|\d+|\\?.")
_RESPELLED = (
    (r"(?<=\d)(?=\\[dt]?frac)", r"\\cdot"),  # A mixed number is a product.
    (r"(frac\{(?:[^{}]|\{[^{}]*\})*\})(\w)", r"\1{\2}"),
    (r"^(\d+)_\{?\d+\}?$", r"\1"),
)


def grade(gold: str, answer: str) -> Grade:
    gold, answer = _first_listed(gold), _first_listed(answer)
    if _refused(gold):
        return Grade(Outcome.UNREADABLE_GOLD, answer, UNPARSED_GOLD)
    if _refused(answer):
        return Grade(Outcome.WRONG, answer, UNPARSED_ANSWER)
    expected, given = _parse(gold), _parse(answer)
    # SymPy reads any unknown command as a symbol, so such a text equals itself.
    if (expected is None and gold == answer) or _differ_by_zero(expected, given):
        return Grade(Outcome.CORRECT, answer, "the difference from the gold is zero")
    if expected is None or given is None:
        return Grade(Outcome.WRONG, answer, UNPARSED_GOLD if expected is None else UNPARSED_ANSWER)
    return Grade(Outcome.WRONG, answer, "the difference from the gold is not zero")


def _first_listed(text: str) -> str:
    """SymPy stops without complaint at a comma outside brackets."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0][-1] in "([{") - (token[0][-1] in ")]}")
        if token[0] == "," and not depth:
            return text[: token.start()]
    return text


def _refused(text: str) -> bool:
    is_tuple_or_set = text.lstrip("-").startswith(("(", "[", "\\{")) and "," in text
    return is_tuple_or_set or bool(_REFUSED.search(text))


def _parse(text: str) -> Any:
    for pattern, replacement in _RESPELLED:
        text = re.sub(pattern, replacement, text)
    try:
        value = latex2sympy(text, normalization_config=None, conversion_config=_CONFIG)
    except Exception:  # The parser raises nothing narrower.
        return None
    return value if isinstance(value, sympy.Expr) and not value.is_Matrix else None


def _differ_by_zero(expected: Any, given: Any) -> bool:
    try:
        return bool(sympy.simplify(given - expected) == 0)
    except Exception:  # The original counts any failure as a wrong answer.
        return False
