"""WebRTC on a public host, through a real TURN server that is held to loopback."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.ui import harness

_COTURN = """turnserver -n --listening-ip=127.0.0.1 --relay-ip=127.0.0.1 --no-tls --no-dtls --no-cli --no-tcp-relay
    --no-multicast-peers --allow-loopback-peers --allowed-peer-ip=127.0.0.1 --denied-peer-ip=0.0.0.0-255.255.255.255
    --lt-cred-mech --realm=test --user=scanner:secret --relay-threads=0 --log-file=stdout""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def turn_port():
    if not shutil.which("turnserver"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the relay tests need coturn's `turnserver` on PATH")
    return harness.free_port()


@pytest.fixture(scope="module")
def server(tmp_path_factory, turn_port):
    relay = {
        "TURN_URLS": f"turn:127.0.0.1:{turn_port}?transport=tcp",
        "TURN_USERNAME": "scanner",
        "TURN_PASSWORD": "secret",
    }
    host = {
        "CARD_SCANNER_PUBLIC": "1",
        "CARD_SCANNER_MAX_STREAMS": "1",
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1",
    }
    with harness.serve(tmp_path_factory.mktemp("relayed"), **relay, **host) as server:
        yield server


@contextmanager
def coturn(port, folder):
    command = [*_COTURN, f"--listening-port={port}", f"--pidfile={folder / 'pid'}", f"--userdb={folder / 'users'}"]
    with (folder / "coturn.log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            harness.wait_for(lambda: harness.is_listening(port))
            yield
        finally:
            process.kill()


def assert_closing_frees_all(tab, server):
    tab.page.close()
    harness.wait_for(lambda: server.census()["visitors"] == 0)
    words = ("decoder", "Polling", "offer", "ScriptRunner")
    assert [name for name in server.census()["threads"] if any(word in name for word in words)] == []


def test_a_relayed_stream_is_scanned_limited_and_freed(tab, browser, server, clip, fox, turn_port, tmp_path):
    with coturn(turn_port, tmp_path):
        tab.open()
        tab.start_camera(fox)
        expect(tab.card("Ember Fox")).to_be_visible()
        answer = tab.in_webcam("connections[0].remoteDescription.sdp")
        assert "typ relay" in answer
        assert "typ host" not in answer
        assert "x-google-min-bitrate" not in answer
        assert any("decoder" in name for name in server.census()["threads"])

        late = harness.Tab(browser, server, clip)
        late.open()
        late.start_camera(fox)
        expect(late.page.locator(".problem")).to_contain_text("Sorry, too many cameras")
        expect(late.webcam.get_by_role("button", name="Start camera")).to_be_visible()
        expect(tab.page.get_by_role("heading", name="In view")).to_be_visible()
        late.context.close()

        assert_closing_frees_all(tab, server)


def test_a_relay_that_is_down_leads_to_the_websocket(tab, server, fox):
    tab.open()
    tab.start_camera(fox)
    expect(tab.page.locator(".problem")).to_contain_text("picture arrived")
    tab.press("Switch connection")
    expect(tab.card("Ember Fox")).to_be_visible()
    assert_closing_frees_all(tab, server)
