"""The summary for people."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.report.table import table_named
from mathaudit.rows.escape import terminal_text
from mathaudit.store.query import connect

EXAMPLES = 12
_SHOWN = (
    *("recorded_scores", "accuracy", "grader_outcomes", "rank_changes", "flip_causes", "flip_examples"),
    *("labelled_scores", "flawed_successes", "pass_at_k", "chosen_samples"),
)

Rows = list[dict[str, Any]]


def summary_of(data: dict[str, list[Path]]) -> str:
    tables = [table for table in map(table_named, _SHOWN) if data.keys() >= set(table.reads)]
    with connect(data) as database:
        found = {table.name: database.sql(table.query).to_arrow_table().to_pylist() for table in tables}
    return "\n\n".join(_paragraphs(found)) + "\n"


def _paragraphs(tables: dict[str, Rows]) -> Iterator[str]:
    benchmarks = {row["benchmark"] for row in tables["accuracy"]}
    hidden = {"benchmark"} if len(benchmarks) == 1 else set()
    tables["flip_examples"] = _varied(tables["flip_examples"])
    for name, rows in tables.items():
        if rows:
            title = _reproduction(rows) if name == "recorded_scores" else table_named(name).title
            yield f"{title}\n{_grid(rows, [column for column in rows[0] if column not in hidden])}"
    replies = sum(row["replies"] for row in tables["grader_outcomes"])
    yield (
        f"Replies graded: {replies:,}. "
        "Low and high bound a 95% interval. For more, use --rule all, --tables DIR or --format jsonl."
    )


def _reproduction(scores: Rows) -> str:
    changed, recorded = (sum(row[column] for row in scores) for column in ("verdicts_changed", "replies"))
    if changed:
        return f"The recorded scores DIFFER from their reproduction, in {changed:,} of {recorded:,} verdicts"
    return f"The recorded scores are reproduced, in all {recorded:,} verdicts"


def _varied(examples: Rows) -> Rows:
    """If there are too many, the first of each rule and cause."""
    if len(examples) <= EXAMPLES:
        return examples
    firsts: dict[tuple[str, str], dict[str, Any]] = {}
    for row in examples:
        firsts.setdefault((row["rule"], row["cause"]), row)
    return list(firsts.values())


def _grid(rows: Rows, columns: list[str]) -> str:
    padded = []
    for column in columns:
        cells = [column.replace("_", " "), *(_cell(column, row[column]) for row in rows)]
        pad = str.rjust if any(type(row[column]) in (int, float) for row in rows) else str.ljust
        width = max(map(len, cells))
        padded.append([pad(cell, width) for cell in cells])
    return "\n".join(f"  {'  '.join(line)}".rstrip() for line in zip(*padded, strict=True))


def _cell(column: str, value: object) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.2f}"
        case int() if column != "item":
            return f"{value:,}"
    return terminal_text(value)
