"""Read a text's formulas in one spelling, and compare them by their structure.

No delimiter is needed: a formula is a run of numbers, variables and operators, however it is written.
"""

import html
import re
from bisect import bisect_left
from collections import Counter
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from mathaudit.leakage.matcher.quantities import spelling_of
from mathaudit.leakage.matcher.signs import LAYOUT, RAISED, RAISED_LETTERS, plain
from mathaudit.leakage.matcher.tokens import STOP_WORDS
from mathaudit.text.notation import tidy

_FUNCTIONS = "(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|sqrt"
_OPERATOR = re.compile(rf"{_FUNCTIONS}|binom|floor|ceiling|gcd|lcm|[-+±/^_!|*∪∩]")
_FLIPPED = {"=": "=", "≠": "≠", "≡": "≡", "<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_ALIASES = {"times": "*", "cdot": "*", "div": "/", "over": "/"}
_RAISED = re.compile(rf"[{RAISED}⁺⁻⁽⁾{RAISED_LETTERS}]+")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:begin|end) ?\{[a-z]+\*?\}(?:\{[lcr|]+\})?", ","),
        (r"</?[a-z][a-z0-9]*(?: [^<>=]+=[^<>]{0,200})?/?>|'s\b", " "),
        (r"\^ ?(?:∘|'|\{?\\prime\}?)|(?<!\d)_|_(?![{(]?\d)", "~"),
        (r"(?<![\\a-z])[dt]?frac(?![a-z]{2})", r"\\frac"),
        ("‖", "|"),
        (r"\{([^{}]+)\\choose([^{}]+)\}", r"\\binom{\1}{\2}"),
        (r"\b(?:C|binom|binomial) ?\(([^(),]+),([^(),]+)\)", r"\\binom{\1}{\2}"),
        (r"(\w+) choose (?=\d+|[a-z]\b)(?:(?<=\d choose )|(?<=\b[a-z] choose ))", r"\\binom \1 "),
        (r"\\frac ?(\\[a-zA-Z]+|\w)", r"\\frac{\1}"),
        (r"(?<=\d) x (?=\d)", "*"),
        (rf"(?<![a-zA-Z\\])({_FUNCTIONS})(?=(?:[abcnxyzA-Z]|{_FUNCTIONS})(?![a-z]))", r"\1 "),
        # The x2 of a PDF is a power or an index, so neither leaves a sign after a letter.
        (r"(?<=[^\W\d]) ?\^(?= ?[({]?\d)", "~"),
    )
]
_ATOM = re.compile(r"\\[a-zA-Z]+|\\\\|[^\W\d]+|\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|\.\d+|[^\s\\]")
_NEAR_SIGN = re.compile(r"[+=<>^]|\\[lg]e\b")
_SHORT_WORDS = STOP_WORDS | {"go", "mod", "sum", "set", "one", "two", "six", "ten", "per", "say", "get"}
_OFTEN_LOST = frozenset(["/", "^", "_", "*", "|", "binom", "gcd", "sec", "csc", "cot", "mod", "triangle"])
_AMPLE = 35
"""With fewer letters and digits than this, what is left may be a problem of its own."""
_LONGEST_NAME = 4
_REACH = 200
# Read backwards: opening brackets and commands, or an operator and its operand.
_BEFORE = re.compile(r"(?:[({\[|\\]|[a-z]+\\| ?[+*/^·×÷] ?[)}]*(?:\d+|[a-z]\b))*")
_AFTER = re.compile(
    r"(?: ?(?:[)\]}|!°⁾⌋⌉]|\\right|\^\{?\\circ)|\s{0,2}\\end\{\w+\}|</su[pb]>"
    r"| ?(?:[-−+*/^·×÷]|\\(?:cdot|times|div)) ?[({]*(?:\d+|[a-z]\b|\\[a-z]+))*"
)
_COEFFICIENT = re.compile(r"(?<![x#^] )# (?=x)")


class Role(Enum):
    WORD = auto()
    NUMBER = auto()
    VARIABLE = auto()
    OPERATOR = auto()
    RELATION = auto()
    BREAK = auto()


class Symbol(NamedTuple):
    role: Role
    text: str
    is_capital: bool = False


class Group(NamedTuple):
    """The symbols between two brackets."""

    start: int
    end: int
    is_shown: bool
    """False for LaTeX's braces, which a conversion may turn into brackets or lose."""


_LEAVES = Role.NUMBER, Role.VARIABLE
_INSIDE = (*_LEAVES, Role.OPERATOR)


