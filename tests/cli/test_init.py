import json
import re

import pytest

from mathaudit.config.loading import load_settings, read_config
from mathaudit.config.starter import write_starter
from mathaudit.errors import BadInput

ASKED, WORKED = "How many legs have two hens?", "They have 2 * 2 = 4 legs."


def started(folder, row, **options):
    (folder / "rows.jsonl").write_text(json.dumps(row))
    write_starter(folder / "audit.yaml", folder / "rows.jsonl", **options)
    return load_settings(read_config(folder / "audit.yaml")).keys.columns


def test_the_config_builds_as_written(mathaudit, build, tmp_path):
    (file := tmp_path / "my #data: x" / "2024.csv").parent.mkdir()
    file.write_text(f"Hens\n\nProblem;Worked solution\n{ASKED};{WORKED}\n")
    done = mathaudit("init", file, "--output", "configs/a.yaml", cwd=tmp_path)
    assert "'Worked solution'" in done.stdout
    assert done.stdout.endswith("mathaudit run --configfile configs/a.yaml\n")
    built = build(tmp_path, "--configfile", tmp_path / "configs/a.yaml", "--until", "ingest", name="2024")
    assert "ingest" in built.rules
    assert read_config(tmp_path / "configs/a.yaml")["sources"]["2024"]["files"]["train"]["rows"] == 1


@pytest.mark.parametrize(
    ("row", "picked"),
    [
        ({"problem": ASKED, "solution": WORKED, "answer": "4"}, ("problem", "solution")),
        ({"query": ASKED, "original_question": ASKED, "response": WORKED}, ("query", "response")),
        ({"question": ASKED, "generatedSolution": WORKED, "answer": 4}, ("question", "generatedSolution")),
        ({"prompt": ASKED, "problem": ASKED, "steps": [WORKED]}, ("problem", "steps")),
        ({"question_id": 7, "answer": WORKED}, (None, "answer")),
    ],
)
def test_likely_columns(tmp_path, row, picked):
    columns = started(tmp_path, row)
    assert (columns.question, columns.answer) == picked


@pytest.mark.parametrize("row", [{"a": ASKED, "b": WORKED}, {"answer": WORKED, "response": WORKED}])
def test_it_does_not_guess(tmp_path, row):
    with pytest.raises(BadInput, match=r"cannot tell.*--answer-column"):
        started(tmp_path, row)
    assert not (tmp_path / "audit.yaml").exists()


@pytest.mark.parametrize("name", ["no", "007", "a: b # {c}", "line\nname: other", "*é"])
def test_names_stay_text(tmp_path, name):
    assert started(tmp_path, {name: WORKED}, answer_column=name).answer == name


def test_a_template_replaces_a_file_only_by_force(mathaudit, tmp_path):
    (config := tmp_path / "audit.yaml").write_text("earlier")
    assert (mathaudit("init", cwd=tmp_path).returncode, config.read_text()) == (2, "earlier")
    assert mathaudit("init", "--force", cwd=tmp_path).returncode == 0
    assert load_settings(read_config(config)).files() == ["mine/train"]


@pytest.mark.parametrize("row", [{"problem": ASKED, "solution": WORKED}, {"solution": WORKED}])
def test_the_other_parts_need_only_uncommenting(tmp_path, row):
    started(tmp_path, row)
    config = tmp_path / "audit.yaml"
    config.write_text(re.sub(r"(?m)^# (?=  |\w+:$)|# (?=\w+: \{path)", "", config.read_text()))
    settings = load_settings(read_config(config))
    assert len(settings.parts()) == 4 and settings.leakage.columns.answer == "solution"
    assert settings.files() == ["rows/corpus", "rows/replies", "rows/train", "rows/variant_replies"]
