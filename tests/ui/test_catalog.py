import threading

from playwright.sync_api import expect

from scanner import paths
from scanner.catalog import storage
from scanner.ui.pictures import jpeg
from scanner.vision.photos import read_photo
from tests.staging import card_at, table
from tests.tcgdex import made_up_picture
from tests.ui import harness
from tests.ui.collecting import (
    HOSTILE,
    add_by_name,
    assert_names_stayed_text,
    download,
    expect_listed,
    give,
    go,
    open_tab,
    press,
    wait_until_stored,
)


def photo_of_a_stranger(degrees=0):
    """A card of no catalogue: one demo card's frame around another's art, upside down and in other colours."""
    card, other = (read_photo(paths.DEMO / "cards" / f"demo-{n}.webp")[..., ::-1].copy() for n in (4, 8))
    height, width = card.shape[:2]
    art = slice(height // 7, height * 3 // 5), slice(width // 10, -width // 10)
    card[art] = other[art][::-1]
    return table((card, card_at(640, 360, 480, degrees)))


def test_a_catalogue_is_made_scanned_with_downloaded_and_opened_again(tab, fox, scanner):
    page, pictures = tab.page, paths.DEMO / "cards"
    files = {"Red.webp": (pictures / "demo-1.webp").read_bytes(), "Blue.webp": (pictures / "demo-2.webp").read_bytes()}
    tab.open("photos")
    tab.choose_set("Jungle")  # which the new catalogue lacks
    go(page, "Catalogue")
    give(page, "pictures", {"Blue.webp": files["Blue.webp"]})
    expect(page.get_by_text("Your catalogue has 1 card.")).to_be_visible()
    give(page, "pictures", {"Red.webp": files["Red.webp"], "Broken.png": b"words"})
    expect(page.locator(".remarks")).to_contain_text("Broken.png")
    expect(page.get_by_text("Your catalogue has 2 cards.")).to_be_visible()
    made = download(page, "Download catalogue")
    assert [card.name for card in storage.from_bytes(made, "made", scanner.hasher)] == ["Blue", "Red"]
    go(page, "Photos")
    tab.upload({"fox.jpg": jpeg(fox)})
    expect(tab.card("Red").locator(".chip")).to_have_text("Match")
    expect(tab.card("Red").locator(".picture img")).to_have_count(2)

    tab.open("catalogue")
    give(page, "catalog", {"cut.parquet": made[:500]})
    expect(page.locator(".problem")).to_contain_text("cut.parquet: damaged")
    give(page, "catalog", {"mine.parquet": made})
    expect(page.get_by_text("Your catalogue has 2 cards")).to_be_visible()
    go(page, "Photos")
    tab.upload({"fox.jpg": jpeg(fox)})
    expect(tab.card("Red")).to_be_visible()
    go(page, "Catalogue")
    press(page, "Back to Pokémon")
    expect(page.get_by_text("Scans use the Pokémon catalogue")).to_be_visible()
    go(page, "Photos")
    expect(tab.card("Ember Fox")).to_be_visible()


def test_an_update_a_named_crop_and_the_list_outlast_the_server(browser, clip, tcgdex, tmp_path, monkeypatch, scanner):
    """The server comes back as a public host, where visitors can't start an update."""
    port, may_send = harness.free_port(), threading.Event()
    monkeypatch.setattr(harness, "free_port", lambda: port)
    prices = {"tcgplayer": {"updated": "2026-12-24T08:00:00.000Z", "normal": {"marketPrice": 1.25}}}
    tcgdex.add_card("new-1", made_up_picture(1), name="Freshling", pricing=prices)
    tcgdex.on_request = lambda path: path.startswith("pictures/") and may_send.wait(harness.PATIENCE_SECONDS)
    stranger = jpeg(photo_of_a_stranger())

    with harness.serve(tmp_path) as server:
        tab = harness.Tab(browser, server, clip)
        page = tab.page
        tab.open()
        expect(page.get_by_text("Cards are easier to name with their pictures.")).to_be_visible()
        assert tcgdex.requests == []
        go(page, "Photos")
        tab.upload({"stranger.jpg": stranger})
        page.get_by_role("link", name="No match? Update the catalogue").click()
        press(page, "Name it")
        page.get_by_role("searchbox").fill(HOSTILE)
        press(page, "Save as a new card")
        expect(page.locator(".st-key-named .name b")).to_have_text(HOSTILE)
        expect(page.locator(".st-key-unread img")).to_have_count(0)

        expect(page.get_by_text(f"No picture of {scanner.catalog.missing:,} cards.")).to_be_visible()
        press(page, "Update catalogue")
        expect(page.get_by_text("Fetching card 1 of 1")).to_be_visible()
        may_send.set()
        expect(page.locator(".done")).to_contain_text("The update added 1 card. It fetched 1 picture.")
        go(page, "Photos")
        expect(tab.card(HOSTILE)).to_be_visible()
        expect(page.get_by_role("button", name="Update catalogue")).to_have_count(0)

        go(page, "Collection")
        add_by_name(page, "Freshling")
        press(page, "+1")
        expect(page.locator(".heading")).to_contain_text("2 cards")
        open_tab(page, "Value and sets")
        expect(page.locator(".sets")).to_have_text("Set new1 of 1")
        press(page, "Fetch prices")
        expect(page.locator(".worth")).to_contain_text("$2.50TCGplayer prices of 2026-12-24")
        tcgdex.faults["cards/new-1"].append(b"not JSON")
        press(page, "Fetch prices")
        expect(page.locator(".problem")).to_be_visible()
        wait_until_stored(page, "Freshling")
        assert "Traceback" not in server.log.read_text()

    with harness.serve(tmp_path, CARD_SCANNER_PUBLIC="1") as server, tab.context:
        expect(page.get_by_role("button", name="Defaults")).to_be_enabled()  # it has reconnected
        open_tab(page, "Cards")
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()  # the open tab has begun a new visit
        expect(page.locator(".heading")).to_contain_text("2 cards")
        tab.open("catalogue")
        expect(page.get_by_text("Only this site's owner can update")).to_be_visible()
        expect(page.get_by_role("button", name="Update catalogue")).to_have_count(0)
        go(page, "Photos")
        tab.upload({"other angle.jpg": jpeg(photo_of_a_stranger(degrees=12))})
        expect(tab.card(HOSTILE).locator(".chip")).to_have_text("Match")
        assert_names_stayed_text(page)
        go(page, "Collection")
        expect_listed(page, HOSTILE, "Freshling")
        assert "Traceback" not in server.log.read_text()
