import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathaudit.leakage.clean_copy import RangeSet
from mathaudit.leakage.corpus import pieces_of

PROSE = "Zoë wrote that the harbour was quiet,\nand that the gulls had gone inland."
NAMES = ["a.jsonl", "b.json", "c.csv", "d.tsv.bz2", "e/f.parquet", "e/g.jsonl.gz", "h.jsonl.zst", "i.json.xz"]


@pytest.fixture
def copy(mathaudit, test_split, tmp_path):
    def run(corpus, folder="clean"):
        return mathaudit("scan", corpus, "--against", test_split, "--clean-copy", folder, cwd=tmp_path)

    return run


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(1, 6)), max_size=8))
def test_extents_hold_what_their_ranges_hold(steps):
    extents, expected, start = RangeSet(), set(), 0
    for gap, length in steps:
        start += gap
        extents.add(range(start, start + length))
        expected.update(range(start, start + length))
    assert {number for number in range(50) if number in extents} == expected


def test_each_format_loses_its_leaks_and_nothing_else(save, copy, questions, tmp_path):
    leaks = {0: questions[0], 19: questions[1].replace(". ", ".\n"), 44: questions[2]}
    rows = [{"id": at, "text": leaks.get(at, f"{PROSE} Page {at}.")} for at in range(45)]
    kept = [row for row in rows if row["id"] not in leaks]
    before = {path: path.read_bytes() for path in (save(f"data/{name}", rows) for name in NAMES)}
    done = copy("data")
    assert done.returncode == 0, done.stderr
    for name in NAMES:
        texts = [piece.document.text for piece in pieces_of(tmp_path / "clean" / name)]
        assert texts == [row["text"] for row in kept], name
    assert pq.read_table(tmp_path / "clean/e/f.parquet").to_pylist() == kept
    assert {path: path.read_bytes() for path in before} == before


def test_kept_lines_keep_their_bytes(copy, questions, tmp_path):
    wrapped = questions[0].replace(". ", ".\r\n")
    files = {
        "book.txt": ("\ufeffChapter one\r\n\r\n", f"{wrapped}\r\n", "\r\nThe end"),
        "rows.csv": ("\ufeffExport\r\nid;Text\r\n1;calm\r\n", f'2;"{wrapped}"\r\n', "3;quiet\r\n"),
        "rows.jsonl": ('{"text" : "calm", "n": 1.50}\r\n', "{broken\r\n", '{"text": "quiet"}'),
    }
    (tmp_path / "data").mkdir()
    for name, parts in files.items():
        (tmp_path / "data" / name).write_bytes("".join(parts).encode())
    assert copy("data").returncode == 0
    for name, (head, _, tail) in files.items():
        assert (tmp_path / "clean" / name).read_bytes() == (head + tail).encode()


@pytest.mark.parametrize(
    ("corpus", "folder", "cause"),
    [
        ("data", "data", "inside the corpus"),
        ("data", "data/x", "inside the corpus"),
        ("data/a.jsonl", "data", "in use"),
    ],
)
def test_it_is_never_made_in_place(save, copy, questions, corpus, folder, cause):
    file = save("data/a.jsonl", [{"text": questions[0]}])
    before = file.read_bytes()
    done = copy(corpus, folder)
    assert (done.returncode, file.read_bytes(), list(file.parent.iterdir())) == (2, before, [file])
    assert cause in done.stderr
