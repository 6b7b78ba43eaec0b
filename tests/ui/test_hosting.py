import re

import pytest
import streamlit as st
from playwright.sync_api import expect

from scanner import paths
from scanner.ui import hosting
from tests import stand_in
from tests.ui import harness


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """As a Space with no relay, but for one camera and with little patience for closed tabs."""
    space = {"SPACE_ID": "someone/cards", "HF_TOKEN": "hush", "CARD_SCANNER_MAX_STREAMS": "1"}
    with harness.serve(
        tmp_path_factory.mktemp("space"), STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1", **space
    ) as server:
        yield server


@pytest.mark.parametrize(
    ("address", "space", "setting", "expected"),
    [
        ("127.0.0.1", "", "", False),
        ("localhost", "", "", False),
        ("::1", "", "", False),
        (None, "", "", True),
        ("0.0.0.0", "", "", True),
        ("192.168.1.20", "", "", True),
        ("192.168.1.20", "", "No", False),
        ("127.0.0.1", "", "1", True),
        ("127.0.0.1", "", "ture", True),
        ("127.0.0.1", "someone/cards", "0", True),
    ],
)
def test_is_public(monkeypatch, address, space, setting, expected):
    monkeypatch.setattr(st, "get_option", {"server.address": address}.get)
    monkeypatch.setenv("SPACE_ID", space)
    monkeypatch.setenv("CARD_SCANNER_PUBLIC", setting)
    assert hosting.is_public() is expected


def test_one_visitor_scans_while_the_next_waits_for_the_tab_to_close(tab, browser, server, clip, fox):
    tab.open()
    tab.start_camera(fox)
    expect(tab.viewer.locator("svg text")).to_have_text("Ember Fox")

    late = harness.Tab(browser, server, clip)
    late.open()
    late.start_camera(fox)
    expect(late.viewer.get_by_role("alert")).to_contain_text("Sorry, too many cameras")
    expect(late.cards).to_have_count(0)
    expect(tab.page.get_by_role("heading", name="In view")).to_be_visible()
    assert server.census()["visitors"] == 2

    tab.page.close()
    late.wait_until(lambda: server.census()["visitors"] == 1)
    late.start_camera(fox)
    expect(late.card("Ember Fox")).to_be_visible()
    late.context.close()


def test_uploads_work_in_another_sites_frame_with_xsrf_protection(tab, server):
    with stand_in.serving(lambda _: (200, f'<iframe src="{server.url}/photos" width=1200 height=800>')) as hub:
        address = f"http://localhost:{hub.server_port}/"
        tab.context.route(f"{address}**", lambda route: route.continue_())
        tab.page.goto(address)
        app = tab.page.frame_locator("iframe")
        with tab.page.expect_request(re.compile("/upload_file/")) as upload:
            app.locator("input[type=file]").set_input_files(paths.DEMO / "table.jpg")
        expect(app.locator("img.photo")).to_be_visible()

    (cookie,) = [cookie for cookie in tab.context.cookies() if "xsrf" in cookie["name"]]
    assert cookie["partitionKey"] == "http://localhost"
    assert tab.context.request.put(upload.value.url).status == 403
