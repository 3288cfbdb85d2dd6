"""The manual's `sh` and `python` blocks run as written. `console` and `py` blocks need the reader's files."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]
PAGES = [CHECKOUT / "README.md", CHECKOUT / "CONTRIBUTING.md", *sorted(CHECKOUT.glob("docs/*.md"))]
RUNNERS = {"sh": ["bash", "-euo", "pipefail", "-c"], "python": [sys.executable, "-c"]}


def blocks_of(page):
    return re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"))


def anchors_of(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.name)
def test_commands_run(page, tmp_path, request):
    shutil.copytree(CHECKOUT / "config", tmp_path / "config")
    programs = Path(sys.executable).parent
    for language, code in blocks_of(page):
        if "results/sample" in code:
            shutil.copytree(request.getfixturevalue("sample_build").results, tmp_path / "results" / "sample")
        done = subprocess.run(
            [*RUNNERS[language], code],
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, f"{code}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\((docs/[\w-]+\.md)", (CHECKOUT / "README.md").read_text(encoding="utf-8")))
    assert linked == {f"docs/{page.name}" for page in CHECKOUT.glob("docs/*.md")}


def test_pages_that_the_source_names_exist():
    folders = ["config", "docs", "profiles", "scripts", "slim", "src", "tests", "workflow"]
    named = {
        (file, page.decode(), anchor.decode())
        for folder in folders
        for file in (CHECKOUT / folder).rglob("*")
        if file.is_file() and not {"__pycache__", "build"} & set(file.relative_to(CHECKOUT).parts)
        for page, anchor in re.findall(rb"\b(docs/[\w-]+\.md)#?([\w-]*)", file.read_bytes())
    }
    assert named
    for file, page, anchor in sorted(named):
        assert (CHECKOUT / page).exists(), f"{file} names {page}"
        assert not anchor or anchor in anchors_of(CHECKOUT / page), f"{file} names {page}#{anchor}"
