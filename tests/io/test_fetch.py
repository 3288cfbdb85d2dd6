import hashlib
import socket

import pytest
from pydantic import ValidationError

from mathaudit.errors import BadInput, CheckFailed
from mathaudit.io.fetch import fetch
from mathaudit.io.pins import Source

BODY = b'{"answer": "#### 4"}\n' * 50
SHA256 = hashlib.sha256(BODY).hexdigest()
FILES = {"test": {"path": "data/my rows.jsonl", "sha256": SHA256}}


def pin_at(server):
    return Source(url=server + "/{revision}/{path}", revision="v1", files=FILES).pin("mine", "test")


def test_a_download_follows_redirects_and_shows_progress(serve, tmp_path, capsys):
    pages = {"/v1/data/my%20rows.jsonl": (302, b"", {"Location": "/moved"}), "/moved": (200, BODY)}
    fetch(pin_at(serve(pages.get)), tmp_path / "rows")
    assert (tmp_path / "rows").read_bytes() == BODY
    assert "100%" in capsys.readouterr().err


def test_passing_faults_are_retried(serve, tmp_path):
    answers = [(503, b""), (200, BODY[:30], {"Content-Length": len(BODY)}), (200, BODY)]
    fetch(pin_at(serve(lambda _: answers.pop(0))), tmp_path / "rows")
    assert (tmp_path / "rows").read_bytes() == BODY


def test_a_lasting_fault_is_not_retried(serve, tmp_path):
    answers = [(404, b""), (200, BODY)]
    with pytest.raises(CheckFailed, match="answered 404"):
        fetch(pin_at(serve(lambda _: answers.pop(0))), tmp_path / "rows")
    assert len(answers) == 1


def test_other_bytes_name_both_hashes_and_leave_nothing(serve, tmp_path):
    with pytest.raises(CheckFailed) as error:
        fetch(pin_at(serve(lambda _: (200, b"other"))), tmp_path / "rows")
    assert SHA256 in str(error.value) and hashlib.sha256(b"other").hexdigest() in str(error.value)
    assert not list(tmp_path.iterdir())


def test_an_unreachable_source_names_the_ways_out(tmp_path):
    with socket.socket() as refusing, pytest.raises(CheckFailed) as error:
        refusing.bind(("127.0.0.1", 0))
        fetch(pin_at(f"http://127.0.0.1:{refusing.getsockname()[1]}"), tmp_path / "rows")
    for words in ("mine/test", "MATHAUDIT_MIRROR", "mine/v1/data/my rows.jsonl", "make sample"):
        assert words in str(error.value)


def test_a_mirror_comes_first_and_is_checked_too(serve, tmp_path):
    pin = pin_at(serve(lambda _: (404, b"")))
    copy = tmp_path / "mirror" / pin.location
    copy.parent.mkdir(parents=True)
    copy.write_bytes(BODY)
    fetch(pin, tmp_path / "rows", [tmp_path / "empty", tmp_path / "mirror"])
    assert (tmp_path / "rows").read_bytes() == BODY
    copy.write_bytes(b"edited")
    with pytest.raises(CheckFailed, match="does not match its pin"):
        fetch(pin, tmp_path / "rows", [tmp_path / "mirror"])
    assert (tmp_path / "rows").read_bytes() == BODY


def test_a_missing_local_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"my rows\.jsonl: no such file"):
        fetch(Source(folder=tmp_path, files=FILES).pin("mine", "test"), tmp_path / "rows")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"files": FILES}, "exactly one of"),
        ({"url": "https://example.org", "files": FILES}, "needs a `revision`"),
        ({"url": "https://example.org", "revision": 1.10, "files": FILES}, "put it in quotes"),
        ({"url": "https://example.org", "revision": "../up", "files": FILES}, "may hold only"),
        ({"url": "https://example.org", "revision": "v1", "files": {"a": {"path": "../a"}}}, "stay inside"),
        ({"hub": "some/set", "revision": "v1", "files": FILES}, "needs a `split`"),
        ({"folder": ".", "files": {"a": {"path": "a/x.csv"}, "b": {"path": "b/x.csv"}}}, "two files"),
    ],
)
def test_a_source_must_be_pinned(source, message):
    with pytest.raises(ValidationError, match=message):
        Source(**source)
