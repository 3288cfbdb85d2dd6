"""`mathaudit.gap`, `twin` and `cutoff`, which the commands and the workflow call."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import get_args

from mathaudit.errors import BadInput
from mathaudit.grading.logs.fields import shown
from mathaudit.grading.regrade import Log
from mathaudit.grading.rules import OURS, full_name
from mathaudit.io.files import refuse_clashes
from mathaudit.io.rows import check_rows
from mathaudit.robustness.cutoffs import compare_sides
from mathaudit.robustness.dated_scores import read_scores, read_verbatim
from mathaudit.robustness.gaps import (
    accuracies_of,
    compare_twin,
    compare_variants,
    correlations,
    family_gaps,
    model_gaps,
)
from mathaudit.robustness.item_scores import Scores, marks_of, scores_of
from mathaudit.robustness.models import (
    facts_of,
    read_accuracies,
    read_differences,
    read_loglikelihoods,
    read_models,
    warnings_on,
)
from mathaudit.robustness.problem_sets import MIN_PROBLEMS, read_problem_set, remarks_on
from mathaudit.robustness.results import DATE_ORDERS, USUAL_COLUMNS, CutoffRow, Gaps, Side, Twin
from mathaudit.robustness.twins import compare, draw_matched, write_drawn
from mathaudit.text.phrases import listed

AnyPath = str | os.PathLike[str]


def gap(
    logs: AnyPath | Sequence[AnyPath] = (),
    *,
    twin: AnyPath | Sequence[AnyPath] = (),
    accuracies: AnyPath | None = None,
    differences: AnyPath | None = None,
    original_size: int | None = None,
    twin_size: int | None = None,
    loglikelihood: AnyPath | None = None,
    models: AnyPath | None = None,
    model: str | None = None,
    gold_column: str | None = None,
    response_column: str | None = None,
    rule: str = OURS,
    side: Side = "two-sided",
    seed: int = 0,
    jobs: int | None = 1,
) -> Gaps:
    """Compare scores on a benchmark with those on its variants or its twin. Raises BadInput.

    Give `logs` of originals and variants; or `logs` and the `twin`'s logs; or a table of `accuracies`; or one
    of `differences`. The rest are the options of `mathaudit gap`.
    """
    sizes = {"original": original_size, "twin": twin_size}
    if sum(map(bool, (logs, accuracies, differences))) != 1 or (twin and not logs):
        raise BadInput("give one of: logs with variants, logs and --twin, --accuracies, or --differences")
    if any(size is not None and (size < 1 or not accuracies) for size in sizes.values()):
        raise BadInput("--original-size and --twin-size are counts of items, for --accuracies alone")
    if side not in get_args(Side):
        raise BadInput(f"the side is {' or '.join(get_args(Side))}, not {side!r}")
    gaps, rule = Gaps(), full_name(rule)
    warnings = gaps.warnings
    # The small tables first, so that a fault in one does not wait for the grading.
    facts = read_models(Path(models)) if models else {}
    likelihoods = read_loglikelihoods(Path(loglikelihood), warnings) if loglikelihood else {}
    given = read_differences(Path(differences), warnings) if differences else {}
    scored = read_accuracies(Path(accuracies), sizes, warnings) if accuracies else {}

    def scores_in(paths: AnyPath | Sequence[AnyPath]) -> dict[str, Scores]:
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        named = [Log(Path(path), None, model, gold_column, response_column) for path in listed]
        return scores_of(marks_of(named, rule, jobs, warnings))

    if twin:
        scored = accuracies_of(scores_in(logs), scores_in(twin), warnings)
    elif logs:
        compare_variants(scores_in(logs), side, seed, gaps)
    compare_twin(scored, side, gaps)
    families = {name: each.family for name, each in scored.items()}
    gaps.model_gaps = list(model_gaps(gaps, given, facts, families, likelihoods))
    gaps.family_gaps = list(family_gaps(gaps.model_gaps))
    if loglikelihood:
        gaps.gap_correlations = list(correlations(gaps.model_gaps, seed, warnings))
    warnings += warnings_on((row.model for row in gaps.model_gaps), facts)
    return gaps


def twin(
    original: AnyPath,
    twin: AnyPath,
    *,
    question_column: str | Sequence[str] = (),
    answer_column: str | None = None,
    twin_question_column: str | Sequence[str] = (),
    twin_answer_column: str | None = None,
    draw: int | None = None,
    matched: AnyPath | None = None,
    margin: float = 0.1,
    seed: int = 0,
) -> Twin:
    """Test whether a new set of problems is matched to the original. Raises BadInput.

    The keywords are the options of `mathaudit twin`.
    """
    if not 0 < margin <= 0.5:
        raise BadInput(f"the margin must be above 0 and at most 0.5, not {margin}")
    if draw is not None and draw < MIN_PROBLEMS:
        raise BadInput(f"a draw takes at least {MIN_PROBLEMS} problems, not {draw}")
    refuse_clashes([Path(original), Path(twin)], [Path(matched)] if matched else [])
    first = read_problem_set(Path(original), _listed(question_column), answer_column)
    columns = _listed(twin_question_column or question_column), twin_answer_column or answer_column
    second, drawn = read_problem_set(Path(twin), *columns, whole=bool(matched)), None
    if draw or matched:
        drawn = draw_matched(first, second, draw, seed)
        if matched:
            write_drawn(second, drawn, Path(matched))
        second = second.subset(drawn)
    return Twin(compare(first, second, margin, seed), drawn, list(remarks_on(first, second)))


def _listed(columns: str | Sequence[str]) -> Sequence[str]:
    return [columns] if isinstance(columns, str) else columns


def cutoff(
    scores: AnyPath,
    *,
    models: AnyPath | None = None,
    cutoff: str | date | None = None,
    verbatim: AnyPath | None = None,
    date_order: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    seed: int = 0,
) -> list[CutoffRow]:
    """Compare scores on tasks from before and after each model's training cutoff. Raises BadInput.

    `columns` names columns by role, as in `{"score": "f1"}`. The rest are the options of `mathaudit cutoff`.
    """
    columns = columns or {}
    if unknown := [role for role in columns if role not in USUAL_COLUMNS]:
        raise BadInput(f"no column has the role {unknown[0]!r}; the roles are {listed(USUAL_COLUMNS)}")
    if date_order not in (None, *DATE_ORDERS):
        raise BadInput(f"there is no date order {date_order!r}; the orders are {listed(DATE_ORDERS)}")
    facts, counts = (Path(table) if table else None for table in (models, verbatim))
    return cutoff_rows(
        Path(scores), columns, facts, counts, str(cutoff) if cutoff else None, date_order, seed
    )


def cutoff_rows(
    file: Path,
    columns: Mapping[str, str | None],
    models: Path | None,
    verbatim: Path | None,
    cutoff: str | None,
    date_order: str | None,
    seed: int,
    pinned_rows: int | None = None,
) -> list[CutoffRow]:
    facts = read_models(models) if models else {}
    data = read_scores(file, columns, facts, cutoff, date_order, dated=not verbatim)
    check_rows(file, len(data.scores), pinned_rows)
    if verbatim:
        data = replace(data, verbatim=read_verbatim(verbatim))
        if data.verbatim.keys().isdisjoint(score.model for score in data.scores):
            raise BadInput(
                f"{verbatim}: has no count for a model with scores, such as {shown(data.scores[0].model)}"
            )
    rows = (facts_of(row["model"], facts) | row for row in compare_sides(data, seed))
    return [CutoffRow._make(map(row.get, CutoffRow._fields)) for row in rows]
