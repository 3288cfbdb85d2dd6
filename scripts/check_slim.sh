#!/usr/bin/env bash
# Install slim/ in a fresh environment, use it, and fail if it is too large.
# Arguments go to pip in place of the folder: a git URL, say, or the folder and a pin of the parser.
set -euo pipefail

most_packages=12
most_megabytes=80

checkout=$(cd "$(dirname "$0")/.." && pwd)
python=$checkout/.venv/bin/python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONPATH

"$python" -m venv --without-pip "$work/venv"
# Without --no-compile, pip writes bytecode for all of SymPy, most of it never imported, and passes the limit.
"$python" -m pip --python "$work/venv/bin/python" install --quiet --no-compile "${@:-$checkout/slim}"
cd "$work"

venv/bin/python - "$most_packages" "$most_megabytes" <<'PYTHON'
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

import mathaudit
from mathaudit.adapters.lm_eval_task import process_results
from mathaudit.adapters.rewards import TrlReward, compute_score
from mathaudit.grading.rules import rule_named

assert mathaudit.grade(r"2\sqrt{2}", r"So it is $\boxed{\sqrt{8}}$.").correct
assert not mathaudit.grade("(x+1)^2", r"\boxed{x^2+1}").correct
assert TrlReward()(["#### 18", "#### 19"], answer=["18", "18"]) == [1.0, 0.0]
assert compute_score("math", r"\boxed{0.5}", r"\frac12") == 1.0
assert process_results({"answer": "#### 18"}, ["It is 18."]) == {"mathaudit": 1}
steps = mathaudit.check_solution("2 + 3 = 5\n5 * 4 = 21\n#### 21").steps
assert [step.verdict for step in steps] == [mathaudit.Verdict.EXACT, mathaudit.Verdict.WRONG]

for use in (lambda: mathaudit.scan, lambda: mathaudit.gap, lambda: rule_named("math-verify")):
    try:
        use()
    except ImportError as error:
        assert "pip install" in str(error), error
    else:
        sys.exit("a part of the full package did not say what to install")
command = subprocess.run(["venv/bin/mathaudit", "run"], capture_output=True, text=True)
assert command.returncode == 2 and "pip install" in command.stderr, command.stderr
assert "Traceback" not in command.stderr, command.stderr

# With the bytecode that the uses above have written.
packages = len(list(distributions()))
megabytes = sum(file.lstat().st_size for file in Path("venv/lib").rglob("*")) / 1e6
print(f"The slim install works, in {packages} packages and {megabytes:.0f} MB.")
if packages > int(sys.argv[1]) or megabytes > int(sys.argv[2]):
    sys.exit(f"The limits are {sys.argv[1]} packages and {sys.argv[2]} MB.")
PYTHON
