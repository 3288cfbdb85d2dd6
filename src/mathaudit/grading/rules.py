"""The grading rules, each named by the release it behaves like, and why one disagrees with ours."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from typing import Literal

from mathaudit.bundle import require_full_install
from mathaudit.errors import BadInput
from mathaudit.grading.harness_rules import HARNESS_RULES, HarnessRule
from mathaudit.grading.harnesses import minerva
from mathaudit.grading.outcomes import UNPARSED_ANSWER, UNPARSED_GOLD, Grade, Outcome
from mathaudit.io.parallel import Pool, WorkerKilled

__all__ = [
    "ALIASES",
    "MATH_VERIFY",
    "MINERVA",
    "OURS",
    "RULE_NAMES",
    "Cause",
    "cause_of",
    "full_name",
    "rule_named",
]

Rule = Callable[[str, str], Grade]
Cause = Literal["extraction", "parsing", "comparison"]

OURS = "mathaudit"
MINERVA = "lm-eval-0.4.5-minerva"
LEADERBOARD_MINERVA = "lm-eval-0.4.8-leaderboard"
REVISED_MINERVA = "lm-eval-0.4.13-minerva"
MINERVA_RULES = {
    MINERVA: minerva.ORIGINAL,
    LEADERBOARD_MINERVA: minerva.LEADERBOARD,
    REVISED_MINERVA: minerva.REVISED,
}
MATH_VERIFY = "math-verify-0.9.0"
RULE_NAMES = (OURS, *HARNESS_RULES, MINERVA, MATH_VERIFY, LEADERBOARD_MINERVA, REVISED_MINERVA)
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
MINERVA_SECONDS = 5

# Those two time themselves by a signal, which fails in a thread and cannot stop one long call.
_WORKER = Pool(1, memory=2 << 30)
_LAYOUT = re.compile(r"\\(?:boxed|text(?:bf)?|mathrm|mbox|left|right|[][(),;! $])|[\s${}*]")
_NUMBER = re.compile(r"-?\$?[\d,]*+\.?\d*+")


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


def full_names(rules: Iterable[str]) -> tuple[str, ...]:
    """Each rule's full name, once. `all` stands for every rule."""
    names = (name for rule in rules for name in (RULE_NAMES if rule == "all" else [full_name(rule)]))
    return tuple(dict.fromkeys(names))


def rule_named(name: str) -> Rule:
    """A function of the gold and the whole reply. Each is safe in threads and bounded in time."""
    name = full_name(name)
    if name in HARNESS_RULES:
        return partial(_by_harness, HARNESS_RULES[name])
    if name == OURS:
        from mathaudit.grading.grader import grade

        return grade
    require_full_install(f"the rule {name}")
    if name in MINERVA_RULES:
        compare = partial(_in_worker, "mathaudit.grading.harnesses.minerva_compare:grade", MINERVA_SECONDS)
        return partial(minerva.grade, compare=compare, release=MINERVA_RULES[name])
    return partial(_in_worker, "mathaudit.grading.harnesses.math_verify:grade", MATH_VERIFY_SECONDS)


def _in_worker(function: str, seconds: float, gold: str, text: str) -> Grade:
    try:
        graded: Grade = _WORKER.call_limited(function, gold, text, seconds=seconds)
    except (WorkerKilled, MemoryError):
        return Grade(Outcome.TIMED_OUT, None, "over the limit of time or memory")
    return graded


def _by_harness(rule: HarnessRule, gold: str, response: str) -> Grade:
    reading = rule.read(gold, response)
    if reading.correct:
        return Grade(Outcome.CORRECT, reading.extracted, "matches the gold")
    if not reading.extracted:
        return Grade(Outcome.NO_ANSWER, None, "finds no number where it looks")
    return Grade(Outcome.WRONG, reading.extracted, "does not match the gold")


def cause_of(rule: str, gold: str, response: str, theirs: Grade, ours: Grade) -> Cause:
    """Why a rule's verdict on a reply differs from ours.

    Extraction: the rule took other text, or none. Parsing: it took our answer, and could not read that or
    the gold. Comparison: it read both, and judged otherwise.
    """
    if theirs.outcome is Outcome.TIMED_OUT and theirs.extracted is None:
        return "parsing"
    if ours.outcome in (Outcome.NO_ANSWER, Outcome.CUT_OFF) or not theirs.extracted:
        return "extraction"
    if ours.outcome is Outcome.UNREADABLE_GOLD:
        return "parsing"
    if not ours.extracted or not same_answer(theirs.extracted, ours.extracted):
        return "extraction"
    if full_name(rule) in HARNESS_RULES:  # These read nothing but decimal numbers.
        return "comparison" if _NUMBER.fullmatch(gold.strip()) else "parsing"
    return "parsing" if theirs.reason in (UNPARSED_ANSWER, UNPARSED_GOLD) else "comparison"


def same_answer(theirs: str, ours: str) -> bool:
    """Rules tidy what they take, so the same answer can come in two spellings."""
    from mathaudit.grading.grader import grade

    return _bare(theirs) == _bare(ours) or grade(ours, rf"\boxed{{{theirs.rstrip('.,')}}}").correct


def _bare(answer: str) -> str:
    return _LAYOUT.sub("", answer).replace("dfrac", "frac").replace("tfrac", "frac").rstrip(".,")
