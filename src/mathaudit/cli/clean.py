"""The command that cleans a training set."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from mathaudit.cli import leakage, options
from mathaudit.errors import CheckFailed
from mathaudit.leakage.cleaning.results import SIMILARITY, Options
from mathaudit.leakage.matcher.hits import Confidence


def _off(check: str, text: str) -> Callable[[Any], Any]:
    name = check.replace("-", "_")
    return click.option(f"--no-{check}", name, flag_value=False, default=True, help=text)


@click.command()
@click.argument("corpus", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    metavar="DIR",
    help="A new or empty folder, or that of an interrupted run.",
)
@leakage.against_option(required=False)
@click.option("--gold-column", metavar="NAME", help="The right answers, to grade each solution against.")
@click.option(
    "--text-column",
    multiple=True,
    metavar="NAME",
    help="The corpus's questions. By default `text`, `question`, `messages` and the like. Repeat it to join.",
)
@click.option(
    "--solution-column",
    metavar="NAME",
    help="The corpus's solutions. By default a chat's replies, `solution`, `response` and the like.",
)
@_off("leaks", "Keep the benchmarks' problems.")
@_off("steps", "Keep solutions with a wrong step.")
@_off("answers", "Keep solutions with a wrong or missing answer.")
@_off("duplicates", "Keep duplicates, exact and near.")
@_off("near-duplicates", "Drop only exact duplicates.")
@click.option("--one-per-question", is_flag=True, help="Also drop the same question with another solution.")
@click.option(
    "--similarity",
    type=click.FloatRange(0, 1, min_open=True),
    default=SIMILARITY,
    show_default=True,
    metavar="SHARE",
    help="The least share of words that near duplicates have in common. Their numbers must all agree.",
)
@leakage.confidence_option("The least confidence of a leak that is dropped.")
@leakage.threshold_option
@click.option("--drop-train", is_flag=True, help="Drop hits on a benchmark's train split too.")
@leakage.question_column_option
@leakage.answer_column_option
@click.option(
    "--format",
    "row_format",
    type=click.Choice(["table", "jsonl", "csv"]),
    default="table",
    show_default=True,
    help="That of the counts on standard output.",
)
@click.option("--strict", is_flag=True, help="Exit with status 1 if any row is dropped.")
@options.jobs
@options.hub_options
def clean(
    corpus: tuple[str, ...], output: Path, row_format: str, strict: bool, jobs: int | None, **choices: Any
) -> None:
    """Drop the leaks, duplicates, wrong steps and wrong answers of a training set.

    CORPUS is JSONL, JSON, CSV or TSV (also as .gz, .bz2, .xz or .zst), Parquet, a folder, a glob, or
    hf://datasets/OWNER/NAME@REVISION. DIR gets kept/, in the corpus's own formats; dropped.jsonl, with
    each row's reason and evidence; and a data card. After an interruption, run the same command again.

    \b
    Examples:
      mathaudit clean train.jsonl --output clean
      mathaudit clean 'shards/*.parquet' --against gsm8k/test.jsonl --against math/test.jsonl --output clean
      mathaudit clean samples.jsonl --gold-column expected_answer --one-per-question --output clean
    """
    from mathaudit.io.write import write_rows
    from mathaudit.leakage.cleaning.api import clean_files
    from mathaudit.leakage.cleaning.card import COUNT_COLUMNS, count_rows, summary_of

    take = choices.pop
    benchmarks = take("against"), take("question_column"), take("answer_column")
    pin = take("hub_config"), take("split"), take("sha256")
    chosen = Options(confidence=Confidence(take("confidence")), **choices)
    problems = leakage.read_benchmarks(*benchmarks)[1] if benchmarks[0] and chosen.leaks else []
    with ExitStack() as stack:
        cleaning = clean_files(leakage.corpus_in(stack, corpus, *pin), problems, chosen, output, jobs)
    write_rows(count_rows(cleaning), COUNT_COLUMNS, row_format, None)
    click.echo(f"\n{summary_of(cleaning)}", err=True)
    if strict and cleaning.kept < cleaning.rows:
        raise CheckFailed(f"rows dropped: {cleaning.rows - cleaning.kept:,}")
