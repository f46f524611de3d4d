import os
import shutil

import pytest

from processor.console.app import create_app
from processor.console.premises import Premises
from tests.console.hall import Visitor, furnish
from tests.office.dm import packaged_wording


@pytest.fixture(scope="session")
def furnished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("furnished") / "game"
    return folder, furnish(folder)


@pytest.fixture
def premises(furnished, tmp_path):
    premises = Premises(shutil.copytree(furnished[0], tmp_path / "game"))
    premises.game.wording = packaged_wording("birthright")
    yield premises
    premises.close()


@pytest.fixture
def app(premises):
    return create_app(premises)


@pytest.fixture
def visitor(app, furnished):
    return lambda name=None: Visitor(app, furnished[1].get(name))


@pytest.fixture
def ann(visitor):
    return visitor("Ann")


@pytest.fixture
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("CHANCERY_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        how = "No Chromium: install it (apt install chromium), or set CHANCERY_CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(how)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """Any script error, or anything that the content policy blocks, fails the test."""
    page, complaints = browser.new_page(), []
    page.on("pageerror", complaints.append)
    page.on("console", lambda line: "Policy" in line.text and complaints.append(line.text))
    page.on("dialog", lambda dialog: dialog.accept())
    yield page
    page.close()
    assert not complaints
