import re
from pathlib import Path

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from scanner import Verdict
from scanner.cards.annotation import VERDICT_COLOURS
from scanner.vision.photos import read_photo
from tests.staging import card_at, table

_COUNT_PIXELS = """(video, colour) => {
    const context = new OffscreenCanvas(160, 90).getContext("2d");
    context.drawImage(video, 0, 0, 160, 90);
    const {data} = context.getImageData(0, 0, 160, 90);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += colour.every((value, k) => Math.abs(data[i + k] - value) < 30);
    return count;
}"""


def video_shows_a_match(tab):
    return tab.webcam.locator("video").evaluate(_COUNT_PIXELS, VERDICT_COLOURS[Verdict.MATCH]) > 20


def assert_one_unbroken_stream(tab):
    assert tab.in_webcam("connections.map(one => one.connectionState)") == ["connected"]


def test_names_a_card_from_720p_frames(tab, fox, demo_cards):
    tab.open()
    tab.start_camera(fox)

    expect(tab.card("Ember Fox").locator(".chip")).to_have_text("Match")
    # Without scanner.ui.camera.patches, this stays far below 720p.
    assert "1280×720" in tab.page.locator(".speed").inner_text()  # noqa: RUF001
    expect(tab.page.locator(".speed")).to_contain_text(re.compile(r"[1-9]\d* frames a second.*detect [\d.]+ ms"))
    crop = tab.picture(tab.card("Ember Fox").locator(".crop"))
    seen, printed = (cv2.resize(one, (12, 16), interpolation=cv2.INTER_AREA) for one in (crop, demo_cards["demo-1"]))
    assert np.corrcoef(seen.ravel(), printed.ravel())[0, 1] > 0.85
    tab.wait_until(lambda: video_shows_a_match(tab))

    assert tab.in_webcam("connections[0].getConfiguration().iceServers") == []
    sent = tab.in_webcam("connections[0].getSenders().filter(one => one.track).map(one => one.track.getConstraints())")
    assert [constraints["facingMode"] for constraints in sent] in (["environment"], [{"ideal": "environment"}])
    assert "H264" not in tab.in_webcam("connections[0].remoteDescription.sdp")


def test_the_controls_act_on_the_running_stream(tab, fox):
    tab.open()
    tab.start_camera(fox)
    expect(tab.card("Ember Fox")).to_be_visible()
    tab.wait_until(lambda: video_shows_a_match(tab))

    for key in ["End", "Home"] * 3:
        tab.slider.press(key, delay=250)
    # In a busy browser, Streamlit's slider can drop a key that undoes the last. If it hasn't, this one sends nothing.
    tab.page.wait_for_timeout(1000)
    tab.slider.press("Home")
    expect(tab.card("Unknown card")).to_contain_text("over the threshold of 0")
    tab.wait_until(lambda: not video_shows_a_match(tab))
    tab.slider.press("End")
    expect(tab.card("Ember Fox").locator(".chip")).to_have_text("Match")

    tab.choose_set("Jungle")
    expect(tab.cards.first.locator(".name small")).to_have_text([re.compile("^Jungle")] * 5)
    assert_one_unbroken_stream(tab)


def test_the_last_cards_stay_after_stopping_and_the_camera_starts_again(tab, fox, demo_cards):
    tab.open()
    tab.start_camera(fox)
    expect(tab.card("Ember Fox")).to_be_visible()
    tab.webcam.get_by_role("button", name="Stop").click()
    expect(tab.page.get_by_role("heading", name="Last seen")).to_be_visible()
    tab.slider.press("Home")
    expect(tab.card("Unknown card")).to_contain_text("over the threshold of 0")

    tab.slider.press("End")
    tab.start_camera(table((demo_cards["demo-3"], card_at(640, 360, 480))))
    expect(tab.card("Moonwatch Owl")).to_be_visible()


def test_leaving_a_running_camera_and_coming_back(tab, fox, demo_cards):
    # Quicker refreshes make it likely that one is on its way when the page changes.
    tab.context.add_init_script("{const real = setInterval; setInterval = (f, ms) => real(f, ms == 500 ? 150 : ms)}")
    tab.open()
    tab.start_camera(fox)
    expect(tab.card("Ember Fox")).to_be_visible()
    tab.press("Try a sample")
    expect(tab.page.locator("img.photo")).to_have_count(2)

    tab.press("Camera")
    expect(tab.page.get_by_role("heading", name="Last seen")).to_be_visible()
    expect(tab.page.locator(".problem")).to_have_count(0)
    tab.start_camera(table((demo_cards["demo-2"], card_at(640, 360, 480))))
    expect(tab.card("Tidesong Whale")).to_be_visible()


def test_says_so_when_frames_stop_and_offers_the_websocket(tab, fox):
    tab.open()
    tab.start_camera(fox)
    expect(tab.card("Ember Fox")).to_be_visible()
    tab.in_webcam("connections[0].getSenders().forEach(one => one.replaceTrack(null))")
    expect(tab.page.locator(".problem")).to_contain_text("stopped sending pictures")

    tab.press("Switch connection")
    expect(tab.viewer.locator("svg text")).to_have_text("Ember Fox")
    expect(tab.page.locator(".problem:visible")).to_have_count(0)
    expect(tab.page.get_by_role("heading", name="In view")).to_be_visible()


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads the server's memory from /proc")
def test_memory_stays_level_while_streaming(tab, server, fox):
    """The config turns off Streamlit's garbage collection after each run."""

    def megabytes_after(seconds):
        tab.page.wait_for_timeout(seconds * 1000)
        return server.megabytes()

    tab.open()
    tab.start_camera(fox)
    expect(tab.card("Ember Fox")).to_be_visible()
    settled = megabytes_after(4)
    assert megabytes_after(8) < settled + 60  # about twenty frames
    assert_one_unbroken_stream(tab)


def test_names_a_real_card(data, tab):
    tab.open()
    tab.start_camera(table((read_photo(data / "cards" / "xy12" / "20.avif"), card_at(640, 360, 520, degrees=5))))
    expect(tab.card("Magmar")).to_contain_text("Evolutions · 20/108")
