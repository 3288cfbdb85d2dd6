import os
import sys
from itertools import pairwise
from pathlib import Path

import click

from mathaudit.bundle import ROOT, SNAKEFILE
from mathaudit.cli import options
from mathaudit.errors import BadInput


@click.command(context_settings={"ignore_unknown_options": True})
@options.configfile
@click.option("--directory", metavar="DIR", default=".", help="Where results/ goes. By default, here.")
@click.argument("snakemake_flags", metavar="[PART] [SNAKEMAKE_FLAGS]...", nargs=-1, type=click.UNPROCESSED)
def run(configfile: str | None, directory: str, snakemake_flags: tuple[str, ...]) -> None:
    """Build an audit: its tables and its report, in results/.

    Name a part (keys, grading, leakage or robustness) to build only its tables. Other flags and targets
    go to Snakemake: --dry-run lists the jobs, --cores N limits them, --verbose shows Snakemake's own
    account, and `--quiet all` nothing but a failure.

    \b
    Examples:
      mathaudit run --configfile sample
      mathaudit run keys
      mathaudit run --configfile audit.yaml --directory work --cores 4
      mathaudit run --configfile audit.yaml --profile slurm
    """
    from mathaudit.pipeline.config_file import config_path, read_config
    from mathaudit.pipeline.targets import check_arguments

    flags = [
        _bundled_profile(flag) if before == "--profile" else flag
        for before, flag in pairwise(["", *snakemake_flags])
    ]
    command = [
        sys.executable,
        "-P",
        "-m",
        "mathaudit.pipeline.launch",
        *flags,
        "--snakefile",
        str(SNAKEFILE),
        "--directory",
        directory,
    ]
    path = config_path(configfile)
    config = read_config(path)  # Snakemake's own message for broken YAML names no line.
    check_arguments(snakemake_flags, config, path)
    if configfile:
        command += ["--configfile", str(path.resolve())]
    try:
        Path(directory).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{directory}: cannot be the working folder ({error.strerror})") from None
    os.execv(sys.executable, command)


def _bundled_profile(name: str) -> str:
    bundled = ROOT / "profiles" / name
    return str(bundled) if bundled.is_dir() and not Path(name).is_dir() else name
