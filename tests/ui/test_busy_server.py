"""The app on a server whose messages come and go more slowly than its script runs."""

import pytest
from playwright.sync_api import expect

from tests.ui import harness

_REPEAT_THE_KEEPERS_ANSWERS = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        const copy = message.slice();
        send.call(this, message);
        if (new TextDecoder().decode(copy).includes("isBlocked")) for (const _ of [1, 2, 3]) send.call(this, copy);
    };
}"""


@pytest.fixture
def server(tmp_path_factory, incoming_ms):
    with harness.serve(tmp_path_factory.mktemp("busy"), LAG_MS="10", INCOMING_LAG_MS=str(incoming_ms)) as server:
        yield server


@pytest.mark.parametrize("incoming_ms", [0])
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


@pytest.mark.parametrize("incoming_ms", [100])
def test_a_page_arrives_whole_though_other_messages_overtake_it(tab):
    tab.context.add_init_script(_REPEAT_THE_KEEPERS_ANSWERS)
    for _ in range(4):
        tab.open("photos")
        expect(tab.page.get_by_text("No photos yet")).to_be_visible()
