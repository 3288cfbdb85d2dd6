import os
import sys
from pathlib import Path

import click

from mathaudit.bundle import CONFIGS, SNAKEFILE
from mathaudit.errors import BadInput


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--configfile", metavar="FILE", help="Your config, or `sample`. By default, the GSM8K audit.")
@click.option("--directory", metavar="DIR", default=".", help="Where results/ goes. By default, here.")
@click.argument("snakemake_flags", nargs=-1, type=click.UNPROCESSED)
def run(configfile: str | None, directory: str, snakemake_flags: tuple[str, ...]) -> None:
    """Run the workflow. Other flags and targets go to Snakemake.

    \b
    Examples:
      mathaudit run --configfile sample
      mathaudit run --configfile audit.yaml --directory work --cores 4
    """
    command = [sys.executable, "-m", "snakemake", *snakemake_flags]
    command += ["--snakefile", str(SNAKEFILE), "--directory", directory]
    if configfile:
        path = Path(configfile) if Path(configfile).is_file() else CONFIGS.get(configfile)
        if path is None:
            raise BadInput(f"{configfile}: no such config file")
        command += ["--configfile", str(path.resolve())]
    os.execv(sys.executable, command)
