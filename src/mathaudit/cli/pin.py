import shlex

import click


@click.command()
@click.argument("source")
@click.argument("revision", required=False)
@click.option("--configfile", metavar="FILE", help="The config to update. By default, config/config.yaml.")
def pin(source: str, revision: str | None, configfile: str | None) -> None:
    """Fetch SOURCE at REVISION, and put its hashes and row counts in the config.

    SOURCE is a name under `sources` in the config. Only those values change, and none unless every file
    could be read. Without REVISION, the source keeps its own, as suits a local file that you edited.

    \b
    Examples:
      mathaudit pin mine --configfile audit.yaml
      mathaudit pin gsm8k-platinum e762492455a1cf7967de89f05b6bef72fc713b66
    """
    from mathaudit.pipeline.repin import editable_config, pin_source

    path = editable_config(configfile)
    changes = pin_source(path, source, revision, lambda note: click.echo(note, err=True))
    for keys, old, new in changes:
        click.echo(f"{'.'.join(keys)}: {'(none)' if old is None else old} -> {new}")
    if changes:
        click.echo(f"Updated {path}. Next: mathaudit run --configfile {shlex.quote(str(path))}")
    else:
        click.echo(f"{path} is unchanged: the files of {source} match their pins.")
