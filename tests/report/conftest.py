import pytest

from mathaudit.report.document import AuditTables, chapter_of, summary_of
from mathaudit.report.page import write_page
from mathaudit.report.part import LABELS
from mathaudit.workflow.parts import PARTS


@pytest.fixture
def visit(browser):
    """Open a report. The test fails if the page asks for another file or writes to the console."""
    contexts, complaints = [], []

    def open_page(report, fragment="", **options):
        address = report.as_uri()
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on(
            "request", lambda sent: sent.url.startswith((address, "data:")) or complaints.append(sent.url)
        )
        page.goto(address + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def report(sample_build):
    return sample_build.results / "report.html"


@pytest.fixture
def sample_data(sample_build):
    """The files of the sample's data of these names, or of all."""
    folders = sorted((sample_build.results / "data").iterdir())
    return lambda *names: {
        folder.name: sorted(folder.glob("*.parquet"))
        for folder in folders
        if folder.name in names or not names
    }


@pytest.fixture
def page_of(sample_build, tmp_path):
    """Write a page with some of the sample's chapters, which quotes `data`."""

    def write(data, *parts):
        results, path = sample_build.results, tmp_path / "report.html"
        tables, csv, figures = (
            sorted(results.glob(files)) for files in ("tables/*.parquet", "tables/*.csv", "figures/*.svg")
        )
        rendered = AuditTables(tables, credits={LABELS: "a review"})
        summary = summary_of({part: PARTS[part] for part in parts}, parts, rendered)
        chapters = [
            chapter_of(PARTS[part], results / f"expectations/{part}.json", rendered) for part in parts
        ]
        graph, origins = {"fetch": [], "report": ["fetch"]}, {table.stem: [] for table in tables}
        write_page(path, "Many", summary, chapters, [], graph, origins, csv, figures, data)
        return path

    return write
