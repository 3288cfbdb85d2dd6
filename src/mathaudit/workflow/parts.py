"""The parts of an audit, one a question, in the report's order."""

from mathaudit.grading.chapter import GRADING
from mathaudit.keys.chapter import KEYS
from mathaudit.leakage.chapter import LEAKAGE
from mathaudit.robustness.chapter import ROBUSTNESS

PARTS = {"keys": KEYS, "grading": GRADING, "leakage": LEAKAGE, "robustness": ROBUSTNESS}
