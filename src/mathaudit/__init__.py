"""Exact, reproducible audits of math benchmarks."""

from mathaudit.arithmetic.steps import Step, Verdict
from mathaudit.keys.check import SolutionCheck, check_solution
from mathaudit.keys.classes import ItemClass

__all__ = ["ItemClass", "SolutionCheck", "Step", "Verdict", "check_solution"]
