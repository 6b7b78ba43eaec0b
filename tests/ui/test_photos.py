import re

from playwright.sync_api import expect

from scanner import paths
from scanner.ui.pictures import jpeg
from tests.staging import card_at, table


def test_the_first_screen_of_a_phone_leads_to_a_sample(tab):
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.open()
    expect(tab.page.locator(".st-key-threshold")).to_be_in_viewport()
    expect(tab.webcam.get_by_role("button", name="Start camera")).to_be_in_viewport()
    assert tab.page.locator(".stApp").evaluate("app => getComputedStyle(app).backgroundColor") == "rgb(14, 19, 32)"

    tab.press("Try a sample")
    expect(tab.page.locator("img.photo")).to_have_count(2)
    tab.press("Clear photos")
    expect(tab.page.get_by_text("No photos yet")).to_be_visible()
    tab.press("Try a sample")
    expect(tab.page.locator("img.photo")).to_have_count(2)
    expect(tab.card("Moonwatch Owl").locator(".chip")).to_have_text("Match")
    assert tab.fits_its_width()

    tray = tab.page.locator(".st-key-tray")
    expect(tray).to_have_count(0)  # samples aren't the visitor's cards
    tab.page.get_by_role("button", name=re.compile(r"Add \d+ cards to the collection")).first.click()
    expect(tray).to_contain_text("cards in all")
    assert tray.evaluate("tray => tray.scrollWidth <= tray.clientWidth")


def test_the_controls_act_on_scanned_photos_and_follow_to_other_pages(tab, fox):
    tab.open("photos")
    tab.upload({"fox.jpg": jpeg(fox)})
    expect(tab.card("Ember Fox").locator(".chip")).to_have_text("Match")
    times, marked = tab.page.locator(".speed").text_content(), tab.page.locator("img.photo").get_attribute("src")

    tab.slider.press("Home")
    expect(tab.card("Unknown card")).to_contain_text("over the threshold of 0")
    expect(tab.page.locator(".calibration .marker")).to_have_attribute("title", "Threshold: 0 bits")
    assert tab.page.locator("img.photo").get_attribute("src") != marked
    assert tab.page.locator(".speed").text_content() == times  # a second scan would have taken other times

    tab.choose_set("Demo Deck")
    expect(tab.cards.locator(".name small")).to_have_text([re.compile("^Demo Deck")] * 5)

    tab.press("Demo deck")
    expect(tab.page.locator(".deck img")).to_have_count(9)
    tab.press("Camera")
    expect(tab.page.get_by_text("Searching 9 cards")).to_be_visible()
    expect(tab.page.locator(".st-key-set_ids")).to_contain_text("Demo Deck")
    expect(tab.page.locator(".st-key-threshold")).not_to_contain_text("200")


def test_bad_files_get_a_line_each_and_names_stay_text(tab, fox):
    name = "<img src=x onerror=alert(1)> **bold** [link](x) :smile: $x$ ポケモン"
    tab.open("photos")
    tab.upload({f"{name}.txt": b"words", "cut.jpg": jpeg(fox)[:9000], f"{name}.JPG": jpeg(fox), "empty.png": b""})

    expect(tab.card("Ember Fox")).to_be_visible()
    expect(tab.page.locator(".summary h2")).to_have_text(f"{name}.JPG")
    problems = sorted(tab.page.locator(".problem").all_text_contents())
    assert [line.rsplit(": ", 1)[0] for line in problems] == [f"{name}.txt", "cut.jpg", "empty.png"]
    assert tab.page.locator(".problem *, .summary h2 *").count() == 0
    assert "x" not in tab.page.locator("img").evaluate_all("all => all.map(one => one.getAttribute('src'))")

    tab.press("Clear photos")
    expect(tab.page.get_by_text("No photos yet")).to_be_visible()
    expect(tab.page.locator(".problem")).to_have_count(0)


def test_the_server_lets_go_of_uploaded_files(tab, server, fox):
    tab.open("photos")
    tab.upload({"fox.jpg": jpeg(fox)})
    expect(tab.card("Ember Fox")).to_be_visible()
    metrics = tab.page.request.get(f"{server.url}/_stcore/metrics").text()
    assert "cache_memory_bytes" in metrics
    assert not re.search(r"UploadedFileManager.* [1-9]\d*$", metrics, re.MULTILINE)


def test_sixty_cards_come_a_page_at_a_time(tab, demo_cards):
    deck = list(demo_cards.values())
    placed = [(deck[n % 9], card_at(170 + 290 * (n % 10), 200 + 370 * (n // 10), 310)) for n in range(60)]
    tab.open("photos")
    tab.upload({"case.jpg": jpeg(table(*placed, size_wh=(2960, 2260)))})
    expect(tab.cards).to_have_count(10)
    first_crop = tab.cards.first.locator(".crop").get_attribute("src")

    tab.page.get_by_role("button", name="Page 2").click()
    expect(tab.cards.first.locator(".crop")).not_to_have_attribute("src", first_crop)
    tab.page.get_by_text("Hide the matches").click()
    expect(tab.cards.get_by_text("Match", exact=True)).to_have_count(0)


def test_the_demo_deck_can_be_printed(tab):
    tab.open("demo")
    with tab.page.expect_download() as download:
        tab.press("Sheet to print")
    assert download.value.path().read_bytes() == (paths.DEMO / "sheet.pdf").read_bytes()


def test_a_real_photo_gets_its_official_picture(data, tab, scanner):
    tab.is_online = True
    tab.open("photos")
    tab.upload({"magmar.avif": (data / "pokemon" / "001.avif").read_bytes()})
    picture = tab.card("Magmar").locator(".picture img").first
    expect(picture).to_have_attribute("src", scanner.catalog.get("xy12-20").picture_url)
    expect(picture).not_to_have_js_property("naturalWidth", 0)
