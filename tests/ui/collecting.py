"""Steps that the tests of the collection and the catalogue share. Each takes a Playwright page."""

import re

from playwright.sync_api import expect

STORAGE_KEY = "card-scanner.collection"
HOSTILE = "=<img src=x onerror=alert(1)> **bold** [link](x) :smile: $x$"


def go(page, title):
    """Within the visit, as a reload would start another."""
    page.get_by_test_id("stTopNavLink").get_by_text(title, exact=True).click()
    expect(page.locator(".heading")).to_contain_text(re.compile(title, re.IGNORECASE))


def press(place, label):
    place.get_by_role("button", name=re.compile(f"(^| ){re.escape(label)}$")).click()


def open_tab(page, title):
    page.get_by_role("tab", name=title).click()


def give(page, zone, files):
    """Uploads contents by name to the drop zone with this key."""
    payloads = [{"name": name, "mimeType": "application/octet-stream", "buffer": one} for name, one in files.items()]
    field = page.locator(f"[class*=st-key-{zone}-] input[type=file]")
    expect(field).to_have_count(1)  # a used one stays beside its successor until the run ends
    field.set_input_files(payloads)


def download(page, label):
    with page.expect_download() as started:
        press(page, label)
    return started.value.path().read_bytes()


def choose(place, query, name):
    place.get_by_role("searchbox", name="Name, set or number").fill(query)
    found = place.locator(".st-key-found")
    expect(found.locator(".name").first).to_contain_text(name)
    found.get_by_role("button", name="Choose").first.click()


def select(page, label, option):
    page.get_by_role("dialog").get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def add_by_name(page, name, query=None):
    page.locator(".st-key-actions").get_by_role("button", name="Add").click()
    choose(page.get_by_role("dialog"), query or name, name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def expect_listed(page, *names):
    expect(page.locator(".entry .name b")).to_have_text(list(names))


def stored(page):
    return page.evaluate("key => localStorage.getItem(key)", STORAGE_KEY)


def wait_until_stored(page, text):
    page.wait_for_function("([key, text]) => localStorage.getItem(key)?.includes(text)", arg=[STORAGE_KEY, text])


def assert_names_stayed_text(page):
    assert page.locator("img[src=x], a[href=x], .katex").count() == 0
