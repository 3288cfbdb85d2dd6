"""The summary of `mathaudit grade`: where the points went, and the main tables, in three forms."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple

import pyarrow as pa

from mathaudit.grading.points import (
    GRADING_STEPS,
    KEY_STEPS,
    LOSSES,
    Row,
    account,
    grouped,
    headline,
    run_name,
)
from mathaudit.grading.recorded import score_name
from mathaudit.grading.rules import OURS
from mathaudit.io.escape import markdown_text, terminal_text
from mathaudit.io.rendering import markdown_grid
from mathaudit.io.store import connect
from mathaudit.io.tables import table_named
from mathaudit.io.terminal import grid
from mathaudit.text.phrases import counted

EXAMPLES = 12
MOST_ACCOUNTS = 3
"""More models than this get a row each, not sentences."""

_CHANGED = Path(__file__).with_name("changed.sql")
_POINTS = "points", "revised_points"
_SHOWN = (
    *("accuracy", "rank_changes", "flip_causes", "flip_examples"),
    *("flawed_successes", "pass_at_k", "chosen_samples"),
)
_TITLE = "Where the points went"
_LINE, _BAR = 110, 50

Rows = list[dict[str, Any]]
Tables = dict[str, Rows]


class Block(NamedTuple):
    """Sentences, or a titled table."""

    text: str
    rows: Sequence[Row] = ()
    caption: str = ""


def summary_of(data: dict[str, list[Path]], ending: str = "") -> str:
    """The summary, in the form that a file's `ending` asks for."""
    tables: Tables = {"revised_points": []}
    with connect(data) as database:
        for table in map(table_named, (*_POINTS, *_SHOWN, "recorded_scores", "rule_fit")):
            if data.keys() >= set(table.reads):
                tables[table.name] = database.sql(table.query).to_arrow_table().to_pylist()
        tables["changed"] = database.sql(_CHANGED.read_text(encoding="utf-8")).to_arrow_table().to_pylist()
    return {".html": _page, ".htm": _page, ".md": _markdown}.get(ending.lower(), _text)(tables)


def _text(tables: Tables) -> str:
    def shown(block: Block) -> str:
        text = fill(terminal_text(block.text), _LINE, break_long_words=False, break_on_hyphens=False)
        return f"{text}\n{grid(block.rows, list(block.rows[0]))}" if block.rows else text

    drawings = [_drawing(*model) for model in _few_models(tables)] or map(shown, _points(tables))
    return "\n\n".join([*map(shown, _lead(tables)), *drawings, *map(shown, _rest(tables))]) + "\n"


def _markdown(tables: Tables) -> str:
    parts = [f"# {_TITLE}"]
    for text, rows, caption in (*_lead(tables), *_points(tables), *_rest(tables)):
        if rows:
            parts += [f"## {text}", caption, markdown_grid(pa.RecordBatch.from_pylist(rows))]
        else:
            parts.append(markdown_text(text))
    return "\n\n".join(filter(None, parts)) + "\n"


def _page(tables: Tables) -> str:
    # Only now, since the plots' libraries are slow to load.
    from mathaudit.grading import plots
    from mathaudit.report.page import summary_page
    from mathaudit.report.theme import svg_of

    charts = zip(_POINTS, (plots.points, plots.revised_points), strict=True)
    drawings = {table_named(name).title: svg_of(plot(tables[name])) for name, plot in charts if tables[name]}
    lead = [block.text for block in _lead(tables)]
    return summary_page(_TITLE, lead, drawings, [*_points(tables), *_rest(tables)])


def _few_models(tables: Tables) -> list[tuple[list[Row], Row | None]]:
    """Each model's rows of the two tables of points, or nothing if there are many models."""
    models = grouped(tables["points"], "benchmark", "model")
    revised = {(row["benchmark"], row["model"]): row for row in tables["revised_points"]}
    return [(rows, revised.get(key)) for key, rows in models.items()] if len(models) <= MOST_ACCOUNTS else []


def _lead(tables: Tables) -> list[Block]:
    accounts = [
        Block(" ".join([f"For {run_name(rows[0])}, {headline(rows)}.", *account(rows, revised)]))
        for rows, revised in _few_models(tables)
    ]
    return accounts or [
        Block(f"On {benchmark}, {headline(rows)}.")
        for benchmark, rows in grouped(tables["points"], "benchmark").items()
    ]


