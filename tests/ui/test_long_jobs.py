"""Every long job, interrupted. The `tab` fixture fails a test if the server logs an error."""

import threading
from functools import partial

import pytest
from playwright.sync_api import expect

from scanner import paths
from scanner.finders.logos import SAMPLE_EXEMPLARS
from scanner.ui.pictures import jpeg
from tests.filming import MIDDLE, film, save_video, shot
from tests.tcgdex import made_up_picture
from tests.ui import harness
from tests.ui.collecting import add_by_name, give, go, open_tab, press

_KESTREL = {"kestrel.png": (SAMPLE_EXEMPLARS / "kestrel.png").read_bytes()}


@pytest.fixture(scope="module")
def video(tmp_path_factory, demo_cards):
    frames = film(*((0.6, shot((demo_cards[card], MIDDLE))) for card in ("demo-1", "demo-3")))
    return {"slow.mp4": save_video(tmp_path_factory.mktemp("video") / "slow.mp4", frames).read_bytes()}


@pytest.fixture(scope="module")
def photos(demo_cards):
    return {name: jpeg(shot((demo_cards[f"demo-{n}"], MIDDLE))) for n, name in enumerate(["a", "slow", "c"], 1)}


def cancel_button(page):
    return page.get_by_role("button", name="Cancel")


def test_a_cancelled_video_stays_cancelled_and_counts_in_full_later(tab, video):
    page = tab.page
    tab.open("video")
    with tab.midway(partial(give, page, "videos", video)):
        tab.press("Cancel")
    expect(cancel_button(page)).to_have_count(0)
    go(page, "Collection")
    expect(page.get_by_text("No cards yet")).to_be_visible()
    go(page, "Video")
    expect(page.get_by_text("No video yet")).to_be_visible()

    give(page, "videos", video)
    expect(page.locator(".st-key-tray")).to_contain_text("2 cards in all")


def test_a_video_goes_on_after_a_new_setting_and_after_a_visit_to_another_page(tab, video):
    page = tab.page
    tab.open("video")
    with tab.midway(partial(give, page, "videos", video)):
        tab.slider.press("Home")
    expect(page.locator(".st-key-tray")).to_contain_text("2 cards in all")
    expect(page.locator(".calibration .marker")).to_have_attribute("title", "Threshold: 0 bits")
    expect(cancel_button(page)).to_have_count(0)

    tab.press("Undo")
    expect(page.get_by_text("2 cards in all")).to_have_count(0)
    tab.slider.press("End")
    expect(page.locator(".calibration .marker")).to_have_attribute("title", "Threshold: 400 bits")
    with tab.midway(partial(give, page, "videos", video)):
        go(page, "Collection")
    expect(page.get_by_text("No cards yet")).to_be_visible()
    go(page, "Video")
    expect(page.locator(".st-key-tray")).to_contain_text("2 cards in all")


def test_a_setting_that_changes_midway_holds_for_the_rest_of_the_photos(tab, photos):
    tab.open("photos")
    with tab.midway(partial(give, tab.page, "photos", photos)):
        tab.slider.press("Home")
    expect(tab.cards.locator("h3")).to_have_text(["Unknown card"] * 3)
    expect(tab.page.locator(".st-key-tray")).to_contain_text("2 cards in all")
    tab.slider.press("End")
    expect(tab.page.get_by_role("button", name="Add 1 card to the collection")).to_have_count(1)


@pytest.mark.parametrize(
    ("path", "zone"), [("photos", "photos"), ("set", "tables"), ("waldo", "puzzles"), ("logos", "logo-photos")]
)
def test_a_batch_of_photos_takes_more_midway_and_can_be_cancelled(tab, photos, path, zone):
    page, pager = tab.page, tab.page.get_by_role("button", name="Page 4")
    tab.open(path)
    with tab.midway(partial(give, page, zone, photos)):
        tab.press("Cancel")
    expect(page.locator(".problem")).to_have_text("Cancelled, with 1 photo not scanned.")
    expect(cancel_button(page)).to_have_count(0)
    tab.press("Clear photos")
    expect(page.get_by_role("button", name="Clear photos")).to_have_count(0)

    with tab.midway(partial(give, page, zone, photos)):
        expect(cancel_button(page)).to_be_visible()
        page.locator(f".st-key-{zone}-2 input[type=file]").set_input_files(paths.DEMO / "cards" / "demo-9.webp")
    expect(pager.or_(page.get_by_role("heading", name="demo-9.webp"))).to_be_visible()
    expect(page.locator(".problem")).to_have_count(0)


