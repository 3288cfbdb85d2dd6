"""Every rule that a reply can be graded by, under the name of the release it behaves like."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from mathaudit.errors import BadInput
from mathaudit.grading.apart import grade_apart
from mathaudit.grading.causes import cause_of
from mathaudit.grading.harness_rules import HARNESS_RULES, HarnessRule
from mathaudit.grading.harnesses import minerva
from mathaudit.grading.outcomes import Grade, Outcome

__all__ = ["ALIASES", "MATH_VERIFY", "MINERVA", "OURS", "RULE_NAMES", "cause_of", "full_name", "rule_named"]

Rule = Callable[[str, str], Grade]

OURS = "mathaudit"
MINERVA = "lm-eval-0.4.5-minerva"
MATH_VERIFY = "math-verify-0.9.0"
RULE_NAMES = (OURS, *HARNESS_RULES, MINERVA, MATH_VERIFY)
ALIASES = {
    "ours": OURS,
    **dict.fromkeys(("strict", "lm-eval-strict", "strict-match"), "lm-eval-0.4.13-strict"),
    **dict.fromkeys(("flexible", "lm-eval-flexible", "flexible-extract"), "lm-eval-0.4.13-flexible"),
    **dict.fromkeys(("inspect", "inspect-numeric"), "inspect-0.3.298-numeric"),
    "minerva": MINERVA,
    "math-verify": MATH_VERIFY,
}
# Its own limits, five seconds each to parse the gold, parse the reply and compare, come first.
MATH_VERIFY_SECONDS = 15


def full_name(name: str) -> str:
    """The name in RULE_NAMES that a name or alias stands for."""
    wanted = name.strip().lower().replace("_", "-")
    if (found := ALIASES.get(wanted, wanted)) in RULE_NAMES:
        return found
    near = get_close_matches(wanted, [*ALIASES, *RULE_NAMES], n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    raise BadInput(
        f"There is no rule {name!r}.{hint} The rules are {', '.join(RULE_NAMES)}; "
        "or, for short, ours, strict, flexible, inspect, minerva and math-verify."
    )


def rule_named(name: str) -> Rule:
    """A function of the gold and the whole reply. Each is safe in threads and bounded in time."""
    name = full_name(name)
    if name in HARNESS_RULES:
        return partial(_by_harness, HARNESS_RULES[name])
    if name == OURS:
        from mathaudit.grading.grader import grade

        return grade
    return minerva.grade if name == MINERVA else _by_math_verify


def _by_math_verify(gold: str, response: str) -> Grade:
    graded = grade_apart("harnesses.math_verify", gold, response, MATH_VERIFY_SECONDS)
    return Grade(Outcome.TIMED_OUT, None, "over the limit of time or memory") if graded is None else graded


def _by_harness(rule: HarnessRule, gold: str, response: str) -> Grade:
    reading = rule.read(gold, response)
    if reading.correct:
        return Grade(Outcome.CORRECT, reading.extracted, "matches the gold")
    if not reading.extracted:
        return Grade(Outcome.NO_ANSWER, None, "finds no number where it looks")
    return Grade(Outcome.WRONG, reading.extracted, "does not match the gold")
