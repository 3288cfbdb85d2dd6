from pathlib import Path
from typing import Any

import click

from mathaudit.cli import options
from mathaudit.cli.table_argument import table_argument
from mathaudit.errors import CheckFailed


@click.command()
@click.option("--reader", type=click.Choice(["full", "conservative"]), default="full", show_default=True)
@options.question_column
@options.answer_column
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
    """Check the arithmetic printed in each solution of FILE.

    FILE is JSONL, JSON, CSV or TSV (also as .gz or .zst), Parquet, `-` for standard input, or
    hf://datasets/OWNER/NAME@REVISION. The table format is a summary; jsonl and csv have a row for each item.

    \b
    Examples:
      mathaudit steps train.jsonl
      mathaudit steps made.parquet --answer-column response --clean-rows kept.jsonl
      mathaudit steps train.jsonl --format jsonl --output checked.jsonl
    """
    from mathaudit.checking.run import check_file

    exports = {
        name: path for name in ("clean_rows", "safe_rows", "corrections") if (path := choices.pop(name))
    }
    faulty = check_file(file, exports=exports, **choices)
    if strict and faulty:
        raise CheckFailed(f"items with a wrong step or a finding: {faulty:,}")
