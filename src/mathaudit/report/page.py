"""The page: chapters, items and provenance, with its styles and scripts inside it."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq
from jinja2 import DictLoader, Environment, StrictUndefined
from markupsafe import Markup, escape
from rapidfuzz.distance import LCSseq

from mathaudit.io.files import write_text
from mathaudit.io.rendering import cell_text, is_numeric, shown_rows
from mathaudit.io.store import connect, footer_of, stream
from mathaudit.io.tables import Table, table_named
from mathaudit.report.part import Chapter, Summary
from mathaudit.report.rule_graph import layout_of
from mathaudit.text.phrases import counted

MAX_ITEMS = 12_000
MAX_TEXT = 10_000
"""Characters of one question or solution."""
MAX_CHARACTERS = 10_000_000
"""Of all items, with their steps."""

_CHOOSE = Path(__file__).with_name("chosen_items.sql")
_DESCRIBE = Path(__file__).with_name("explored_items.sql")


class Explorer(NamedTuple):
    items: list[dict[str, Any]]
    total: int


def explorer_of(data: Mapping[str, list[Path]]) -> Explorer:
    items, size = [], 0
    limits = {"most_items": MAX_ITEMS, "longest": MAX_TEXT, "most_characters": MAX_CHARACTERS}
    with connect(data) as database:
        for name, limit in limits.items():
            database.execute(f"SET VARIABLE {name} = {limit}")
        database.execute(_CHOOSE.read_text(encoding="utf-8"))
        for (item,) in stream(database, _DESCRIBE.read_text(encoding="utf-8")):
            if (size := size + len(item)) > MAX_CHARACTERS:
                break
            items.append(json.loads(item))
    return Explorer(items, sum(footer_of(file)["rows"] for file in data["items"]))


# Each token keeps the blanks after it, so the tokens add up to the text.
_TOKEN = re.compile(r"(?:\d+(?:[.,]\d+)*|\w+|\S|^)\s*")

Runs = list[tuple[str, bool]]


def pairs_of(files: list[Path], items: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The scan may have other splits than the key audit, so an item is the explorer's only if its text is."""
    questions = {(item["split"], item["item"]): item["question"] for item in items}
    pairs = [pair for file in files for pair in pq.ParquetFile(file).read().to_pylist()]
    for pair in pairs:
        question = questions.get((pair["split"], pair["item"]), "")
        pair["explored"] = question.startswith(pair["item_text"].removesuffix("…"))
        pair["item_runs"], pair["doc_runs"] = differences(pair["item_text"], pair["doc_text"])
    return pairs


def differences(first: str, second: str) -> tuple[Runs, Runs]:
    """Each text as runs, with whether the other text lacks the run."""
    left, right = _TOKEN.findall(first), _TOKEN.findall(second)
    edits = LCSseq.opcodes([token.strip() for token in left], [token.strip() for token in right])
    return (
        _runs(left, [(edit.src_start, edit.src_end, edit.tag) for edit in edits]),
        _runs(right, [(edit.dest_start, edit.dest_end, edit.tag) for edit in edits]),
    )


def _runs(tokens: list[str], edits: list[tuple[int, int, str]]) -> Runs:
    """A full stop or question mark alone is no difference, since an excerpt ends at its last word."""
    texts = (("".join(tokens[start:end]), tag) for start, end, tag in edits)
    return [(text, tag != "equal" and bool(text.strip().strip(".?"))) for text, tag in texts if text]


MAX_ROWS = 2_000
MAX_CELL = 400
MAX_DOWNLOAD = 500_000


class Column(NamedTuple):
    name: str
    numeric: bool


class TableView(NamedTuple):
    table: Table
    version: str
    total: int
    columns: list[Column]
    rows: list[list[str]]
    download: str
    """The CSV file in Base64: all of it if `whole`, or else its first rows."""
    whole: bool


