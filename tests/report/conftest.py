import pytest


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
