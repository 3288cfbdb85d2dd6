import shutil

import duckdb
import pytest

from mathaudit.errors import CheckFailed
from mathaudit.io import expectations as gate
from mathaudit.io.expectations import failures_of


@pytest.fixture(scope="session")
def verdicts():
    return {}


@pytest.fixture
def data_folder(sample_build, tmp_path, monkeypatch, verdicts):
    """A copy of the sample's data. Damage leaves most frames as they were, so each is validated once."""

    def remembered(suite, frame):
        key = suite.name, frame.to_csv()
        if key not in verdicts:
            verdicts[key] = failures_of(suite, frame)
        return verdicts[key]

    monkeypatch.setattr(gate, "failures_of", remembered)
    return shutil.copytree(sample_build.results / "data", tmp_path / "data")


@pytest.fixture
def refusal(data, tmp_path):
    """What a gate says of `data` once a query has rewritten one of its files."""

    def after_damage(check, name, query):
        file, database = str(data[name][0]), duckdb.connect()
        database.read_parquet(file).create("data")
        database.sql(query).write_parquet(file)
        with pytest.raises(CheckFailed) as failure:
            check(data=data, summary=tmp_path / "summary.json")
        assert not (tmp_path / "summary.json").exists()
        return str(failure.value)

    return after_damage
