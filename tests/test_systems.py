"""What needs no workflow runs with only what Windows has. See docs/files.md."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# One process for all commands, since loading the libraries takes longer than most of them.
COMMANDS = """
import json, shlex, sys
from mathaudit.cli import main

for line in sys.argv[1:]:
    sys.argv = ["mathaudit", *shlex.split(line)]
    try:
        main()
    except SystemExit as stop:
        print(json.dumps([line, stop.code]), file=sys.stderr)
"""
SPAWNING = """
import multiprocessing
import mathaudit
from mathaudit.io.parallel import OutOfTime, Pool

if __name__ == "__main__":
    with multiprocessing.Pool(1) as pool:
        print(pool.apply(mathaudit.grade, ("(x+1)^2", r"\\boxed{x^2+2x+1}")).outcome.value)
    workers = Pool(1, memory=1 << 30)
    try:
        workers.call_limited("builtins:pow", 7, 10**10, seconds=0.2)
    except OutOfTime:
        print("stopped")
    print(workers.call_limited("builtins:pow", 7, 2, seconds=60))
"""


@pytest.fixture
def on_windows(tmp_path, checkout):
    shutil.copytree(checkout / "config/sample", tmp_path, dirs_exist_ok=True)
    (tmp_path / ".site").mkdir()
    shutil.copy(Path(__file__).with_name("as_on_windows.py"), tmp_path / ".site/sitecustomize.py")
    settings = {
        "PYTHONPATH": os.pathsep.join([str(tmp_path / ".site"), str(checkout / "src")]),
        "PYTHONIOENCODING": "cp1252",  # That of output to a file or pipe.
        "PYTHONWARNDEFAULTENCODING": "1",
        "TMPDIR": str(tmp_path / ".site"),  # Asking after another test's folders would load Linux's psutil.
    }

    def run(script, *arguments):
        (tmp_path / "script.py").write_text(script, encoding="utf-8")
        command = [sys.executable, "script.py", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True)
        assert not done.returncode, done.stderr.decode(errors="replace")[-3000:]
        return done.stdout.decode(), done.stderr.decode()

    return run


def statuses(errors):
    return dict(json.loads(line) for line in errors.splitlines() if line.startswith('["'))


def test_the_grader_works_in_a_spawned_process_and_a_long_call_is_stopped(on_windows):
    assert on_windows(SPAWNING)[0].split() == ["correct", "stopped", "49"]


def test_a_build_names_the_systems_that_it_needs(on_windows):
    lines = ["run", "audit replies.jsonl", "verify . --rebuild"]
    _, errors = on_windows(COMMANDS, *lines)
    assert statuses(errors) == dict.fromkeys(lines, 2)
    assert errors.count("on Windows, run it in WSL") == len(lines)


def test_every_command_that_needs_no_workflow(on_windows, saved, tmp_path, sample_build):
    rows = [{"model": name, "gold": "\\frac12", "response": "\\boxed{0.5}"} for name in ("模型", "b")]
    saved("halves.jsonl", rows)
    (tmp_path / "copy").mkdir()
    shutil.copytree(sample_build.results, tmp_path / "results/sample")
    lines = [
        "steps test.jsonl --clean-rows kept.jsonl",
        "grade halves.jsonl --rule all",
        "grade replies.jsonl --output graded.csv",
        "suspects replies.jsonl --review-sheet review.csv",
        "compare twin_replies.jsonl",
        "scan corpus.jsonl --against test.jsonl --clean-copy copy --clean-items unseen.csv",
        "clean train.jsonl --against test.jsonl --output clean",
        "vary test.jsonl --count 1 --output variants.jsonl",
        *["export test.jsonl variants.jsonl --train train.jsonl --force"] * 2,
        "gap --accuracies accuracies.csv --original-size 1319 --twin-size 1205",
        "twin test.jsonl candidates.jsonl",
        "cutoff dated_scores.csv --models models.csv",
        "init test.jsonl --output mine.yaml",
        "audit replies.jsonl --dry-run --no-download",
        "verify results",
        "trace results/sample/tables/cutoff_scores.csv",
        "diff results/sample results/sample",
        "history results/sample",
        "crate results/sample crate.zip",
    ]
    output, errors = on_windows(COMMANDS, *lines)
    assert statuses(errors) == dict.fromkeys(lines, 0), errors
    assert "模型" in output
