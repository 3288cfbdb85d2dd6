"""Export an audit as an RO-Crate, whole or not at all."""

import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from mathaudit.atomic import DRAFT_PREFIX
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.provenance.audit_folder import find_audit
from mathaudit.provenance.crate_graph import PAYLOAD, crate_of
from mathaudit.provenance.layout import HISTORY
from mathaudit.provenance.verify import faults_of

METADATA = "ro-crate-metadata.json"
FAULTS_SHOWN = 10


def export_crate(path: Path, output: Path, *, force: bool = False) -> None:
    """`output` is a folder, unless it ends in .zip."""
    audit, target = find_audit(path), output.resolve()
    zipped = output.suffix.lower() == ".zip"
    if audit.resolve().parent.name == HISTORY:
        raise BadInput(f"{audit}: a kept version holds only tables; name the audit's own folder")
    if target.is_relative_to(audit.resolve()) or audit.resolve().is_relative_to(target):
        raise BadInput(f"{output}: must lie apart from the audit in {audit}")
    _check_free(output, zipped, force)
    _check_sound(audit)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=target.parent) as scratch:
        draft = Path(scratch, "crate")
        crate_of(audit).write(draft)
        _check_sound(draft / PAYLOAD)  # A build may have begun meanwhile.
        if zipped:
            draft = Path(shutil.make_archive(str(draft), "zip", draft))
        elif target.exists():
            target.rename(Path(scratch, "earlier"))
        draft.replace(target)


def _check_free(output: Path, zipped: bool, force: bool) -> None:
    if not output.exists() or (not zipped and output.is_dir() and not any(output.iterdir())):
        return
    if zipped and output.is_file() and zipfile.is_zipfile(output):
        with zipfile.ZipFile(output) as archive:
            is_crate = METADATA in archive.namelist()
    else:
        is_crate = not zipped and (output / METADATA).is_file()
    if not is_crate:
        raise BadInput(f"{output}: exists and is not a crate; name a new folder or .zip")
    if not force:
        raise BadInput(f"{output}: exists; add --force to replace it")


def _check_sound(audit: Path) -> None:
    if faults := faults_of(audit):
        lines = "".join(f"\n  {fault.status}: {fault.file}" for fault in faults[:FAULTS_SHOWN])
        raise CheckFailed(
            f"{audit} is not exported, since files fail `mathaudit verify` ({len(faults):,} in all):{lines}"
        )