def _drawing(rows: list[Row], revised: Row | None) -> str:
    """A waterfall from 0 to 100: a score's bar starts at 0, and a step's where the last one ended."""
    lines: list[tuple[str, float, bool]] = []
    for row in rows:
        if row["scored"]:
            lines.append((f"Recorded{score_name(row['score'])}", row["recorded"], True))
        lines += [(f"  {words}", row[step], False) for step, words in GRADING_STEPS.items() if row[step]]
        lines.append(("Our grader", row["mathaudit"], True))
    if revised:
        lines += [(f"  {words}", revised[step], False) for step, words in KEY_STEPS.items()]
        lines.append(("On the revised key", revised["revised"], True))
    last = revised or rows[0]
    lines += [(f"  {words}", last[loss], False) for loss, words in LOSSES.items() if last[loss]]
    lines.append(("All replies", 100, True))
    width, total = max(len(label) for label, _, _ in lines), 0.0
    drawn = [f"{run_name(rows[0])}, {counted(rows[0]['replies'], 'reply', 'replies')}"]
    for label, points, is_score in lines:
        start = 0 if is_score else total
        total = start + points
        left, right = sorted(round(end * _BAR / 100) for end in (start, total))
        bar = " " * left + ("█" if is_score else "░") * max(right - left, bool(points))
        sign = "" if is_score or label.strip() in LOSSES.values() else "+"
        drawn.append(f"  {label:<{width}}  {points:{sign}7.2f}  {bar}".rstrip())
    return "\n".join(map(terminal_text, drawn))


def _points(tables: Tables) -> Iterator[Block]:
    """The tables of points, without the columns that hold nothing."""
    for name in _POINTS:
        if rows := tables[name]:
            idle = {c for c in (*GRADING_STEPS, *LOSSES) if not any(row.get(c) for row in rows)}
            idle |= {
                c for c in ("score", "recorded") if all(row.get(c) in (None, "recorded") for row in rows)
            }
            if all(row.get("scored") in (0, row["replies"]) for row in rows):
                idle.add("scored")
            yield _table(tables, name, rows, idle)


def _rest(tables: Tables) -> Iterator[Block]:
    for (benchmark, rule), fits in grouped(tables["rule_fit"], "benchmark", "rule").items():
        if misfits := sum(row["mismatch"] for row in fits):
            yield Block(
                f"On {benchmark}, {rule} does not fit the replies of {counted(misfits, 'model')}: it misses "
                "most answers altogether, so its score shows a mismatch of form."
            )
    # With no other rule, nothing can differ from our grader.
    idle = set() if tables["rule_fit"] else {"difference", "flips"}
    for name in _SHOWN:
        if rows := tables[name]:
            yield _table(tables, name, _varied(rows) if name == "flip_examples" else rows, idle)
    if scores := [row for row in tables["recorded_scores"] if row["rule"] != OURS]:
        changed, recorded = (sum(row[column] for row in scores) for column in ("verdicts_changed", "replies"))
        yield Block(
            f"Our copies of the logs' own rules reproduce {recorded - changed:,} of "
            f"{counted(recorded, 'recorded verdict')}."
        )
    if tables["changed"]:
        yield Block("The first verdicts that are not reproduced", _narrowed(tables, tables["changed"], set()))
    replies = sum(row["replies"] for row in tables["accuracy"] if row["rule"] == OURS)
    yield Block(
        f"Replies graded: {replies:,}. "
        "Low and high bound a 95% interval. For more: --rule all, --tables DIR or --format jsonl."
    )


def _table(tables: Tables, name: str, rows: Rows, idle: set[str]) -> Block:
    table = table_named(name)
    return Block(table.title, _narrowed(tables, rows, idle), table.caption)


def _narrowed(tables: Tables, rows: Rows, idle: set[str]) -> Rows:
    """A benchmark or model that is the only one is named at the top, and needs no column."""
    hidden = idle | {c for c in ("benchmark", "model") if len({row[c] for row in tables["points"]}) == 1}
    return [{column: value for column, value in row.items() if column not in hidden} for row in rows]


def _varied(examples: Rows) -> Rows:
    """All the examples if they are few, or else the first of each rule and cause."""
    if len(examples) <= EXAMPLES:
        return examples
    firsts: dict[tuple[str, str], dict[str, Any]] = {}
    for row in examples:
        firsts.setdefault((row["rule"], row["cause"]), row)
    return list(firsts.values())
