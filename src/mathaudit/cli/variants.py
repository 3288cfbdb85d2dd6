"""The commands that make variants, export them as tasks, and read the probes' logs."""

from pathlib import Path
from typing import Any, Literal

import click

from mathaudit.cli import options
from mathaudit.cli.options import table_argument
from mathaudit.errors import BadInput
from mathaudit.io.files import refuse_clashes

DEFAULT_SHOTS = 5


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
    type=click.Choice(["names", "numbers", "both", "noop", "longer"]),
    default="both",
    show_default=True,
    help="What changes.",
)
@options.file_option(
    "--labels", "Skip what a review sheet, or a file like GSM8K-Platinum, revises or removes."
)
@click.option(
    "--no-labels", is_flag=True, help="Do not look for Platinum's labels when FILE is GSM8K's test set."
)
@click.option("--whole-sets", is_flag=True, help="Leave out items that have fewer variants than --count.")
@options.file_option("--skipped", "Write why items have fewer or none, as JSONL or .csv.")
@options.question_column
@options.answer_column
@options.format_option("jsonl")
@options.output
@options.jobs
@table_argument
def vary(
    file: Path,
    count: int,
    seed: int,
    kind: Literal["names", "numbers", "both", "noop", "longer"],
    labels: Path | None,
    no_labels: bool,
    question_column: tuple[str, ...],
    answer_column: str,
    jobs: int | None,
    **writing: Any,
) -> None:
    """Make variants of each problem in FILE, with their worked solutions.

    FILE is a table of `question` and `answer`, a worked solution.
    A variant has new names, new numbers, both, or (noop) a clause that only seems to matter.
    With `longer`, a given quantity follows from added facts, in one or two more steps.
    A number changes only if its every role in the key is known.
    Variants that match their original in difficulty come first; any wider ones have `matched` false.

    \b
    Examples:
      mathaudit vary test.jsonl --count 50 --seed 1 --output variants.jsonl
      mathaudit vary test.jsonl --kind noop --count 5 --skipped why.csv
    """
    from mathaudit.config.pinned import known_labels
    from mathaudit.grading.labels import read_labels
    from mathaudit.io.columns import column_advice
    from mathaudit.robustness.variants.run import Request, varied_items, write_variants

    if labels and no_labels:
        raise BadInput("give --labels or --no-labels, not both")
    refuse_clashes([file, labels], [writing["output"] or Path("-"), writing["skipped"]])
    if not labels and not no_labels:
        labels, remark = known_labels(file)
        if remark:
            click.echo(f"mathaudit: {remark}", err=True)
    request = Request(count, seed, kind)
    items = varied_items(
        file, request, read_labels(labels) if labels else None, question_column, answer_column, jobs
    )
    with column_advice({"question": "--question-column", "answer": "--answer-column"}):
        click.echo(write_variants(file, items, request, **writing), err=True)


@click.command()
@click.argument("file", type=options.PATH)
@click.argument("variants", metavar="[VARIANTS]...", nargs=-1, type=options.PATH)
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    default="tasks",
    show_default=True,
    metavar="DIR",
    help="The folder to write.",
)
@click.option(
    "--name",
    default="mathaudit",
    show_default=True,
    metavar="NAME",
    help="What each task's name starts with.",
)
@options.file_option("--train", "Draw shots from this file, with FILE's columns.")
@click.option(
    "--shots",
    type=click.IntRange(min=0),
    metavar="N",
    help="Worked examples in each prompt. By default 5, or 0 without --train.",
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="Of the draw of shots.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="Keep only the first N items, and their variants.",
)
@click.option(
    "--max-tokens",
    type=click.IntRange(min=1),
    default=512,
    show_default=True,
    metavar="N",
    help="The longest solution that a model may write.",
)
@options.question_column
@options.answer_column
@click.option("--force", is_flag=True, help="Replace an earlier export.")
def export(
    file: Path,
    variants: tuple[Path, ...],
    output: Path,
    name: str,
    train: Path | None,
    shots: int | None,
    seed: int,
    limit: int | None,
    max_tokens: int,
    question_column: tuple[str, ...],
    answer_column: str,
    force: bool,
) -> None:
    """Write lm-eval and Inspect tasks, and print the commands that run them.

    The tasks are the items in FILE, the VARIANTS that `mathaudit vary` made of them, and two probes of
    memory: the log-likelihood of each item, and completing its question from the first half.

    \b
    Examples:
      mathaudit export test.jsonl variants.jsonl --train train.jsonl
      mathaudit export gsm1k.csv --name gsm1k --output gsm1k_tasks
    """
    from mathaudit.io.columns import column_advice
    from mathaudit.io.terminal import notify
    from mathaudit.robustness.export.folder import VARIANTS, check_destination, instructions, write_export
    from mathaudit.robustness.export.items import draw_shots, read_originals, read_variants

    if shots and not train:
        raise BadInput("--shots needs --train, the file to draw them from")
    check_destination(output, name, force)
    with column_advice({"question": "--question-column", "answer": "--answer-column"}):
        originals = read_originals(file, question_column, answer_column)
    drawn = []
    if train:
        pool = read_originals(train, question_column, answer_column)
        drawn = draw_shots(train, pool, originals, DEFAULT_SHOTS if shots is None else shots, seed)
    kept = originals[:limit]
    varied = (item for item in read_variants(variants, len(originals)) if item.original_id < len(kept))
    counts = write_export(output, name, kept, varied, drawn, max_tokens)
    if variants and VARIANTS not in counts:
        notify("no item within --limit has a variant, so there is no task of variants")
    click.echo("\n".join(instructions(output, name, counts, len(drawn))))


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True, type=options.PATH)
@click.option("--model", metavar="NAME", help="Take all the logs as this one model's.")
@options.file_option("--items", "Sum up only the numbers in this table's `item` column.")
@options.row_format
@options.output
def probes(
    logs: tuple[Path, ...], model: str | None, items: Path | None, row_format: str, output: Path | None
) -> None:
    """Sum up the probes of `mathaudit export`, a row a model.

    LOG is an lm-eval or Inspect log, or a folder of them. `loglikelihood` is in nats a character, and
    `verbatim` counts the questions that the model completed word for word.

    \b
    Examples:
      mathaudit probes mathaudit_logs
      mathaudit probes mathaudit_logs --format csv --output probes.csv
    """
    from mathaudit.grading.listed import ListedItems
    from mathaudit.io.write import write_rows
    from mathaudit.robustness.probes import ProbeScores, probe_logs, probe_scores

    files = probe_logs(logs)
    refuse_clashes([*files, items], [output])
    scores = probe_scores(files, model, ListedItems(items).of_only_benchmark() if items else None)
    write_rows(map(ProbeScores._asdict, scores), ProbeScores._fields, row_format, output)
