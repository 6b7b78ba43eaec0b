import re

import numpy as np
from playwright.sync_api import expect

from scanner.finders.set import SAMPLE, Reading, SetCard, SetFinder, sets_among
from scanner.ui.finders.set import Hint, Step, Table
from scanner.ui.panels import set_cards
from scanner.ui.pictures import jpeg
from scanner.vision.photos import read_photo
from tests.staging import card_at, table
from tests.ui.collecting import HOSTILE, assert_names_stayed_text

_A_SET = ("1-red-solid-oval", "2-red-solid-oval", "3-red-solid-oval")
# Holds each batch of changes open, so that a click is sure to share one with a frame.
_SLOW_BATCHES = """{
    const real = setTimeout;
    setTimeout = (f, ms, ...rest) => real(f, String(f).includes("sendUpdateWidgetsMessage") ? 700 : ms, ...rest);
}"""


def dealt(*ids, doubtful=()):
    crop = np.zeros((8, 6, 3), np.uint8)
    return Table(tuple(Reading(card_at(0, 0, 9), 1, one, SetCard.from_id(one), crop, doubtful, False) for one in ids))


def test_a_hint_marks_only_its_own_cards_wherever_they_lie():
    ids = [*_A_SET, "1-green-open-diamond", "1-purple-striped-squiggle"]
    for order in (ids, ids[::-1]):
        cards = dealt(*order)
        marked = {step: [order[int(one.caption) - 1] for one in cards.markings(Hint(step, 1))] for step in Step}
        assert (marked[Step.CARD], marked[Step.SET]) == ([_A_SET[0]], list(_A_SET))
        assert marked[Step.NONE] == marked[Step.COUNT] == order


def test_a_correction_settles_doubt_and_keeps_duplicates_true():
    cards = dealt(*_A_SET, doubtful=("colour",))
    assert "red? solid" in set_cards.tile(cards, 0)
    cards = cards.corrected(cards.readings[0], SetCard.from_id(_A_SET[1]))
    assert (cards.sets, cards.label(0)) == ([], "1?")
    assert "Same as card 2" in set_cards.tile(cards, 0)
    cards = cards.corrected(cards.readings[1], None)
    assert [cards.label(index) for index in range(2)] == ["1", "2?"]


def test_hints_come_in_steps_and_follow_a_correction(tab):
    cards = [one.card for one in SetFinder().find(SAMPLE).detections]
    hint, readings = tab.page.locator(".hint strong"), tab.page.locator(".reading")
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.open("set")
    tab.press("Try a sample")
    expect(readings).to_have_count(len(cards))
    expect(hint).to_have_text("Can you see a set?")

    tab.choose("How many")
    expect(hint).to_contain_text(f" {len(sets_among(cards))} set")
    tab.choose("One card")
    expect(tab.page.locator(".tag")).to_have_count(1)
    tab.choose("One set")
    expect(tab.page.locator(".tag")).to_have_count(3)
    three = tuple(int(number) - 1 for number in re.findall(r"\d+", hint.inner_text()))
    assert three in sets_among(cards)
    assert tab.fits_its_width()

    tab.page.get_by_role("button", name="Change").nth(three[0]).click()
    cards[three[0]] = twin = cards[three[1]]
    for value in twin.id.split("-"):
        tab.choose(value)
    expect(tab.page.get_by_alt_text("As chosen")).to_have_attribute("src", set_cards.drawing_uri(twin))
    tab.press("Save")
    expect(readings.nth(three[0])).to_contain_text(f"Same as card {three[1] + 1}")
    tab.choose("All sets")
    expect(hint).to_contain_text(f" {len(sets_among(cards))} set")
    expect(tab.page.locator(".trio")).to_have_count(len(sets_among(cards)))

    tab.page.get_by_role("button", name="Change").nth(three[0]).click()
    tab.press("Not a card")
    expect(readings).to_have_count(len(cards) - 1)
    expect(tab.page.get_by_text("Same as card")).to_have_count(0)


def test_a_bad_file_gets_a_line_and_a_bare_table_says_so(tab):
    tab.open("set")
    tab.upload({"notes.txt": b"words", HOSTILE: jpeg(table())})
    expect(tab.page.locator(".problem")).to_contain_text("notes.txt")
    expect(tab.page.locator(".summary h2").first).to_have_text(HOSTILE)
    assert_names_stayed_text(tab.page)
    expect(tab.page.get_by_text("No SET cards found")).to_be_visible()


def test_hints_leave_a_webrtc_stream_running_and_a_frame_can_be_frozen(tab):
    tab.open("set")
    tab.choose("Live camera")
    tab.start_camera(read_photo(SAMPLE), fps=5)
    expect(tab.page.locator(".reading")).to_have_count(12)
    tab.choose("How many")
    expect(tab.page.locator(".hint strong")).to_have_text("There are 6 sets")
    assert tab.in_webcam("connections.map(one => one.connectionState)") == ["connected"]
    tab.press("Freeze to correct")
    expect(tab.page.get_by_role("button", name="Change")).to_have_count(12)


def test_the_camera_gives_hints_and_no_click_beside_it_is_lost(tab):
    tab.context.add_init_script(_SLOW_BATCHES)
    tab.open("set?camera=websocket")
    tab.choose("Live camera")
    tab.start_camera(read_photo(SAMPLE))
    tab.choose("One set")
    expect(tab.viewer.locator("svg text")).to_have_count(3)

    tab.choose("A photo")
    expect(tab.page.get_by_text("No table yet")).to_be_visible()
    tab.choose("Live camera")
    tab.press("Freeze to correct")
    expect(tab.page.get_by_role("heading", name="From the camera")).to_be_visible()
    expect(tab.page.get_by_role("button", name="Change").first).to_be_visible()
