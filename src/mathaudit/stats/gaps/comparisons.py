"""Which scores are set against which, and what had to be left out."""

from collections.abc import Mapping
from statistics import fmean

from mathaudit.errors import BadInput
from mathaudit.stats.gaps.correction import corrected
from mathaudit.stats.gaps.independent import Score, is_rough, twin_gap
from mathaudit.stats.gaps.paired import variant_gap, variant_sets
from mathaudit.stats.gaps.results import Gaps, Side
from mathaudit.stats.gaps.score_tables import Accuracies
from mathaudit.stats.gaps.scores import Scores
from mathaudit.stats.models import some_of

_ONE_NAME = "If one model goes by two names, as when files name it, give --model"


def compare_variants(models: Mapping[str, Scores], side: Side, seed: int, gaps: Gaps) -> None:
    if not any(scores.varied for scores in models.values()):
        raise BadInput(
            "the logs hold no variants, which have `original_id` and `instance`. Run the tasks of "
            "`mathaudit export`, or compare with an independent set by --twin"
        )
    tested = []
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
            variants = {item: each for item, each in scores.variants(kind).items() if item in originals}
            if unpaired := len(scores.varied[kind]) - len(variants):
                gaps.warnings.append(
                    f"Items left out for {model} ({kind}), whose originals have no score: {unpaired:,}."
                )
            if variants:
                tested.append(variant_gap(model, kind, originals, variants, side, seed))
                gaps.variant_sets += variant_sets(model, kind, originals, variants)
    if not tested:
        raise BadInput(
            f"no model ({some_of(list(models))}) has replies to both a variant and its original. {_ONE_NAME}"
        )
    gaps.variant_gaps = corrected(tested)


def accuracies_of(
    originals: Mapping[str, Scores], twins: Mapping[str, Scores], warnings: list[str]
) -> dict[str, Accuracies]:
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
    gaps.twin_gaps = corrected(
        [twin_gap(model, each.original, each.twin, side) for model, each in models.items()]
    )
    if rough := [model for model, each in models.items() if is_rough(each.original, each.twin)]:
        gaps.warnings.append(
            f"The z test is rough for {some_of(rough)}: there are too few right or wrong answers."
        )


def _accuracies(models: Mapping[str, Scores]) -> dict[str, Score]:
    items = {model: scores.originals() for model, scores in models.items()}
    return {model: Score(fmean(scores.values()), len(scores)) for model, scores in items.items() if scores}
