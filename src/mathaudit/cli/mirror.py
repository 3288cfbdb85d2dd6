import shlex
from pathlib import Path

import click

from mathaudit.cli import options


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@options.configfile
def mirror(folder: Path, configfile: str | None) -> None:
    """Fill DIR with every pinned file, for builds with no network.

    Files that match their pins are kept, and damaged ones replaced. DIR/index.json lists each file's hash,
    licence and URL.

    \b
    Examples:
      mathaudit mirror offline && MATHAUDIT_MIRROR=$PWD/offline mathaudit run
      mathaudit mirror offline --configfile audit.yaml
    """
    from mathaudit.pipeline.config_file import config_path
    from mathaudit.pipeline.mirroring import mirror_config

    errors = []
    for status, file, error in mirror_config(config_path(configfile), folder):
        click.echo(f"{status:8} {file}")
        errors += [error] if error else []
    if errors:
        raise type(errors[0])("\n".join([f"{folder} is incomplete.", *map(str, errors)]))
    command = shlex.join(["mathaudit", "run", *(["--configfile", configfile] if configfile else [])])
    click.echo(f"To build from it: MATHAUDIT_MIRROR={shlex.quote(str(folder.resolve()))} {command}")
