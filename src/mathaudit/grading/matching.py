"""Compare the shapes of a gold and an answer, and give the verdict with its reason."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from mathaudit.grading.outcomes import Outcome
from mathaudit.grading.shapes import (
    ABOVE,
    BELOW,
    Bracketed,
    Listing,
    Matrix,
    Relation,
    SetOperation,
    Shape,
    Span,
    ascending,
    is_union,
    members,
    region_of,
    shape_of,
    spans,
    variables,
)
from mathaudit.grading.values import UNREAD_GOLD, Values, is_phrase

T = TypeVar("T")

_MAX_FORMS = 6

_NAME = re.compile(r"(?:\\?[a-zA-Z]++ ?)++(?:_(?:\w|\{[^{}]*\}))?'*(?:\^\{-1\})?(?: ?\([^()]*\))?(?: \d)?")
_FUNCTION = re.compile(r"([a-zA-Z]) ?\(([a-z])\)")
_INDEX = re.compile(r"[_^](?:\d+|\{[^{}]*\})|(?<=[a-zA-Z])\([^()]*\)")
_LETTER = re.compile(r"\\[a-zA-Z]+|[a-zA-Z]")
_CONSTANT_NAMES = re.compile(r"\\(?!alpha|beta|theta|lambda|phi|omega)[a-zA-Z]+|sqrt|pi|[a-zA-Z]{4,}")


def verdict(gold: str, answer: str, values: Values) -> tuple[Outcome, str]:
    """The outcome and its reason, for two tidy texts whose single values `values` compares."""
    first, second = shape_of(gold), shape_of(answer)
    matcher = _Matcher(values)
    if matcher.same(first, second) or _is_said_twice(first, second, matcher.same):
        return Outcome.CORRECT, "equal by rounding" if "by rounding" in values.remarks else "equal in value"
    if UNREAD_GOLD in values.remarks:
        return Outcome.UNREADABLE_GOLD, UNREAD_GOLD
    if _count(first) != _count(second):
        return Outcome.WRONG, "a different number of values"
    return Outcome.WRONG, min(values.remarks - {"by rounding"}, default="a different value")


def _is_said_twice(gold: Shape, answer: Shape, same: Callable[[Shape, Shape], bool]) -> bool:
    """Whether a list gives the gold in several forms, and nothing else."""
    if not isinstance(answer, Listing) or not 1 < len(items := answer.items) <= _MAX_FORMS:
        return False
    if isinstance(gold, Listing):
        half = len(items) // 2
        return all(_paired(gold.items, part, same) for part in (items[:half], items[half:]))
    if len(variables(answer)) > 1:  # `x = 2, y = 2` is two values
        return False
    right = next((item for item in items if same(gold, item)), None)
    return right is not None and all(same(gold, item) or same(item, right) for item in items)


class _Matcher:
    def __init__(self, values: Values) -> None:
        self.values = values
        # Nested shapes are reached by several readings, whose number would double at each level.
        self.verdicts: dict[tuple[Shape, Shape], bool] = {}

    def same(self, gold: Shape, answer: Shape) -> bool:
        if (gold, answer) not in self.verdicts:
            self.verdicts[gold, answer] = self._same(gold, answer)
        return self.verdicts[gold, answer]

    def _same(self, gold: Shape, answer: Shape) -> bool:
        if gold == answer:
            return True
        if isinstance(gold, str) and isinstance(answer, str):
            return self.values.same(gold, answer) or self._same_region(gold, answer)
        return self._same_form(gold, answer) or self._same_region(gold, answer)

    def _same_form(self, gold: Shape, answer: Shape) -> bool:
        match gold, answer:
            case Relation(), Relation():
                return self._same_relation(gold, answer)
            case (Listing((only,)), _) if not isinstance(answer, Listing):
                return self.same(only, answer)
            case (_, Listing((only,))) if not isinstance(gold, Listing):
                return self.same(gold, only)
            case Relation(), _:
                return any(self.same(value, answer) for value in _stated(gold))
            case _, Relation():
                return any(self.same(gold, value) for value in _stated(answer, of_any_quantity=True))
            case str(), Listing() if "," in gold:  # `30,150` was a list after all
                return _paired(gold.split(","), answer.items, self.same)
            case Listing(), Listing():
                return _paired(gold.items, answer.items, self.same)
            case Bracketed(), Bracketed():
                alike = gold.brackets == answer.brackets or len(gold.items) > 2
                return alike and self._in_order(gold.items, answer.items)
            case Matrix(), Matrix():
                return gold.columns == answer.columns and self._in_order(gold.items, answer.items)
            case SetOperation(), SetOperation():
                return gold.signs == answer.signs and self._in_order(gold.items, answer.items)
            case Matrix(), Bracketed((Bracketed(), *_) as rows):
                cells = [cell for row in rows if isinstance(row, Bracketed) for cell in row.items]
                return len(rows) * gold.columns == len(cells) and self._in_order(gold.items, cells)
        first, second = _coordinates(gold), _coordinates(answer)
        return first is not None and second is not None and self._in_order(first, second)

    def _in_order(self, gold: Sequence[Shape], answer: Sequence[Shape]) -> bool:
        return len(gold) == len(answer) and all(map(self.same, gold, answer))

    def _same_relation(self, gold: Relation, answer: Relation) -> bool:
        if _names_agree(gold.items[0], answer.items[0]):
            renamed = _with_argument_of(gold, answer)
            if any(self.same(first, second) for first in _stated(gold) for second in _stated(renamed)):
                return True
        gold, answer = ascending(gold), ascending(answer)
        if gold.signs != answer.signs:
            return False
        match gold.items, answer.items:
            case (str(left), str(right)), (str(other_left), str(other_right)) if gold.signs != (r"\in",):
                positive = gold.signs[0] in ("<", r"\le")
                if self.values.proportional((left, right), (other_left, other_right), positive=positive):
                    return True
        return self._in_order(gold.items, answer.items)

    def _same_region(self, gold: Shape, answer: Shape) -> bool:
        if not (_is_region(gold) or _is_region(answer)) or len(variables(gold) | variables(answer)) > 1:
            return False
        first, second = region_of(gold), region_of(answer)
        if first is None or second is None:
            return False
        pieces = list(spans(first)), list(spans(second))
        if is_union(first) and is_union(second) and _paired(*pieces, self._same_span):
            return True
        every = pieces[0] + pieces[1]
        ranks = self.values.ranks([BELOW, ABOVE, *(end for span in every for end in (span.low, span.high))])
        if ranks is None or any(ranks[span.low] > ranks[span.high] for span in every):
            return False
        return members(first, ranks) == members(second, ranks)

    def _same_span(self, gold: Span, answer: Span) -> bool:
        return gold[2:] == answer[2:] and self._in_order(gold[:2], answer[:2])


def _paired(gold: Sequence[T], answer: Sequence[T], same: Callable[[T, T], bool]) -> bool:
    """Whether each item has a partner of its own."""
    if len(gold) != len(answer):
        return False
    unused = list(answer)
    for item in gold:
        candidates = [item] if item in unused else (other for other in unused if same(item, other))
        if (partner := next(iter(candidates), None)) is None:
            return False
        unused.remove(partner)
    return True


def _coordinates(shape: Shape) -> Sequence[Shape] | None:
    """The entries of a tuple, a vector or a list, in the order of their names if all have one."""
    match shape:
        case Bracketed(items, brackets) if brackets == "()" or len(items) > 2:
            return items
        case Matrix(items, columns) if columns in (1, len(items)):
            return items
        case Listing(items, separators) if separators and "or" not in separators:
            names = [item.items[0] for item in items if isinstance(item, Relation) and item.signs == ("=",)]
            if len(set(names)) == len(items) and set(names) <= set("xyz"):
                return [items[names.index(name)] for name in "xyz" if name in names]
            return items if len(set(names)) == len(names) else None
    return None


def _stated(relation: Relation, *, of_any_quantity: bool = False) -> Sequence[Shape]:
    """The values that `x = 3`, `6/2 = 3` or `x = \\pi \\approx 3.14` give as the answer."""
    signs, first = relation.signs, relation.items[0]
    if signs == (r"\in",) and _is_label(first):
        return relation.items[1:]
    if not set(signs) <= {"=", r"\approx"}:
        return ()
    evaluates = of_any_quantity and _names_a_quantity(first) and _is_constant(relation.items[-1])
    if _is_label(first) or _is_constant(first) or evaluates:
        exact = signs.index(r"\approx") if r"\approx" in signs else len(signs)
        return relation.items[max(exact, 0 if _is_constant(first) else 1) :]
    return ()


def _is_label(shape: Shape) -> bool:
    if isinstance(shape, Bracketed):
        return all(map(_is_label, shape.items))
    return isinstance(shape, str) and _NAME.fullmatch(shape) is not None


def _is_constant(shape: Shape) -> bool:
    return isinstance(shape, str) and not _LETTER.search(_CONSTANT_NAMES.sub("", shape))


def _names_a_quantity(shape: Shape) -> bool:
    """Whether a side names a quantity, as `a + b` and `|z|` do and `2x - y + 9` does not."""
    return isinstance(shape, str) and not re.search(r"\d", _INDEX.sub("", shape))


def _names_agree(gold: Shape, answer: Shape) -> bool:
    if _is_constant(gold) or _is_constant(answer):
        return True
    if not (isinstance(gold, str) and isinstance(answer, str)):
        return gold == answer
    names = {_FUNCTION.sub(r"\1", text).replace(" ", "").lower() for text in (gold, answer)}
    graph = "y" in names and any(map(_FUNCTION.fullmatch, (gold, answer)))
    return len(names) == 1 or graph or is_phrase(gold) != is_phrase(answer)


def _with_argument_of(gold: Relation, answer: Relation) -> Relation:
    """`f(t) = 2t` as `f(x) = 2x`, if the gold defines `f(x)`."""
    wanted, used = (_FUNCTION.fullmatch(str(each.items[0])) for each in (gold, answer))
    if not (wanted and used):
        return answer
    swap = {used[2]: wanted[2], wanted[2]: used[2]}

    def renamed(item: Shape) -> Shape:
        return (
            _LETTER.sub(lambda found: swap.get(found[0], found[0]), item) if isinstance(item, str) else item
        )

    return Relation(tuple(map(renamed, answer.items)), answer.signs)


def _is_region(shape: Shape) -> bool:
    """Whether the shape can only be a set of reals, which `(1, 2)` and `1, 2` need not be."""
    match shape:
        case Relation(_, signs):
            return not set(signs) <= {"=", r"\approx"}
        case Listing(items):
            return any(map(_is_region, items))
        case Bracketed(items, brackets):
            return brackets in ("[)", "(]") or any("inf" in str(item) for item in items)
    return isinstance(shape, SetOperation) or region_of(shape) is not None


def _count(shape: Shape) -> int:
    return len(shape.items) if isinstance(shape, Listing | Bracketed) else 1
