"""Where the workflow's files are: inside an installed wheel, or at the root of a checkout."""

from importlib.util import find_spec
from pathlib import Path

from mathaudit.errors import BadInput, NeedsFullInstall

PACKAGE = Path(__file__).resolve().parent

ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
SNAKEFILE = ROOT / "Snakefile"
CONFIGS = {
    "gsm8k": ROOT / "config" / "config.yaml",
    "math": ROOT / "config" / "math.yaml",
    "livecodebench": ROOT / "config" / "livecodebench.yaml",
    "sample": ROOT / "config" / "sample.yaml",
}

# The slim distribution adds this file and has no workflow. The full one may be installed over it.
IS_SLIM = (PACKAGE / "slim.md").is_file() and not (PACKAGE / "bundled").is_dir()


def require_workflow() -> None:
    if not find_spec("fcntl"):
        raise BadInput("building an audit needs Linux or macOS; on Windows, run it in WSL")


def require_full_install(feature: str) -> None:
    if IS_SLIM:
        raise NeedsFullInstall(
            f"{feature} is not part of mathaudit-slim. For the full package, run `pip install .` in a "
            "checkout, or give pip the git URL without `#subdirectory=slim`."
        )
