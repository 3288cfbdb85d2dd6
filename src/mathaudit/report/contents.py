"""The parts of an audit, in the report's order."""

from mathaudit.report.parts.grading import GRADING
from mathaudit.report.parts.keys import KEYS

PARTS = {"keys": KEYS, "grading": GRADING}
