"""Exact, reproducible audits of math benchmarks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mathaudit.arithmetic.steps import Step, Verdict
    from mathaudit.errors import BadInput
    from mathaudit.grading.grader import grade
    from mathaudit.grading.outcomes import Grade, Outcome
    from mathaudit.keys.check import check_solution
    from mathaudit.keys.classes import ItemClass
    from mathaudit.keys.findings import Finding
    from mathaudit.keys.solution_check import SolutionCheck
    from mathaudit.scanning.api import Scan, scan
    from mathaudit.scanning.matches import Match
    from mathaudit.stats.cutoffs.api import cutoff
    from mathaudit.stats.cutoffs.results import CutoffRow
    from mathaudit.stats.gaps.api import gap
    from mathaudit.stats.gaps.results import Gaps
    from mathaudit.stats.twins.api import Twin, twin
    from mathaudit.variants.generate import Variant, vary
    from mathaudit.variants.template import Skip

__all__ = [
    "BadInput",
    "CutoffRow",
    "Finding",
    "Gaps",
    "Grade",
    "ItemClass",
    "Match",
    "Outcome",
    "Scan",
    "Skip",
    "SolutionCheck",
    "Step",
    "Twin",
    "Variant",
    "Verdict",
    "check_solution",
    "cutoff",
    "gap",
    "grade",
    "scan",
    "twin",
    "vary",
]

# Loaded on first use, since every command and job imports this package.
_HOMES = {
    "BadInput": "errors",
    "CutoffRow": "stats.cutoffs.results",
    "Finding": "keys.findings",
    "Gaps": "stats.gaps.results",
    "Grade": "grading.outcomes",
    "ItemClass": "keys.classes",
    "Match": "scanning.matches",
    "Outcome": "grading.outcomes",
    "Scan": "scanning.api",
    "Skip": "variants.template",
    "SolutionCheck": "keys.solution_check",
    "Step": "arithmetic.steps",
    "Twin": "stats.twins.api",
    "Variant": "variants.generate",
    "Verdict": "arithmetic.steps",
    "check_solution": "keys.check",
    "cutoff": "stats.cutoffs.api",
    "gap": "stats.gaps.api",
    "grade": "grading.grader",
    "scan": "scanning.api",
    "twin": "stats.twins.api",
    "vary": "variants.generate",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
