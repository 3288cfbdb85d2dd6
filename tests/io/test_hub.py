"""The real `datasets` against a loopback Hub. It reads its endpoint on import, so it runs in a build."""

import hashlib
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

REVISION = "1234567890" * 3 + "abcdefabcd"
ROWS = [{"question": "Zoë has 2 and 2.", "answer": "2 + 2 = 4\n#### 4", "code": "007"}]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS).encode()
CARD = {"configs": [{"config_name": "main", "data_files": [{"split": "test", "path": "main/test-*"}]}]}


def hub_page(path):
    parquet = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(ROWS), parquet)
    files = {
        "README.md": f"---\n{json.dumps(CARD)}\n---\n".encode(),
        "main/test-0.parquet": parquet.getvalue(),
    }
    entries = [{"type": "file", "path": name, "size": len(body), "oid": name} for name, body in files.items()]
    path = path.partition("?")[0]
    api = "/api/datasets/some/set"
    pages = {
        f"{api}/revision/{REVISION}": {"id": "some/set", "sha": REVISION, "cardData": CARD},
        f"{api}/tree/{REVISION}": [entries[0], {"type": "directory", "path": "main", "oid": "main"}],
        f"{api}/tree/{REVISION}/main": entries[1:],
        f"{api}/paths-info/{REVISION}": entries[1:],
    }
    if path in pages:
        return 200, json.dumps(pages[path]).encode()
    if body := files.get(path.removeprefix(f"/datasets/some/set/resolve/{REVISION}/")):
        return 200, body, {"ETag": hashlib.sha256(body).hexdigest(), "X-Repo-Commit": REVISION}
    return 404, b"{}", {"X-Error-Code": "EntryNotFound" if REVISION in path else "RevisionNotFound"}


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
