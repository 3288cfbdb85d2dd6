"""What the robustness rules of the workflow run."""

import shutil
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from mathaudit.errors import BadInput
from mathaudit.io.expectations import pass_gate
from mathaudit.io.files import draft_of
from mathaudit.io.rows import check_rows
from mathaudit.provenance.receipts import Data, Output, Outputs, Unrecorded
from mathaudit.robustness.api import cutoff_rows, gap
from mathaudit.robustness.expectations import SUITES
from mathaudit.robustness.harness.model import Model
from mathaudit.robustness.problem_sets import ProblemSet, read_problem_set
from mathaudit.robustness.results import ROW_TYPES
from mathaudit.robustness.schemas import (
    CUTOFF_SIDES,
    GAP_SCHEMAS,
    MODEL_PROBES,
    OURSELVES,
    SCHEMAS,
    TWIN_COMPARISONS,
    TWIN_DRAWS,
)
from mathaudit.robustness.twins import compare, draw_matched

if TYPE_CHECKING:
    from mathaudit.robustness.variants.generate import Kind


def vary(
    raw: Path,
    labels: list[Path],
    settings: dict[str, Any],
    kind: str,
    jobs: Unrecorded[int],
    variants: Output,
    skipped: Output,
) -> None:
    """Make one kind of variant of the first items, but for those that the `labels` call faulty."""
    from mathaudit.grading.labels import read_labels
    from mathaudit.robustness.variants.run import Request, varied_items, write_variants

    request = Request(settings["count"], settings["seed"], cast("Kind", kind))
    labelled = read_labels(labels[0], **settings["labels"]["columns"]) if labels else None
    columns = settings["columns"]["question"], settings["columns"]["answer"]
    with closing(varied_items(raw, request, labelled, *columns, jobs)) as items:
        first = islice(items, settings["limit"])
        write_variants(
            raw, first, request, whole_sets=False, row_format="jsonl", output=variants, skipped=skipped
        )


def export(
    raw: Path,
    train: list[Path],
    variants: list[Path],
    settings: dict[str, Any],
    rows: int | None,
    tasks: Outputs,
) -> None:
    """Write the harnesses' tasks. `rows` is the pinned count of `raw`."""
    from mathaudit.robustness.export.folder import write_export
    from mathaudit.robustness.export.items import draw_shots, read_originals, read_variants
    from mathaudit.robustness.harness.kept import TASK_PREFIX

    columns = settings["columns"]["question"], settings["columns"]["answer"]
    originals, shots = read_originals(raw, *columns), []
    check_rows(raw, len(originals), rows)
    for file in train:
        shots = draw_shots(
            file, read_originals(file, *columns), originals, settings["shots"], settings["seed"]
        )
    if not (made := [file for file in variants if file.stat().st_size]):
        raise BadInput(f"{raw}: none of its items could be varied; the files in {variants[0].parent} say why")
    kept, varied = originals[: settings["limit"]], read_variants(made, len(originals))
    write_export(tasks[0].parent, TASK_PREFIX, kept, varied, shots, settings["max_tokens"])
    for file in tasks:  # If every question is short, none is to be completed.
        file.touch()


def run_model(
    tasks: list[Path],
    name: str,
    settings: dict[str, Any],
    folder: Unrecorded[str | None],
    kept: Unrecorded[str],
    replay: Unrecorded[bool],
    transcript: Unrecorded[str],
    replies: Outputs,
) -> None:
    """Copy a model's replies from `kept`. Unless this is a `replay`, lm-eval first adds any that it lacks."""
    from mathaudit.robustness.harness.replies import replayed, replies_of

    model, exported = Model.model_validate(settings), tasks[0].parent
    if replay:
        places = replayed(name, model, exported, Path(kept))
    else:
        places = replies_of(
            name, model, Path(folder) if folder else None, exported, Path(kept), Path(transcript)
        )
    for file in replies:
        with draft_of(file) as draft:
            shutil.copyfile(places[file.parent.name] / file.name, draft)