def view_of(parquet: Path, csv_file: Path) -> TableView:
    footer = footer_of(parquet)
    shown = shown_rows(parquet, MAX_ROWS)
    whole = csv_file.stat().st_size <= MAX_DOWNLOAD
    return TableView(
        table_named(parquet.stem),
        footer["version"],
        footer["rows"],
        [Column(field.name, is_numeric(field.type)) for field in shown.schema],
        [[_cut(cell_text(*cell)) for cell in row.items()] for row in shown.to_pylist()],
        b64encode(csv_file.read_bytes() if whole else _first_rows(csv_file)).decode(),
        whole,
    )


def _cut(text: str) -> str:
    return text if len(text) <= MAX_CELL else f"{text[:MAX_CELL]}…"


def _first_rows(csv_file: Path) -> bytes:
    with csv_file.open("rb") as file:
        start = file.read(MAX_DOWNLOAD)
    # A line ends a row unless it ends inside quotes.
    end = position = quotes = 0
    for line in start.split(b"\n")[:-1]:
        position, quotes = position + len(line) + 1, quotes + line.count(b'"')
        end = end if quotes % 2 else position
    return start[:end]


_HERE = Path(__file__).parent
_WIDTH = re.compile(r'<svg [^>]*?width="([\d.]+)"')
# A number that stands alone, and so not the 8 of a name.
_NUMBER = re.compile(r"(?<![^ (])(-?\d+(?:[,.]\d+)*%?|none)(?=[,.;)]?(?: |$))")


def write_page(
    path: Path,
    title: str,
    summary: Summary,
    chapters: list[Chapter],
    sources: list[dict[str, Any]],
    graph: Mapping[str, list[str]],
    origins: Mapping[str, list[str]],
    csv: list[Path],
    figures: list[Path],
    data: Mapping[str, list[Path]],
) -> None:
    environment = _environment()
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    csv_files = {file.stem: file for file in csv}
    environment.filters |= {
        "counted": counted,
        "grouped": "{:,}".format,
        "declared": table_named,
        "view": lambda file: view_of(file, csv_files[file.stem]),
    }
    explorer = explorer_of(data) if "items" in data else None
    script = _joined("scripts/*.js")
    page = environment.get_template("page.html").render(
        title=title,
        summary=summary,
        chapters=chapters,
        sources=sources,
        graph=layout_of(graph),
        origins=origins,
        drawings={file.stem: _drawing(file.read_text(encoding="utf-8")) for file in figures},
        explorer=explorer,
        pairs=pairs_of(data["pair_texts"], explorer.items if explorer else [])
        if "pair_texts" in data
        else [],
        style=_joined("styles/*.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    write_text(path, page)


def summary_page(
    title: str, lead: list[str], drawings: Mapping[str, str], blocks: Sequence[tuple[str, Sequence[Any], str]]
) -> str:
    """A command's page. `drawings` are SVG by title; a block is a paragraph, or a title, rows and caption."""
    environment = _environment()
    environment.tests["numeric"] = lambda value: type(value) in (int, float)
    environment.filters["cell"] = lambda value, column: (
        f"{value:.2f}" if isinstance(value, float) else _cut(cell_text(column, value))
    )
    return environment.get_template("summary.html").render(
        title=title,
        lead=lead,
        drawings={name: _drawing(svg) for name, svg in drawings.items()},
        blocks=blocks,
        style=_joined("styles/*.css"),
    )


def write_index(path: Path, audits: list[dict[str, Any]]) -> None:
    """The page that links audits, each a `title`, a `link`, its `findings` and what is `unchecked`."""
    template = _environment().get_template("index.html")
    write_text(path, template.render(audits=audits, style=_joined("styles/*.css")))


def _environment() -> Environment:
    environment = Environment(
        loader=DictLoader(
            {file.name: file.read_text(encoding="utf-8") for file in _HERE.glob("templates/*.html")}
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["stressed"] = _stressed
    return environment


def _drawing(svg: str) -> dict[str, Any]:
    return {"svg": Markup(svg), "width": round(float(_WIDTH.findall(svg)[0]))}


def _joined(pattern: str) -> Markup:
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in sorted(_HERE.glob(pattern))))


def _stressed(sentence: str) -> Markup:
    pieces = enumerate(_NUMBER.split(sentence))
    return Markup().join(Markup("<b>{}</b>").format(text) if at % 2 else escape(text) for at, text in pieces)
