"""The page: chapters, items and provenance, with its styles and scripts inside it."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from mathaudit.phrases import counted
from mathaudit.report.chapter import Chapter
from mathaudit.report.html.explorer import explorer_of
from mathaudit.report.html.pairs import pairs_of
from mathaudit.report.html.rule_graph import layout_of
from mathaudit.report.html.tables import view_of
from mathaudit.tables.declared import table_named

_HERE = Path(__file__).parent
_WIDTH = re.compile(r'<svg [^>]*?width="([\d.]+)"')
# A number that stands alone, and so not the 8 of a name.
_NUMBER = re.compile(r"(?<![^ (])(-?\d+(?:[,.]\d+)*%?|none)(?=[,.;)]?(?: |$))")


def page_of(
    title: str,
    chapters: list[Chapter],
    sources: list[dict[str, Any]],
    graph: Mapping[str, list[str]],
    origins: Mapping[str, list[str]],
    csv: list[Path],
    figures: list[Path],
    data: Mapping[str, list[Path]],
) -> str:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    csv_files = {file.stem: file for file in csv}
    environment.filters |= {
        "counted": counted,
        "grouped": "{:,}".format,
        "stressed": _stressed,
        "declared": table_named,
        "view": lambda file: view_of(file, csv_files[file.stem]),
    }
    explorer = explorer_of(data) if "items" in data else None
    script = _joined("scripts/*.js")
    return environment.get_template("page.html").render(
        title=title,
        chapters=chapters,
        sources=sources,
        graph=layout_of(graph),
        origins=origins,
        drawings={file.stem: _drawing(file) for file in figures},
        explorer=explorer,
        pairs=pairs_of(data["pair_texts"], explorer.items if explorer else [])
        if "pair_texts" in data
        else [],
        style=_joined("styles/*.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _drawing(svg: Path) -> dict[str, Any]:
    text = svg.read_text(encoding="utf-8")
    return {"svg": Markup(text), "width": round(float(_WIDTH.findall(text)[0]))}


def _joined(pattern: str) -> Markup:
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in sorted(_HERE.glob(pattern))))


def _stressed(sentence: str) -> Markup:
    pieces = enumerate(_NUMBER.split(sentence))
    return Markup().join(Markup("<b>{}</b>").format(text) if at % 2 else escape(text) for at, text in pieces)
