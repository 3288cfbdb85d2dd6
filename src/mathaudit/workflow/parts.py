"""The parts of an audit, one a question, in the report's order."""

from mathaudit.grading.chapter import GRADING
from mathaudit.keys.chapter import KEYS
from mathaudit.leakage.chapter import LEAKAGE
from mathaudit.report.concern import SHIFTS
from mathaudit.robustness.chapter import ROBUSTNESS

PARTS = {"keys": KEYS, "grading": GRADING, "leakage": LEAKAGE, "robustness": ROBUSTNESS}
# The summary's table joins the data of several parts. Apart from them, it leaves each to be built alone.
TABLES_OF = {**{name: part.tables for name, part in PARTS.items()}, "summary": [SHIFTS]}
