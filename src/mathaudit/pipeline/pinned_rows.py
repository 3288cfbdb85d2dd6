"""How many rows a pinned file has, counted by the reader that the build will use."""

from pathlib import Path

from mathaudit.pipeline.cutoff_settings import ScoreTable
from mathaudit.pipeline.settings import Settings
from mathaudit.rows.count import count_rows
from mathaudit.scanning.benchmark import QUESTION_COLUMNS, SOLUTION_COLUMNS
from mathaudit.scanning.columns import Columns
from mathaudit.scanning.corpus import pieces_of
from mathaudit.stats.cutoffs.scores import read_scores
from mathaudit.stats.gaps.score_tables import two_columns

# Scores are read only beside a cutoff, which has no bearing on their count.
_ANY_CUTOFF = "1 January 2000"


def rows_of(file: Path, reference: str, settings: Settings) -> int:
    """Raises BadInput where the build would stop. A file with several uses is read by the strictest."""
    if columns := _problem_columns(reference, settings):
        return count_rows(file, optional=columns)
    if leakage := settings.leakage:
        for probe in (leakage.probes or {}).values():
            if probe.file == reference:
                return count_rows(file, optional=Columns(tuple(probe.columns)).texts)
        for corpus in leakage.corpora.values():
            if corpus.file == reference:  # A malformed row counts, as unread.
                return 1 + max(piece.place.row for piece in pieces_of(file, Columns(tuple(corpus.columns))))
    if robustness := settings.robustness:
        for comparison in robustness.gap.comparisons.values() if robustness.gap else ():
            if reference in (comparison.differences, comparison.loglikelihood):  # The header is optional.
                column = "gap" if reference == comparison.differences else "loglikelihood"
                return sum(1 for _ in two_columns(file, column))
        for table in robustness.cutoff.scores.values() if robustness.cutoff else ():
            if table.file == reference:
                return _scores_in(file, table)
    return count_rows(file)


def _problem_columns(reference: str, settings: Settings) -> list[str]:
    """If the file holds problems or labels, the columns that tell its header from a title."""
    keys, leakage = settings.keys, settings.leakage
    if keys and keys.labels and keys.labels.file == reference:
        return list(keys.labels.columns.model_dump().values())
    if keys and reference in keys.splits.values():
        return [keys.columns.question or "question", keys.columns.answer]
    named: list[str | None] = []
    if leakage and reference in leakage.splits.values():
        named += [leakage.columns.question, leakage.columns.answer]
    if twin := settings.robustness and settings.robustness.twin:
        for problems in (twin.original, *twin.sets.values()):
            named += [*problems.question, problems.answer] if problems.file == reference else []
    return [*filter(None, named), *QUESTION_COLUMNS, *SOLUTION_COLUMNS] if named else []


def _scores_in(file: Path, table: ScoreTable) -> int:
    columns = table.columns.model_dump()
    return len(read_scores(file, columns, {}, _ANY_CUTOFF, table.date_order, dated=not table.verbatim).scores)
