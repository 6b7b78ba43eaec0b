import re

import numpy as np
from playwright.sync_api import expect

from tests.staging import card_at, table

_ROUTE = "?camera=websocket"
_SPY_ON_CAMERAS = """{
    window.tracks = [];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        const stream = await open(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    };
}"""
_SILENT_CAMERA = """{
    window.silentStarts = 0;
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) =>
        silentStarts-- > 0 ? new MediaStream([new MediaStreamTrackGenerator({kind: "video"})]) : open(wanted);
}"""
_SLOW_LINK = """{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        const copy = message.slice();
        setTimeout(() => send.call(this, copy), 400);
    };
}"""
_CORNERS_ON_VIDEO = """(overlay) => {
    const polygon = overlay.querySelector("polygon");
    const video = polygon.getRootNode().querySelector("video").getBoundingClientRect();
    return [...polygon.points].map((point) => point.matrixTransform(polygon.getScreenCTM()))
        .map(({x, y}) => [(x - video.left) / video.width * 1280, (y - video.top) / video.height * 720]);
}"""


def label(tab):
    return tab.viewer.locator("svg text")


def test_outlines_and_names_a_card_over_the_local_preview(tab, fox):
    tab.context.add_init_script(_SPY_ON_CAMERAS)
    tab.open(_ROUTE)
    tab.start_camera(fox)

    expect(label(tab)).to_have_text("Ember Fox")
    corners = tab.viewer.locator("svg").evaluate(_CORNERS_ON_VIDEO)
    assert np.abs(corners - card_at(640, 360, 480, degrees=-6)).max() < 25
    expect(tab.card("Ember Fox").locator(".chip")).to_have_text("Match")
    expect(tab.page.locator(".speed")).to_contain_text(re.compile(r"1280.720.*[1-9]\d* frames a second"))

    tab.slider.press("Home")
    expect(tab.card("Unknown card")).to_contain_text("over the threshold of 0")
    expect(label(tab)).not_to_have_text("Ember Fox")
    tab.slider.press("End")
    expect(label(tab)).to_have_text("Ember Fox")

    assert tab.page.evaluate("connections.length") == 0
    (constraints,) = tab.page.evaluate("tracks.map(track => track.getConstraints())")
    assert constraints["facingMode"] in ("environment", {"ideal": "environment"})


def test_stopping_and_leaving_let_go_of_the_camera(tab, fox, demo_cards):
    tab.context.add_init_script(_SLOW_LINK)
    tab.context.add_init_script(_SPY_ON_CAMERAS)
    tab.open(_ROUTE)
    tab.start_camera(fox)
    expect(tab.card("Ember Fox")).to_be_visible()
    tab.press("Stop")
    expect(tab.page.get_by_role("heading", name="Last seen")).to_be_visible()
    expect(label(tab)).to_have_count(0)

    for _ in range(2):  # a frame may be on its way when the page changes
        tab.start_camera(table((demo_cards["demo-3"], card_at(640, 360, 480))))
        expect(label(tab)).to_have_text("Moonwatch Owl")
        tab.press("Scan photos")
        tab.wait_until(lambda: tab.page.evaluate("tracks.every(track => track.readyState == 'ended')"))
        tab.page.wait_for_timeout(1500)
        expect(tab.page.get_by_text("No photos yet")).to_be_visible()
        tab.press("Camera")
        expect(tab.page.get_by_role("heading", name="Last seen")).to_be_visible()


def test_another_camera_can_be_chosen(tab, fox):
    tab.context.add_init_script(_SPY_ON_CAMERAS)
    # Chromium has one camera when it plays a file, so the list gains one that has since been unplugged.
    tab.context.add_init_script("""{
        const list = navigator.mediaDevices.enumerateDevices.bind(navigator.mediaDevices);
        const other = {kind: "videoinput", label: "Front", deviceId: "gone"};
        navigator.mediaDevices.enumerateDevices = async () => [other, ...(await list())];
    }""")
    tab.open(_ROUTE)
    tab.start_camera(fox)
    expect(label(tab)).to_have_text("Ember Fox")

    tab.viewer.get_by_label("Choose camera").select_option(label="Front")
    expect(tab.viewer.get_by_role("alert")).to_contain_text("wouldn't start")
    tab.viewer.get_by_label("Choose camera").select_option(index=1)
    expect(label(tab)).to_have_text("Ember Fox")
    assert tab.page.evaluate("tracks.map(track => track.readyState)") == ["ended", "live"]
    assert "exact" in tab.page.evaluate("tracks[1].getConstraints().deviceId")


def test_a_camera_that_gives_no_picture_is_opened_again_and_then_reported(tab, fox):
    tab.context.add_init_script(_SILENT_CAMERA)
    tab.open(_ROUTE)
    tab.page.evaluate("silentStarts = 3")
    tab.start_camera(fox)
    expect(tab.viewer.get_by_role("alert")).to_contain_text("gives no picture")

    tab.start_camera(fox)
    expect(label(tab)).to_have_text("Ember Fox")
    assert tab.page.evaluate("silentStarts") == -1
