"""The GSM8K grading rules of evaluation harnesses, each named by the release it behaves like."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from mathaudit.grading.harnesses import inspect
from mathaudit.grading.outcomes import Reading

__all__ = ["HARNESS_RULES", "HarnessRule", "Reading"]

_AFTER_MARKER = re.compile(r"#### (-?[0-9.,]+)")
_NUMBER_LIKE = re.compile(r"-?(?:[0-9$.,]{2,}|[0-9])")


@dataclass(frozen=True)
class HarnessRule:
    """One release's rule. `answer_line` is the line its prompt asks for, with `{}` for the answer."""

    name: str
    answer_line: str
    _match: Callable[[str, str], Reading]

    def read(self, gold: str, response: str) -> Reading:
        """Grade a whole reply against `gold`, the text after the key's `####`."""
        return self._match(gold.strip(), response)


def strict(gold: str, response: str) -> Reading:
    """`strict-match`: the first number that follows `#### `."""
    return _compare(gold, _AFTER_MARKER.findall(response)[:1])


def flexible(gold: str, response: str) -> Reading:
    """`flexible-extract`: the last thing that looks like a number, which may be `...`."""
    return _compare(gold, _NUMBER_LIKE.findall(response)[-1:])


def _compare(gold: str, found: list[str]) -> Reading:
    if not found:
        return Reading(False, None)
    return Reading(_bare(found[0]) == _bare(gold), found[0])


def _bare(answer: str) -> str:
    return answer.replace(",", "").replace("$", "").removesuffix(".")


HARNESS_RULES: dict[str, HarnessRule] = {
    rule.name: rule
    for rule in (
        HarnessRule("lm-eval-0.4.13-strict", "#### {}", strict),
        HarnessRule("lm-eval-0.4.13-flexible", "#### {}", flexible),
        HarnessRule("inspect-0.3.130-numeric", "ANSWER: {}", inspect.by_suffix),
        HarnessRule("inspect-0.3.285-numeric", "ANSWER: {}", inspect.by_five_digits),
        HarnessRule("inspect-0.3.298-numeric", "ANSWER: {}", inspect.by_exact_integers),
    )
}
