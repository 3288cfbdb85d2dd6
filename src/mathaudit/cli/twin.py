from pathlib import Path

import click

from mathaudit.atomic import refuse_clashes
from mathaudit.cli import options
from mathaudit.cli.outputs import write_findings

_SUMMARY = (
    *("measure", "original_items", "twin_items", "original_median", "twin_median"),
    *("auc", "auc_low", "auc_high", "p_adjusted", "verdict"),
)


@click.command()
@click.argument("original", type=options.PATH)
@click.argument("new", metavar="TWIN", type=options.PATH)
@click.option(
    "--question-column",
    multiple=True,
    metavar="NAME",
    help="By default `question`, after `body` or `story`. If repeated, they are joined.",
)
@click.option("--answer-column", metavar="NAME", help="By default `answer` and `solution`.")
@click.option("--twin-question-column", multiple=True, metavar="NAME", help="Where TWIN's differs.")
@click.option("--twin-answer-column", metavar="NAME", help="Where TWIN's differs.")
@click.option(
    "--draw",
    type=click.IntRange(min=5),
    metavar="N",
    help="Take TWIN as candidates, and compare the N that match best.",
)
@click.option("--matched", type=options.PATH, help="Write the problems drawn to this .jsonl or .csv file.")
@click.option(
    "--margin",
    type=click.FloatRange(0, 0.5, min_open=True),
    default=0.1,
    show_default=True,
    help="How far from 0.5 a matched AUC may lie.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N")
@options.plot
@options.row_format
@options.output
def twin(
    original: Path,
    new: Path,
    question_column: tuple[str, ...],
    answer_column: str | None,
    twin_question_column: tuple[str, ...],
    twin_answer_column: str | None,
    draw: int | None,
    matched: Path | None,
    margin: float,
    seed: int,
    plot: Path | None,
    row_format: str,
    output: Path | None,
) -> None:
    """Test whether a new set of problems is matched to the original.

    Compares the size of answers, the length of questions and of solutions, and tries whether a classifier can
    tell the sets apart. A row for each test.

    \b
    Examples:
      mathaudit twin test.jsonl new.csv --plot twin.svg
      mathaudit twin test.jsonl candidates.jsonl --draw 500 --matched twin.jsonl
    """
    from mathaudit.logs.fields import stem_of
    from mathaudit.report.parts.twins import twin_sentences
    from mathaudit.stats.twins.comparison import Comparison, compare
    from mathaudit.stats.twins.matching import draw_matched, write_drawn
    from mathaudit.stats.twins.problem_sets import read_problem_set, remarks_on

    refuse_clashes([original, new], [matched, plot, output])
    first = read_problem_set(original, question_column, answer_column)
    columns = twin_question_column or question_column, twin_answer_column or answer_column
    second, name = read_problem_set(new, *columns, whole=bool(matched)), stem_of(new)
    if draw or matched:
        items = draw_matched(first, second, draw, seed)
        if matched:
            write_drawn(second, items, matched)
        second, name = second.subset(items), f"The draw from {name}"
    rows = [{"twin": name, **row._asdict()} for row in compare(first, second, margin, seed)]
    if plot:
        from mathaudit.plots.save import save
        from mathaudit.plots.twins import measures

        save(measures(rows), plot)
    sentences = [twin_sentences(name, rows), *remarks_on(first, second)]
    write_findings(rows, Comparison._fields, _SUMMARY, sentences, row_format, output)
