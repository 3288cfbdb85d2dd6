"""Draw a Vega-Lite specification as SVG, in the same bytes on every machine.

Vega runs in QuickJS, and measures text by a table. vl-convert's own Vega measures it in the system's fonts,
and runs in V8, which reserves more address space than `ulimit -v` leaves on a cluster.
"""

from functools import cache
from pathlib import Path

from dukpy import JSInterpreter
from snakemake.assets import Assets

# Snakemake ships both for its own reports.
_LIBRARIES = ["vega/vega.js", "vega-lite/vega-lite.js"]


def draw(spec: str) -> str:
    engine = _engine()
    # A promise is settled by the end of the call that makes it.
    engine.evaljs(
        "var drawn; draw(dukpy.spec).then(svg => drawn = {svg}, error => drawn = {error})", spec=spec
    )
    svg: str = engine.evaljs("if (drawn.error) throw drawn.error; drawn.svg")
    return svg


@cache
def _engine() -> JSInterpreter:
    engine = JSInterpreter()
    host = Path(__file__).with_name("drawing.js").read_text(encoding="utf-8")
    engine.evaljs([host, *map(Assets.get_content, _LIBRARIES), "null"])
    return engine
