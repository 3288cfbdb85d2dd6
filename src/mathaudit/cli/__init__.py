"""The command line. Each command imports its work when it runs, so that `--help` is quick."""

import sys

import click

from mathaudit.cli.crate import crate
from mathaudit.cli.diff import diff, history
from mathaudit.cli.init import init
from mathaudit.cli.mirror import mirror
from mathaudit.cli.pin import pin
from mathaudit.cli.run import run
from mathaudit.cli.steps import steps
from mathaudit.cli.trace import trace
from mathaudit.cli.verify import verify
from mathaudit.errors import AuditError


@click.group(
    commands=[crate, init, mirror, pin, trace, diff, history, run, steps, verify],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="mathaudit")
def commands() -> None:
    """Exact, reproducible audits of math benchmarks.

    Exit status: 0 on success, 1 for a failed check, 2 for bad input.
    """


def main() -> None:
    try:
        commands(prog_name="mathaudit")
    except AuditError as error:
        print(f"mathaudit: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
