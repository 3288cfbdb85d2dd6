import json
import shutil

import pytest


@pytest.fixture
def sample(checkout, tmp_path):
    return shutil.copytree(checkout / "config/sample", tmp_path / "sample")


def test_the_summary_states_the_side(mathaudit, sample):
    sizes = "--original-size", 1319, "--twin-size", 1205
    done = mathaudit("gap", "--accuracies", "accuracies.csv", *sizes, "--side", "drop", cwd=sample)
    assert "4.10" in done.stdout and "p is one-sided" in done.stdout and "By family" in done.stdout


def test_rows_tables_and_a_plot(mathaudit, sample):
    inputs = "variant_verdicts.csv", "--models", "models.csv", "--loglikelihood", "loglikelihoods.csv"
    done = mathaudit("gap", *inputs, "--format", "jsonl", "--tables", "out", "--plot", "gap.svg", cwd=sample)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["model"], row["kind"], row["shots"]) for row in rows if row["significant"]] == [
        ("wren-large", "noop", 5),
        ("wren-small", "noop", 8),
    ]
    assert "different procedures" in done.stderr
    assert len((sample / "out/gap_correlations.csv").read_text().splitlines()) == 3
    assert "wren-large · noop" in (sample / "gap.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give one of"),
        (["missing.csv"], "no such file"),
        (["--differences", "differences.csv", "--plot", "a.pdf"], ".svg or .png"),
        (["--differences", "differences.csv", "--output", "differences.csv"], "is an input"),
    ],
)
def test_misuse_gets_one_message(mathaudit, sample, arguments, cause):
    done = mathaudit("gap", *arguments, cwd=sample)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