def _symbols_of(found: re.Match[str]) -> list[Symbol]:
    atom = found[0]
    name = plain(atom).lstrip("\\")
    if atom[0] == "\\":
        if name in LAYOUT:
            return []
        name = _ALIASES.get(name) or plain(name)
    if name[:1].isdecimal() or name[1:2].isdecimal():
        return [Symbol(Role.NUMBER, spelling_of(name) or name)]
    if name in _FLIPPED:
        return [Symbol(Role.RELATION, name)]
    if _OPERATOR.fullmatch(name) and (name not in ("floor", "ceiling") or atom[0] == "\\"):
        return [Symbol(Role.OPERATOR, name)]
    if not name.isalpha():
        return [Symbol(Role.BREAK, name)] if name in ",.;:?&" else []
    if _are_variables(name, found):
        return [Symbol(Role.VARIABLE, letter, atom.isupper()) for letter in sorted(name)]
    return [Symbol(Role.WORD, name, atom[0].isupper())]


def _are_variables(letters: str, found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    if letters in ("a", "i"):
        follows_word = not re.search(r"[^a-zA-Z.?, ] ?$", text[max(0, start - 2) : start])
        return not (follows_word and re.match(r" \w", text[end : end + 2]))
    if len(letters) == 1 or len(letters) > _LONGEST_NAME or found[0][0] == "\\":
        return len(letters) == 1
    if found[0].isupper():
        return True
    is_near_sign = _NEAR_SIGN.search(text, max(0, start - 2), end + 4)
    return letters not in _SHORT_WORDS and (len(letters) == 2 or (len(letters) == 3 and bool(is_near_sign)))


class Reading:
    """A text as words and the symbols of formulas. A fraction is its numerator, a slash and the rest."""

    def __init__(self, text: str) -> None:
        text = html.unescape(text.lower() if text.isupper() else text)
        text = tidy(_RAISED.sub(lambda found: f"^{{{plain(found[0])}}}", text))
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
        self.symbols: list[Symbol] = []
        self._groups: list[Group] = []
        opened: list[tuple[int, bool]] = []
        previous = ""
        for found in _ATOM.finditer(text):
            atom = found[0]
            if atom in "([{":
                opened.append((len(self.symbols), previous == r"\frac"))
            elif atom in ")]}":
                start, is_numerator = opened.pop() if opened else (len(self.symbols), False)
                self._groups.append(Group(start, len(self.symbols), atom != "}"))
                self.symbols += [Symbol(Role.OPERATOR, "/")] * is_numerator
            elif atom != r"\frac":
                self.symbols += _symbols_of(found)
            previous = atom
        self.keeps_groups = r"\frac{" in text
        """Without LaTeX's fractions, a text may have lost the brackets of a numerator."""

    @cached_property
    def sides(self) -> list["Side"]:
        """The runs between words, punctuation and relations."""
        sides = []
        for is_inside, run in groupby(enumerate(self.symbols), lambda pair: pair[1].role in _INSIDE):
            places = [at for at, _ in run]
            if is_inside and (side := Side(self.symbols, places[0], places[-1] + 1, self._groups)).parts:
                sides.append(side)
        return sides

    @cached_property
    def formulas(self) -> list["Side"]:
        return [side for side in self.sides if side.is_formula]

    def relations(self, renumbered: bool) -> set[tuple[str, str, str]]:
        """Each comparison, from both of its ends."""
        found = set()
        for left, right in zip(self.sides, self.sides[1:], strict=False):
            if left.end + 1 == right.start and (sign := self.symbols[left.end].text) in _FLIPPED:
                first, second = left.key(renumbered), right.key(renumbered)
                found |= {(first, sign, second), (second, _FLIPPED[sign], first)}
        return found

    def lacking_in(self, other: "Reading", renumbered: bool) -> list["Side"]:
        """The formulas that the other text does not have, even with its variables renamed."""
        whole = " ".join(["", *(side.key(renumbered) for side in other.sides), ""])
        return [side for side in self.formulas if not side.is_in(other, whole, renumbered)]


class Side:
    """One side of an equation, or an expression by itself."""

    def __init__(self, symbols: list[Symbol], start: int, end: int, groups: list[Group]) -> None:
        self.start, self.end = start, end
        # A hyphen or a slash that joins a word, as in `x-axis`, is no operator.
        while end > start and symbols[end - 1].text in "-/*^":
            end -= 1
        while start < end and symbols[start].text in "/*!":
            start += 1
        places = [at for at in range(start, end) if symbols[at].text != "*"]
        self.parts = [symbols[at] for at in places]
        self._has_product = len(places) < end - start
        sums = {
            (bisect_left(places, first), bisect_left(places, last)): is_shown
            for first, last, is_shown in groups
            if start <= first < last <= end
            and last - first < end - start
            and any(symbol.text in "+-" for symbol in symbols[first + 1 : last])
        }
        self._grouped = set(sums)
        self._shown = {span for span, is_shown in sums.items() if is_shown}

    @cached_property
    def is_formula(self) -> bool:
        """More than a number, a variable or the name of a figure."""
        if len(self._blank.split()) < 2 or not any(part.role in _LEAVES for part in self.parts):
            return False
        variables = (part for part in self.parts if part.role is Role.VARIABLE)
        return self.has_operator or not all(variable.is_capital for variable in variables)

    @property
    def has_operator(self) -> bool:
        """A long run of variables and numbers is taken for a product, or for nested functions."""
        is_long = sum(not part.is_capital for part in self.parts) > _LONGEST_NAME + 1
        return is_long or self._has_product or not {"#", "x"}.issuperset(self._blank.split())

    def key(self, renumbered: bool) -> str:
        return self._bare if renumbered else self._exact

    @cached_property
    def _exact(self) -> str:
        return " ".join("x" if part.role is Role.VARIABLE else part.text for part in self.parts)

    @cached_property
    def _blank(self) -> str:
        """With one sign for any number, be it negative or a fraction."""
        return re.sub(r"(?:^- )?\d[\d./]*(?: / \d[\d.]*)?", "#", self._exact)

    @cached_property
    def _bare(self) -> str:
        return _COEFFICIENT.sub("", self._blank)

    @cached_property
    def _terms(self) -> list[str]:
        return sorted(re.split(r" (?=[-+] )", self._exact if self._exact[0] == "-" else f"+ {self._exact}"))

    def is_in(self, other: Reading, whole: str, renumbered: bool) -> bool:
        """`whole` is the keys of the other's sides, in a row."""
        key = self.key(renumbered)
        if twins := [side for side in other.sides if side.key(renumbered) == key]:
            needed = self._grouped if other.keeps_groups else self._shown
            return any(len(side.parts) != len(self.parts) or needed <= side._grouped for side in twins)
        is_reordered = not self._grouped and any(self._terms == side._terms for side in other.sides)
        # Two formulas run together where a conversion loses what stood between them.
        return is_reordered or f" {key} " in whole


def is_flattened(ours: Reading, theirs: Reading) -> bool:
    """Whether they differ only by signs that theirs has lost, as in text from a PDF: `28` for `2^8`."""
    (first, our_signs), (second, their_signs) = _flat(ours), _flat(theirs)
    ample = 2 * _AMPLE if our_signs["^"] > their_signs["^"] else _AMPLE
    return first == second and len(first) >= ample and their_signs <= our_signs


def _flat(reading: Reading) -> tuple[str, Counter[str]]:
    texts = [symbol.text for symbol in reading.symbols if symbol.role is not Role.BREAK]
    kept = "".join(text for text in texts if text not in _OFTEN_LOST).replace(".", "")
    # A word and a run of variables may join, and the latter's letters are sorted.
    kept = re.sub(r"[^\W\d]+", lambda letters: "".join(sorted(letters[0])), kept)
    return kept, Counter(text for text in texts if text in _OFTEN_LOST)


def whole_formulas(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span of tokens to the ends of the formulas that it cuts."""
    before = _BEFORE.match(text[max(0, start - _REACH) : start][::-1])
    after = _AFTER.match(text, end, end + _REACH)
    return start - (before.end() if before else 0), after.end() if after else end


class Disagreement(NamedTuple):
    conflicts: bool
    """Each has a formula that the other lacks, or a relation or formula is altered."""
    missing: int
    """The symbols of our formulas that they lack, but may have in words."""
    extra: int
    shared: int
    """The symbols of the formulas that both have."""


def disagreement(ours: Reading, theirs: Reading, renumbered: bool) -> Disagreement:
    missing, extra = ours.lacking_in(theirs, renumbered), theirs.lacking_in(ours, renumbered)
    is_extended = any(
        f" {part.key(renumbered)} " in f" {side.key(renumbered)} "
        for lone, other, own in ((missing, theirs, ours), (extra, ours, theirs))
        for side in lone
        for part in other.formulas
        if all(part.key(renumbered) != mine.key(renumbered) for mine in own.sides)
    )
    first, second = ours.relations(renumbered), theirs.relations(renumbered)
    is_turned = {pair[::2] for pair in first - second} & {pair[::2] for pair in second - first}
    sizes = [sum(len(side.parts) for side in lone if side.has_operator) for lone in (missing, extra)]
    # Without an operator, a run such as `20cm` may be no formula at all.
    conflicts = is_turned or (any(sizes) and (is_extended or (missing and extra)))
    shared = sum(len(side.parts) for side in ours.formulas if side.has_operator and side not in missing)
    return Disagreement(bool(conflicts), sizes[0], sizes[1], shared)
