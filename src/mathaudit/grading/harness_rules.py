"""The GSM8K grading rules of evaluation harnesses, each named by the release it behaves like."""

from collections.abc import Callable
from dataclasses import dataclass

from mathaudit.grading import inspect_match, lm_eval_match
from mathaudit.grading.reading import Reading

__all__ = ["HARNESS_RULES", "HarnessRule", "Reading"]


@dataclass(frozen=True)
class HarnessRule:
    """One release's rule. `answer_line` is the line its prompt asks for, with `{}` for the answer."""

    name: str
    answer_line: str
    _match: Callable[[str, str], Reading]

    def read(self, gold: str, response: str) -> Reading:
        """Grade a whole reply against `gold`, the text after the key's `####`."""
        return self._match(gold.strip(), response)


HARNESS_RULES: dict[str, HarnessRule] = {
    rule.name: rule
    for rule in (
        HarnessRule("lm-eval-0.4.13-strict", "#### {}", lm_eval_match.strict),
        HarnessRule("lm-eval-0.4.13-flexible", "#### {}", lm_eval_match.flexible),
        HarnessRule("inspect-0.3.130-numeric", "ANSWER: {}", inspect_match.by_suffix),
        HarnessRule("inspect-0.3.285-numeric", "ANSWER: {}", inspect_match.by_five_digits),
        HarnessRule("inspect-0.3.298-numeric", "ANSWER: {}", inspect_match.by_exact_integers),
    )
}
