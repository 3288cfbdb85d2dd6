from pathlib import Path

import click

from mathaudit.cli import options
from mathaudit.errors import BadInput

DEFAULT_SHOTS = 5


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
@click.option(
    "--train", type=options.PATH, metavar="FILE", help="Draw shots from this file, with FILE's columns."
)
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
@options.needed_question_column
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
    question_column: str,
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
    from mathaudit.exporting.commands import instructions
    from mathaudit.exporting.folder import VARIANTS, check_destination, write_export
    from mathaudit.exporting.items import draw_shots, read_originals, read_variants
    from mathaudit.logs.column_advice import column_advice
    from mathaudit.notices import notify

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
