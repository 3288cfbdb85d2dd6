"""The command that compares runs."""

from pathlib import Path
from typing import Any

import click

from mathaudit.cli import options
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.files import refuse_clashes
from mathaudit.robustness.results import LEVEL

_FILE_OPTIONS = ("labels", "suspects", "leaked", "items", "originals", "against")


@click.command()
@click.argument("runs", metavar="A B [C...]", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="NAME",
    help="Also compare under this rule, as in `grade`. By default all for two runs, and none for more.",
)
@options.file_option("--labels", "Also compare on revised keys: a review sheet, or one like GSM8K-Platinum.")
@options.file_option("--suspects", "Also compare without the items in these rows of `mathaudit suspects`.")
@options.file_option("--leaked", "Also compare without the items in these rows of `mathaudit scan`.")
@options.file_option("--items", "Also compare on only the numbers in this table's `item` column.")
@options.file_option("--originals", "The benchmark's own file, which says what an item's number stands for.")
@click.option("--benchmark", metavar="NAME", help="The benchmark to compare on, where a log holds several.")
@click.option(
    "--fail-on-drop",
    is_flag=True,
    help="Exit with 1 if B, the new run, is significantly worse than A, the baseline, by our grader.",
)
@click.option("--alpha", default=LEVEL, show_default=True, help="The level of the two-sided tests.")
@options.seed("For the tests of several samples an item.")
@options.log_columns
@options.against
@options.reasoning_end
@options.require_reasoning_end
@options.row_format
@options.output
@options.jobs
def compare(
    runs: tuple[Path, ...], fail_on_drop: bool, row_format: str, output: Path | None, **choices: Any
) -> None:
    """Test whether run A is really better than run B, item by item, or rank several runs.

    A run is a model's replies to one benchmark, in any file or folder that `grade` reads. One that holds
    several models gives a run for each. The difference is A less B, in points.

    \b
    Examples:
      mathaudit compare logs/model-a logs/model-b
      mathaudit compare baseline.jsonl new.jsonl --fail-on-drop
      mathaudit compare logs/
    """
    from mathaudit.cli.compare_output import print_comparison
    from mathaudit.grading.regrade import Log, refuse_overwriting
    from mathaudit.robustness.comparison import api

    refuse_clashes([choices[name] for name in _FILE_OPTIONS], [output])
    columns = {name: choices[name] for name in options.LOG_COLUMNS}
    refuse_overwriting(output, (Log(run, **columns) for run in runs))
    found = api.compare(*runs, **choices)
    if fail_on_drop and not len(runs) == len(found.ranks) == 2:
        raise BadInput("--fail-on-drop needs two paths with one run each: the baseline, then the new run")
    print_comparison(found, row_format, output)
    if fail_on_drop and (row := found.rows[0]).better == row.a:
        raise CheckFailed(f"{row.b} is {row.difference:.2f} points worse than {row.a} (p = {row.p:.2g})")
