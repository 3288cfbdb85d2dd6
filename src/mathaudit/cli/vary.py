from pathlib import Path
from typing import Any, Literal

import click

from mathaudit.atomic import refuse_clashes
from mathaudit.cli import options
from mathaudit.cli.table_argument import table_argument
from mathaudit.errors import BadInput


@click.command()
@click.option(
    "--count",
    type=click.IntRange(1, 10_000),
    default=50,
    show_default=True,
    metavar="N",
    help="Variants of each item.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="N", help="Another seed gives other variants."
)
@click.option(
    "--kind",
    type=click.Choice(["names", "numbers", "both", "noop"]),
    default="both",
    show_default=True,
    help="What changes.",
)
@click.option(
    "--labels",
    type=options.PATH,
    metavar="FILE",
    help="Skip what this file, in GSM8K-Platinum's form, revises or omits.",
)
@click.option(
    "--no-labels", is_flag=True, help="Do not look for Platinum's labels when FILE is GSM8K's test set."
)
@click.option("--whole-sets", is_flag=True, help="Leave out items that have fewer variants than --count.")
@click.option(
    "--skipped",
    type=options.PATH,
    metavar="FILE",
    help="Write why items have fewer or none, as JSONL or .csv.",
)
@options.needed_question_column
@options.answer_column
@options.format_option("jsonl")
@options.output
@options.jobs
@table_argument
def vary(
    file: Path,
    count: int,
    seed: int,
    kind: Literal["names", "numbers", "both", "noop"],
    labels: Path | None,
    no_labels: bool,
    question_column: str,
    answer_column: str,
    jobs: int | None,
    **writing: Any,
) -> None:
    """Make variants of each problem in FILE, with their worked solutions.

    FILE is a table of `question` and `answer`, a worked solution.
    A variant has new names, new numbers, both, or (noop) a sentence with a number that changes nothing.
    A number changes only if its every role in the key is known.

    \b
    Examples:
      mathaudit vary test.jsonl --count 50 --seed 1 --output variants.jsonl
      mathaudit vary test.jsonl --kind noop --count 5 --skipped why.csv
    """
    from mathaudit.logs.column_advice import column_advice
    from mathaudit.pipeline.known_labels import known_labels
    from mathaudit.variants.labels import labels_in
    from mathaudit.variants.run import Request, varied_items, write_variants

    if labels and no_labels:
        raise BadInput("give --labels or --no-labels, not both")
    refuse_clashes([file, labels], [writing["output"] or Path("-"), writing["skipped"]])
    if not labels and not no_labels:
        labels, remark = known_labels(file)
        if remark:
            click.echo(f"mathaudit: {remark}", err=True)
    request = Request(count, seed, kind)
    items = varied_items(
        file, request, labels_in(labels) if labels else None, question_column, answer_column, jobs
    )
    with column_advice({"question": "--question-column", "answer": "--answer-column"}):
        click.echo(write_variants(file, items, request, **writing), err=True)
