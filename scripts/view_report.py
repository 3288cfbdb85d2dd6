"""Time how fast a report opens in Chromium, and take the README's picture of it.

python scripts/view_report.py results/gsm8k/report.html [--picture docs/report.png]
"""

import argparse
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
import chromium

RUNS = 5
WIDTH = 1200


def seconds_to_open(browser, report):
    """In a new tab, until the script has run and a frame has been drawn."""
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        started = time.perf_counter()
        page.goto(report.resolve().as_uri())
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - started


def take_picture(browser, report, picture):
    """Down to the end of the summary's first answer."""
    page = browser.new_page(viewport={"width": WIDTH, "height": 1600}, device_scale_factor=1.25, offline=True)
    page.goto(report.resolve().as_uri())
    answer = page.locator(".answer").first.bounding_box()
    bottom = answer["y"] + answer["height"]
    page.screenshot(path=picture, clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("report", type=Path)
    parser.add_argument("--picture", type=Path, help="also write a PNG of the report's opening")
    arguments = parser.parse_args()
    if not arguments.report.is_file() or not chromium.executable():
        parser.error("needs a built report.html, and Chromium on the PATH")
    with chromium.launched() as browser, TemporaryDirectory() as folder:
        empty = Path(folder, "empty.html")
        empty.write_text("<!doctype html><p>empty")
        for file in (empty, arguments.report):
            times = [seconds_to_open(browser, file) for _ in range(RUNS)]
            size = file.stat().st_size / 1e6
            print(f"{file.name}, {size:.1f} MB: median {median(times):.2f} s, slowest {max(times):.2f} s")
        if arguments.picture:
            take_picture(browser, arguments.report, arguments.picture)


if __name__ == "__main__":
    main()
