"""The command line. Each command imports its work when it runs, so that `--help` is quick."""

import sys
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import click

from mathaudit.bundle import require_full_install
from mathaudit.cli.audit import audit, init, mirror, pin, run, stage
from mathaudit.cli.clean import clean
from mathaudit.cli.compare import compare
from mathaudit.cli.endings import plain_endings, plain_interruptions
from mathaudit.cli.grading import grade
from mathaudit.cli.keys import steps, suspects
from mathaudit.cli.leakage import scan
from mathaudit.cli.provenance import crate, diff, history, trace, verify
from mathaudit.cli.scores import cutoff, gap, twin
from mathaudit.cli.variants import export, probes, vary
from mathaudit.io.scratch import clear_once
from mathaudit.io.signals import listening

SECTIONS = {
    "A whole audit": [audit, run, init, pin, mirror],
    "Is the key right? Did the grader read the reply? Did the test set leak?": [steps, suspects, grade, scan],
    "Which rows are fit to train on?": [clean],
    "Does the score survive?": [compare, vary, export, probes, gap, twin, cutoff],
    "Where did a figure come from?": [verify, trace, diff, history, crate],
}


class Sectioned(click.Group):
    # Left to click, Ctrl-C and a closed pipe would exit with 1, as a failed check does.
    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with plain_interruptions():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with plain_interruptions():
            return super().invoke(ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, members in SECTIONS.items():
            formatter.write(f"\n{title}\n")
            with formatter.indentation():
                formatter.write_dl([(f"{one.name:<8}", one.get_short_help_str(200)) for one in members])


@click.group(
    cls=Sectioned,
    commands=[stage, *(command for members in SECTIONS.values() for command in members)],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="mathaudit")
def commands() -> None:
    """Exact, reproducible audits of math benchmarks.

    \b
    Examples:
      mathaudit audit logs/
      mathaudit run --configfile sample
      mathaudit steps solutions.csv
      mathaudit scan --help

    Exit status: 0 on success, 1 for a failed check, 2 for bad input, 130 after Ctrl-C.
    """


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # Windows gives a file or a pipe its own code page.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    with listening(), plain_endings():
        require_full_install("the command line")
        with suppress(OSError):  # There may be no folder for temporary files.
            clear_once(Path(gettempdir()))
        commands(prog_name="mathaudit")
