"""The installed Chromium, under Playwright. No browser is downloaded, and it makes no call of its own."""

import os
import shutil
from contextlib import contextmanager

NAMES = ("chromium", "chromium-browser", "google-chrome")


def executable():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=executable(),
            chromium_sandbox=os.geteuid() != 0,  # Chromium refuses to use its sandbox as root.
            args=["--disable-background-networking"],
        )