def test_a_logo_video_outlasts_a_new_threshold_and_can_be_cancelled(tab, video):
    page = tab.page
    tab.open("logos")
    give(page, "exemplars", _KESTREL)
    expect(page.get_by_text("No photos yet")).to_be_visible()
    tab.choose("A video")
    with tab.midway(partial(give, page, "logo-video", video)):
        tab.press("Cancel")
    expect(cancel_button(page)).to_have_count(0)
    expect(page.get_by_text("No video yet")).to_be_visible()

    with tab.midway(partial(give, page, "logo-video", video)):
        tab.slider.press("End")
    expect(page.get_by_role("button", name="Download marked video")).to_be_visible()
    expect(tab.slider).to_have_value("1")


def test_making_a_catalogue_can_be_cancelled_and_outlasts_a_click(tab):
    page = tab.page
    one, two, three = ((paths.DEMO / "cards" / f"demo-{n}.webp").read_bytes() for n in (1, 2, 3))
    tab.open("catalogue")
    give(page, "pictures", {"a.webp": one})
    expect(page.get_by_text("Your catalogue has 1 card.")).to_be_visible()
    with tab.midway(partial(give, page, "pictures", {"slow.webp": two})):
        tab.press("Cancel")
    expect(cancel_button(page)).to_have_count(0)

    with tab.midway(partial(give, page, "pictures", {"slower.webp": three})):
        go(page, "Demo deck")
    go(page, "Catalogue")
    expect(page.get_by_text("Your catalogue has 2 cards.")).to_be_visible()


class TestWithTcgdex:
    @pytest.fixture
    def server(self, tcgdex, tmp_path):
        with harness.serve(tmp_path) as server:
            yield server

    @pytest.fixture
    def may_answer(self, tcgdex):
        event = threading.Event()
        tcgdex.on_request = lambda path: path.startswith("cards/") and event.wait(harness.PATIENCE_SECONDS)
        yield event
        event.set()

    def test_prices_can_be_cancelled_and_follow_a_change_of_market(self, tab, tcgdex, may_answer):
        page = tab.page
        tcgdex.add_card("base1-4", pricing={"cardmarket": {"trend": 3}}, variants={"holo": True})
        tab.open("collection")
        add_by_name(page, "Charizard", "base1-4")
        open_tab(page, "Value and sets")
        press(page, "Fetch prices")
        tab.press("Cancel")
        expect(cancel_button(page)).to_have_count(0)

        press(page, "Fetch prices")
        tab.wait_until(lambda: len(tcgdex.requests) == 2)
        page.get_by_text("Cardmarket (EUR)").click()
        tab.wait_until(lambda: len(tcgdex.requests) == 3)
        may_answer.set()
        expect(page.locator(".worth b")).to_have_text("€3.00")
        expect(cancel_button(page)).to_have_count(0)

    def test_an_update_outlasts_a_double_click_another_page_and_a_reload(self, tab, tcgdex, may_answer):
        page = tab.page
        tcgdex.add_card("new-1", made_up_picture(1))
        tab.open("catalogue")
        page.get_by_role("button", name="Update catalogue").dblclick()
        expect(page.get_by_text("Fetching card 1 of 1")).to_be_visible()
        go(page, "Photos")
        tab.slider.press("Home")
        expect(page.locator(".calibration .marker")).to_have_attribute("title", "Threshold: 0 bits")
        tab.open("catalogue")
        expect(page.get_by_text("Fetching card 1 of 1")).to_be_visible()
        may_answer.set()
        expect(page.locator(".done")).to_contain_text("The update added 1 card.")
        assert tcgdex.pictures_requested() == ["new-1"]
