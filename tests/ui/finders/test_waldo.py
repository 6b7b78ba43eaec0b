import re

from playwright.sync_api import expect

from scanner import paths
from scanner.finders.waldo import SURE_SCORE, WaldoFinder, hints


def test_nothing_is_given_away_until_it_is_asked_for(tab):
    """He isn't in this picture, so the guesses are weak, but they come in the same steps."""
    photo = paths.DEMO / "binder.jpg"
    found = WaldoFinder().find(photo, min_score=0)
    guesses = [one for one in found.detections if one.id == "wenda"]
    first, second = (hints(one, found.size_wh) for one in guesses[:2])
    hint, close_up = tab.page.locator(".hint"), tab.page.get_by_alt_text("A close-up")
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.open("waldo")
    tab.upload({"notes.txt": b"words", "page.jpg": photo.read_bytes()})
    expect(tab.page.locator(".problem")).to_contain_text("notes.txt")

    tab.choose("Wenda")
    expect(hint).to_contain_text("Wenda")
    assert "tile" not in hint.inner_text()
    assert ("Not sure" in hint.inner_text()) == (guesses[0].score < SURE_SCORE)
    tab.choose("Which tile")
    expect(hint.locator("strong")).to_have_text(re.compile(f"in tile {first.tile}$"))
    expect(tab.page.locator(".grid .tag")).to_have_count(len(first.tiles))
    tab.choose("Reveal")
    left, top, right, bottom = first.zoom
    assert tab.picture(close_up).shape[:2] == (bottom - top, right - left)
    assert tab.fits_its_width()

    tab.press("Next guess")
    expect(hint).to_contain_text(f"in tile {second.tile}Guess 2 of")
    expect(close_up).to_have_count(0)
