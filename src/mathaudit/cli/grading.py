"""The commands on saved replies."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from mathaudit.cli import options


def _points(context: click.Context, option: click.Parameter, text: str | None) -> Decimal | None:
    if text is not None and not re.fullmatch(r"[0-9]*\.?[0-9]+", text):
        raise click.BadParameter("give a number of points, such as 0 or 0.5")
    return None if text is None else Decimal(text)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="NAME",
    help="mathaudit (the default), strict, flexible, inspect, minerva, math-verify, a release's full name, "
    "or all. May be repeated.",
)
@options.log_columns
@options.against
@options.reasoning_end
@options.require_reasoning_end
@click.option("--verifier-column", metavar="NAME", help="A score by which to choose the best sample.")
@click.option("--model", metavar="NAME", help="The name of the model, for a file that holds only one.")
@click.option("--benchmark", metavar="NAME", help="The benchmark's name, in place of the log's.")
@click.option(
    "--items", type=options.PATH, metavar="FILE", help="Score only the numbers in this table's `item` column."
)
@click.option(
    "--labels",
    type=options.PATH,
    metavar="FILE",
    help="Also score on a revised key: a filled review sheet, or a file like GSM8K-Platinum.",
)
@click.option(
    "--originals",
    type=options.PATH,
    metavar="FILE",
    help="The benchmark's own file, to join --labels by item number to a log with no questions.",
)
@click.option("--tables", type=options.PATH, metavar="DIR", help="Write every table to this folder.")
@click.option(
    "--max-difference",
    metavar="POINTS",
    callback=_points,
    help="Exit with status 1 if a recorded score and ours differ by more than this.",
)
@options.row_format
@options.output
@options.jobs
def grade(files: tuple[Path, ...], **choices: Any) -> None:
    """Grade saved model outputs again, under our rule and the harnesses'.

    FILE is a harness's log, a folder of logs, or a table with `gold` and `response`.
    The table format is a summary of where the points went: a page if --output ends in .html, Markdown if
    in .md. jsonl and csv have a row for each reply and rule.

    \b
    Examples:
      mathaudit grade samples_gsm8k.jsonl
      mathaudit grade logs/ --output report.html --max-difference 1
      mathaudit grade logs/ --rule all --tables regraded
      mathaudit grade replies.csv --format jsonl --output graded.jsonl
    """
    from mathaudit.grading.api import grade_logs
    from mathaudit.grading.regrade import REASONING_KEYS, Log

    names = "benchmark", "model", "against", "verifier_column", *options.LOG_COLUMNS, *REASONING_KEYS
    reading = {name: choices.pop(name) for name in names}
    grade_logs([Log(file, **reading) for file in files], **choices)
