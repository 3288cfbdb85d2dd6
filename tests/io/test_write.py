import json
import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

from mathaudit.errors import BadInput
from mathaudit.io.write import write_rows

ROWS = [{"a": "=1+1", "b": [{"k": True}]}, {"a": "数\x1b", "b": -3, "unasked": 1}]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("jsonl", '{"a": "=1+1", "b": [{"k": true}]}\n{"a": "数\\u001b", "b": -3}\n'),
        ("csv", 'a,b\n\'=1+1,"[{""k"": true}]"\n数\x1b,-3\n'),
        ("table", 'a       b\n------  -------------\n=1+1    [{"k": true}]\n数\\x1b  -3\n'),
    ],
)
def test_formats(capsys, tmp_path, format, expected):
    write_rows(ROWS, ["a", "b"], format, None)
    write_rows(ROWS, ["a", "b"], format, tmp_path / "new" / "out")
    assert capsys.readouterr().out == (tmp_path / "new" / "out").read_bytes().decode() == expected


def test_awkward_values_make_strict_json(capsys):
    write_rows([{"a": ["\ud800 \u2028", float("nan"), Decimal("0.10")]}], ["a"], "jsonl", None)
    [line] = capsys.readouterr().out.splitlines()
    assert json.loads(line) == {"a": ["\ud800 \u2028", None, "0.10"]}


def test_a_failure_keeps_the_old_file(tmp_path):
    def rows():
        yield from ROWS
        raise BadInput("late")

    (tmp_path / "out").write_text("old")
    with pytest.raises(BadInput, match="late"):
        write_rows(rows(), ["a"], "csv", tmp_path / "out")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(BadInput, match="cannot be written"):
        write_rows(ROWS, ["a"], "csv", tmp_path)


def test_pipes_and_links_are_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_rows([], ["a"], "csv", tmp_path / "pipe")
    assert os.read(reader, 9) == b"a\n"
    os.close(reader)
    (tmp_path / "link").symlink_to("target")
    write_rows([], ["a"], "csv", tmp_path / "link")
    assert (tmp_path / "target").read_text() == "a\n"
    write_rows(ROWS, ["a"], "csv", Path(os.devnull))
    assert Path(os.devnull).is_char_device()


def test_standard_output_is_utf8_in_any_locale():
    code = (
        "from pathlib import Path; from mathaudit.io.write import write_rows;"
        "write_rows([{'a': chr(233)}], ['a'], 'csv', Path('/dev/stdout'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], env={"PYTHONIOENCODING": "ascii"})
    assert printed == "a\né\n".encode()
