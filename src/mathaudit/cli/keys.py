"""The commands on answer keys."""

import shlex
from pathlib import Path
from typing import Any

import click

from mathaudit.cli import options
from mathaudit.cli.options import table_argument
from mathaudit.errors import BadInput, CheckFailed


@click.command()
@click.option(
    "--reader",
    type=click.Choice(["full", "conservative"]),
    default="full",
    show_default=True,
    help="`full` also reads words, units, algebra and LaTeX.",
)
@options.question_column
@options.answer_column
@click.option("--gold-column", metavar="NAME", help="The final answer or right option, beside a solution.")
@click.option("--equation-column", metavar="NAME", help="An equation that should give the answer.")
@click.option(
    "--options-column", multiple=True, metavar="NAME", help="The options; repeat it for a column each."
)
@options.row_format
@options.output
@click.option(
    "--show",
    "faults_shown",
    type=click.IntRange(0, 10**9),
    default=200,
    metavar="N",
    help="The most faults that the summary shows. By default, 200.",
)
@click.option(
    "--clean-rows", type=options.PATH, help="Copy the rows with no wrong step or finding, as JSONL."
)
@click.option("--safe-rows", type=options.PATH, help="Copy the rows that are safe to use as shots, as JSONL.")
@click.option("--corrections", type=options.PATH, help="Write suggested corrections, as JSONL or .csv.")
@click.option("--strict", is_flag=True, help="Exit with status 1 if any item has a wrong step or a finding.")
@options.jobs
@table_argument
def steps(file: Path, strict: bool, **choices: Any) -> None:
    """Check the arithmetic printed in each solution of FILE, and each answer, equation or option.

    FILE is JSONL, JSON, CSV or TSV (also as .gz, .bz2, .xz or .zst), Parquet, .xlsx, `-` for standard
    input, or hf://datasets/OWNER/NAME@REVISION. The table format is a summary; jsonl and csv have a row
    for each item.

    \b
    Examples:
      mathaudit steps train.jsonl
      mathaudit steps made.parquet --answer-column response --clean-rows kept.jsonl
      mathaudit steps train.jsonl --format jsonl --output checked.jsonl
    """
    from mathaudit.io.columns import NoSuchColumn
    from mathaudit.io.terminal import notify
    from mathaudit.keys.api import check_file
    from mathaudit.keys.key_columns import KeyColumns

    exports = {
        name: path for name in ("clean_rows", "safe_rows", "corrections") if (path := choices.pop(name))
    }
    parts = ("question", "answer", "gold", "equation", "options")
    columns = KeyColumns(**{part: choices.pop(f"{part}_column") for part in parts})
    answer = columns.answer
    try:
        totals = check_file(file, columns=columns, exports=exports, **choices)
    except NoSuchColumn as error:
        # A name that the user typed is likelier a slip for the nearest column.
        if answer == "answer" and (flags := _likely_flags(file, answer)):
            raise BadInput(f"{error.fact}. Try {flags}") from None
        raise BadInput(f"{error}. Name columns with --answer-column and --question-column.") from None
    if not totals.steps:
        flags = _likely_flags(file, answer)
        checked = "only the answers were" if totals.golds else "nothing was"
        advice = f"Try {flags}" if flags else "--answer-column names the column of worked solutions."
        notify(f"warning: no step was found in the column {answer!r}, so {checked} checked. {advice}")
    if strict and totals.faulty:
        raise CheckFailed(f"items with a wrong step or a finding: {totals.faulty:,}")


def _likely_flags(file: Path, tried: str) -> str | None:
    """The columns that `init` would pick, if it would look for the solution elsewhere."""
    from mathaudit.io.columns import folded
    from mathaudit.io.escape import terminal_text
    from mathaudit.io.formats import is_pipe
    from mathaudit.keys.items import likely_columns

    if is_pipe(file):
        return None
    try:
        question, answer = likely_columns(file, None, None)
    except BadInput:
        return None
    if folded(answer) == folded(tried):
        return None
    flags = ["--answer-column", answer]
    for column in question:
        flags += ["--question-column", column]
    return terminal_text(shlex.join(flags))


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True, type=options.PATH)
@options.file_option("--against", "The benchmark with its solutions, whose working then counts too.")
@options.question_column
@click.option(
    "--answer-column", metavar="NAME", help="The solution's column. By default, picked by its name."
)
@options.log_columns
@options.reasoning_end
@options.require_reasoning_end
@options.file_option("--review-sheet", "Also write the suspects as CSV with an empty `decision` column.")
@click.option(
    "--show",
    type=click.IntRange(0, 10**9),
    default=10,
    metavar="N",
    help="The most suspects of a benchmark that the summary shows. By default, 10.",
)
@options.row_format
@options.output
@options.jobs
def suspects(
    logs: tuple[Path, ...],
    against: Path | None,
    review_sheet: Path | None,
    show: int,
    row_format: str,
    output: Path | None,
    **choices: Any,
) -> None:
    """List the items whose key is in doubt, from many models' replies.

    LOG is anything that `grade` reads. When able, unrelated models agree on one other answer, the key is
    usually at fault. The table format is a summary; jsonl and csv have a row for each suspect.

    Fill in the review sheet's `decision` with keep, remove or `revise to ANSWER`, and give it as --labels.

    \b
    Examples:
      mathaudit suspects logs/ --against test.jsonl
      mathaudit suspects a.jsonl b.jsonl c.jsonl --review-sheet review.csv
    """
    from mathaudit.io.files import refuse_clashes
    from mathaudit.io.terminal import notify
    from mathaudit.io.write import byte_writer, write_rows
    from mathaudit.keys import api
    from mathaudit.keys.suspect_output import check_outputs, summary_of, write_review_sheet
    from mathaudit.keys.suspects import Suspect

    refuse_clashes([*logs, against], [output, review_sheet])
    check_outputs(logs, output, review_sheet)
    found = api.suspects(logs, against, **choices)
    if review_sheet:
        write_review_sheet(found, review_sheet)
    if row_format == "table":
        with byte_writer(output) as write:
            write(summary_of(found, show).encode(errors="backslashreplace"))
        return
    for panel in found.panels:
        if panel.warning:
            notify(f"{panel.benchmark}: no key is accused: {panel.warning}")
    write_rows((suspect._asdict() for suspect in found), Suspect._fields, row_format, output)
