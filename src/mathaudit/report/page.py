"""The page: chapters, items and provenance, with its styles and scripts inside it."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined
from markupsafe import Markup, escape

from mathaudit.io.files import write_text
from mathaudit.io.rendering import cell_text
from mathaudit.io.tables import table_named
from mathaudit.report.differences import differences
from mathaudit.report.evidence import SEPARATORS, evidence_of
from mathaudit.report.part import Chapter, Summary
from mathaudit.report.rule_graph import layout_of
from mathaudit.report.table_view import MAX_CELL, Links, link_to, view_of
from mathaudit.text.phrases import counted, cut_to

_HERE = Path(__file__).parent
_WIDTH = re.compile(r'<svg [^>]*?width="([\d.]+)"')
# A number that stands alone, and so not the 8 of a name, nor the year of a quoted citation.
_NUMBER = re.compile(r"(?<![^ (])(-?\d+(?:[,.]\d+)*%?|none)(?=[,.;)]?(?: |$))(?![^“]*”)")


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
    tables = (file for chapter in chapters for files in chapter.sections.values() for file in files)
    evidence = evidence_of({**data, **{file.stem: file for file in tables if file.stem == "rule_fit"}})
    csv_files, links = {file.stem: file for file in csv}, Links(evidence)
    environment = _environment()
    environment.policies["json.dumps_kwargs"] = {"separators": SEPARATORS}
    environment.globals |= {"link_to": link_to, "differences": differences}
    environment.filters |= {
        "counted": counted,
        "grouped": "{:,}".format,
        "declared": table_named,
        "view": lambda file, part="": view_of(file, csv_files[file.stem], links, part),
    }
    scripts = {"head": _joined("scripts/head/*.js"), "body": _joined("scripts/*.js")}
    page = environment.get_template("page.html").render(
        title=title,
        summary=summary,
        chapters=chapters,
        sources=sources,
        graph=layout_of(graph),
        origins=origins,
        drawings={file.stem: _drawing(file.read_text(encoding="utf-8")) for file in figures},
        evidence=evidence,
        style=_joined("styles/*.css"),
        scripts=scripts,
        script_hashes=map(_hash_of, scripts.values()),
    )
    write_text(path, page)


def summary_page(
    title: str, lead: list[str], drawings: Mapping[str, str], blocks: Sequence[tuple[str, Sequence[Any], str]]
) -> str:
    """A command's page. `drawings` are SVG by title; a block is a paragraph, or a title, rows and caption."""
    environment = _environment()
    environment.tests["numeric"] = lambda value: type(value) in (int, float)
    environment.filters["cell"] = lambda value, column: (
        f"{value:.2f}" if isinstance(value, float) else cut_to(cell_text(column, value), MAX_CELL)
    )
    return environment.get_template("summary.html").render(
        title=title,
        lead=lead,
        drawings={name: _drawing(svg) for name, svg in drawings.items()},
        blocks=blocks,
        style=_joined("styles/*.css"),
    )


def write_index(path: Path, audits: list[dict[str, Any]]) -> None:
    """The page that links audits, each a `title`, a `link`, its `findings`, `levels` and `unchecked`."""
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


def _hash_of(script: str) -> str:
    return b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _drawing(svg: str) -> dict[str, Any]:
    return {"svg": Markup(svg), "width": round(float(_WIDTH.findall(svg)[0]))}


def _joined(pattern: str) -> Markup:
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in sorted(_HERE.glob(pattern))))


def _stressed(sentence: str) -> Markup:
    pieces = enumerate(_NUMBER.split(sentence))
    return Markup().join(Markup("<b>{}</b>").format(text) if at % 2 else escape(text) for at, text in pieces)
