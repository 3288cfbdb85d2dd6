"""Snakemake's own command line, started sooner and without its remarks on starting."""

import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from typing import Any

from mathaudit.workflow.garbage import collect_seldom


def _parse_quietly(parse: Callable[..., Any], arguments: list[str] | None) -> Any:
    """Parsing names the profile. On a wrong flag it prints a page of usage, and then the cause."""
    said = StringIO()
    try:
        with redirect_stderr(said):
            return parse(arguments)
    except SystemExit:
        if complaint := said.getvalue():
            cause = complaint.rpartition(": error: ")[2].strip()
            print(f"mathaudit: {cause}. `snakemake --help` lists the flags of a build.", file=sys.stderr)
        raise


if __name__ == "__main__":
    collect_seldom()
    from snakemake import cli
    from snakemake.logging import logger

    cli.parse_args = partial(_parse_quietly, cli.parse_args)
    logger.addFilter(lambda record: not str(record.msg).startswith("Assuming unrestricted shared"))
    cli.main()
