from pathlib import Path

import pytest

from mathaudit.config.loading import load_settings
from mathaudit.config.pinned import mirrors_of
from mathaudit.errors import BadInput

OWN = {
    "name": "own",
    "sources": {"mine": {"folder": "data", "files": {"all": {"path": "rows.csv"}}}},
    "keys": {"splits": {"train": "mine/all"}},
}


def test_a_config_with_sources_stands_alone():
    settings = load_settings(OWN, [Path("/audits/own.yaml")])
    assert settings.files() == ["mine/all"]
    assert settings.sources["mine"].folder == Path("/audits/data")


def test_a_config_without_sources_amends_the_default():
    settings = load_settings({"keys": {"labels": None}})
    assert settings.keys.splits == {"test": "gsm8k/test", "train": "gsm8k/train"}
    assert set(settings.files()) == set(load_settings({}).files()) - {"gsm8k-platinum/test"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"mirors": []}, "`mirors`. The nearest valid key is `mirrors`"),
        ({"keys": {"labels": {"colums": {}}}}, "`keys.labels.colums`. The nearest valid key is `columns`"),
        (
            {"extends": "gsm8k", "sources": {"gsm8k": {"files": {"test": {"sha": "0"}}}}},
            "`sources.gsm8k.files.test.sha`. The nearest valid key is `sha256`",
        ),
        ({"keys": {"splits": {"test": "gsm8k/tests"}}}, "'gsm8k/tests' is not a file of `sources`"),
        ({"keys": {"shards": 0}}, "`keys.shards`"),
        ({"name": "../up"}, "`name`"),
        ({"extends": "aime"}, "extends must be one of gsm8k, math, livecodebench, sample"),
        (OWN | {"keys": {"splits": {"all": "mine/all"}, "few_shot": True}}, "few_shot needs splits"),
    ],
)
def test_a_fault_is_named(config, message):
    with pytest.raises(BadInput) as error:
        load_settings(config)
    assert message in str(error.value)


def test_the_environment_adds_a_mirror_first(monkeypatch, tmp_path):
    for name in ("named", "configured"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MATHAUDIT_MIRROR", "named")
    settings = load_settings({"mirrors": ["absent", "configured"]})
    assert mirrors_of(settings) == [tmp_path / "named", tmp_path / "configured"]


@pytest.mark.parametrize(
    ("robustness", "tables"),
    [
        ({}, []),
        ({"gap": None}, []),
        ({"cutoff": {"scores": {"mine": {"file": "gsm1k/public"}}}}, ["mine"]),
        ({"cutoff": {"seed": 3}}, ["LiveCodeBench"]),
        ({"cutoff": {"scores": {"LiveCodeBench": {"cutoff": "2024-01-01"}}}}, ["LiveCodeBench"]),
        ({"cutoff": {"scores": {"LiveCodeBench": None, "mine": {"file": "gsm1k/public"}}}}, ["mine"]),
        ({"gap": None, "twin": None}, ["LiveCodeBench"]),
    ],
)
def test_gsm8k_has_livecodebench_only_for_a_config_that_counts_on_it(robustness, tables):
    cutoff = load_settings({"robustness": robustness}).robustness.cutoff
    assert list(cutoff.scores if cutoff else []) == tables
