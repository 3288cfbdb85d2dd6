"""A strict parser of one side of a relation. It reads all of the side or none of it."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from gmpy2 import mpq

from mathaudit.text.arithmetic.typeset.lexer import CLOSINGS, OPENINGS, Lexeme
from mathaudit.text.arithmetic.typeset.trees import (
    IMAGINARY,
    PI,
    Node,
    Tree,
    is_a,
    node,
    parts_of,
    substituted,
)
from mathaudit.text.arithmetic.typeset.values import whole_value
from mathaudit.text.numbers import MAX_DIGITS, Unreadable, value_of

MAX_LEXEMES = 1000
MAX_DEPTH = 30
MAX_PARTS = 5000
"""Numbers and operations in a side, with its sums written out."""

_END = Lexeme("", "", 0, 0)
_SIGNS = {"+", "-", "±"}
_FACTORS = {"letter", "pi", "(", "[", "{", "⌊", "⌈", "frac", "binom", "sqrt", "function", "series", "begin"}
_TRIGONOMETRIC = {"sin", "cos", "tan", "cot", "sec", "csc"}
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan"}
_NAMES = {"arcsin": "asin", "arccos": "acos", "arctan": "atan", "gcf": "gcd"}
_LISTING = {"gcd", "lcm", "max", "min"}
_LAST_WORD = re.compile(r"([A-Za-z]+)\W*\Z")
_REPEATING = re.compile(r"(.*)\.([0-9]*)\\[a-z]+\D*([0-9]+)\}?")
_FRACTION = re.compile(r"(?:\{([0-9]+)\}|([0-9]))(?:\{([0-9]+)\}|([0-9]))")
_COMBINATIONS = re.compile(r"\(([0-9]+),([0-9]+)\)")
# Words that are no unit, but a factor.
_QUANTITY = re.compile(
    r"[A-Z][a-z]{2}|[A-Z]{2}|\b(?:of|area|volume|length|total|times|million|billion|thousand|hundred|dozen)"
)
_SEPARATOR = re.compile(r"[^0-9.]")
_DEGREE = node("div", PI, mpq(180))


class Reading(NamedTuple):
    """A side's tree. Its `marks` are what else it has: `unit`, `%`, `degree`, `base` or a second reading."""

    tree: Tree
    marks: frozenset[str]


def parse(lexemes: list[Lexeme], *, imaginary: bool = False, second: bool = False) -> Reading:
    """Raises Unreadable. Where notation has two meanings, `second` takes the less usual."""
    if len(lexemes) > MAX_LEXEMES:
        raise Unreadable("the side is too long")
    return _Parser(lexemes, imaginary, second).side()


