import csv
import io
from collections import Counter
from itertools import islice

import pytest
from playwright.sync_api import expect

from scanner import paths
from scanner.collection.entry import Entry
from scanner.collection.export import own_csv
from scanner.ui.pictures import jpeg
from tests.filming import MIDDLE, film, save_video, shot
from tests.staging import card_at, table
from tests.ui import harness
from tests.ui.collecting import (
    HOSTILE,
    STORAGE_KEY,
    add_by_name,
    assert_names_stayed_text,
    choose,
    download,
    expect_listed,
    give,
    go,
    open_tab,
    press,
    select,
    stored,
    wait_until_stored,
)


def test_from_scan_through_review_reload_and_export_to_another_visitors_import(tab, browser, server, clip, demo_cards):
    page, fox_picture = tab.page, (paths.DEMO / "cards" / "demo-1.webp").read_bytes()
    tab.open("catalogue")
    give(page, "pictures", {f"{HOSTILE}.webp": fox_picture})  # a look-alike, which makes the fox unsure
    press(page, "Keep with named cards")
    expect(page.locator(".st-key-named .name b")).to_have_text(HOSTILE)

    go(page, "Photos")
    photo = jpeg(table((demo_cards["demo-1"], card_at(380, 360, 420)), (demo_cards["demo-3"], card_at(900, 360, 420))))
    tab.upload({"two.jpg": photo})
    tray = page.locator(".st-key-tray")
    expect(tray).to_contain_text("2 cards in all · 1 to review")
    press(tray, "+1")
    expect(tray).to_contain_text("Moonwatch Owl ×2")  # noqa: RUF001
    tab.slider.press("End")
    tab.upload({"again.jpg": photo})
    expect(page.get_by_text("counted before")).to_be_visible()
    expect(tray).to_contain_text("3 cards in all")

    tab.open("collection")
    open_tab(page, "Review")
    expect(page.locator("[class*=st-key-scanned-] img")).to_have_js_property("naturalWidth", 144)
    press(page.locator("[class*=st-key-candidate-]").filter(has_text=HOSTILE), "This one")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    wait_until_stored(page, '"review":null')

    page.reload()
    expect_listed(page, "Moonwatch Owl", HOSTILE)
    assert_names_stayed_text(page)
    open_tab(page, "Export and import")
    exported = download(page, "Download 3 cards")
    rows = csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))
    assert [(row["name"], row["quantity"], row["needs_review"]) for row in rows] == [
        (f"'{HOSTILE}", "1", "false"),
        ("Moonwatch Owl", "2", "false"),
    ]
    page.get_by_text("Pokémon TCG Live").click()
    expect(page.locator(".remarks")).to_contain_text("Left out: 3 cards")
    assert_names_stayed_text(page)

    other = harness.Tab(browser, server, clip)
    with other.context:
        other.open("collection")
        expect(other.page.get_by_text("No cards yet")).to_be_visible()
        go(other.page, "Catalogue")
        expect(other.page.get_by_text("Another game", exact=True)).to_be_visible()
        expect(other.page.get_by_text("Named by you")).to_have_count(0)
        go(other.page, "Collection")
        open_tab(other.page, "Export and import")
        give(other.page, "import", {"list.csv": exported + b",,,demo-2,many,,,,,,,,,,\r\n"})
        expect(other.page.locator(".done")).to_have_text("list.csv: added 3 cards.")
        expect(other.page.locator(".remarks").first).to_contain_text("list.csv, line 4")
        assert_names_stayed_text(other.page)
        assert download(other.page, "Download 3 cards") == exported


