import hashlib

import pytest

from mathaudit.bundle import CONFIGS
from mathaudit.config.loading import load_settings, read_config
from mathaudit.config.repin import pin_source
from mathaudit.errors import BadInput, CheckFailed

ROWS = b'{"answer": "1 + 1 = 2"}\n\n{"answer": "2 + 2 = 4"}\n'
HASH = hashlib.sha256(ROWS).hexdigest()
CONFIG = """\
# Mine.
name: mine
sources:
    mine:
        {origin}
        revision: old   # moves
        files:
            a: {{path: a.jsonl}}
            b:
                sha256: TODO
                path: b.jsonl

# What to audit.
keys: {{splits: {{train: mine/a, test: mine/b}}}}
"""


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.delenv("MATHAUDIT_MIRROR", raising=False)
    return tmp_path / "audit.yaml"


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_the_pins_change(mathaudit, config, serve, mark, newline):
    url = serve(lambda path: (200, ROWS) if path.startswith("/1e10/") else (404, b""))
    text = mark + CONFIG.format(origin=f"url: {url}/{{revision}}/{{path}}")
    config.write_text(text, newline=newline)
    done = mathaudit("pin", "mine", "1e10", "--configfile", config)
    assert "sources.mine.revision: old -> 1e10" in done.stdout
    text = text.replace("old ", '"1e10" ').replace("a.jsonl", f"a.jsonl, sha256: {HASH}, rows: 2")
    text = text.replace("TODO", HASH).replace("b.jsonl", f"b.jsonl\n{' ' * 16}rows: 2")
    assert config.read_bytes() == text.replace("\n", newline).encode()
    assert pin_source(config, "mine", "1e10") == []


@pytest.mark.parametrize(("answer", "error"), [((404, b""), CheckFailed), ((200, b"<html>"), BadInput)])
def test_a_failed_file_leaves_the_config(config, serve, answer, error):
    url = serve(lambda path: answer if "b.jsonl" in path else (200, ROWS))
    config.write_text(text := CONFIG.format(origin=f"url: {url}/{{revision}}/{{path}}"))
    with pytest.raises(error, match=r"new/b\.jsonl"):
        pin_source(config, "mine", "new")
    assert config.read_text() == text


def test_a_local_folder_through_a_link(config, tmp_path):
    for name in ("a.jsonl", "b.jsonl"):
        (tmp_path / name).write_bytes(ROWS)
    config.write_text(CONFIG.format(origin="folder: ."))
    config.chmod(0o600)
    (link := tmp_path / "link.yaml").symlink_to(config)
    pin_source(link, "mine", "007")
    source = load_settings(read_config(config)).sources["mine"]
    assert (source.revision, source.files["b"].sha256, config.stat().st_mode & 0o777) == ("007", HASH, 0o600)


@pytest.mark.parametrize("text", ["extends: gsm8k\n", "title: Mine"])
def test_an_inherited_source(config, tmp_path, monkeypatch, text):
    (file := tmp_path / "mirror/gsm8k-platinum/v2/main/test.jsonl").parent.mkdir(parents=True)
    file.write_bytes(ROWS)
    monkeypatch.setenv("MATHAUDIT_MIRROR", str(tmp_path / "mirror"))
    config.write_text(text)
    before = load_settings({}).sources
    assert pin_source(config, "gsm8k-platinum", "v2")[-1][1:] == (
        before["gsm8k-platinum"].files["test"].rows,
        2,
    )
    after = load_settings(read_config(config)).sources
    assert (after["gsm8k"], after["gsm8k-platinum"].files["test"].sha256) == (before["gsm8k"], HASH)
    assert config.read_text().startswith(text)


def test_a_shared_anchor_is_not_moved(config, tmp_path):
    for name in ("a.jsonl", "b.jsonl"):
        (tmp_path / name).write_bytes(ROWS)
    config.write_text(text := CONFIG.format(origin="folder: .").replace(": old", ": &r old") + "title: *r\n")
    with pytest.raises(BadInput, match=f"(?s)Set these yourself.*{HASH}"):
        pin_source(config, "mine", "new")
    assert config.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gsm8k", "v2"], "as in --configfile audit.yaml"),
        (["gsm8k", "v2", "--configfile", "gsm8k"], "extends: gsm8k"),
        (["sample", "v2", "--configfile", "sample"], "never edited"),
        (["smple", "v2", "--configfile", "audit.yaml"], "Its sources are sample"),
        (["sample", "../v2", "--configfile", "audit.yaml"], "The revision"),
    ],
)
def test_refusals(mathaudit, config, arguments, message):
    config.write_text("extends: sample\n")
    bundled = CONFIGS["sample"].read_bytes()
    done = mathaudit("pin", *arguments, cwd=config.parent)
    assert (done.returncode, message in done.stderr, CONFIGS["sample"].read_bytes()) == (2, True, bundled)


@pytest.mark.parametrize("revision", ["", "revision: old"])
def test_without_a_revision_the_source_keeps_its_own(config, tmp_path, revision):
    for name in ("a.jsonl", "b.jsonl"):
        (tmp_path / name).write_bytes(ROWS)
    config.write_text(CONFIG.format(origin="folder: .").replace("revision: old", revision))
    assert {change.keys[-1] for change in pin_source(config, "mine", None)} == {"sha256", "rows"}
    assert load_settings(read_config(config)).sources["mine"].files["b"].sha256 == HASH
