"""The commands that test scores: gaps, twins and cutoffs."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from textwrap import fill
from typing import Any

import click

from mathaudit.cli import options
from mathaudit.errors import BadInput
from mathaudit.io.files import refuse_clashes
from mathaudit.robustness.results import ALL, DATE_ORDERS, USUAL_COLUMNS, Comparison, CutoffRow

_WIDTH = 110

_TWIN_SUMMARY = (
    *("measure", "original_items", "twin_items", "original_median", "twin_median"),
    *("auc", "auc_low", "auc_high", "p_adjusted", "verdict"),
)

_CUTOFF_SUMMARY = (
    *("model", "group", "family", "shots", "trained_on_train", "cutoff"),
    *("before_tasks", "before_mean", "before_beaten", "after_tasks", "after_mean", "after_beaten"),
    *("u", "p_value", "p_adjusted", "verdict", "control_drop", "verbatim", "verbatim_rho", "verbatim_p"),
)
_COLUMN_HELP = {
    "model": "The model's name",
    "task": "The problem or dataset",
    "score": "The score",
    "date": "The task's release",
    "cutoff": "The model's cutoff",
    "baseline": "The majority class's score",
    "verbatim": "The count of verbatim completions",
    "group": "Groups to test apart",
}


@click.command()
@click.argument("logs", metavar="[LOG]...", nargs=-1, type=options.PATH)
@click.option(
    "--twin",
    multiple=True,
    type=options.PATH,
    metavar="LOG",
    help="Replies to an independent twin. May be repeated.",
)
@options.file_option("--accuracies", "In place of logs: a table of `model`, `original` and `twin`.")
@click.option(
    "--original-size",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="The items behind each `original` accuracy.",
)
@click.option(
    "--twin-size", type=click.IntRange(1, 10**12), metavar="N", help="The items behind each `twin` accuracy."
)
@options.file_option("--differences", "In place of logs: a table of `model` and `gap`.")
@options.file_option("--loglikelihood", "Correlate the gaps with this table of `model` and `loglikelihood`.")
@options.file_option("--items", "Use only the originals in this table's `item` column, and their variants.")
@click.option("--all-variants", is_flag=True, help="Also use variants that are not matched in difficulty.")
@options.models
@click.option(
    "--side",
    type=click.Choice(["two-sided", "drop"]),
    default="two-sided",
    show_default=True,
    help="`drop` tests only whether the original scores higher.",
)
@click.option(
    "--rule",
    default="mathaudit",
    show_default=True,
    metavar="NAME",
    help="The rule that grades replies, as in `mathaudit grade`.",
)
@options.log_columns
@click.option("--model", metavar="NAME", help="The name of the model, where all the logs are of one.")
@options.seed("Of the correlation's shuffles.")
@click.option("--tables", type=options.PATH, metavar="DIR", help="Write every table to this folder.")
@options.plot
@options.row_format
@options.output
@options.jobs
def gap(tables: Path | None, plot: Path | None, row_format: str, output: Path | None, **asked: Any) -> None:
    """Test whether scores fall on a benchmark's variants, or on its twin.

    LOG is a harness's log, a folder of logs, or a table with `gold` and `response` or with `correct`.
    Without --twin, the logs hold originals and their variants. The table format is a summary; jsonl and csv
    have a row for each model and kind of variant.

    \b
    Examples:
      mathaudit gap logs/ --plot gap.svg
      mathaudit gap logs/ --items leaked.csv
      mathaudit gap gsm8k_logs/ --twin gsm1k_logs/ --models models.csv
      mathaudit gap --accuracies scores.csv --original-size 1319 --twin-size 1205
      mathaudit gap --differences gaps.csv --loglikelihood probes.csv
    """
    from mathaudit.cli.gap_output import report_gaps

    report_gaps(asked, tables, plot, row_format, output)


@click.command()
@click.argument("original", type=options.PATH)
@click.argument("new", metavar="TWIN", type=options.PATH)
@click.option(
    "--question-column",
    multiple=True,
    metavar="NAME",
    help="The question's column. By default `question`, after `body` or `story`. Repeat it to join columns.",
)
@click.option(
    "--answer-column", metavar="NAME", help="The answer's column. By default `answer` and `solution`."
)
@click.option(
    "--twin-question-column", multiple=True, metavar="NAME", help="As --question-column, for TWIN alone."
)
@click.option("--twin-answer-column", metavar="NAME", help="As --answer-column, for TWIN alone.")
@click.option(
    "--draw",
    type=click.IntRange(min=5),
    metavar="N",
    help="Take TWIN as candidates, and compare the N that match best.",
)
@options.file_option("--matched", "Write the problems drawn to this .jsonl or .csv file.")
@click.option(
    "--margin",
    type=click.FloatRange(0, 0.5, min_open=True),
    default=0.1,
    show_default=True,
    help="How far from 0.5 a matched AUC may lie.",
)
@options.seed("Of the draw and the shuffles.")
@options.plot
@options.row_format
@options.output
def twin(
    original: Path, new: Path, plot: Path | None, row_format: str, output: Path | None, **asked: Any
) -> None:
    """Test whether a new set of problems is matched to the original.

    ORIGINAL and TWIN are tables with `question`, and perhaps `answer`. Compares the size of answers, the
    length of questions and of solutions, and tries whether a classifier can tell the sets apart. A row for
    each test.

    \b
    Examples:
      mathaudit twin test.jsonl new.csv --plot twin.svg
      mathaudit twin test.jsonl candidates.jsonl --draw 500 --matched twin.jsonl
    """
    from mathaudit.grading.logs.fields import stem_of
    from mathaudit.io.columns import column_advice
    from mathaudit.robustness import api
    from mathaudit.robustness.sentences import twin_sentences

    refuse_clashes([original, new], [asked["matched"], plot, output])
    with column_advice({"question": "--question-column, or --twin-question-column for TWIN alone"}):
        comparisons, drawn, warnings = api.twin(original, new, **asked)
    name = stem_of(new)
    rows = [{"twin": f"The draw from {name}" if drawn else name, **row._asdict()} for row in comparisons]
    if plot:
        from mathaudit.report.theme import save
        from mathaudit.robustness.plots import measures

        save(measures(rows), plot)
    sentences = [twin_sentences(f"The {'draw from' if drawn else 'twin set'} {name}", rows), *warnings]
    _write_findings(rows, Comparison._fields, _TWIN_SUMMARY, sentences, row_format, output)


def _column_options(command: Callable[..., None]) -> Callable[..., None]:
    for role, usual in reversed(USUAL_COLUMNS.items()):
        text = f"{_COLUMN_HELP[role]}. By default {' or '.join(f'`{name}`' for name in usual[:3])}."
        command = click.option(f"--{role}-column", metavar="NAME", help=text)(command)
    return command


@click.command()
@click.argument("file", type=options.PATH)
@options.models
@click.option("--cutoff", metavar="DATE", help="One cutoff for every model, in place of the tables'.")
@options.file_option("--verbatim", "A table of `model` and `verbatim`, from `mathaudit probes`.")
@click.option("--date-order", type=click.Choice(DATE_ORDERS), help="How to read a date such as 01/02/2024.")
@click.option("--model", multiple=True, metavar="NAME", help="Show only this model. May be repeated.")
@click.option("--group", multiple=True, metavar="NAME", help="Show only this group. May be repeated.")
@_column_options
@options.seed("Of the shuffles.")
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
    from mathaudit.io.columns import column_advice
    from mathaudit.robustness import api
    from mathaudit.robustness.sentences import cutoff_sentences

    refuse_clashes([file, asked["models"], asked["verbatim"]], [plot, output])
    columns = {role: asked.pop(f"{role}_column") for role in USUAL_COLUMNS}
    with column_advice({"score": "--score-column", "date": "--date-column"}):
        rows = [row._asdict() for row in api.cutoff(file, columns=columns, **asked)]
    rows = _only(_only(rows, "model", model), "group", group)
    if plot:
        from mathaudit.report.theme import save
        from mathaudit.robustness.plots import cutoff_overview

        save(cutoff_overview(rows), plot)
    summary = [column for column in _CUTOFF_SUMMARY if any(row[column] not in (None, ALL) for row in rows)]
    _write_findings(rows, CutoffRow._fields, summary, list(cutoff_sentences(rows)), row_format, output)


def _only(rows: list[dict[str, Any]], column: str, names: tuple[str, ...]) -> list[dict[str, Any]]:
    present = list(dict.fromkeys(row[column] for row in rows))
    for name in names:
        if name not in present:
            near = get_close_matches(name, present, n=5, cutoff=0)
            raise BadInput(f"there is no {column} {name!r}; the nearest are {', '.join(map(repr, near))}")
    return [row for row in rows if not names or row[column] in names]


def _write_findings(
    rows: Sequence[Mapping[str, object]],
    columns: Sequence[str],
    summary: Sequence[str],
    sentences: Sequence[str],
    row_format: str,
    output: Path | None,
) -> None:
    """Write rows, then sentences on them, kept out of files and data. A table has only `summary`."""
    from mathaudit.io.escape import terminal_text
    from mathaudit.io.write import write_rows

    is_table = row_format == "table"
    if is_table:
        rows = [{column: _rounded(row[column]) for column in summary} for row in rows]
    write_rows(rows, summary if is_table else columns, row_format, output)
    text = "\n".join(fill(terminal_text(sentence), _WIDTH, break_on_hyphens=False) for sentence in sentences)
    click.echo(f"\n{text}", err=not is_table or output is not None)


def _rounded(value: object) -> object:
    if not isinstance(value, float):
        return value
    return f"{value:.3g}" if abs(value) < 100 or abs(value) > 1e12 else f"{value:.1f}".removesuffix(".0")