class _Parser:
    def __init__(self, lexemes: list[Lexeme], imaginary: bool, second: bool) -> None:
        self._stack = [_END, *reversed(lexemes)]
        self._imaginary, self._second = imaginary, second
        self._marks: set[str] = set()
        self._depth = self._angles = self._bars = self._parts = 0

    def side(self) -> Reading:
        tree = self._sum()
        if self._accept("dots") and not isinstance(tree, Node | str):
            self._marks.add("cut")
        self._expect("")
        return Reading(tree, frozenset(self._marks))

    @property
    def _next(self) -> str:
        return self._stack[-1].kind

    def _accept(self, kind: str) -> bool:
        return self._stack[-1].kind == kind and bool(self._stack.pop())

    def _expect(self, kind: str) -> Lexeme:
        if self._next != kind:
            raise Unreadable("unknown notation")
        return self._stack.pop()

    def _takes_second(self) -> bool:
        self._marks.add("second")
        return self._second

    def _units(self) -> None:
        while self._accept("text"):
            self._marks.add("unit")
            if self._next in ("/", "*") and self._stack[-2].kind == "text":
                self._stack.pop()

    def _sum(self) -> Tree:
        terms = [self._product()]
        while self._next in _SIGNS:
            if self._next == "+" and self._stack[-2].kind == "dots":
                del self._stack[-2:]
                self._expect("+")
                terms = self._progression(terms, self._product())
                continue
            is_negative = self._is_minus()
            term = self._product()
            terms.append(node("neg", term) if is_negative else term)
        return _joined("add", terms)

    def _is_minus(self) -> bool:
        sign = self._stack.pop().kind
        if sign == "±":
            self._marks.add("doubtful" if "±" in self._marks else "±")
        return sign == "-" or (sign == "±" and self._takes_second())

    def _progression(self, terms: list[Tree], last: Tree) -> list[Tree]:
        """`1 + 3 + 5 + ... + 99`, written out. Two terms leave it in doubt, unless they count by ones."""
        numbers = [term for term in (*terms, last) if isinstance(term, mpq)]
        steps = {later - earlier for earlier, later in pairwise(numbers[:-1])}
        if len(numbers) <= len(terms) or len(steps) != 1 or not (step := steps.pop()):
            raise Unreadable("no arithmetic progression")
        count = (numbers[-1] - numbers[0]) / step
        self._parts += abs(int(count))
        if count.denominator > 1 or count < len(terms) or self._parts > MAX_PARTS:
            raise Unreadable("the progression cannot be written out")
        if len(terms) < 3 and (abs(step) != 1 or int(numbers[-1]).bit_count() == 1):
            self._marks.add("doubtful")
        if self._next in _SIGNS:  # The dots may stand for fewer terms.
            self._marks.add("doubtful")
        return [numbers[0] + step * index for index in range(int(count) + 1)]

    def _product(self) -> Tree:
        factors = self._signed()
        while self._next in ("*", "/"):
            if self._accept("*"):
                factors += self._signed()
                continue
            self._stack.pop()
            divisors = self._signed()
            self._parts += MAX_PARTS // 100  # Each division deepens the tree.
            if self._parts > MAX_PARTS:
                raise Unreadable("too many divisions")
            if len(divisors) > 1 and not self._takes_second():  # `1/2\pi`
                divisors = [_joined("mul", divisors)]
            factors = [node("div", _joined("mul", factors), divisors[0]), *divisors[1:]]
        return _joined("mul", factors)

    def _signed(self) -> list[Tree]:
        is_negative = False
        while self._next in _SIGNS:
            is_negative ^= self._is_minus()
        first, *rest = self._juxtaposed()
        return [node("neg", first) if is_negative else first, *rest]

    def _juxtaposed(self, until: str = "") -> list[Tree]:
        factors = [self._power()]
        while (kind := self._next) != until and (
            kind in _FACTORS
            or (kind == "|" and not self._bars)
            or (kind == "number" and isinstance(factors[-1], Node))
        ):
            if kind == "{" and not isinstance(factors[-1], Node) and self._stack[-2].kind == "number":
                self._marks.add("doubtful")  # Digits in another font may go on with the number.
            factors.append(self._power())
        return factors

    def _power(self) -> Tree:
        tree = self._nested(self._atom)
        for _ in range(MAX_DEPTH):
            if self._accept("^"):
                tree = node("pow", tree, self._exponent())
                if self._next == "^" or (self._next == "(" and _is_function(tree.operands[0])):
                    raise Unreadable("a double exponent, or a function's inverse")
            elif self._accept("!"):
                tree = node("factorial2" if self._accept("!") else "factorial", tree)
            elif self._accept("%"):
                self._marks.add("%")
                tree = node("div", tree, mpq(100))
            elif self._accept("degree"):
                tree = self._angle(tree)
            else:
                break
        if self._next == "text":
            is_quantity = _QUANTITY.search(self._stack[-1].text)
            self._units()
            if is_quantity or self._next not in ("", "}"):  # Words inside a side may change it.
                self._marks.add("doubtful")
        return tree

    def _nested(self, read: Callable[[], Tree]) -> Tree:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Unreadable("nested too deeply")
        tree = read()
        self._depth -= 1
        return tree

    def _angle(self, degrees: Tree) -> Tree:
        for size in (60, 3600):
            if self._next == "number" and self._stack[-2].kind == "'":
                degrees = node("add", degrees, node("div", _decimal(self._stack.pop().text), mpq(size)))
                while self._accept("'"):
                    pass
        self._marks.add("angle" if self._angles else "degree")
        return node("mul", degrees, _DEGREE) if self._angles else degrees

    def _exponent(self) -> Tree:
        """`2^10` is meant as a tenth power, though TeX raises only the 1. In `2^23^2` it is right."""
        digits = self._stack[-1].text
        is_long = self._next == "number" and len(digits) > 1
        if is_long and self._stack[-2].kind != "^" and not self._takes_second():
            return _decimal(self._stack.pop().text)
        return self._argument()

    def _argument(self) -> Tree:
        """What TeX takes as an argument: a group, or else one character or command."""
        lexeme = self._stack[-1]
        if lexeme.kind == "number" and lexeme.text[0].isdigit():
            self._stack.pop()
            if rest := lexeme.text[1:]:
                self._stack.append(
                    lexeme._replace(kind="number" if rest[0].isdigit() else "foreign", text=rest)
                )
            return mpq(lexeme.text[0])
        if lexeme.kind == "letter":
            return self._named(self._stack.pop().text)
        return self._nested(self._atom)

    def _atom(self) -> Tree:
        if self._accept("$"):
            self._marks.add("unit")
        lexeme = self._stack.pop()
        match lexeme.kind:
            case "number":
                return self._number(lexeme.text)
            case "letter":
                return self._letter(lexeme.text)
            case "pi":
                if [each.kind for each in self._stack[::-2]] == ["(", ")"]:
                    self._marks.add("doubtful")  # `\pi(10)` may count primes.
                return PI
            case "(":
                return self._bracketed()
            case "[":
                self._marks.add("[")
                return self._closed("]")
            case "{":
                if lexeme.end - lexeme.start > 1 and self._next == "letter" and self._stack[-2].kind == "}":
                    self._marks.add("doubtful")  # A letter in another font may be a vector.
                return self._group()
            case "⌊":
                return node("floor", self._closed("⌋"))
            case "⌈":
                return node("ceiling", self._closed("⌉"))
            case "|":
                self._bars += 1
                tree = self._closed("|")
                self._bars -= 1
                return node("abs", tree)
            case "frac":
                return node("div", self._argument(), self._argument())
            case "binom":
                return node("binomial", self._argument(), self._argument())
            case "sqrt":
                index = self._closed("]") if self._accept("[") else None
                radicand = _decimal(self._stack.pop().text) if self._next == "number" else self._argument()
                return node("sqrt", radicand) if index is None else node("root", radicand, index)
            case "function":
                return self._function(_LAST_WORD.findall(lexeme.text)[0].lower())
            case "series":
                return self._series("add" if lexeme.text == r"\sum" else "mul")
            case "begin":
                return self._matrix(lexeme.text)
        raise Unreadable("unknown notation")

    def _closed(self, closing: str) -> Tree:
        tree = self._sum()
        self._expect(closing)
        return tree

    def _bracketed(self) -> Tree:
        if self._next == "number" and re.fullmatch("[0-9]+,[1-9][0-9]{2}", self._stack[-1].text):
            self._marks.add("doubtful")  # `(3,120)` may be a pair.
        entries = self._entries()
        if len(entries) == 1 and self._accept("mod"):
            return node("mod", entries[0], self._closed(")"))
        self._expect(")")
        return _joined("tuple", entries)

    def _entries(self) -> list[Tree]:
        entries = [self._sum()]
        while self._accept(","):
            entries.append(self._sum())
        return entries

    def _group(self) -> Tree:
        tree = self._sum()
        if self._accept("choose"):
            tree = node("binomial", tree, self._sum())
        elif self._accept("over"):
            tree = node("div", tree, self._sum())
        self._expect("}")
        return tree

    def _number(self, digits: str) -> Tree:
        if self._accept("_"):
            base = _decimal(self._stack.pop().text) if self._next == "number" else self._argument()
            self._marks.add("base")
            return _in_base(digits, whole_value(base))
        value = _decimal(digits)
        if digits.isdigit() and self._next == "frac" and self._is_proper() and not self._takes_second():
            return node("add", value, self._nested(self._atom))
        return value

    def _is_proper(self) -> bool:
        """Whether the fraction ahead can end a mixed number."""
        found = _FRACTION.match("".join(lexeme.text for lexeme in self._stack[-2:-8:-1]))
        over, under = map(value_of, filter(None, found.groups())) if found else (0, 0)
        return bool(over < under)

    def _named(self, name: str) -> Tree:
        return IMAGINARY if name == "i" and self._imaginary else name

    def _letter(self, name: str) -> Tree:
        """An unknown. With its index, its primes or a function's arguments it is still one."""
        if name == "C" and (found := _COMBINATIONS.match("".join(each.text for each in self._stack[:-7:-1]))):
            self._skipped()
            return node("binomial", *map(value_of, found.groups()))
        if self._accept("_"):
            name += "_" + self._skipped().strip("{}")
        while self._accept("'"):
            name += "'"
        if self._next == "(" and not (name == "i" and self._imaginary):
            stack = self._stack.copy()
            arguments = self._skipped()
            if _is_function(name) or "," in arguments or not re.search(".[-+]", arguments[1:]):
                return name + arguments
            self._stack = stack
            self._marks.add("call" if name not in arguments else "factor")
        return self._named(name)

    def _skipped(self) -> str:
        """The text of the next lexeme, or of all that it opens."""
        texts: list[str] = []
        depth = 0
        while not texts or depth > 0:
            if not self._next:
                raise Unreadable("a bracket is not closed")
            lexeme = self._stack.pop()
            depth += (lexeme.kind in OPENINGS) - (lexeme.kind in CLOSINGS)
            texts.append(lexeme.text)
        return "".join(texts)

    def _function(self, name: str) -> Tree:
        name = _NAMES.get(name, name)
        if name in _LISTING:
            return Node(name, tuple(self._listed()))
        base = self._argument() if name == "log" and self._accept("_") else None
        exponent = self._argument() if self._accept("^") else None
        if exponent is not None and is_a(exponent, "neg"):
            if name not in _INVERSES or whole_value(exponent) != -1:
                raise Unreadable("an inverse or a power")
            name, exponent = _INVERSES[name], None
        self._angles += name in _TRIGONOMETRIC
        argument = self._operand()
        self._angles -= name in _TRIGONOMETRIC
        if (
            name in _TRIGONOMETRIC
            and not any(part is PI for part in parts_of(argument))
            and self._takes_second()
        ):
            argument = node("mul", argument, _DEGREE)
        if name == "log" and base is None and not self._takes_second():
            base = mpq(10)
        tree = node("log", argument, base) if base is not None else node(name.replace("log", "ln"), argument)
        return tree if exponent is None else node("pow", tree, exponent)

    def _operand(self) -> Tree:
        """What a function applies to: its brackets, or else the factors up to the next sign or function."""
        if self._next == "(":
            tree = self._nested(self._atom)
            if self._accept("degree"):
                return self._angle(tree)
            if self._next in ("^", "!"):
                self._marks.add("doubtful")
            return tree
        tree = _joined("mul", factors := self._juxtaposed(until="function"))
        is_open = self._next in ("*", "/") and self._stack[-2].kind != "function"
        if is_open or any(isinstance(factor, Node) and factor is not PI for factor in factors[1:]):
            self._marks.add("doubtful")
        return tree

    def _listed(self) -> list[Tree]:
        closing = {"(": ")", "[": "]", "set": "/set"}.get(self._next)
        if closing is None:
            raise Unreadable("a list is missing")
        self._stack.pop()
        if self._next == "number" and self._stack[-2].kind == closing:  # `\gcd(24,180)`
            entries: list[Tree] = list(map(_decimal, self._stack.pop().text.split(",")))
        else:
            if any(lexeme.kind == "number" and "," in lexeme.text for lexeme in self._stack):
                self._marks.add("doubtful")
            entries = self._entries()
        self._expect(closing)
        if len(entries) < 2:
            raise Unreadable("a list of one")
        return entries

    def _series(self, operation: str) -> Tree:
        """A finite sum or product, written out."""
        self._expect("_")
        self._expect("{")
        index = self._expect("letter").text
        self._expect("=")
        first = whole_value(self._closed("}"))
        self._expect("^")
        last = whole_value(self._exponent())
        imaginary, self._imaginary = self._imaginary, self._imaginary and index != "i"
        term = self._nested(self._product)
        self._imaginary = imaginary
        parts = list(parts_of(term))
        self._parts += len(parts) * max(0, last - first + 1)
        is_opaque = any(isinstance(part, str) and part != index for part in parts)
        if last < first or self._parts > MAX_PARTS or is_opaque:
            raise Unreadable("the series cannot be written out")
        if self._next in ("+", "-") and self._stack[-2].kind != "series":
            self._marks.add("doubtful")
        return _joined(operation, [substituted(term, {index: mpq(n)}) for n in range(first, last + 1)])

    def _matrix(self, opening: str) -> Tree:
        """A column, as a tuple."""
        if opening not in (r"\begin{pmatrix}", r"\begin{bmatrix}"):
            raise Unreadable("unknown notation")
        entries = [self._sum()]
        while self._accept("row") and self._next != "end":
            entries.append(self._sum())
        self._expect("end")
        self._marks.add("doubtful" if len(entries) == 2 else "column")  # It may be a binomial.
        return _joined("tuple", entries)


