import re

from playwright.sync_api import expect

from scanner.finders.waldo import WaldoFinder, grid, hints
from scanner.ui.album import Upload
from scanner.ui.pictures import jpeg
from tests.finders.waldo.puzzles import PLACES, crowd
from tests.staging import table
from tests.ui.collecting import HOSTILE, assert_names_stayed_text


def tile_of(place, size_wh):
    x, y = place
    return next(n for n, (*_, right, bottom) in enumerate(grid(size_wh), 1) if x < right and y < bottom)


def test_nothing_is_given_away_until_it_is_asked_for(tab):
    photo = jpeg(crowd(), quality=95)
    found = WaldoFinder().find(Upload("", photo).pixels(), min_score=0)
    first, second, *_ = (hints(one, found.size_wh) for one in found.detections if one.id == "wenda")
    hint, tags = tab.page.locator(".hint strong"), tab.page.locator(".tag")
    close_up, place = (tab.page.get_by_alt_text(alt) for alt in ("A close-up", "The place on the page"))
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.open("waldo")
    tab.upload({"beach.jpg": photo})
    expect(hint).to_have_text("Waldo is on this page")
    expect(tags).to_have_count(0)
    tab.choose("Which tile")
    expect(hint).to_have_text(f"Waldo is in tile {tile_of(PLACES['waldo'], found.size_wh)}")
    expect(tags).to_have_text([str(number + 1) for number in range(len(first.tiles))])

    tab.choose("Wenda")
    expect(hint).to_have_text("Wenda is on this page")
    tab.choose("Closer")
    expect(hint).to_have_text(f"Wenda is in this close-up of tile {tile_of(PLACES['wenda'], found.size_wh)}")
    expect(close_up).to_be_visible()
    expect(place).to_have_count(0)
    tab.choose("Reveal")
    expect(hint).to_have_text("This is Wenda")
    expect(place).to_be_visible()
    left, top, right, bottom = first.zoom
    tab.wait_until(lambda: tab.picture(close_up).shape[:2] == (bottom - top, right - left))
    assert tab.fits_its_width()

    tab.press("Next guess")
    expect(hint).to_have_text(f"Wenda may be in tile {second.tile}")
    expect(tab.page.locator(".hint")).to_contain_text(re.compile("Guess 2 of .*Not sure"))
    expect(close_up).to_have_count(0)


def test_a_bad_file_gets_a_line_and_a_photo_without_a_puzzle_no_sure_answer(tab):
    tab.open("waldo")
    tab.upload({"notes.txt": b"words", HOSTILE: jpeg(table())})
    expect(tab.page.locator(".problem")).to_contain_text("notes.txt")
    expect(tab.page.locator(".summary h2")).to_have_text(HOSTILE)
    expect(tab.page.get_by_text(re.compile("No sign of Waldo|Not sure at all"))).to_be_visible()
    assert_names_stayed_text(tab.page)
    tab.press("Clear photos")
    expect(tab.page.get_by_text("No puzzle yet")).to_be_visible()
