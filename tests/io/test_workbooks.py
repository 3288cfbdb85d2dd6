import json
import random
import zipfile
from datetime import date, datetime, time

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

import mathaudit
from mathaudit.cli import commands
from mathaudit.errors import BadInput
from mathaudit.grading.labels import read_labels
from mathaudit.io import workbook_cells
from mathaudit.io.rows import columns_of, is_table, read_rows
from mathaudit.leakage.corpus import pieces_of

NAMES = ["question", "answer"]
TABLE = [NAMES, ["Two and two?", 4], ["Half of five?", 2.5]]
READ = [("Two and two?", "4"), ("Half of five?", "2.5")]
NOTES = [["Made by", "Ann"], ["Licence", "MIT"]]


@pytest.fixture
def book(tmp_path):
    """A cell is a value, or a value and its number format."""

    def save(name="a.xlsx", **sheets):
        workbook = Workbook()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            sheet.sheet_state = "hidden" if title == "hidden" else "visible"
            for row, cells in enumerate(rows, 1):
                for column, cell in enumerate(cells, 1):
                    value, shown = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.cell(row, column, value).number_format = shown
        (tmp_path / name).parent.mkdir(exist_ok=True)
        workbook.save(tmp_path / name)
        return tmp_path / name

    return save


def edited(path, old, new):
    """With XML that other programs write, and openpyxl does not."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    return path


def texts(path):
    return [(row.text("question"), row.text("answer")) for row in read_rows(path, NAMES)]


@pytest.mark.parametrize(
    "sheets",
    [
        {"a": TABLE},
        {"a": [["My sums"], ["Version", 2], [], *([*row, "x"] for row in TABLE)]},
        {"a": [[], *([None, *row] for row in TABLE)]},
        {"a": [TABLE[0], [], TABLE[1], [" ", (None, "0.00")], TABLE[2], [None, None, None, "a note"]]},
        {"a": [[None, *NAMES], [0, *TABLE[1]], [1, *TABLE[2]]]},
        {"notes": NOTES, "empty": [], "a": TABLE, "hidden": TABLE},
    ],
)
def test_the_table_is_found_wherever_it_lies(book, sheets):
    path = book(**sheets)
    assert texts(path) == READ
    assert columns_of(path)[:2] == NAMES


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (1e-7, "0.0000001"),
        (1.5e20, "150000000000000000000"),
        ((1234.5, '"$"#,##0'), "1234.5"),
        ((0.125, "0%"), "12.5%"),
        ((0.5, "0%"), "50%"),
        ((25, '0"%"'), "25"),
        ((1 / 3, "# ?/?"), "1/3"),
        ((-2.75, "# ??/??"), "-11/4"),
        ((0.123456789, "# ?/?"), "0.123456789"),
        (("007", "@"), "007"),
        ("one_x000D_\ntwo", "one\ntwo"),
        (True, "true"),
        (None, ""),
        ((time(2, 30), "h:mm"), "2:30"),
        ((time(15, 5), "h:mm AM/PM"), "3:05 PM"),
    ],
)
def test_a_cell_reads_as_it_was_typed(book, cell, text):
    assert texts(book(a=[*TABLE, ["q", cell]]))[-1] == ("q", text)


def test_decimals_of_fifteen_digits_come_back_whole(book):
    draw = random.Random(0).randrange
    typed = [f"{draw(10**7)}.{draw(10**7):07}{draw(1, 10)}" for _ in range(200)]
    path = book(a=[NAMES, *(["q", float(number)] for number in typed)])
    assert [answer for _, answer in texts(path)] == typed


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<v>4</v>", b"<v>4.0</v>"),
        (b"<v>4</v>", b"<f>2+2</f><v>4</v>"),
        (b'<dimension ref="A1:B3"', b'<dimension ref="A1:A1"'),
    ],
)
def test_what_other_programs_store(book, old, new):
    assert texts(edited(book(a=TABLE), old, new)) == READ


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ((date(2024, 3, 4), "d-mmm"), "is a date"),
        ((date(2024, 3, 4), "mm/dd/yy"), "is a date"),
        ((time(3, 4), "h:mm"), "is a time"),
        ("#DIV/0!", "holds the error #DIV/0!"),
        ("=2+2", "is a formula with no saved result"),
    ],
)
def test_a_doubtful_cell_costs_its_row_only_if_it_is_wanted(book, cell, cause):
    path = book(a=[*TABLE, ["q", cell]])
    *good, bad = read_rows(path, NAMES)
    assert [row.problem for row in good] == [None, None]
    assert bad.place.endswith("a.xlsx, row 4") and bad.problem.startswith(f"cell B4 ('answer') {cause}")
    assert not any(row.problem for row in read_rows(path, ["question"]))
    assert [piece.document.text for piece in pieces_of(path)][-1] == "q"


def test_a_column_of_dates_needs_its_years(book):
    dates = [(date(2024, 3, 4), "mmm-yy"), (datetime(2024, 3, 4, 5, 6), "m/d/yy h:mm")]
    path = book(a=[NAMES, *(["q", cell] for cell in dates)])
    assert texts(path) == [("q", "2024-03-04"), ("q", "2024-03-04 05:06:00")]
    with pytest.raises(BadInput, match=r"cell B2 .* is a date"):
        texts(book("b.xlsx", a=[NAMES, ["q", (date(2024, 3, 4), "d-mmm")]]))


def test_two_such_sheets_are_refused_as_a_table_and_both_read_as_a_corpus(book):
    path = book(train=TABLE, notes=NOTES, test=TABLE[:2])
    with pytest.raises(BadInput, match="sheets 'train', 'test'; hide or delete"):
        texts(path)
    units = [piece.place.unit for piece in pieces_of(path)]
    assert units == ["sheet 'train', row", "sheet 'train', row", "sheet 'test', row"]


def test_faults_of_the_file(book, saved):
    cut = book("d.xlsx", a=TABLE)
    cut.write_bytes(cut.read_bytes()[:-99])
    for path, cause in [
        (book("a.xlsx", a=[NAMES]), "has no rows"),
        (book("b.xlsx", a=NOTES), "has no column 'question'"),
        (edited(book("c.xlsx", a=TABLE), b"</sheetData>", b""), "is damaged"),
        (cut, "is damaged"),
        (saved("e.xlsx.gz", "PK"), "unpack it first"),
        (book("f.xlsx", a=[[*NAMES, "answer"], [1, 2, 3]]), "is ambiguous"),
    ]:
        with pytest.raises(BadInput, match=cause):
            texts(path)
    assert not is_table(saved("~$a.xlsx", "Ann"))


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_CELLS"])
def test_limits(book, monkeypatch, limit):
    monkeypatch.setattr(workbook_cells, limit, 5)
    with pytest.raises(BadInput, match="over a workbook's limit"):
        texts(book(a=TABLE))


def test_a_review_sheet_reads_as_its_csv_does(book, saved):
    rows = [["item", "question", "gold", "rival", "decision"], [3, "Two and two?", 5, 4, "revise"]]
    as_csv = saved("review.csv", "".join(",".join(map(str, row)) + "\n" for row in rows))
    from_book = read_labels(book(notes=NOTES, review=[["Review"], [], *rows]))
    assert from_book.rows[0].key == read_labels(as_csv).rows[0].key == "4"


def test_a_workbook_is_scanned_but_never_rewritten(book, checkout, tmp_path):
    items = checkout / "config/sample/test.jsonl"
    leak = json.loads(items.read_bytes().splitlines()[0])["question"]
    path = book("corpus/a.xlsx", a=[["text"], ["Hens lay eggs."], [leak]])
    with pytest.raises(BadInput, match="is a workbook, which cannot be copied"):
        mathaudit.clean(path, output=tmp_path / "clean")
    options = ["--against", str(items), "--clean-copy", str(tmp_path / "copy"), "--jobs", "1"]
    assert "is a workbook" in str(CliRunner().invoke(commands, ["scan", str(path), *options]).exception)
    done = CliRunner().invoke(commands, ["scan", str(path.parent), *options])
    assert "a.xlsx" in done.stdout and "the copy leaves out" in done.stderr
    assert not any((tmp_path / "copy").iterdir())
