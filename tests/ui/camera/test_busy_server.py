"""The camera on a server whose messages leave later than its script runs."""

import pytest
from playwright.sync_api import expect

from tests.ui import harness


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with harness.serve(tmp_path_factory.mktemp("busy"), LAG_MS="10") as server:
        yield server


def test_quick_reruns_of_the_page_leave_the_camera_running(tab, fox):
    tab.open()
    tab.start_camera(fox)
    expect(tab.card("Ember Fox")).to_be_visible()

    for pause_ms in range(0, 400, 20):
        tab.page.get_by_test_id("stTopNavLink").filter(has_text="Camera").click(delay=pause_ms)
    tab.slider.press("Home")

    expect(tab.card("Unknown card")).to_contain_text("over the threshold of 0")
    expect(tab.page.get_by_role("heading", name="In view")).to_be_visible()
    assert tab.in_webcam("connections.map(one => one.connectionState)") == ["connected"]
