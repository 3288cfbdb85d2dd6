import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from dukpy import JSRuntimeError

from mathaudit.report.drawing import draw
from mathaudit.report.theme import chart_of, svg_of
from mathaudit.robustness.plots import intervals

GAP = {"gap": 3.0, "low": 1.0, "high": 5.0, "significant": True}
SAVE = """
import json, pathlib, sys
from mathaudit.report.theme import save
from mathaudit.robustness.plots import intervals
for name in ("a.svg", "a.png"):
    save(intervals(json.loads(sys.argv[1])), pathlib.Path(sys.argv[2], name))
"""


def drawn(name):
    return ElementTree.fromstring(svg_of(intervals([{"model": name, **GAP}])).encode())


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and font settings")
def test_a_machine_with_no_fonts_and_little_address_space_draws_the_same(tmp_path):
    rows = [{"model": "AVATAR Way · 70B 通义", **GAP}]
    fonts = tmp_path / "fonts.conf"
    fonts.write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    command = [sys.executable, "-c", SAVE, json.dumps(rows), tmp_path]
    subprocess.run(
        ["bash", "-c", 'ulimit -v 8000000 && exec "$@"', "-", *command],
        env={**os.environ, "FONTCONFIG_FILE": str(fonts), "LC_ALL": "C", "TZ": "Asia/Tokyo"},
        check=True,
    )
    assert (tmp_path / "a.svg").read_bytes() == svg_of(intervals(rows)).encode()
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("letter", "ems"), [("i", 0.222), ("W", 0.944), ("通", 1)])
def test_a_label_gets_the_room_that_it_takes_in_arial(letter, ems):
    labels = (chart_of([{"name": letter * count}]).mark_point().encode(y="name:N") for count in (5, 15))
    short, long = (float(ElementTree.fromstring(svg_of(label).encode()).get("width")) for label in labels)
    assert ems * 110 - 1 <= long - short <= ems * 110 * 1.1 + 1


@pytest.mark.parametrize("name", ["🦙" * 60, "a" + "🦙" * 60, "m\x1b[0m"])
def test_any_label_gives_valid_xml(name):
    assert any(text.startswith(name[0]) and text != name for text in drawn(name).itertext())


@pytest.mark.parametrize("name", ["constructor", "__proto__", 'it\'s "a\\b" & <c>'])
def test_a_name_means_nothing_to_javascript(name):
    assert name in drawn(name).itertext()


def test_a_failure_is_raised_and_spoils_no_later_plot():
    before = svg_of(intervals([{"model": "a", **GAP}]))
    failing = {
        "data": {"values": [{}]},
        "transform": [{"calculate": "datum.a.b", "as": "c"}],
        "mark": "point",
    }
    with pytest.raises(JSRuntimeError, match="TypeError"):
        draw(json.dumps(failing))
    assert svg_of(intervals([{"model": "a", **GAP}])) == before
