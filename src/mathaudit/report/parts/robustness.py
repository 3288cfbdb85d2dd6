"""Does the score survive?"""

from collections.abc import Callable, Iterator

from mathaudit.report.part import Part, Tables
from mathaudit.report.parts.gaps import GAP_CAVEAT, GAP_FIGURES, GAP_TABLES, gap_headlines

# In the report's order. Each says nothing where its tables have no rows.
_TELLERS: list[Callable[[Tables], Iterator[str]]] = [
    gap_headlines,
]


def _headlines(tables: Tables) -> Iterator[str]:
    for tell in _TELLERS:
        yield from tell(tables)


ROBUSTNESS = Part(
    "Does the score survive?",
    sections={
        "Gaps to variants and twins": GAP_TABLES,
    },
    headlines=_headlines,
    caveats=[
        GAP_CAVEAT,
    ],
    figures=[
        *GAP_FIGURES,
    ],
)
