import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from scanner import InputError
from scanner.finders.logos import DEFAULT_MIN_SCORE, SAMPLE, SAMPLE_EXEMPLARS, LogoFinder, read_exemplars
from scanner.ui.album import Room, Upload
from scanner.ui.finders import logos
from scanner.ui.pictures import shrunk
from scanner.vision.photos import read_photo
from scanner.vision.video import read_video
from tests.filming import save_video
from tests.ui import harness

_KESTREL = (SAMPLE_EXEMPLARS / "kestrel.png").read_bytes()


@pytest.fixture
def search():
    return logos.LogoSearch(Room())


def test_exemplars_are_named_kept_once_and_limited(search, monkeypatch):
    monkeypatch.setattr(logos, "MAX_EXEMPLARS", 2)
    zuvo = (SAMPLE_EXEMPLARS / "zuvo.png").read_bytes()
    files = {"Acme.png": _KESTREL, "ACME .PNG": _KESTREL, "a.txt": b"words", "acme.webp": zuvo, "late.png": zuvo}
    search.add_files(Upload(*file) for file in files.items())
    assert [one.brand for one in search.exemplars] == ["Acme", "Acme"]
    assert [line.split(":")[0] for line in search.problems] == ["a.txt", "late.png"]

    for one in search.exemplars:
        search.remove(one)
    assert search.finder is None
    for brand, crop, cause in [(" ", read_photo(SAMPLE), "a name"), ("a", np.zeros((0, 5, 3), np.uint8), "too small")]:
        with pytest.raises(InputError, match=cause):
            search.add_crop(brand, crop)


@pytest.mark.parametrize(("is_video", "cause"), [(False, "damaged"), (True, "over the limit")])
def test_a_bad_or_long_video_gets_a_line_and_no_copy(search, tmp_path, monkeypatch, is_video, cause):
    monkeypatch.setattr(logos, "MAX_MINUTES", 0.2 / 60)
    content = save_video(tmp_path / "a.mp4", [np.zeros((32, 32, 3), np.uint8)] * 9).read_bytes()
    search.add_files([Upload("kestrel.png", _KESTREL)])
    search.scan_video(Upload("a.mp4", content if is_video else b"words"))
    while search.reel.current:
        search.reel.scan_next_frame()
    (video,) = search.reel.videos
    assert cause in video.problem
    assert video.marked_mp4 == b""


def test_the_sample_the_threshold_and_a_cropped_logo(tab, browser, server, clip):
    finder = LogoFinder(read_exemplars(SAMPLE_EXEMPLARS))
    tags, name = tab.page.locator(".tag"), "<b>**van**</b> ロゴ"
    tab.open("logos")
    tab.press("Try a sample")
    expect(tags).to_have_text([one.id for one in finder.find(SAMPLE).detections])
    expect(tab.slider).to_have_value(f"{DEFAULT_MIN_SCORE:g}")
    tab.slider.press("End")
    expect(tags).to_have_count(len(finder.find(SAMPLE, 1).detections))
    tab.slider.press("Home")
    expect(tags).to_have_count(len(finder.find(SAMPLE, logos.MIN_THRESHOLD).detections))

    best = finder.find(SAMPLE)
    for left in (3, 2, 1, 0):
        tab.page.get_by_role("button", name="Remove").first.click()
        expect(tab.page.locator(".st-key-settings .exemplar")).to_have_count(left)
    expect(tab.page.get_by_text("No logo to look for yet")).to_be_visible()
    tab.press("Crop a logo from this photo")
    picture = tab.page.locator("[class*=st-key-cropper] img")
    picture.hover()  # waits until it has stopped moving
    corners = best.detections[0].corners * picture.bounding_box()["width"] / best.size_wh[0]
    start, end = (dict(zip("xy", corner.tolist(), strict=True)) for corner in corners[::2])
    picture.drag_to(picture, source_position=start, target_position=end)
    tab.page.get_by_role("textbox", name="Its brand").fill(name)
    tab.press("Look for it")
    expect(tags.first).to_have_text(name)
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.wait_until(tab.fits_its_width)

    other = harness.Tab(browser, server, clip)
    other.open("logos")
    expect(other.page.get_by_text("No logo to look for yet")).to_be_visible()
    other.context.close()


def test_a_video_and_the_camera_time_each_brand(tab, tmp_path):
    street, times = shrunk(read_photo(SAMPLE), 960), tab.page.locator(".times li")
    tab.open("logos")
    tab.upload({"kestrel.png": _KESTREL, "notes.png": b"words"})
    expect(tab.page.locator(".problem")).to_contain_text("notes.png")
    expect(tab.page.get_by_text("No photos yet")).to_be_visible()
    tab.choose("A video")
    expect(tab.page.get_by_text("No video yet")).to_be_visible()
    tab.upload({"street.mp4": save_video(tmp_path / "street.mp4", [street] * 6).read_bytes()}, zone=1)
    expect(times).to_have_text(re.compile(r"kestrel0\.[56] s"))
    with tab.page.expect_download() as download:
        tab.press("Download marked video")
    frames = list(read_video(io.BytesIO(download.value.path().read_bytes())))
    assert len(frames) == 6
    assert (np.abs(frames[-1].rgb - street.astype(int)).max(2) > 80).sum() > 300  # the outline and the caption

    tab.choose("Live camera")
    tab.start_camera(street)
    expect(times).to_have_text(re.compile(r"kestrel[1-9]\d*\.\d s"))
    tab.page.get_by_role("button", name="Remove").click()
    expect(tab.page.get_by_text("No logo to look for yet")).to_be_visible()
    assert tab.in_webcam("connections.map(one => one.connectionState)") == ["connected"]
    tab.press("Camera")
    expect(tab.page.get_by_text("Your cards will appear here")).to_be_visible()
