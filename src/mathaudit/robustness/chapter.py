"""Does the score survive?"""

from collections.abc import Iterator

from mathaudit.report.part import Part, Tables
from mathaudit.robustness.cutoffs import chapter as cutoffs
from mathaudit.robustness.gaps import chapter as gaps
from mathaudit.robustness.twins import chapter as twins


def _finding(tables: Tables) -> str:
    """Twin sets say nothing of scores, so they speak only where nothing else does."""
    on_scores = "; ".join(filter(None, [gaps.gap_finding(tables), cutoffs.cutoff_finding(tables)]))
    said = on_scores or twins.twin_finding(tables) or "no scores were compared"
    return f"{said[0].upper()}{said[1:]}."


def _details(tables: Tables) -> Iterator[str]:
    yield from gaps.gap_details(tables)
    yield from twins.twin_details(tables)
    yield from cutoffs.cutoff_details(tables)


ROBUSTNESS = Part(
    "Does the score survive?",
    sections={
        "Gaps to variants and twins": gaps.GAP_TABLES,
        "Twin sets": twins.TWIN_TABLES,
        "Before and after the training cutoff": cutoffs.CUTOFF_TABLES,
    },
    finding=_finding,
    details=_details,
    caveats=[
        gaps.GAP_CAVEAT,
        twins.TWIN_CAVEAT,
        cutoffs.CUTOFF_CAVEAT,
    ],
    figures=[
        *gaps.GAP_FIGURES,
        *twins.TWIN_FIGURES,
        *cutoffs.CUTOFF_FIGURES,
    ],
)
