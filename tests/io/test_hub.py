"""The real `datasets` against a loopback Hub. It reads its endpoint on import, so it runs in a build."""

import hashlib
import json

import pytest
from hub import LINES, REVISION, hub_page


@pytest.fixture
def fetch_from_hub(serve, build, tmp_path):
    def run(revision):
        file = {"config": "main", "split": "test", "path": "test.jsonl"}
        file["sha256"] = hashlib.sha256(LINES).hexdigest()
        source = {"hub": "some/set", "revision": revision, "files": {"test": file}}
        config = {"name": "own", "sources": {"set": source}, "keys": {"splits": {"test": "set/test"}}}
        (tmp_path / "audit.yaml").write_text(json.dumps(config))
        flags = "--configfile", tmp_path / "audit.yaml", "--until", "ingest"
        hub = {"HF_ENDPOINT": serve(hub_page), "HF_HOME": str(tmp_path / "hub")}
        # Or `datasets` would report the download to its makers.
        return build(tmp_path, *flags, name="own", check=False, HF_UPDATE_DOWNLOAD_COUNTS="0", **hub)

    return run


def test_rows_arrive_as_the_pinned_lines(fetch_from_hub):
    done = fetch_from_hub(REVISION)
    assert done.status == 0, done.output
    assert (done.results / "raw" / "set" / REVISION / "test.jsonl").read_bytes() == LINES


def test_a_command_reads_a_pinned_dataset(serve, mathaudit, tmp_path):
    hub = {"HF_ENDPOINT": serve(hub_page), "HF_HOME": str(tmp_path), "HF_UPDATE_DOWNLOAD_COUNTS": "0"}
    address = f"hf://datasets/some/set@{REVISION}"
    command = "steps", address, "--hub-config", "main", "--split", "test", "--format", "jsonl"
    done = mathaudit(*command, "--sha256", hashlib.sha256(LINES).hexdigest(), **hub)
    assert json.loads(done.stdout)["class"] == "ANSWER_IN_PROSE"
    failed = mathaudit(*command, "--answer-column", "solution", **hub)
    assert f"--sha256 {hashlib.sha256(LINES).hexdigest()}" in failed.stderr
    assert f"{address}: has no column 'solution'" in failed.stderr


def test_an_unknown_revision_is_one_message(fetch_from_hub):
    failed = fetch_from_hub("f" * 40)
    assert "Cannot fetch set/test" in failed.output.partition("The build stopped.")[2]
    assert "Traceback" not in failed.output
