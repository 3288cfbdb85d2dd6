import hashlib
import json

import pytest

ROWS = b'{"answer": "1 + 1 = 2"}\n'
HASH = hashlib.sha256(ROWS).hexdigest()


@pytest.fixture
def published(serve, tmp_path):
    """The files on a server, which audit.json pins."""
    files = {"/v1/a.jsonl": ROWS, "/v1/b.jsonl": ROWS}
    url = serve(lambda path: (200, files[path]) if path in files else (404, b""))
    pins = {name: {"path": f"{name}.jsonl", "sha256": HASH} for name in "ab"}
    source = {"url": url + "/{revision}/{path}", "revision": "v1", "licence": "CC0", "files": pins}
    config = {"name": "mine", "sources": {"mine": source}, "keys": {"splits": {"train": "mine/a"}}}
    (tmp_path / "audit.json").write_text(json.dumps(config))
    return files


def test_a_mirror_is_filled_mended_and_built_from(mathaudit, build, published, tmp_path):
    folder, flags = tmp_path / "offline", ["--configfile", tmp_path / "audit.json"]
    assert mathaudit("mirror", folder, *flags).returncode == 0
    (folder / "mine/v1/a.jsonl").write_text("damaged")
    del published["/v1/b.jsonl"]
    done = mathaudit("mirror", folder, *flags, MATHAUDIT_MIRROR=str(folder))
    assert [line.split()[0] for line in done.stdout.splitlines()[:2]] == ["replaced", "kept"]
    assert mathaudit("mirror", folder, "--configfile", "sample").returncode == 0
    index = json.loads((folder / "index.json").read_text())["files"]
    assert index["mine/v1/b.jsonl"].items() >= {"sha256": HASH, "licence": "CC0"}.items()
    assert "sample/local/test.jsonl" in index
    published.clear()
    built = build(tmp_path, *flags, "--until", "ingest", name="mine", MATHAUDIT_MIRROR=str(folder))
    assert (built.results / "raw/mine/v1/a.jsonl").read_bytes() == ROWS


def test_bytes_that_miss_their_pin_are_not_kept(mathaudit, published, tmp_path):
    published["/v1/a.jsonl"] = b"other"
    done = mathaudit("mirror", "offline", "--configfile", "audit.json", cwd=tmp_path)
    assert (done.returncode, "does not match its pin" in done.stderr) == (1, True)
    assert [file.name for file in (tmp_path / "offline/mine/v1").iterdir()] == ["b.jsonl"]
