"""`mathaudit.gap`, `twin` and `cutoff`, which the commands and the workflow call.

Each imports its tests when it runs, since SciPy is slow to load.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import get_args

from mathaudit.errors import BadInput
from mathaudit.grading.listed import ListedItems
from mathaudit.grading.logs.fields import shown
from mathaudit.grading.regrade import Log
from mathaudit.grading.rules import OURS, full_name
from mathaudit.io.files import AnyPath, refuse_clashes
from mathaudit.io.rows import check_rows
from mathaudit.robustness.dated_scores import read_scores, read_verbatim
from mathaudit.robustness.item_scores import Scores, scored_replies, scores_of
from mathaudit.robustness.models import (
    facts_of,
    read_accuracies,
    read_differences,
    read_loglikelihoods,
    read_models,
    warnings_on,
)
from mathaudit.robustness.problem_sets import MIN_PROBLEMS, read_problem_set, twin_warnings
from mathaudit.robustness.results import DATE_ORDERS, USUAL_COLUMNS, CutoffRow, Gaps, Side, Twin
from mathaudit.text.phrases import listed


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
    verdict_column: str | None = None,
    id_column: str | None = None,
    model_column: str | None = None,
    items: AnyPath | None = None,
    all_variants: bool = False,
    rule: str = OURS,
    side: Side = "two-sided",
    seed: int = 0,
    jobs: int | None = 1,
) -> Gaps:
    """Compare scores on a benchmark with those on its variants or its twin. Raises BadInput.

    Give `logs` of originals and variants; or `logs` and the `twin`'s logs; or a table of `accuracies`, with
    `original_size` and `twin_size` unless it has such columns; or a table of `differences`.
    `loglikelihood` is a table to correlate the gaps with, and `models` one of facts to show beside them.
    `items` is a table whose `item` column lists the originals to use.
    `all_variants` also uses the variants that are not matched to their originals in difficulty.
    `rule` grades the replies. `side="drop"` tests only for a fall. `jobs=None` uses every core.
    The rest are the options of `mathaudit gap`.
    """
    from mathaudit.robustness import gaps

    sizes = {"original": original_size, "twin": twin_size}
    if sum(map(bool, (logs, accuracies, differences))) != 1 or (twin and not logs):
        raise BadInput("give one of: logs with variants, logs and --twin, --accuracies, or --differences")
    if any(size is not None and (size < 1 or not accuracies) for size in sizes.values()):
        raise BadInput("--original-size and --twin-size are counts of items, for --accuracies alone")
    if items and not logs:
        raise BadInput("--items needs logs, which have a score for each item")
    if all_variants and (twin or not logs):
        raise BadInput("--all-variants is for logs with variants, with no --twin")
    if side not in get_args(Side):
        raise BadInput(f"the side is {' or '.join(get_args(Side))}, not {side!r}")
    found, rule = Gaps(), full_name(rule)
    warnings = found.warnings
    # The small tables first, so that a fault in one does not wait for the grading.
    facts = read_models(Path(models)) if models else {}
    likelihoods = read_loglikelihoods(Path(loglikelihood), warnings) if loglikelihood else {}
    given = read_differences(Path(differences), warnings) if differences else {}
    scored = read_accuracies(Path(accuracies), sizes, warnings) if accuracies else {}
    chosen = ListedItems(Path(items)).of_only_benchmark() if items else None

    def scores_in(paths: AnyPath | Sequence[AnyPath], only: set[int] | None = None) -> dict[str, Scores]:
        each = [paths] if isinstance(paths, str | os.PathLike) else paths
        log = partial(Log, verdict_column=verdict_column, id_column=id_column, model_column=model_column)
        named = [log(Path(path), None, model, gold_column, response_column) for path in each]
        return scores_of(scored_replies(named, rule, jobs, warnings, only))

    if twin:
        scored = gaps.accuracies_of(scores_in(logs, chosen), scores_in(twin), warnings)
    elif logs:
        gaps.compare_variants(scores_in(logs, chosen), side, all_variants, found)
    gaps.compare_twin(scored, side, found)
    families = {name: each.family for name, each in scored.items()}
    found.model_gaps = list(gaps.model_gaps(found, given, facts, families, likelihoods))
    found.family_gaps = list(gaps.family_gaps(found.model_gaps))
    if loglikelihood:
        found.gap_correlations = list(gaps.correlations(found.model_gaps, seed, warnings))
    warnings += warnings_on((row.model for row in found.model_gaps), facts)
    return found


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

    Both files are tables of questions, and perhaps answers. With `draw`, the twin is taken as candidates, and
    that many that match best are compared; `matched` is a file to write them to. A measure is matched if the
    interval of its AUC lies within `margin` of 0.5. The rest are the options of `mathaudit twin`.
    """
    from mathaudit.robustness.twins import compare, draw_matched, write_drawn

    if not 0 < margin <= 0.5:
        raise BadInput(f"the margin must be above 0 and at most 0.5, not {margin}")
    if draw is not None and draw < MIN_PROBLEMS:
        raise BadInput(f"a draw takes at least {MIN_PROBLEMS} problems, not {draw}")
    refuse_clashes([Path(original), Path(twin)], [Path(matched)] if matched else [])
    first = read_problem_set(Path(original), question_column, answer_column)
    columns = twin_question_column or question_column, twin_answer_column or answer_column
    second, drawn = read_problem_set(Path(twin), *columns, whole=bool(matched)), None
    if draw or matched:
        drawn = draw_matched(first, second, draw, seed)
        if matched:
            write_drawn(second, drawn, Path(matched))
        second = second.subset(drawn)
    return Twin(compare(first, second, margin, seed), drawn, list(twin_warnings(first, second)))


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

    `scores` is a table of `model`, `task`, `date` and `score`; `columns` names others by role, as in
    `{"score": "f1"}`. A model's cutoff is `cutoff`, or else that in the table `models`, or else the file's
    own. The rest are the options of `mathaudit cutoff`.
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
    """As `cutoff`, for arguments already checked. The file must have `pinned_rows` scores, if given."""
    from mathaudit.robustness.cutoffs import compare_sides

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
