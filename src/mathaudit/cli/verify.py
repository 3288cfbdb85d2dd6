from pathlib import Path

import click

from mathaudit.cli import options
from mathaudit.errors import CheckFailed


@click.command()
@click.argument("folder", metavar="[DIR]", type=options.PATH, default=options.RESULTS)
@click.option(
    "--rebuild", is_flag=True, help="Also build it again from its pins, in a scratch folder, and compare."
)
@options.row_format
@options.output
def verify(folder: Path, rebuild: bool, row_format: str, output: Path | None) -> None:
    """Re-hash an audit, and name each changed, missing or unexpected file.

    DIR is an audit's folder, or a folder of audits; by default, results/. To mend an audit, delete the
    changed and unexpected files, and build it again.

    \b
    Examples:
      mathaudit verify results
      mathaudit verify copy-of-gsm8k --rebuild
    """
    from mathaudit.pipeline.rebuild import rebuild_faults
    from mathaudit.provenance.audit_folder import audits_in
    from mathaudit.provenance.history import version_of
    from mathaudit.provenance.layout import MANIFEST
    from mathaudit.provenance.verify import Fault, faults_of
    from mathaudit.rows.write import write_rows

    audits = audits_in(folder)
    faults = []
    for other in [] if folder in audits or folder.is_file() else sorted(set(folder.iterdir()) - set(audits)):
        if other.is_dir():
            click.echo(f"{other}: not checked, since it is not a built audit", err=True)
        else:
            faults.append(Fault("unexpected", other))
    for audit in audits:
        found = faults_of(audit)
        if rebuild and (audit / MANIFEST).is_file():
            click.echo(f"{audit}: rebuilding from its pins", err=True)
            try:
                found += rebuild_faults(audit)
            except CheckFailed as error:
                if not found:
                    raise
                click.echo(error, err=True)
        if not found:
            checks = "matches its manifest" + " and its rebuild" * rebuild
            click.echo(f"{audit}: version {version_of(audit)} {checks}", err=True)
        faults += {fault[:2]: fault for fault in found}.values()
    if faults or row_format != "table" or output:
        write_rows((fault._asdict() for fault in faults), Fault._fields, row_format, output)
    if faults:
        raise CheckFailed(f"files that failed the check: {len(faults):,}")