def _joined(name: str, operands: list[Tree]) -> Tree:
    return operands[0] if len(operands) == 1 else Node(name, tuple(operands))


def _is_function(name: Tree) -> bool:
    """Whether a name before a bracket is more likely a function than a factor."""
    return isinstance(name, str) and (name[0] in "fgh" or not name[0].islower())


def _decimal(digits: str) -> mpq:
    if "\\" in digits and (repeating := _REPEATING.fullmatch(digits)):
        whole, fixed, period = repeating.groups()
        tail = value_of(period) / (10 ** len(period) - 1) / 10 ** len(fixed)
        return _decimal(f"{whole}.{fixed}0") + tail
    if not digits:
        raise Unreadable("a number is missing")
    return value_of(digits if digits.isdigit() else _SEPARATOR.sub("", digits))


def _in_base(digits: str, base: int) -> Tree:
    whole, _, places = digits.replace(",", "").partition(".")
    figures = whole + places
    if not figures.isdigit() or len(figures) > MAX_DIGITS or not int(max(figures)) < base <= MAX_DIGITS:
        raise Unreadable("not a number in that base")
    powers = (node("pow", mpq(base), mpq(len(whole) - 1 - place)) for place in range(len(figures)))
    return _joined(
        "add", [node("mul", mpq(figure), power) for figure, power in zip(figures, powers, strict=True)]
    )
