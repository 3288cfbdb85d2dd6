"""Print what `mathaudit gap` found, as a summary, rows, tables and a plot."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mathaudit.errors import BadInput
from mathaudit.grading.regrade import Log, refuse_overwriting
from mathaudit.io.files import refuse_clashes
from mathaudit.io.terminal import grid, notify
from mathaudit.io.write import byte_writer, write_rows
from mathaudit.robustness.api import gap
from mathaudit.robustness.models import FACTS
from mathaudit.robustness.results import LEVEL, MEASURES, ROW_TYPES

Rows = list[dict[str, Any]]

_SIDES = {"two-sided": "two-sided", "drop": "one-sided, for a fall"}
_DIGITS = {"p": ".2g", "p_holm": ".2g", "rho": ".3f", "loglikelihood": ".4g"}


def report_gaps(
    asked: dict[str, Any], folder: Path | None, plot: Path | None, row_format: str, output: Path | None
) -> None:
    if folder and folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: is a file, not a folder")
    files = {name: folder / f"{name}.csv" for name in ROW_TYPES} if folder else {}
    refuse_clashes([], [output, plot, *files.values()])
    _refuse_overwriting(asked, [output, *files.values()])
    gaps = gap(**asked)
    tables = {name: [row._asdict() for row in getattr(gaps, name)] for name in ROW_TYPES}
    for warning in gaps.warnings:
        notify(f"warning: {warning}")
    for name, file in files.items():
        write_rows(tables[name], ROW_TYPES[name]._fields, "csv", file)
    if plot:
        from mathaudit.report.theme import save
        from mathaudit.robustness.plots import overview

        save(overview(tables), plot)
    if row_format == "table":
        with byte_writer(output) as write:
            write(("\n\n".join(_paragraphs(tables, asked["side"])) + "\n").encode())
    else:
        rows = _with_breakdowns(_by_model(tables), tables)
        write_rows(rows, list(rows[0]), row_format, output)


def _refuse_overwriting(asked: Mapping[str, Any], outputs: list[Path | None]) -> None:
    paths = [*asked["logs"], *asked["twin"], *(value for value in asked.values() if isinstance(value, Path))]
    inputs = [
        Log(path, gold_column=asked["gold_column"], response_column=asked["response_column"])
        for path in paths
    ]
    for output in outputs:
        refuse_overwriting(output, inputs)


def _by_model(tables: Mapping[str, Rows]) -> Rows:
    """Each test, with the facts on its model."""
    if not (tests := tables["variant_gaps"] or tables["twin_gaps"]):
        return tables["model_gaps"]
    return [
        test | {fact: facts[fact] for fact in ("loglikelihood", *FACTS)}
        for test, facts in zip(tests, tables["model_gaps"], strict=True)
    ]


def _with_breakdowns(rows: Rows, tables: Mapping[str, Rows]) -> Rows:
    """Add what the other tables say of each model and kind. Every row gets the same columns."""
    more: defaultdict[tuple[str, str | None], dict[str, Any]] = defaultdict(dict)
    for row in tables["variant_difficulty"] + tables["bait_taken"]:
        more[row["model"], row["kind"]] |= row
    for row in tables["added_steps"]:
        steps = {"added_steps_items": row["items"], f"accuracy_plus_{row['added_steps']}": row["accuracy"]}
        more[row["model"], row["kind"]] |= steps
    empty = dict.fromkeys(column for each in more.values() for column in each)
    return [row | empty | row | more[row["model"], row.get("kind")] for row in rows]


def _breakdowns(tables: Mapping[str, Rows]) -> Iterator[str]:
    if rows := tables["variant_difficulty"]:
        shown = [_difficulty(row) for row in rows]
        distinct = list({tuple(row.values()): row for row in shown}.values())
        if len(distinct) > len({row["kind"] for row in rows}):
            distinct = [{"model": row["model"]} | each for row, each in zip(rows, shown, strict=True)]
        yield _titled("Difficulty, as means for a solution: originals -> variants used", distinct)
    if rows := tables["bait_taken"]:
        yield _titled("Who took the bait (chance: the same answer, given to the original)", rows)
    if rows := tables["added_steps"]:
        yield _titled("Accuracy by added steps, on the same items", rows)


def _difficulty(row: Mapping[str, Any]) -> dict[str, Any]:
    rises = None if row["answer_rises"] is None else f"in {row['answer_rises']:.0f}% of changes"
    means = {name: f"{row[f'original_{name}']:.2f} -> {row[f'variant_{name}']:.2f}" for name in MEASURES}
    return {"kind": row["kind"], "items": row["measured_items"], "answer_rises": rises, **means}


def _paragraphs(tables: Mapping[str, Rows], side: str) -> Iterator[str]:
    rows = _by_model(tables)
    if tables["variant_gaps"]:
        spread = ("sets", "set_sd", "worst_set", "best_set")
        counts = ("variants_used", "unmatched_left_out")
        yield _titled("Originals against their variants", rows, "side", *counts, *spread)
        yield _titled(
            "The variants, and the spread over their sets",
            [{key: row[key] for key in ("model", "kind", *counts, *spread)} for row in rows],
        )
        yield from _breakdowns(tables)
    else:
        yield _titled("The original against its twin", rows, "side", "against")
    if len(tables["family_gaps"]) < len(rows):
        yield _titled("By family", tables["family_gaps"])
    if tables["gap_correlations"]:
        yield _titled(
            "Spearman's correlation of gap with log-likelihood (p is two-sided)", tables["gap_correlations"]
        )
    if tables["variant_gaps"] or tables["twin_gaps"]:
        test = "a paired score test over items" if tables["variant_gaps"] else "a pooled z test"
        yield (
            f"The gap is the fall in points; low and high bound its 95% interval.\n"
            f"p is {_SIDES[side]}, by {test}.\n"
            f"Significant at {LEVEL} after Holm's correction: "
            f"{sum(row['significant'] for row in rows):,} of {len(rows):,}."
        )
        if any(row.get("unmatched_left_out") for row in rows):
            yield "--all-variants also uses the variants that are not matched in difficulty."
    else:
        yield "The gap is the fall in points. A test needs more than differences: --accuracies, or logs."


def _titled(title: str, rows: Rows, *hidden: str) -> str:
    columns = [
        column for column in rows[0] if column not in hidden and any(row[column] is not None for row in rows)
    ]
    return f"{title}\n{grid(rows, columns, _DIGITS)}"
