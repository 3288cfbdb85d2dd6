from pathlib import Path

import click

from mathaudit.atomic import refuse_clashes
from mathaudit.cli import options


@click.command()
@click.argument("logs", metavar="LOG...", nargs=-1, required=True, type=options.PATH)
@click.option("--model", metavar="NAME", help="Take all the logs as this one model's.")
@options.row_format
@options.output
def probes(logs: tuple[Path, ...], model: str | None, row_format: str, output: Path | None) -> None:
    """Sum up the probes of `mathaudit export`, a row a model.

    LOG is an lm-eval or Inspect log, or a folder of them. `loglikelihood` is in nats a character, and
    `verbatim` counts the questions that the model completed word for word.

    \b
    Examples:
      mathaudit probes mathaudit_logs
      mathaudit probes mathaudit_logs --format csv --output probes.csv
    """
    from mathaudit.logs.probe_scores import ProbeScores, probe_scores
    from mathaudit.logs.probes import probe_logs
    from mathaudit.rows.write import write_rows

    files = probe_logs(logs)
    refuse_clashes(files, [output])
    write_rows(map(ProbeScores._asdict, probe_scores(files, model)), ProbeScores._fields, row_format, output)
