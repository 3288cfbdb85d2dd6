"""Stage: the expectations on variants, gaps, twins and cutoffs."""

from pathlib import Path

from mathaudit.quality.gap_suites import GAP_SUITES
from mathaudit.quality.gate import pass_gate
from mathaudit.quality.suite import Suite
from mathaudit.stats.gaps.schemas import GAP_SCHEMAS
from mathaudit.store.schema import Schema

SCHEMAS: dict[str, Schema] = {
    **GAP_SCHEMAS,
}

# Any section of the config may be absent, so each suite says what it `needs`.
SUITES: list[Suite] = [
    *GAP_SUITES,
]


def gate_robustness(summary: Path, **data: list[Path]) -> None:
    pass_gate(summary, SUITES, SCHEMAS, data)
