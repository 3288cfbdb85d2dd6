"""`mathaudit.gap`: the comparison as one function, which the command and the workflow both call."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from mathaudit.errors import BadInput
from mathaudit.grading.rules import OURS, full_name
from mathaudit.regrading.log import Log
from mathaudit.stats.gaps.across_models import correlations, family_gaps, model_gaps
from mathaudit.stats.gaps.comparisons import accuracies_of, compare_twin, compare_variants
from mathaudit.stats.gaps.marks import marks_of
from mathaudit.stats.gaps.results import Gaps, Side
from mathaudit.stats.gaps.score_tables import read_accuracies, read_differences, read_loglikelihoods
from mathaudit.stats.gaps.scores import Scores, scores_of
from mathaudit.stats.models import read_models, warnings_on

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
