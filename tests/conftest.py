import os

import pytest
from hypothesis import settings
from lessons import ROOT
from playwright.sync_api import sync_playwright

from tools.lab_browser import find_chromium, launch, serve

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def unavailable(reason):
    """Skip on a learner's machine. CI has everything, so there a missing tool is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "reference").is_dir():
        unavailable("the reference data is not in a folder named shared beside the checkout")
    return folder


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright's event loop would get in the way of nbval's.
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            unavailable("Chromium is not installed")
        yield launch(playwright)


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("数学 course")) as lab:
        yield lab
