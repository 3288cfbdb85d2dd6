"""Gaps beside the facts on each model, by family, and against log-likelihood."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from mathaudit.errors import BadInput
from mathaudit.regrading.log import family_of
from mathaudit.stats.gaps.correlation import correlation
from mathaudit.stats.gaps.results import TWIN, Correlation, FamilyGap, Gaps, ModelGap
from mathaudit.stats.models import Model, facts_of, some_of


def model_gaps(
    gaps: Gaps,
    differences: Mapping[str, float],
    models: Mapping[str, Model],
    families: Mapping[str, str | None],
    loglikelihoods: Mapping[str, float],
) -> Iterator[ModelGap]:
    found: list[tuple[str, str, float, bool | None]] = [
        *((row.model, row.kind, row.gap, row.significant) for row in gaps.variant_gaps),
        *((row.model, TWIN, row.gap, row.significant) for row in gaps.twin_gaps),
        *((model, TWIN, gap, None) for model, gap in differences.items()),
    ]
    for model, against, gap, significant in found:
        facts = facts_of(model, models)
        facts["family"] = facts["family"] or families.get(model) or family_of(model)
        yield ModelGap(model, against, gap, significant, loglikelihoods.get(model), **facts)


def family_gaps(rows: Sequence[ModelGap]) -> Iterator[FamilyGap]:
    """No interval: a family's models are neither independent nor a sample."""
    families: defaultdict[tuple[str, str], list[ModelGap]] = defaultdict(list)
    for row in rows:
        families[row.against, row.family].append(row)
    for (against, family), members in sorted(families.items()):
        gaps = [row.gap for row in members]
        significant = (
            None if members[0].significant is None else sum(bool(row.significant) for row in members)
        )
        yield FamilyGap(family, against, len(gaps), fmean(gaps), min(gaps), max(gaps), significant)


def correlations(rows: Sequence[ModelGap], seed: int, warnings: list[str]) -> Iterator[Correlation]:
    missing = sorted({row.model for row in rows if row.loglikelihood is None})
    if all(row.loglikelihood is None for row in rows):
        raise BadInput(f"the table of log-likelihoods has none for the models compared ({some_of(missing)})")
    if missing:
        warnings.append(f"Left out of the correlation, with no log-likelihood: {some_of(missing)}.")
    for against in sorted({row.against for row in rows}):
        # Sorted, so that the order of a file's rows does not move the permutations.
        pairs = sorted(
            (r.gap, r.loglikelihood) for r in rows if r.against == against and r.loglikelihood is not None
        )
        found = correlation(against, [gap for gap, _ in pairs], [value for _, value in pairs], seed)
        if found.rho is None:
            warnings.append(f"No correlation for {against}: it needs three models, with figures that differ.")
        yield found
