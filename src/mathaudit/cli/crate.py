from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace an earlier crate at OUTPUT.")
def crate(folder: Path, output: Path, force: bool) -> None:
    """Export the audit in DIR as an RO-Crate: a folder, or a .zip.

    The audit must pass `mathaudit verify`, as will its copy in the crate's audit/ folder.

    \b
    Examples:
      mathaudit crate results/gsm8k gsm8k-crate.zip
      mathaudit crate results crate && mathaudit verify crate/audit
    """
    from mathaudit.provenance.crate import export_crate

    export_crate(folder, output, force=force)
    click.echo(f"Wrote {output}")
