from pathlib import Path
from typing import Any

import click

from mathaudit.cli import options


@click.command()
@click.argument("logs", metavar="[LOG]...", nargs=-1, type=options.PATH)
@click.option(
    "--twin",
    multiple=True,
    type=options.PATH,
    metavar="LOG",
    help="Replies to an independent twin. May be repeated.",
)
@click.option(
    "--accuracies",
    type=options.PATH,
    metavar="FILE",
    help="In place of logs: a table of `model`, `original` and `twin`.",
)
@click.option(
    "--original-size",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="The items behind each `original` accuracy.",
)
@click.option(
    "--twin-size", type=click.IntRange(1, 10**12), metavar="N", help="The items behind each `twin` accuracy."
)
@click.option(
    "--differences", type=options.PATH, metavar="FILE", help="In place of logs: a table of `model` and `gap`."
)
@click.option(
    "--loglikelihood",
    type=options.PATH,
    metavar="FILE",
    help="Correlate the gaps with this table of `model` and `loglikelihood`.",
)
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
@options.gold_column
@options.response_column
@click.option("--model", metavar="NAME", help="The name of the model, where all the logs are of one.")
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N", help="Of the resampling."
)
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
      mathaudit gap gsm8k_logs/ --twin gsm1k_logs/ --models models.csv
      mathaudit gap --accuracies scores.csv --original-size 1319 --twin-size 1205
      mathaudit gap --differences gaps.csv --loglikelihood probes.csv
    """
    from mathaudit.cli.gap_output import report_gaps

    report_gaps(asked, tables, plot, row_format, output)
