from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from mathaudit.atomic import refuse_clashes
from mathaudit.cli import options
from mathaudit.cli.outputs import write_findings
from mathaudit.errors import BadInput
from mathaudit.stats.cutoffs.terms import ALL, DATE_ORDERS, USUAL_COLUMNS

_SUMMARY = (
    *("model", "group", "family", "shots", "trained_on_train", "cutoff"),
    *("before_tasks", "before_mean", "before_beaten", "after_tasks", "after_mean", "after_beaten"),
    *("u", "p_value", "p_adjusted", "verdict", "control_drop", "verbatim", "verbatim_rho", "verbatim_p"),
)
_HELD = {
    "model": "The model's name",
    "task": "The problem or dataset",
    "score": "The score",
    "date": "The task's release",
    "cutoff": "The model's cutoff",
    "baseline": "The majority class's score",
    "verbatim": "The count of verbatim completions",
    "group": "Groups to test apart",
}


def _column_options(command: Callable[..., None]) -> Callable[..., None]:
    for role, usual in reversed(USUAL_COLUMNS.items()):
        text = f"{_HELD[role]}. By default {' or '.join(f'`{name}`' for name in usual[:3])}."
        command = click.option(f"--{role}-column", metavar="NAME", help=text)(command)
    return command


@click.command()
@click.argument("file", type=options.PATH)
@options.models
@click.option("--cutoff", metavar="DATE", help="One cutoff for every model, in place of the tables'.")
@click.option(
    "--verbatim",
    type=options.PATH,
    metavar="FILE",
    help="A table of `model` and `verbatim`, from `mathaudit probes`.",
)
@click.option("--date-order", type=click.Choice(DATE_ORDERS), help="How to read a date such as 01/02/2024.")
@click.option("--model", multiple=True, metavar="NAME", help="Show only this model. May be repeated.")
@click.option("--group", multiple=True, metavar="NAME", help="Show only this group. May be repeated.")
@_column_options
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N", help="Of the shuffles."
)
@options.plot
@options.row_format
@options.output
def cutoff(
    file: Path,
    model: tuple[str, ...],
    group: tuple[str, ...],
    plot: Path | None,
    row_format: str,
    output: Path | None,
    **asked: Any,
) -> None:
    """Compare scores on tasks from before and after a model's training cutoff.

    FILE is a table of `model`, `task`, `date` and `score`, with optional `cutoff`, `baseline`, `verbatim` and
    `group`; or LiveCodeBench's leaderboard file. A row for each model and group. Harder new tasks look the
    same as contamination.

    \b
    Examples:
      mathaudit cutoff scores.csv --models models.csv --plot cutoff.svg
      mathaudit cutoff performances_generation.json --model DSCoder-33b-Ins
    """
    from mathaudit.logs.column_advice import column_advice
    from mathaudit.report.parts.cutoffs import cutoff_sentences
    from mathaudit.stats.cutoffs import api
    from mathaudit.stats.cutoffs.results import CutoffRow

    refuse_clashes([file, asked["models"], asked["verbatim"]], [plot, output])
    columns = {role: asked.pop(f"{role}_column") for role in USUAL_COLUMNS}
    with column_advice({"score": "--score-column", "date": "--date-column"}):
        rows = [row._asdict() for row in api.cutoff(file, columns=columns, **asked)]
    rows = _only(_only(rows, "model", model), "group", group)
    if plot:
        from mathaudit.plots.cutoffs import overview
        from mathaudit.plots.save import save

        save(overview(rows), plot)
    summary = [column for column in _SUMMARY if any(row[column] not in (None, ALL) for row in rows)]
    write_findings(rows, CutoffRow._fields, summary, list(cutoff_sentences(rows)), row_format, output)


def _only(rows: list[dict[str, Any]], column: str, names: tuple[str, ...]) -> list[dict[str, Any]]:
    present = list(dict.fromkeys(row[column] for row in rows))
    for name in names:
        if name not in present:
            near = get_close_matches(name, present, n=5, cutoff=0)
            raise BadInput(f"there is no {column} {name!r}; the nearest are {', '.join(map(repr, near))}")
    return [row for row in rows if not names or row[column] in names]