def sum_probes(replies: list[Path], unmeasured: dict[str, str | None], probes: Output) -> None:
    """Sum up the probes of each model of `unmeasured`, which says why it has no log-likelihood, if so."""
    from mathaudit.robustness.probes import probe_scores

    logs = [file for file in replies if file.suffix == ".jsonl" and file.stat().st_size]
    scores = {
        each.model: (each.loglikelihood, each.loglikelihood_items, each.verbatim, each.completion_items)
        for each in probe_scores(logs)
    }
    with MODEL_PROBES.writer(probes) as add:
        for name, why in sorted(unmeasured.items()):
            add((name, *scores.get(name, (None, 0, None, 0)), why))


def measure_gaps(
    raw: list[Path],
    references: list[str],
    comparisons: dict[str, dict[str, Any]],
    models: str | None,
    data: Outputs,
    credits: dict[str, str] | None = None,
) -> None:
    """Make every comparison of the config.

    `raw` holds the file of each of `references`. `credits` say whose scores a comparison has, if not ours.
    """
    files = dict(zip(references, raw, strict=True))
    rows: dict[str, list[tuple[object, ...]]] = {name: [] for name in GAP_SCHEMAS}
    for name, asked in comparisons.items():
        options = {**asked, "models": models}
        if published := options.pop("published"):
            rows["published_correlations"].append((name, published["rho"], published["citation"]))
        for key in ("logs", "twin"):
            options[key] = [files[reference] for reference in options[key]]
        for key in ("accuracies", "differences", "loglikelihood", "models"):
            options[key] = files.get(options[key])
        gaps = gap(**options)
        rows["gap_origins"].append((name, (credits or {}).get(name, OURSELVES)))
        for kind in ROW_TYPES:
            rows[kind] += [(name, *row) for row in getattr(gaps, kind)]
        rows["gap_warnings"] += [(name, warning) for warning in gaps.warnings]
    for path in data:
        with GAP_SCHEMAS[path.parent.name].writer(path) as add:
            for row in rows[path.parent.name]:
                add(row)


def compare_twins(
    raw: list[Path],
    settings: dict[str, Any],
    rows: dict[str, int | None],
    comparisons: Output,
    draws: Outputs,
) -> None:
    """Compare each twin with the original. `raw` is in the order of `rows`, the files' pinned counts."""
    paths = dict(zip(rows, raw, strict=True))

    def read(entry: dict[str, Any]) -> ProblemSet:
        problems = read_problem_set(paths[entry["file"]], entry["question"], entry["answer"])
        check_rows(paths[entry["file"]], len(problems), rows[entry["file"]])
        return problems

    original, drawn = read(settings["original"]), []
    with TWIN_COMPARISONS.writer(comparisons) as add:
        for name, entry in sorted(settings["sets"].items()):
            twin = read(entry)
            if entry["draw"]:
                items = draw_matched(original, twin, entry["draw"], settings["seed"])
                drawn += [(name, item) for item in items]
                twin = twin.subset(items)
            for comparison in compare(original, twin, settings["margin"], settings["seed"]):
                add((name, *comparison))
    for path in draws:
        with TWIN_DRAWS.writer(path) as add:
            for row in drawn:
                add(row)


def split_at_cutoffs(
    raw: list[Path], rows: dict[str, int | None], settings: dict[str, Any], models: str | None, sides: Output
) -> None:
    """Test each table of scores at its cutoffs. `raw` is in the order of `rows`, the pinned counts."""
    paths: dict[str | None, Path] = dict(zip(rows, raw, strict=True))
    with CUTOFF_SIDES.writer(sides) as add:
        for name, entry in sorted(settings["scores"].items()):
            for row in cutoff_rows(
                paths[entry["file"]],
                entry["columns"],
                paths.get(models),
                paths.get(entry["verbatim"]),
                entry["cutoff"],
                entry["date_order"],
                settings["seed"],
                rows[entry["file"]],
            ):
                add((name, *row))


def gate_robustness(data: Data, summary: Output) -> None:
    """Hold the data to its expectations."""
    pass_gate(summary, SUITES, SCHEMAS, data)
