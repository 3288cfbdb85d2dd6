"""Exact, reproducible audits of math benchmarks."""

from importlib import import_module
from typing import TYPE_CHECKING

from mathaudit.bundle import require_full_install

if TYPE_CHECKING:
    from mathaudit.errors import BadInput
    from mathaudit.grading.grader import grade
    from mathaudit.grading.outcomes import Grade, Outcome
    from mathaudit.keys.api import suspects
    from mathaudit.keys.check import ItemClass, SolutionCheck, check_solution
    from mathaudit.keys.findings import Finding
    from mathaudit.keys.remarks import Remark
    from mathaudit.keys.shapes import check_item
    from mathaudit.keys.suspects import Suspect, Suspects
    from mathaudit.leakage.api import Scan, scan
    from mathaudit.leakage.benchmark import Match
    from mathaudit.leakage.cleaning.api import clean
    from mathaudit.leakage.cleaning.results import Cleaning
    from mathaudit.robustness.api import cutoff, gap, twin
    from mathaudit.robustness.comparison.api import compare
    from mathaudit.robustness.comparison.results import Difference, Rank, RunComparison
    from mathaudit.robustness.results import CutoffRow, Gaps, Twin
    from mathaudit.robustness.variants.generate import vary
    from mathaudit.robustness.variants.template import Skip
    from mathaudit.robustness.variants.variant import Variant
    from mathaudit.text.arithmetic.steps import Step, Verdict
    from mathaudit.workflow.audit import Audit, Audits, audit

__all__ = [
    "Audit",
    "Audits",
    "BadInput",
    "Cleaning",
    "CutoffRow",
    "Difference",
    "Finding",
    "Gaps",
    "Grade",
    "ItemClass",
    "Match",
    "Outcome",
    "Rank",
    "Remark",
    "RunComparison",
    "Scan",
    "Skip",
    "SolutionCheck",
    "Step",
    "Suspect",
    "Suspects",
    "Twin",
    "Variant",
    "Verdict",
    "audit",
    "check_item",
    "check_solution",
    "clean",
    "compare",
    "cutoff",
    "gap",
    "grade",
    "scan",
    "suspects",
    "twin",
    "vary",
]

# Loaded on first use, since every command and job imports this package.
_HOMES = {
    "Audit": "workflow.audit",
    "Audits": "workflow.audit",
    "BadInput": "errors",
    "Cleaning": "leakage.cleaning.results",
    "CutoffRow": "robustness.results",
    "Difference": "robustness.comparison.results",
    "Finding": "keys.findings",
    "Gaps": "robustness.results",
    "Grade": "grading.outcomes",
    "ItemClass": "keys.check",
    "Match": "leakage.benchmark",
    "Outcome": "grading.outcomes",
    "Rank": "robustness.comparison.results",
    "Remark": "keys.remarks",
    "RunComparison": "robustness.comparison.results",
    "Scan": "leakage.api",
    "Skip": "robustness.variants.template",
    "SolutionCheck": "keys.check",
    "Step": "text.arithmetic.steps",
    "Suspect": "keys.suspects",
    "Suspects": "keys.suspects",
    "Twin": "robustness.results",
    "Variant": "robustness.variants.variant",
    "Verdict": "text.arithmetic.steps",
    "audit": "workflow.audit",
    "check_item": "keys.shapes",
    "check_solution": "keys.check",
    "clean": "leakage.cleaning.api",
    "compare": "robustness.comparison.api",
    "cutoff": "robustness.api",
    "gap": "robustness.api",
    "grade": "grading.grader",
    "scan": "leakage.api",
    "suspects": "keys.api",
    "twin": "robustness.api",
    "vary": "robustness.variants.generate",
}
# The names that work with the few dependencies of slim/.
_SLIM = {
    *("grade", "Grade", "Outcome", "BadInput"),
    *("check_solution", "SolutionCheck", "Finding", "ItemClass", "Step", "Verdict"),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name not in _SLIM:
        require_full_install(f"mathaudit.{name}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
