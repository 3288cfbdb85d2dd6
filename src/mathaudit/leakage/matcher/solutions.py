"""Compare the solution that follows a text with the problem's own."""

import re
from collections import Counter
from functools import lru_cache

from mathaudit.keys.calculations import calculations_of
from mathaudit.leakage.matcher.quantities import spelled, value_of
from mathaudit.leakage.matcher.tokens import normalised, tokens_of
from mathaudit.text.arithmetic.full import read_steps
from mathaudit.text.latex import last_boxes

MAX_SOLUTION = 3_000

_OPENING = re.compile(
    r"(?i)[^\w#]*(?:(?:answer|solution|response|assistant|a)\W{0,3}[:\n]|####)|[^\n]{0,40}\n"
)
_NEXT_PROBLEM = re.compile(r"(?i)\b(?:question|problem|q):")
_ANSWER = re.compile(r"(?i)(?:####|answer(?: is:?|:)|\A(?=\s*\S+\s*\Z))[ $]*(-?)\$?(\d[\d,.]*+)(?![/^\\])")
_OPERATIONS = frozenset("+-*/")


def solution_after(text: str, end: int) -> str:
    """What follows a problem, up to the next, if it is set out as an answer."""
    following = text[end : end + MAX_SOLUTION]
    return _NEXT_PROBLEM.split(following, maxsplit=1)[0] if _OPENING.match(following) else ""


@lru_cache(maxsize=1024)
def _answer_of(solution: str) -> list[str]:
    """The numbers and minus signs of the final answer."""
    if boxes := last_boxes(solution := solution[-MAX_SOLUTION:]):
        tokens = tokens_of(normalised(boxes[2]))
        return [token.text for token in tokens if token.is_number or token.text == "-"]
    if (found := _ANSWER.search(solution, max(0, solution.find("####")))) and (
        value := value_of(found[2].rstrip(",."))
    ) is not None:
        return [*found[1], spelled(value)]
    return []


def same_answer(ours: str, theirs: str) -> bool | None:
    first, second = _answer_of(ours), _answer_of(theirs)
    return sorted(first) == sorted(second) if first and second else None


def same_operations(ours: str, theirs: str) -> bool | None:
    """As many of each operation, in any order. None unless both solutions show their arithmetic."""
    if "=" not in ours or "=" not in theirs:
        return None
    chains = _operations(ours), _operations(theirs)
    return chains[0] == chains[1] if all(chains) else None


@lru_cache(maxsize=1024)
def _operations(solution: str) -> Counter[str]:
    calculations = calculations_of(read_steps(solution[:MAX_SOLUTION]))
    signs = (token for one in calculations for token in one.step.tokens if isinstance(token, str))
    return Counter(sign for sign in signs if sign in _OPERATIONS)
