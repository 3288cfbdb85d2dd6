"""The parts of an audit, in the report's order."""

from mathaudit.report.parts.grading import GRADING
from mathaudit.report.parts.keys import KEYS
from mathaudit.report.parts.leakage import LEAKAGE
from mathaudit.report.parts.robustness import ROBUSTNESS

PARTS = {"keys": KEYS, "grading": GRADING, "leakage": LEAKAGE, "robustness": ROBUSTNESS}
