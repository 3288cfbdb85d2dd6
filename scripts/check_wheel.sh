#!/usr/bin/env bash
# Check that the wheel alone builds the sample in an empty folder. Run `make setup` first.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
python=$checkout/.venv/bin/python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

site_packages() {
    "$1" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
}

"$python" -m pip wheel --quiet --no-deps --wheel-dir "$work" "$checkout"
"$python" -m venv --without-pip "$work/venv"
"$python" -m pip --python "$work/venv/bin/python" install --quiet --no-deps "$work"/mathaudit-*.whl
# Borrow the libraries. Python does not read the .pth files of a folder added this way,
# so the editable install of the checkout stays out of reach.
site_packages "$python" >"$(site_packages "$work/venv/bin/python")/libraries.pth"

mkdir "$work/empty"
cd "$work/empty"
unset PYTHONPATH

"$work/venv/bin/python" - "$checkout" <<'PYTHON'
import sys
from pathlib import Path

from mathaudit import bundle

source = Path(sys.argv[1], "src").resolve()
assert source not in [Path(folder).resolve() for folder in sys.path], "the checkout can be imported"
assert bundle.ROOT.is_relative_to(Path(sys.prefix).resolve()), f"the workflow comes from {bundle.ROOT}"
for file in [*bundle.CONFIGS.values(), bundle.ROOT / "profiles" / "slurm" / "profile.yaml"]:
    assert file.is_file(), f"the wheel lacks {file}"
PYTHON

"$work/venv/bin/mathaudit" run --configfile sample
"$work/venv/bin/mathaudit" verify results
echo "The wheel builds the sample outside the checkout."
