"""Does the score survive?"""

from collections.abc import Callable, Iterator

from mathaudit.report.part import Part, Tables
from mathaudit.report.parts.cutoffs import CUTOFF_CAVEAT, CUTOFF_FIGURES, CUTOFF_TABLES, cutoff_headlines
from mathaudit.report.parts.gaps import GAP_CAVEAT, GAP_FIGURES, GAP_TABLES, gap_headlines
from mathaudit.report.parts.twins import TWIN_CAVEAT, TWIN_FIGURES, TWIN_TABLES, twin_headlines

# In the report's order. Each says nothing where its tables have no rows.
_TELLERS: list[Callable[[Tables], Iterator[str]]] = [
    gap_headlines,
    twin_headlines,
    cutoff_headlines,
]


def _headlines(tables: Tables) -> Iterator[str]:
    for tell in _TELLERS:
        yield from tell(tables)


ROBUSTNESS = Part(
    "Does the score survive?",
    sections={
        "Gaps to variants and twins": GAP_TABLES,
        "Twin sets": TWIN_TABLES,
        "Before and after the training cutoff": CUTOFF_TABLES,
    },
    headlines=_headlines,
    caveats=[
        GAP_CAVEAT,
        TWIN_CAVEAT,
        CUTOFF_CAVEAT,
    ],
    figures=[
        *GAP_FIGURES,
        *TWIN_FIGURES,
        *CUTOFF_FIGURES,
    ],
)
