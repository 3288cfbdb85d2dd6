"""Where the workflow's files are: inside an installed wheel, or at the root of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
SNAKEFILE = ROOT / "Snakefile"
CONFIGS = {"gsm8k": ROOT / "config" / "config.yaml", "sample": ROOT / "config" / "sample.yaml"}
