"""The summary for people."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mathaudit.grading.rules import OURS
from mathaudit.io.store import connect
from mathaudit.io.tables import table_named
from mathaudit.io.terminal import grid

EXAMPLES = 12
_SHOWN = (
    *("recorded_scores", "accuracy", "grader_outcomes", "rank_changes", "flip_causes", "flip_examples"),
    *("labelled_scores", "flawed_successes", "pass_at_k", "chosen_samples"),
)
_CHANGED = Path(__file__).with_name("changed.sql")

Rows = list[dict[str, Any]]


def summary_of(data: dict[str, list[Path]]) -> str:
    tables = [table for table in map(table_named, _SHOWN) if data.keys() >= set(table.reads)]
    with connect(data) as database:
        found = {table.name: database.sql(table.query).to_arrow_table().to_pylist() for table in tables}
        changed = database.sql(_CHANGED.read_text(encoding="utf-8")).to_arrow_table().to_pylist()
    return "\n\n".join(_paragraphs(found, changed)) + "\n"


def _paragraphs(tables: dict[str, Rows], changed: Rows) -> Iterator[str]:
    benchmarks = {row["benchmark"] for row in tables["accuracy"]}
    hidden = {"benchmark"} if len(benchmarks) == 1 else set()
    tables["flip_examples"] = _varied(tables["flip_examples"])

    def titled(title: str, rows: Rows) -> str:
        return f"{title}\n{grid(rows, [column for column in rows[0] if column not in hidden])}"

    if scores := tables.pop("recorded_scores"):
        yield titled(_reproduction(scores), scores)
        if any(row["rule"] == OURS for row in scores):
            yield "Where a log names no rule that we have, its verdicts stand beside our grader's."
    if changed:
        yield titled("The first verdicts that differ from the recorded ones", changed)
    yield from (titled(table_named(name).title, rows) for name, rows in tables.items() if rows)
    replies = sum(row["replies"] for row in tables["grader_outcomes"])
    yield (
        f"Replies graded: {replies:,}. "
        "Low and high bound a 95% interval. For more, use --rule all, --tables DIR or --format jsonl."
    )


def _reproduction(scores: Rows) -> str:
    changed, recorded = (sum(row[column] for row in scores) for column in ("verdicts_changed", "replies"))
    if changed:
        return f"The recorded scores DIFFER from their reproduction, in {changed:,} of {recorded:,} verdicts"
    return f"The recorded scores are reproduced, in {recorded:,} of {recorded:,} verdicts"


def _varied(examples: Rows) -> Rows:
    """If there are too many, the first of each rule and cause."""
    if len(examples) <= EXAMPLES:
        return examples
    firsts: dict[tuple[str, str], dict[str, Any]] = {}
    for row in examples:
        firsts.setdefault((row["rule"], row["cause"]), row)
    return list(firsts.values())
