import json
import os
from pathlib import Path

import chromium
import pytest
from hypothesis import settings

from mathaudit.io.parallel import collect_seldom

# Tests run side by side, so idle threads that spin, and walks of a large heap, slow the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("USE_TORCH", "0")  # Or `datasets` would import torch, where it is installed.
collect_seldom()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["builds", "gates", "loopback"]

CHECKOUT = Path(__file__).resolve().parents[1]
# A test that builds an audit, or that needs real data, a harness or a browser, is not part of `make check`.
SLOW_FIXTURES = {"build", "shared", "installed", "browser"}
SLOWEST = [
    "tests/grading/logs/test_real_harnesses.py",
    "tests/workflow/",
    "tests/promises/",
    "tests/test_docs.py",
    "tests/provenance/",
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the slow tests, and run slow files first, so that no worker is left alone with one at the end."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in SLOWEST])


def _unavailable(reason):
    """Skip, except in CI, where everything must run."""
    (pytest.fail if os.environ.get("CI") and (CHECKOUT.parent / "shared").is_dir() else pytest.skip)(reason)


@pytest.fixture(scope="session")
def checkout():
    return CHECKOUT


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    folder = CHECKOUT.parent / "shared"
    if not (folder / "mirror").is_dir():
        _unavailable("needs the real data in ../shared")
    return folder


@pytest.fixture(scope="session")
def mirrored(shared):
    """Find a file of the mirror: `mirrored("gsm8k", "test.jsonl")`."""
    return lambda source, name: next((shared / "mirror" / source).rglob(name))


@pytest.fixture(scope="session")
def installed():
    """Import a package of an extra: `installed("lm_eval")`."""

    def load(module, extra="dev"):
        try:
            return __import__(module, fromlist=["_"])
        except ModuleNotFoundError:
            _unavailable(f"needs {module}: run `make setup EXTRA={extra}`")

    return load


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session: while it runs, Playwright holds the thread's event loop."""
    if not chromium.executable():
        _unavailable("needs Chromium on the PATH")
    with chromium.launched() as launched:
        yield launched


@pytest.fixture
def saved(tmp_path):
    """Save a text as it is, a list as JSON lines, or an object as indented JSON."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=2)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save
