from pathlib import Path

import pytest

from mathaudit.errors import BadInput
from mathaudit.provenance.manifest import find_version

KEPT = Path("results/mine/history/0a1b2c3d4e5f")


@pytest.fixture(autouse=True)
def built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    KEPT.mkdir(parents=True)
    for file in (KEPT / "manifest.json", Path("results/mine/manifest.json"), Path("crate.zip")):
        file.touch()


def test_a_bare_version_is_found():
    assert (find_version(Path(KEPT.name)), find_version(Path("results"))) == (KEPT, Path("results/mine"))


@pytest.mark.parametrize(
    ("path", "advice"),
    [(".", "Built here: results/mine"), ("abc123", "Built here: results/mine"), ("crate.zip", "unpack it")],
)
def test_a_wrong_path_gets_advice(path, advice):
    with pytest.raises(BadInput, match=advice):
        find_version(Path(path))
