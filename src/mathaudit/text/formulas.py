"""LaTeX to exact SymPy expressions, with values that are too large to work out kept as symbols."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from typing import Any

import sympy
from latex2sympy2_extended.latex2sympy2 import ConversionConfig, _Latex2Sympy
from sympy.core.function import AppliedUndef

from mathaudit.text.latex import as_latex

MAX_BITS = 200_000
MAX_FACTORIAL = 10_000
MAX_TERMS = 10_000

# Release 1.0.6, which lighteval pins, always keeps the case of symbols and has no such option.
_CONFIG = (
    ConversionConfig(lowercase_symbols=False)
    if hasattr(ConversionConfig, "lowercase_symbols")
    else ConversionConfig()
)
_LONE_NUMBERS = re.compile(r"\d \d")


class Huge(sympy.Symbol):  # type: ignore[misc]
    """A value too large to work out. It equals only the same operation on the same operands."""


class _Converter(_Latex2Sympy):  # type: ignore[misc]
    def parse(self, latex_str: str) -> Any:
        # The library would hand text with commas to `sympify`, and only single values are wanted.
        tree = self.create_parser(latex_str).math()
        return self.convert_set_elements(tree.set_elements())

    def parse_number(self, text: str) -> Any:
        """The library's goes through `sympify`, and gives floats."""
        if not re.fullmatch(r"[\d.]+(?:E[-+]?\d{1,4})?", text):
            raise ValueError(text)
        return sympy.Rational(*Fraction(text).as_integer_ratio())

    def convert_postfix_list(self, arr: list[Any], i: int = 0) -> Any:
        """The library takes `2(3)` for a mixed number, and gives 5."""
        return sympy.Mul(*map(self.convert_postfix, arr[i:]), evaluate=False)

    def convert_binom(self, binom: Any) -> Any:
        return sympy.binomial(self.convert_expr(binom.upper), self.convert_expr(binom.lower), evaluate=False)

    def handle_gcd_lcm(self, f: str, args: list[Any]) -> Any:
        return getattr(sympy, f)([worked_out(each, {}) for each in args])


@lru_cache(maxsize=1 << 13)
def expression(text: str) -> Any | None:
    """The value of tidy text, or None if it cannot be read."""
    try:
        latex = as_latex(text)
        if _LONE_NUMBERS.search(latex) or "!!" in latex:
            return None
        parsed = _Converter(config=_CONFIG).parse(latex)
        if not isinstance(parsed, sympy.Expr) or parsed.is_Matrix:
            return None
        index = sympy.Symbol("i")
        value = worked_out(parsed, {index: sympy.I} if index in parsed.free_symbols else {})
    except MemoryError:
        raise
    except Exception:  # the parser raises this very class
        return None
    return None if value.has(sympy.nan, sympy.zoo) else value


def worked_out(tree: Any, point: Mapping[Any, Any]) -> Any:
    """Evaluate from the leaves up, with `point` for the variables."""
    if not tree.args:
        return point.get(tree, tree)
    parts = [worked_out(part, point) for part in tree.args]
    if isinstance(tree, AppliedUndef) and len(parts) == 1 and tree.name not in "fgh":
        return sympy.Symbol(tree.name) * parts[0]
    if _is_too_large(tree.func, parts):
        return Huge(f"{tree.func.__name__}({sha256(sympy.srepr(parts).encode()).hexdigest()})")
    if tree.is_Pow and parts[1].is_Rational and parts[1].q % 2 and parts[0].is_negative:
        return sympy.S.NegativeOne ** parts[1].p * (-parts[0]) ** parts[1]  # the real root, as at school
    value = tree.func(*parts)
    return (
        value.doit() if isinstance(value, (sympy.Sum, sympy.Product, sympy.Integral, sympy.Limit)) else value
    )


def _is_too_large(operation: Any, parts: list[Any]) -> bool:
    if operation is sympy.Pow:
        base, exponent = parts
        if base in (0, 1, -1, sympy.I, -sympy.I):
            return False
        bits = sum(max(abs(each.p), each.q).bit_length() for each in base.atoms(sympy.Rational))
        return _exceeds(
            exponent.as_coeff_Add()[0] if exponent.free_symbols else exponent, MAX_BITS // (bits or 1)
        )
    if operation is sympy.exp:
        return _exceeds(parts[0], MAX_BITS)
    if operation is sympy.binomial:
        return _exceeds(parts[1], MAX_FACTORIAL) and _exceeds(parts[0] - parts[1], MAX_FACTORIAL)
    if operation in (sympy.factorial, sympy.gamma):
        return _exceeds(parts[0], MAX_FACTORIAL)
    if operation in (sympy.Sum, sympy.Product):
        return any(_exceeds(high - low, MAX_TERMS) for _, low, high in parts[1:] if high.is_finite)
    return False


def _exceeds(value: Any, limit: int) -> bool:
    if not value.is_number:
        return False
    size = abs(value if value.is_Rational else value.evalf(5))
    return bool(size.is_finite and size > limit)
