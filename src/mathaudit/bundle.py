"""Where the workflow's files are: inside an installed wheel, or at the root of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
SNAKEFILE = ROOT / "Snakefile"
CONFIGS = {"gsm8k": ROOT / "config" / "config.yaml", "sample": ROOT / "config" / "sample.yaml"}
