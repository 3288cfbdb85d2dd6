"""Every version of an audit's tables, kept under the start of its manifest's hash."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from mathaudit.atomic import DRAFT_PREFIX
from mathaudit.provenance.audit_folder import Manifest, read_manifest
from mathaudit.provenance.layout import DATA, FIGURES, HISTORY, MANIFEST, REPORT, TABLES
from mathaudit.sources.digest import sha256_of

CLASS_DATA = {"conservative": f"{DATA}/classes/", "full": f"{DATA}/full_classes/"}


def version_of(folder: Path) -> str:
    return sha256_of(folder / MANIFEST)[:12]


def kept_files(manifest: Manifest) -> list[str]:
    """The tables, figures and report, and the classes that `diff` compares."""
    kept = f"{TABLES}/", f"{FIGURES}/", REPORT, *CLASS_DATA.values()
    return [name for name in manifest.artifacts if name.startswith(kept)]


def keep_version(root: Path) -> str:
    """Copied when it is built, since Snakemake deletes a job's outputs before it runs the job again."""
    version = version_of(root)
    if not (root / HISTORY / version).exists():
        (root / HISTORY).mkdir(exist_ok=True)
        with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=root) as scratch:
            for name in [MANIFEST, *kept_files(read_manifest(root))]:
                Path(scratch, version, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(root / name, Path(scratch, version, name))
            Path(scratch, version).rename(root / HISTORY / version)
    return version
