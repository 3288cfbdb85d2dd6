"""Compare each model's scores on a benchmark with those on its variants or its twin."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean

from mathaudit.errors import BadInput
from mathaudit.grading.regrade import family_of
from mathaudit.robustness.breakdowns import added_steps, bait_taken, variant_difficulty
from mathaudit.robustness.item_scores import Pair, Pairs, Scores
from mathaudit.robustness.models import Accuracies, Accuracy, Model, facts_of, some_of
from mathaudit.robustness.results import TWIN, Correlation, FamilyGap, Gaps, ModelGap, Side, VariantDifficulty
from mathaudit.robustness.statistics import (
    corrected,
    correlation,
    is_z_test_rough,
    twin_gap,
    variant_gap,
    variant_sets,
)
from mathaudit.robustness.variants.difficulty import difficulty_of
from mathaudit.text.phrases import listed

_HARDER = 1.15
"""Variants get a warning if a measure of their arithmetic is over this many times the originals'."""
_ONE_NAME = "If one model goes by two names, as when files name it, give --model"


def compare_variants(models: Mapping[str, Scores], side: Side, all_variants: bool, gaps: Gaps) -> None:
    """Test each model on each kind of variant, and add the rows and warnings to `gaps`."""
    if not any(scores.varied for scores in models.values()):
        raise BadInput(
            "the logs hold no variants, which have `original_id` and `instance`. Run the tasks of "
            "`mathaudit export`, or compare with an independent set by --twin"
        )
    tested, unmatched, measure = [], 0, cache(difficulty_of)
    for model, scores in models.items():
        originals = scores.originals()
        if not scores.varied:
            gaps.warnings.append(f"Left out {model}, which has no variants.")
        elif originals and not scores.named:
            gaps.warnings.append(
                f"The originals of {model} have no `original_id`, so they are paired by their number in "
                "the log. That holds only if the log counts the benchmark's rows from 0, in order."
            )
        for kind in sorted(scores.varied):
            every = scores.pairs(kind)
            if unpaired := len(scores.varied[kind]) - len(every):
                gaps.warnings.append(
                    f"Items left out for {model} ({kind}), whose originals have no score: {unpaired:,}."
                )
            pairs = every if all_variants else _matched(every)
            if left_out := _count(every) - _count(pairs):
                unmatched += left_out
                gaps.warnings.append(
                    f"Variants left out for {model} ({kind}), as not matched in difficulty: {left_out:,} of "
                    f"{_count(every):,}. Items left with none: {len(every) - len(pairs):,}."
                )
            if pairs:
                tested.append(variant_gap(model, kind, pairs, side)._replace(unmatched_left_out=left_out))
                gaps.variant_sets += variant_sets(model, kind, pairs)
                gaps.variant_difficulty += variant_difficulty(model, kind, pairs, measure)
                _add_bait_and_steps(model, kind, pairs, gaps)
    if not tested and unmatched:
        raise BadInput("no variant is matched to its original in difficulty; --all-variants uses the others")
    if not tested:
        raise BadInput(
            f"no model ({some_of(list(models))}) has replies to both a variant and its original. {_ONE_NAME}"
        )
    gaps.variant_gaps = corrected(tested)
    gaps.warnings += dict.fromkeys(filter(None, map(_warning_if_harder, gaps.variant_difficulty)))


def _matched(pairs: Pairs) -> Pairs:
    """Keep the matched variants, and those that do not say."""
    return {
        item: Pair(original, kept)
        for item, (original, variants) in pairs.items()
        if (kept := [variant for variant in variants if variant.variation.matched is not False])
    }


def _count(pairs: Pairs) -> int:
    return sum(len(pair.variants) for pair in pairs.values())


def _add_bait_and_steps(model: str, kind: str, pairs: Pairs, gaps: Gaps) -> None:
    variations = [variant.variation for pair in pairs.values() for variant in pair.variants]
    gaps.bait_taken += (taken := list(bait_taken(model, kind, pairs)))
    if not taken and any(each.bait for each in variations):
        gaps.warnings.append(
            f"The bait is not counted for {model} ({kind}): that needs replies, not verdicts."
        )
    gaps.added_steps += (steps := list(added_steps(model, kind, pairs)))
    if not steps and any(each.added_steps for each in variations):
        gaps.warnings.append(
            f"No item has every number of added steps for {model} ({kind}), so none is shown."
        )


def _warning_if_harder(row: VariantDifficulty) -> str | None:
    """Variants with more steps are meant to be harder, and get none."""
    harder = [
        f"{name} ({after:.2f} a solution against {before:.2f})"
        for name, before, after in (
            ("long multiplications", row.original_long_multiplications, row.variant_long_multiplications),
            ("carries", row.original_carries, row.variant_carries),
            ("digits", row.original_digits, row.variant_digits),
        )
        if after > _HARDER * before
    ]
    if not harder or row.variant_steps >= row.original_steps + 0.5:
        return None
    return (
        f"The variants used ({row.kind}) have more {listed(harder)} than their originals, "
        "so a fall may come of difficulty."
    )


def accuracies_of(
    originals: Mapping[str, Scores], twins: Mapping[str, Scores], warnings: list[str]
) -> dict[str, Accuracies]:
    """The accuracy on the original and on the twin of each model that has both."""
    before, after = _accuracies(originals), _accuracies(twins)
    if not (both := [model for model in before if model in after]):
        raise BadInput(
            f"no model has replies to both the original ({some_of(list(before)) or 'none'}) and the twin "
            f"({some_of(list(after)) or 'none'}). {_ONE_NAME}"
        )
    if alone := sorted(before.keys() ^ after.keys()):
        warnings.append(f"Left out, with a score on only one side: {some_of(alone)}.")
    if any(scores.varied for scores in (*originals.values(), *twins.values())):
        warnings.append("The variants in these logs play no part in a comparison with a twin.")
    return {model: Accuracies(before[model], after[model]) for model in both}


def compare_twin(models: Mapping[str, Accuracies], side: Side, gaps: Gaps) -> None:
    """Test each model's two accuracies, and add the rows and warnings to `gaps`."""
    gaps.twin_gaps = corrected(
        [twin_gap(model, each.original, each.twin, side) for model, each in models.items()]
    )
    if rough := [model for model, each in models.items() if is_z_test_rough(each.original, each.twin)]:
        gaps.warnings.append(
            f"The z test is rough for {some_of(rough)}: there are too few right or wrong answers."
        )


def _accuracies(models: Mapping[str, Scores]) -> dict[str, Accuracy]:
    items = {model: scores.originals() for model, scores in models.items()}
    return {model: Accuracy(fmean(scores.values()), len(scores)) for model, scores in items.items() if scores}


def model_gaps(
    gaps: Gaps,
    differences: Mapping[str, float],
    models: Mapping[str, Model],
    families: Mapping[str, str | None],
    loglikelihoods: Mapping[str, float],
) -> Iterator[ModelGap]:
    """Every gap, tested or only given, with the facts on its model."""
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
    """Sum up gaps by family, with no interval: its models are neither independent nor a sample."""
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
    """Correlate gap with log-likelihood over models, for the twin and for each kind of variant."""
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
