"""What is typed in a dialog and not saved never shows again."""

from playwright.sync_api import expect

from scanner.finders.set import SAMPLE, SetFinder
from scanner.ui.panels import set_cards
from scanner.ui.pictures import jpeg
from tests.ui.collecting import add_by_name, go, open_tab, press, select


def close(page):
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_an_edit_that_is_not_saved_shows_neither_in_that_entry_nor_in_another(tab):
    page, dialog = tab.page, tab.page.get_by_role("dialog")
    quantity, query = page.get_by_role("spinbutton", name="Quantity"), dialog.get_by_role("searchbox")
    tab.open("collection")
    for name in ("Ember Fox", "Moonwatch Owl"):
        add_by_name(page, name)
    owl, fox = (page.locator("[class*=st-key-entry-]").filter(has_text=name) for name in ("Owl", "Fox"))
    for entry, name in [(fox, "Ember Fox"), (fox, "Ember Fox"), (owl, "Moonwatch Owl")]:
        press(entry, "Edit")
        expect(dialog.locator(".name b").first).to_have_text(name)
        expect(quantity).to_have_value("1")
        if entry is owl:
            break
        quantity.fill("7")
        select(page, "Condition", "Damaged")
        open_tab(page, "It's another card")
        expect(query).to_have_value("")
        query.fill("charizard")
        expect(dialog.locator(".st-key-found")).to_be_visible()
        close(page)
    select(page, "Edition", "Shadowless")
    press(page, "Save")
    expect(owl).to_contain_text("Shadowless · English (assumed) · Near Mint×1")  # noqa: RUF001
    expect(fox).to_contain_text("English (assumed) · Near Mint×1")  # noqa: RUF001


def test_edit_all_and_the_defaults_start_afresh(tab):
    page, grade = tab.page, tab.page.get_by_role("textbox", name="Grade")
    tab.open("collection")
    add_by_name(page, "Ember Fox")
    for opener, saver in [("Edit all 1", "Change 1 entry"), ("Defaults", "Save")]:
        press(page, opener)
        grade.fill("PSA 9")
        select(page, "Condition", "Damaged")
        close(page)
        press(page, opener)
        expect(grade).to_have_value("")
        select(page, "Language", "German")
        press(page, saver)
        expect(page.get_by_role("dialog")).to_have_count(0)
    add_by_name(page, "Moonwatch Owl")
    expect(page.locator(".entry .details")).to_contain_text(["German · Near Mint"] * 2)


def test_a_name_that_is_not_saved_is_not_offered_again(tab, fox):
    page = tab.page
    tab.open("photos")
    tab.slider.press("Home")
    expect(page.locator(".calibration .marker")).to_have_attribute("title", "Threshold: 0 bits")
    tab.upload({"fox.jpg": jpeg(fox)})
    expect(tab.card("Unknown card")).to_be_visible()
    go(page, "Catalogue")
    press(page, "Name it")
    page.get_by_role("searchbox").fill("charizard")
    expect(page.locator(".st-key-found")).to_be_visible()
    close(page)
    press(page, "Name it")
    expect(page.get_by_role("searchbox")).to_have_value("")


def test_a_change_to_a_set_card_that_is_not_saved_is_not_offered_for_the_next(tab):
    page, chosen = tab.page, tab.page.get_by_alt_text("As chosen")
    first, *others = (one.card for one in SetFinder().find(SAMPLE).detections)
    place, alike = next((place, one) for place, one in enumerate(others, 1) if one.colour == first.colour)
    tab.open("set")
    tab.press("Try a sample")
    page.get_by_role("button", name="Change").first.click()
    tab.choose("green" if first.colour == "red" else "red")
    expect(chosen).not_to_have_attribute("src", set_cards.drawing_uri(first))
    close(page)
    page.get_by_role("button", name="Change").nth(place).click()
    expect(chosen).to_have_attribute("src", set_cards.drawing_uri(alike))


def test_a_box_that_is_not_saved_is_not_used_for_the_next_logo(tab):
    page, picture = tab.page, tab.page.locator("[class*=st-key-cropper] img")
    save, brand = page.get_by_role("button", name="Look for it"), page.get_by_role("textbox", name="Its brand")
    tab.open("logos")
    tab.press("Try a sample")
    tab.press("Crop a logo from this photo")
    picture.drag_to(picture, source_position={"x": 20, "y": 20}, target_position={"x": 120, "y": 120})
    expect(save).to_be_enabled()
    brand.fill("Acme")
    close(page)
    tab.press("Crop a logo from this photo")
    expect(brand).to_have_value("")
    expect(save).to_be_disabled()
