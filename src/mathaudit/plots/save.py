"""A chart as an SVG or PNG file, drawn with no browser and no network."""

import json
from pathlib import Path

import vl_convert

from mathaudit.atomic import draft_of
from mathaudit.errors import BadInput
from mathaudit.plots.theme import CONFIG, Chart


def save(chart: Chart, path: Path) -> None:
    """An SVG is transparent. A PNG, which cannot be recoloured, is drawn on white."""
    # Altair's own check of the chart takes longer than the drawing.
    spec = {**chart.to_dict(validate=False), "config": CONFIG}
    match path.suffix.lower():
        case ".svg":
            image = vl_convert.vegalite_to_svg(json.dumps(spec, default=str), allowed_base_urls=[]).encode()
        case ".png":
            on_white = json.dumps({**spec, "background": "white"}, default=str)
            image = vl_convert.vegalite_to_png(on_white, scale=2, allowed_base_urls=[])
        case _:
            raise BadInput(f"{path}: a plot's name must end in .svg or .png")
    with draft_of(path) as draft:
        draft.write_bytes(image)
