"""The `models` section, and which kept replies count as a model's. No test here runs lm-eval."""

import json
import random
import shutil
from typing import get_args
from urllib.parse import quote

import pytest

from mathaudit.config.loading import load_settings
from mathaudit.errors import BadInput, CheckFailed
from mathaudit.robustness.export.folder import write_export
from mathaudit.robustness.export.items import Item
from mathaudit.robustness.harness import replies
from mathaudit.robustness.harness.kept import keep, take_back
from mathaudit.robustness.harness.model import TASKS, Model
from mathaudit.robustness.harness.redaction import without_key
from mathaudit.robustness.variants.generate import Kind
from mathaudit.workflow.plan import Plan

URL = "http://127.0.0.1/v1/completions"  # Never called.
KEY = "sk-Zq7/loopback+Xw4Tn9Lp2Vb6Hd8"
HUB = {"m": {"hub": "some/model"}}


def test_models_alone_take_the_benchmark_from_the_keys():
    settings = load_settings({"extends": "sample", "robustness": None, "models": HUB})
    variants = settings.robustness.variants
    assert list(variants.files()) == ["sample/test", "sample/train", "sample/labels"]
    assert variants.for_export()["shots"] == 5
    assert load_settings(settings.model_dump(mode="json", exclude_none=True)) == settings


def test_models_need_no_other_section_and_take_every_kind():
    sources = {"mine": {"folder": ".", "files": {"all": {"path": "problems.csv"}}}}
    robustness = {"variants": {"kinds": list(get_args(Kind))}}
    settings = load_settings({"name": "mine", "sources": sources, "models": HUB, "robustness": robustness})
    assert settings.files() == ["mine/all"]
    assert settings.robustness.variants.for_export()["shots"] == 0


@pytest.mark.parametrize(
    "model",
    [
        {"url": URL, "api_key": KEY},
        {"url": URL, "key_variable": KEY},
        {"url": f"{URL}?key={KEY}"},
        {"url": URL.replace("//", f"//me:{quote(KEY, safe='')}@")},
        {"url": URL.replace("v1", KEY), "key_variable": "MY_KEY"},
        {"url": URL, "arguments": {"auth_token": KEY}},
        {"url": URL, "arguments": {"header": {"X-Own": KEY}}},
        {"hub": "some/model", "arguments": {"token": KEY}},
    ],
)
def test_a_key_in_the_config_is_refused_and_not_repeated(model, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    with pytest.raises(BadInput, match=r"models\.m") as refusal:
        Plan(load_settings({"extends": "sample", "models": {"m": model}}))
    assert "Zq7" not in str(refusal.value)


def test_a_key_is_hidden_however_it_is_escaped_or_cut():
    draw = random.Random(0)
    for _ in range(20):
        key = "".join(draw.choices("abcXYZ019/+=_-", k=draw.randint(8, 60)))
        for echo in key, key[:12], key[-15:], quote(key, safe=""), key.replace("/", "\\/"):
            assert without_key(f"no {echo}: 42", key) == "no [key]: 42"


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Get a model's replies, and return the tasks on which it had to be run."""
    ran = []

    def run(name, model, folder, tasks, kept, asked, transcript):
        for each in asked:
            ran.append(each.task)
            keep(kept, each, [{"resps": each.task_sha256}], {})

    def ask(variant="Two?", max_tokens=9, **model):
        ran.clear()
        item = Item(0, None, "original", " ".join(map(str, range(60))), "#### 1", "1")
        write_export(
            tmp_path / "tasks", "mathaudit", [item], [item._replace(question=variant)], [], max_tokens
        )
        model = Model.model_validate(model or HUB["m"])
        folder = model.folder and tmp_path / model.folder
        ask.places = replies.replies_of("m", model, folder, tmp_path / "tasks", tmp_path / "kept", tmp_path)
        return tuple(ran)

    monkeypatch.setattr(replies, "_run_lm_eval", run)
    return ask


def test_only_what_changed_is_run_and_earlier_replies_stay(ask):
    assert ask() == TASKS
    first = ask.places
    assert ask(hub="some/model", arguments={"batch_size": 4}) == ()
    assert ask(variant="Three?") == ("variants",)
    assert ask.places["variants"] != first["variants"]
    assert ask(max_tokens=10) == ("original", "variants")
    assert ask(hub="some/model", arguments={"revision": "next"}) == TASKS
    assert ask() == () and ask.places == first


def test_a_folder_is_known_by_its_files(ask, saved, tmp_path):
    saved("a/weights", "1")
    assert ask(folder="a") == TASKS
    saved("a/weights", "2")
    assert ask(folder="a") == TASKS
    (tmp_path / "a").rename(tmp_path / "b")
    assert ask(folder="b") == ask(folder="a") == ()
    with pytest.raises(BadInput, match="is not a folder with a model's files"):
        ask(folder="c")


def test_edited_replies_are_refused(ask):
    ask()
    next(ask.places["original"].glob("samples*")).write_text(json.dumps({"resps": "1"}))
    with pytest.raises(CheckFailed, match="is not as it was kept"):
        ask()


def test_a_replay_of_other_tasks_runs_no_model(ask, tmp_path):
    ask()
    copies = shutil.copytree(tmp_path / "kept", tmp_path / "copies")
    ask(variant="Three?")
    with pytest.raises(CheckFailed, match="no replies of m to the variants task"):
        replies.replayed("m", Model(hub="some/model"), tmp_path / "tasks", copies)


def test_replies_that_only_the_results_hold_are_kept_again(ask, tmp_path):
    ask()
    take_back((tmp_path / "kept").rename(tmp_path / "copies"), tmp_path / "kept")
    assert ask() == ()


def test_a_missing_harness_is_named_with_its_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(replies, "find_spec", lambda name: None)
    item = Item(0, None, "original", " ".join(map(str, range(60))), "#### 1", "1")
    write_export(tmp_path / "tasks", "mathaudit", [item], [item], [], 9)
    with pytest.raises(BadInput, match=r"needs lm_eval: pip install 'mathaudit\[endpoints\]'"):
        replies.replies_of("m", Model(url=URL), None, tmp_path / "tasks", tmp_path / "kept", tmp_path / "log")
