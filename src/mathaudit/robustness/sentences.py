"""What `twin` and `cutoff` say of their rows, in their commands and in the report."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mathaudit.robustness.models import Model, procedure_warnings, some_of
from mathaudit.robustness.results import ALL
from mathaudit.text.phrases import counted, listed, some

Rows = Sequence[Mapping[str, Any]]

CUTOFF_CAVEAT = "A drop after the cutoff does not prove contamination: harder new tasks would look the same."


def twin_sentences(name: str, rows: Rows) -> str:
    """Say whether one twin is matched, and how small a difference the tests could find."""
    return f"{name} {_twin_verdict(rows)}. {_twin_limits(rows)}"


def _twin_verdict(rows: Rows) -> str:
    def measures(verdict: str) -> str:
        return ", ".join(f"{r['measure']} (AUC {r['auc']:.2f})" for r in rows if r["verdict"] == verdict)

    undecided = measures("undecided")
    if differing := measures("differs"):
        return f"differs from the original, by {differing}"
    if slight := measures("differs slightly"):
        rest = f"; undecided are {undecided}" if undecided else ""
        return f"differs from the original only within the margin, by {slight}{rest}"
    if undecided:
        return f"is not shown to differ from the original, nor to match it: undecided are {undecided}"
    return f"is matched to the original in all {len(rows)} tests"


def _twin_limits(rows: Rows) -> str:
    fullest = max(rows, key=lambda row: row["twin_items"])
    size = f"{fullest['twin_items']:,} items against {fullest['original_items']:,}"
    if (shift := fullest.get("detectable_shift")) is None:
        return f"With {size}, no difference is large enough to be found reliably."
    return (
        f"With {size}, the smallest differences found four times in five are a shift of {shift:.2f} standard "
        f"deviations in a measure and a gap of {fullest['detectable_gap']:.1f} points in a score near 50%."
    )


def cutoff_sentences(rows: Rows) -> Iterator[str]:
    """Say what the rows of one benchmark show."""
    own = [row for row in rows if row["model"] != ALL]
    models = list({row["model"]: row for row in own}.values())
    whole = min(rows, key=lambda row: (row["group"] != ALL, row["model"] != ALL))
    scope = ", ".join(whole[key] for key in ("model", "group") if whole[key] != ALL)
    if tested := [row for row in own if row["p_value"] is not None]:
        yield from _drops([row for row in tested if row["group"] == whole["group"]], len(models))
        yield from _drops_in_groups([row for row in tested if row["group"] != whole["group"]])
    elif whole["p_value"] is not None:
        yield f"Over all models together: {whole['verdict']}. {CUTOFF_CAVEAT}"
    else:
        yield "No model has scores on both sides of its cutoff, so none was tested."
    yield from (f"{scope}: {sentence}" if scope else sentence for sentence in _cutoff_totals(whole))
    if 0 < len(undated := [row["model"] for row in models if not row["cutoff"]]) < len(models):
        yield f"No cutoff is known for {some_of(undated)}."
    facts = "shots", "trained_on_train"
    yield from procedure_warnings(Model(row["model"], **{f: row[f] for f in facts}) for row in models)


def _cutoff_totals(whole: Mapping[str, Any]) -> Iterator[str]:
    if beaten := [_beaten(whole, side) for side in ("before", "after") if whole.get(f"{side}_baselines")]:
        yield f"The baseline is beaten in {' and '.join(beaten)}."
    if whole.get("verbatim_pairs"):
        yield _verbatim(whole)
    if whole["left_out"] and whole["before_tasks"] + whole["after_tasks"]:
        yield (
            f"Scores left out, as empty, undated, without a cutoff or straddling it: {whole['left_out']:,}."
        )


def higher_before(rows: Rows) -> Rows:
    return [row for row in rows if row["verdict"] == "higher before"]


def _drops_in_groups(tested: Rows) -> Iterator[str]:
    counts = [
        f"{len(higher_before(own)):,} of {len(own):,} on {group}"
        for group in sorted({row["group"] for row in tested})
        if (own := [row for row in tested if row["group"] == group])
    ]
    if higher_before(tested):
        yield f"On one group of tasks alone, the models that score significantly higher are {listed(counts)}."


def _drops(tested: Rows, models: int) -> Iterator[str]:
    """`tested` has a row for each model, on one set of tasks."""
    higher, of = higher_before(tested), len(tested)
    verb = some(len(higher), "scores", "score")
    yield f"Of {counted(of, 'model')} tested, {verb} significantly higher before the cutoff."
    if models > of:
        yield f"Another {counted(models - of, 'lacks', 'lack')} scores on one side of it."
    row = max(higher or tested, key=lambda row: row["drop"])
    if row["drop"] <= 0:
        return
    tasks = "tasks" if row["group"] == ALL else f"{row['group']} tasks"
    before, after = (_score(row[f"{side}_mean"], row) for side in ("before", "after"))
    yield (
        f"The largest {'such ' if higher else ''}drop is that of {row['model']}, from {before} on "
        f"{row['before_tasks']:,} {tasks} to {after} on {row['after_tasks']:,}."
    )
    if row["control_models"]:
        yield (
            "Harder new tasks would look the same. As a control, the score of the "
            f"{counted(row['control_models'], 'model')} whose cutoff precedes every task "
            f"{'falls' if row['control_drop'] > 0 else 'rises'} by "
            f"{_score(abs(row['control_drop']), row)} on average at that date."
        )
    else:
        yield "Harder new tasks would look the same, and no model is old enough to serve as a control."


def _score(value: float, row: Mapping[str, Any]) -> str:
    """A share needs more decimals than a percent."""
    return f"{value:.1f}" if row["before_mean"] > 1 else f"{value:.3f}"


def _beaten(row: Mapping[str, Any], side: str) -> str:
    beaten, of = row[f"{side}_beaten"], row[f"{side}_baselines"]
    return f"{beaten:,} of {of:,} cases ({beaten / of:.1%}) {side} the cutoff"


def _verbatim(row: Mapping[str, Any]) -> str:
    over = f"{row['verbatim_pairs']:,} {'models' if row['model'] == ALL else 'tasks'}"
    if row["verbatim_rho"] is None:
        return f"Over {over}, verbatim counts and scores are too few or too alike to correlate."
    return (
        f"Over {over}, the count of verbatim completions has a rank correlation of "
        f"{row['verbatim_rho']:.2f} with the score (p = {row['verbatim_p']:.2g})."
    )
