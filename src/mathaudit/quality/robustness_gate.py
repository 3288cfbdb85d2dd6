"""Stage: the expectations on variants, gaps, twins and cutoffs."""

from pathlib import Path

from mathaudit.quality.cutoff_suites import CUTOFF_SUITES
from mathaudit.quality.gap_suites import GAP_SUITES
from mathaudit.quality.gate import pass_gate
from mathaudit.quality.suite import Suite
from mathaudit.quality.twin_suites import TWIN_SUITES
from mathaudit.stats.cutoffs.schemas import CUTOFF_SCHEMAS
from mathaudit.stats.gaps.schemas import GAP_SCHEMAS
from mathaudit.stats.twins.schemas import TWIN_SCHEMAS
from mathaudit.store.schema import Schema

SCHEMAS: dict[str, Schema] = {
    **GAP_SCHEMAS,
    **TWIN_SCHEMAS,
    **CUTOFF_SCHEMAS,
}

# Any section of the config may be absent, so each suite says what it `needs`.
SUITES: list[Suite] = [
    *GAP_SUITES,
    *TWIN_SUITES,
    *CUTOFF_SUITES,
]


def gate_robustness(summary: Path, **data: list[Path]) -> None:
    pass_gate(summary, SUITES, SCHEMAS, data)
