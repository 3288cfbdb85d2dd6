import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.robustness.export.items import halves

VARIANT = {"original_id": 0, "instance": 0, "question": "Twice 4?", "answer": "#### 8", "canary": "tweet"}


@pytest.fixture
def export(mathaudit, checkout, tmp_path):
    def run(*arguments, variants=(VARIANT,), **environment):
        (tmp_path / "v.jsonl").write_text("\n".join(map(json.dumps, variants)))
        return mathaudit(
            "export",
            checkout / "config/sample/test.jsonl",
            "v.jsonl",
            *arguments,
            cwd=tmp_path,
            **environment,
        )

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_export_is_reproducible_and_holds_no_path(export, checkout, tmp_path):
    train = "--train", checkout / "config/sample/train.jsonl"
    for name, seed, environment in ("a", 1, {}), ("b", 1, {"PYTHONHASHSEED": "7"}), ("c", 2, {}):
        export(*train, "--seed", seed, "--output", name, **environment)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")
    assert b'"canary": "tweet"' in contents(tmp_path / "a")["variants.jsonl"]


def test_no_shot_is_faulty_or_a_test_item(export, checkout, tmp_path):
    tested = json.loads((checkout / "config/sample/test.jsonl").read_bytes().splitlines()[0])
    rows = [
        tested,
        *({"question": f"Add 2 and 3, {n}.", "answer": f"2 + 3 = <<2+3={n}>>{n}\n#### {n}"} for n in (5, 6)),
    ]
    (tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "only 1 of its items" in export("--train", "train.jsonl", "--shots", 2).stderr
    export("--train", "train.jsonl", "--shots", 1)
    assert json.loads((tmp_path / "tasks/export.json").read_bytes())["shots"] == [1]


def test_variants_in_place_of_originals_are_remarked_on(mathaudit, tmp_path):
    (tmp_path / "v.jsonl").write_text(json.dumps(VARIANT))
    assert "v.jsonl holds variants" in mathaudit("export", "v.jsonl", cwd=tmp_path).stderr


def test_a_limit_keeps_items_with_their_variants(export):
    done = export("--limit", 2, variants=[VARIANT | {"original_id": item} for item in (1, 2, 3)])
    assert "original 2, variants 1, loglikelihood 2" in done.stdout


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (VARIANT, "a second variant"),
        (VARIANT | {"original_id": 900}, "variant of item 900"),
        (VARIANT | {"instance": "x"}, "'instance' holds 'x'"),
        (VARIANT | {"question": " "}, "'question' is empty"),
        (VARIANT | {"answer": "8\n####"}, "holds no answer"),
    ],
)
def test_a_bad_variant_leaves_the_earlier_export(export, tmp_path, second, cause):
    export()
    before = contents(tmp_path / "tasks")
    done = export("--force", variants=[VARIANT, second])
    assert (done.returncode, done.stdout) == (2, "")
    assert "v.jsonl, line 2: " in done.stderr and cause in done.stderr
    assert contents(tmp_path / "tasks") == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["tasks", "v.jsonl"]


def test_only_an_export_is_replaced(export, tmp_path):
    export()
    assert "--force replaces it" in export().stderr
    assert export("--force", "--name", "again").returncode == 0
    assert "again_original" in (tmp_path / "tasks/original.yaml").read_text()
    (tmp_path / "tasks/logs").mkdir()
    assert "holds 'logs'" in export("--force").stderr


@pytest.mark.parametrize(
    "options", [("--name", "a,b"), ("--shots", 2), ("--output", "."), ("--output", "v.jsonl")]
)
def test_bad_options_are_refused(export, options):
    done = export(*options)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@given(st.text("ab \n数", min_size=1, max_size=200).map(str.strip).filter(bool))
def test_halves_lose_only_the_blanks_between_them(question):
    start, rest = halves(question)
    assert question.startswith(start) and question[len(start) :].lstrip() == rest
    assert len(start) <= len(question) / 2