def test_two_tabs_edit_one_list(tab):
    first, second = tab.page, tab.context.new_page()
    tab.open("collection")
    second.goto(first.url)
    press(first, "Defaults")
    select(first, "Condition", "Lightly Played")
    press(first, "Save")
    expect(first.get_by_role("dialog")).to_have_count(0)
    add_by_name(first, "Ember Fox")
    expect(second.locator(".entry")).to_contain_text("Lightly Played")
    wait_until_stored(first, "Ember Fox")

    press(second, "Edit")
    second.get_by_role("spinbutton", name="Quantity").fill("4")
    select(second, "Edition", "Shadowless")
    press(second, "Save")
    expect(first.locator(".entry")).to_contain_text("Shadowless · English (assumed) · Lightly Played×4")  # noqa: RUF001

    press(first, "Edit")
    open_tab(first, "It's another card")
    choose(first.get_by_role("dialog"), "charizard 4/102", "Charizard")
    expect_listed(second, "Charizard")
    press(first, "Undo")
    expect_listed(second, "Ember Fox")
    expect(second.locator(".quantity")).to_have_text("×4")  # noqa: RUF001


@pytest.mark.parametrize("route", ["", "?camera=websocket"], ids=["webrtc", "websocket"])
def test_the_cameras_cards_are_stored_while_it_runs(tab, fox, route):
    tab.open(route)
    tab.start_camera(fox)
    tray = tab.page.locator(".st-key-tray")
    expect(tray).to_contain_text("Latest: Ember Fox")
    wait_until_stored(tab.page, "Ember Fox")
    press(tray, "+1")
    expect(tray).to_contain_text("2 cards in all")
    press(tray, "Undo")
    expect(tray).to_contain_text("1 card in all")
    expect(tab.page.get_by_role("heading", name="In view")).to_be_visible()
    tray.get_by_role("link").click()
    expect_listed(tab.page, "Ember Fox")


def test_a_videos_cards_are_counted_once(tab, demo_cards, tmp_path):
    fox, owl = shot((demo_cards["demo-1"], MIDDLE)), shot((demo_cards["demo-3"], MIDDLE))
    video = save_video(tmp_path / "stack.mp4", film((0.6, fox), (1.1, shot()), (0.6, fox), (1, owl))).read_bytes()
    tab.open("video")
    tab.upload({"stack.mp4": video})
    expect(tab.cards.locator("h3")).to_have_text(["Ember Fox", "Ember Fox", "Moonwatch Owl"])
    wait_until_stored(tab.page, "Moonwatch Owl")

    tab.open("video")
    tab.upload({"copy.mp4": video, "words.mp4": b"words"})
    expect(tab.page.get_by_text("counted before")).to_be_visible()
    expect(tab.page.locator(".problem")).to_contain_text("words.mp4: damaged")
    expect(tab.page.locator(".st-key-tray")).to_contain_text("3 cards in all")


def test_a_videos_count_is_replaced_after_a_scan_of_the_wrong_cards(tab, demo_cards, tmp_path):
    page, tray = tab.page, tab.page.locator(".st-key-tray")
    takes = [(0.8, shot((demo_cards[card], MIDDLE))) for card in ("demo-1", "demo-3")]
    video = {"stack.mp4": save_video(tmp_path / "stack.mp4", film(*takes)).read_bytes()}
    tab.open("catalogue")
    give(page, "pictures", {f"{HOSTILE}.webp": (paths.DEMO / "cards" / "demo-1.webp").read_bytes()})
    expect(page.get_by_text("Your catalogue has 1 card")).to_be_visible()
    go(page, "Video")
    give(page, "videos", video)
    expect(tray).to_contain_text("1 card in all")
    wait_until_stored(page, "onerror")

    tab.open("video")
    give(page, "videos", video)
    expect(page.locator(".remarks")).to_contain_text(["It adds 2 cards", f"It removes 1 card1 × {HOSTILE}"])  # noqa: RUF001
    assert_names_stayed_text(page)
    expect(tray).to_contain_text("1 card in all")
    page.get_by_role("button", name="Replace the earlier count").dblclick()
    expect(page.get_by_text("The collection has these cards, each once")).to_be_visible()
    wait_until_stored(page, "Moonwatch Owl")
    tab.open("collection")
    expect_listed(page, "Moonwatch Owl", "Ember Fox")


