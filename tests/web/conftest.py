import math
import os
import shutil
import sys
from pathlib import Path

import pytest

from askway.web.playing import _live_town, _lobby
from askway.web.study import _houses

for module in ("fastapi", "limits", "uvicorn", "httpx2"):
    pytest.importorskip(module, reason="needs the extras: pip install 'askway[dev]'")

sys.path.append(str(Path(__file__).parent))
from visitors import Study  # noqa: E402


@pytest.fixture(scope="module", autouse=True)
def small_pictures():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_houses, "_FACE_PX", 32)
        patch.setattr(_live_town, "_SIDE_PX", 64)
        patch.setattr(_live_town, "_POLE_PX", 16)
        yield


@pytest.fixture(autouse=True)
def nobody_is_missed(monkeypatch):
    """A test's visitors do not keep asking for news, as pages do."""
    monkeypatch.setattr(_lobby, "_ABSENT_S", math.inf)
    monkeypatch.setattr(_lobby, "_GONE_S", math.inf)


@pytest.fixture(scope="session")
def drawn_study(tmp_path_factory):
    """The folder of a study of one house, with its panoramas and nobody in it."""
    folder = tmp_path_factory.mktemp("drawn") / "study"
    with pytest.MonkeyPatch.context() as patch, Study(folder, limit=5) as study:
        patch.setattr(_houses, "_FACE_PX", 32)
        houses = _houses.Houses(folder, study.store().options, study.task())
        house = houses.load(houses.episodes["0"].scene)
        for place in range(len(house.site.names)):
            houses.panorama(house, place)
    return folder


@pytest.fixture
def folder(drawn_study, tmp_path):
    return shutil.copytree(drawn_study, tmp_path / "study")


@pytest.fixture
def study(folder):
    with Study(folder, limit=5, runs=folder.with_name("runs")) as study:
        yield study


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extras: pip install 'askway[dev]'")
    names = (os.environ.get("ASKWAY_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if (program := next(filter(None, map(shutil.which, names)), None)) is None:
        pytest.skip("needs Chromium on the PATH, or in $ASKWAY_CHROMIUM")
    with playwright.sync_playwright() as driver:
        playwright.expect.set_options(timeout=90_000)
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
        yield driver.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def open_page(browser):
    """Each page is a browser of its own. None may raise an error, or ask anything of another host."""
    contexts, faults = [], []

    def open_page(link):
        contexts.append(browser.new_context(viewport={"width": 1200, "height": 760}))
        page, own = contexts[-1].new_page(), link.split("/")[2]
        page.set_default_timeout(90_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda each: own in each.url or each.url.startswith("data:") or faults.append(each.url))
        page.goto(link)
        return page

    yield open_page
    for each in contexts:
        each.close()
    assert not faults
