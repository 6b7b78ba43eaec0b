import os

import pytest

from tests.staging import card_at, table
from tests.ui import harness


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    return tmp_path_factory.mktemp("webcam") / "clip.y4m"


@pytest.fixture(scope="session")
def browser(clip):
    if not harness.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the browser tests need `chromium` on PATH")
    with harness.launch(clip) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with harness.serve(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def tab(browser, server, clip):
    """A new visitor. Whatever they do, the page asks others for card pictures alone and the server logs no error."""
    logged_before = len(server.log.read_text())
    tab = harness.Tab(browser, server, clip)
    yield tab
    log = server.log.read_text()[logged_before:]
    tab.context.close()
    assert [url for url in tab.outside_requests if not url.endswith("/low.webp")] == []
    assert "Traceback" not in log, log


@pytest.fixture(scope="session")
def fox(demo_cards):
    """A 720p picture of one demo card."""
    return table((demo_cards["demo-1"], card_at(640, 360, 480, degrees=-6)))