def test_a_set_is_filtered_exactly_and_a_bulk_change_lists_its_cards(tab, scanner):
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    held = [card for card in scanner.catalog if card.set_name in ("Base Set", "Base Set 2", "Jungle")]
    size = Counter(card.set_name for card in held)
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.open("collection")
    open_tab(page, "Export and import")
    give(page, "import", {"all.csv": own_csv(map(Entry, held)).content})
    expect(page.locator(".done")).to_be_visible()
    open_tab(page, "Cards")
    page.get_by_role("searchbox").fill("Base Set")
    expect(page.get_by_role("button", name=f"Edit all {size['Base Set']}")).to_be_visible()
    page.get_by_role("searchbox").fill("Base Set 2")
    press(page, f"Edit all {size['Base Set 2']}")
    expect(dialog.locator(".remarks li")).to_contain_text(["(Base Set 2 · "] * size["Base Set 2"])
    press(page, f"Remove {size['Base Set 2']} entries")
    expect(page.locator(".heading")).to_contain_text(f"{size['Base Set'] + size['Jungle']} cards")
    expect(page.get_by_text("The collection has none of that set")).to_be_visible()

    page.get_by_role("searchbox").fill("pikachu")
    expect_listed(page, "Pikachu", "Pikachu")
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="Jungle").click()
    expect(page.locator(".entry small")).to_contain_text(["Jungle"])
    expect_listed(page, "Pikachu")
    assert tab.fits_its_width()


def test_ten_thousand_cards_are_kept_and_can_be_filtered_and_edited(tab, scanner):
    page = tab.page
    tab.open("collection")
    open_tab(page, "Export and import")
    give(page, "import", {"all.csv": own_csv(map(Entry, islice(scanner.catalog, 10_000))).content})
    wait_until_stored(page, "Charizard")
    page.reload()
    expect(page.locator(".heading")).to_contain_text("10,000 cards")
    expect(page.locator(".entry")).to_have_count(20)
    page.get_by_role("searchbox").fill("charizard base1")
    expect_listed(page, "Charizard")
    press(page, "Edit all 1")
    press(page, "Remove 1 entry")
    expect(page.locator(".heading")).to_contain_text("9,999 cards")


@pytest.mark.parametrize(("text", "cause"), [('{"version": 99}', "newer Card Scanner"), ("{cut", "damaged")])
def test_a_list_that_cannot_be_read_is_never_overwritten(tab, text, cause):
    tab.context.add_init_script(f"localStorage.setItem('{STORAGE_KEY}', '{text}')")
    tab.open("collection")
    expect(tab.page.locator(".problem")).to_contain_text(cause)
    add_by_name(tab.page, "Ember Fox")
    expect_listed(tab.page, "Ember Fox")
    assert download(tab.page, "Download what is stored").decode() == stored(tab.page) == text


def test_says_when_storage_is_full_and_stores_again_when_it_is_not(tab):
    page = tab.page
    tab.open("collection")
    page.evaluate("""() => {
        for (let size = 1 << 23, filler = ""; size; size >>= 1)
            try { localStorage.setItem("filler", filler + "x".repeat(size)); filler += "x".repeat(size) } catch {}
    }""")
    add_by_name(page, "Ember Fox")
    expect(page.locator(".problem")).to_contain_text("storage is full")
    page.evaluate("localStorage.removeItem('filler')")
    press(page, "+1")
    wait_until_stored(page, "Ember Fox")
    expect(page.locator(".problem")).to_have_count(0)


def test_says_when_storage_is_blocked(tab):
    tab.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
    )
    tab.open("collection")
    expect(tab.page.locator(".problem")).to_contain_text("blocks storage")
    expect(tab.page.get_by_text("No cards yet")).to_be_visible()
