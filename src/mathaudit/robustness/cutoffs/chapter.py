"""Are scores higher before the cutoff? The command says it in the same words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from mathaudit.report.part import Figure, Tables
from mathaudit.robustness.cutoffs.results import ALL
from mathaudit.robustness.models import Model, procedure_warnings, some_of
from mathaudit.text.phrases import counted, some

Rows = Sequence[Mapping[str, Any]]

CUTOFF_TABLES = ["cutoff_scores", "cutoff_baselines", "verbatim_scores"]
CUTOFF_CAVEAT = "A drop after the cutoff does not prove contamination: harder new tasks would look the same."
CUTOFF_FIGURES = [
    Figure(
        "cutoff_scores",
        "Scores on each side of the cutoff",
        "Each model's mean score on tasks from before its cutoff, and on those from after it",
        "cutoff_scores",
        "robustness.plots:sides",
    )
]


def cutoff_finding(tables: Tables) -> str | None:
    if not (rows := tables.rows("cutoff_scores")):
        return None
    tested = [row for row in rows if row["model"] != ALL and row["p_value"] is not None]
    if not tested:
        return "no single model has scores on both sides of its training cutoff"
    models = counted(len({row["model"] for row in tested}), "model")
    higher = len({row["model"] for row in tested if row["verdict"] == "higher before"})
    names = {row["benchmark"] for row in tested}
    where = names.pop() if len(names) == 1 else f"{len(names):,} benchmarks"
    return (
        f"of {models} tested on {where}, {some(higher, 'scores', 'score')} significantly higher "
        "before the training cutoff"
    )


def cutoff_details(tables: Tables) -> Iterator[str]:
    def key(row: Mapping[str, Any]) -> tuple[str, str, str]:
        return row["benchmark"], row["model"], row["group"]

    merged = {key(row): row for row in tables.rows("cutoff_scores")}
    for row in tables.rows("cutoff_baselines") + tables.rows("verbatim_scores"):
        merged[key(row)] |= row
    for name, rows in groupby(sorted(merged.values(), key=key), lambda row: row["benchmark"]):
        yield f"{name}: {' '.join(cutoff_sentences(list(rows)))}"


def cutoff_sentences(rows: Rows) -> Iterator[str]:
    """On one benchmark."""
    own = [row for row in rows if row["model"] != ALL]
    models = list({row["model"]: row for row in own}.values())
    whole = min(rows, key=lambda row: (row["group"] != ALL, row["model"] != ALL))
    scope = ", ".join(whole[key] for key in ("model", "group") if whole[key] != ALL)
    if tested := [row for row in own if row["p_value"] is not None]:
        yield from _drops(tested, len(models))
    elif whole["p_value"] is not None:
        yield f"Over all models together: {whole['verdict']}. {CUTOFF_CAVEAT}"
    else:
        yield "No model has scores on both sides of its cutoff, so none was tested."
    yield from (f"{scope}: {sentence}" if scope else sentence for sentence in _totals(whole))
    if 0 < len(undated := [row["model"] for row in models if not row["cutoff"]]) < len(models):
        yield f"No cutoff is known for {some_of(undated)}."
    facts = "shots", "trained_on_train"
    yield from procedure_warnings(Model(row["model"], **{f: row[f] for f in facts}) for row in models)


def _totals(whole: Mapping[str, Any]) -> Iterator[str]:
    if beaten := [_beaten(whole, side) for side in ("before", "after") if whole.get(f"{side}_baselines")]:
        yield f"The baseline is beaten in {' and '.join(beaten)}."
    if whole.get("verbatim_pairs"):
        yield _verbatim(whole)
    if whole["left_out"] and whole["before_tasks"] + whole["after_tasks"]:
        yield (
            f"Scores left out, as empty, undated, without a cutoff or straddling it: {whole['left_out']:,}."
        )


def _drops(tested: Rows, models: int) -> Iterator[str]:
    higher = [row for row in tested if row["verdict"] == "higher before"]
    count, of = (len({row["model"] for row in rows}) for rows in (higher, tested))
    verb = some(count, "scores", "score")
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
