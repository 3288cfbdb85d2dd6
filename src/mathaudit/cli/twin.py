from pathlib import Path
from typing import Any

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
    help="The question's column. By default `question`, after `body` or `story`. Repeat it to join columns.",
)
@click.option(
    "--answer-column", metavar="NAME", help="The answer's column. By default `answer` and `solution`."
)
@click.option(
    "--twin-question-column", multiple=True, metavar="NAME", help="As --question-column, for TWIN alone."
)
@click.option("--twin-answer-column", metavar="NAME", help="As --answer-column, for TWIN alone.")
@click.option(
    "--draw",
    type=click.IntRange(min=5),
    metavar="N",
    help="Take TWIN as candidates, and compare the N that match best.",
)
@click.option(
    "--matched",
    type=options.PATH,
    metavar="FILE",
    help="Write the problems drawn to this .jsonl or .csv file.",
)
@click.option(
    "--margin",
    type=click.FloatRange(0, 0.5, min_open=True),
    default=0.1,
    show_default=True,
    help="How far from 0.5 a matched AUC may lie.",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    metavar="N",
    help="Of the draw and the shuffles.",
)
@options.plot
@options.row_format
@options.output
def twin(
    original: Path, new: Path, plot: Path | None, row_format: str, output: Path | None, **asked: Any
) -> None:
    """Test whether a new set of problems is matched to the original.

    ORIGINAL and TWIN are tables with `question`, and perhaps `answer`. Compares the size of answers, the
    length of questions and of solutions, and tries whether a classifier can tell the sets apart. A row for
    each test.

    \b
    Examples:
      mathaudit twin test.jsonl new.csv --plot twin.svg
      mathaudit twin test.jsonl candidates.jsonl --draw 500 --matched twin.jsonl
    """
    from mathaudit.logs.column_advice import column_advice
    from mathaudit.logs.fields import stem_of
    from mathaudit.report.parts.twins import twin_sentences
    from mathaudit.stats.twins import api
    from mathaudit.stats.twins.comparison import Comparison

    refuse_clashes([original, new], [asked["matched"], plot, output])
    with column_advice({"question": "--question-column, or --twin-question-column for TWIN alone"}):
        comparisons, drawn, warnings = api.twin(original, new, **asked)
    name = stem_of(new)
    rows = [{"twin": f"The draw from {name}" if drawn else name, **row._asdict()} for row in comparisons]
    if plot:
        from mathaudit.plots.save import save
        from mathaudit.plots.twins import measures

        save(measures(rows), plot)
    sentences = [twin_sentences(f"The {'draw from' if drawn else 'twin set'} {name}", rows), *warnings]
    write_findings(rows, Comparison._fields, _SUMMARY, sentences, row_format, output)
