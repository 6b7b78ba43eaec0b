import base64
import json

import pytest

from scanner.ui.camera import relays
from tests import stand_in
from tests.ui.harness import free_port

SIGN_IN = {"username": "brief", "credential": "passing"}
CLOUDFLARE = [
    {"urls": ["stun:relay.test:3478"]},
    {
        "urls": [
            "turn:relay.test:3478?transport=udp",
            "turn:relay.test:80?transport=tcp",
            "turns:relay.test:5349?transport=tcp",
            "turns:relay.test:443?transport=tcp",
        ],
    }
    | SIGN_IN,
]
TWILIO = [
    {"url": "stun:relay.test:3478", "urls": "stun:relay.test:3478"},
    *(
        {"url": url, "urls": url} | SIGN_IN
        for url in ("turn:relay.test:3478?transport=udp", "turn:relay.test:443?transport=tcp")
    ),
]
CLOUDFLARE_KEY = {"CLOUDFLARE_TURN_KEY_ID": "key", "CLOUDFLARE_TURN_KEY_API_TOKEN": "hush"}
TWILIO_KEY = {"TWILIO_ACCOUNT_SID": "AC1", "TWILIO_AUTH_TOKEN": "hush"}


@pytest.fixture
def service(monkeypatch):
    """Stands in for Cloudflare and Twilio, and gives its `answers` in turn."""
    for names in relays._PROVIDERS:
        for name in names:
            monkeypatch.delenv(name, raising=False)
    with stand_in.serving(lambda request: server.answers.pop(0)) as server:
        monkeypatch.setattr(relays, "CLOUDFLARE_URL", server.url)
        monkeypatch.setattr(relays, "TWILIO_URL", server.url)
        yield server


@pytest.fixture
def find(service, monkeypatch):
    def with_secrets(secrets, *answers):
        service.answers = list(answers)
        for name, value in secrets.items():
            monkeypatch.setenv(name, value)
        return relays.find()

    return with_secrets


def test_no_secrets_no_relay(service, find, caplog):
    assert find({"HF_TOKEN": "hush"}) is None
    assert (service.requests, caplog.text) == ([], "")


def test_cloudflare(service, find):
    relay = find(CLOUDFLARE_KEY, (201, {"iceServers": CLOUDFLARE}))
    assert relay == relays.Relay(CLOUDFLARE, {"urls": "turns:relay.test:443?transport=tcp"} | SIGN_IN)
    (request,) = service.requests
    assert (request.method, request.path) == ("POST", "/v1/turn/keys/key/credentials/generate-ice-servers")
    assert request.headers["Authorization"] == "Bearer hush"
    assert json.loads(request.body) == {"ttl": 21600}


def test_twilio(service, find):
    relay = find(TWILIO_KEY, (201, {"ice_servers": TWILIO, "account_sid": "AC1"}))
    assert relay == relays.Relay(TWILIO, {"urls": "turn:relay.test:443?transport=tcp"} | SIGN_IN)
    (request,) = service.requests
    assert (request.method, request.path) == ("POST", "/2010-04-01/Accounts/AC1/Tokens.json")
    assert base64.b64decode(request.headers["Authorization"].removeprefix("Basic ")) == b"AC1:hush"
    assert (request.headers["Content-Type"], request.body) == ("application/x-www-form-urlencoded", b"Ttl=21600")


def test_any_turn_server(find):
    secrets = {"TURN_URLS": "turn:a.test, turns:a.test:443\n", "TURN_USERNAME": "brief", "TURN_PASSWORD": "passing"}
    assert find(secrets) == relays.Relay(
        [{"urls": ["turn:a.test", "turns:a.test:443"]} | SIGN_IN], {"urls": "turns:a.test:443"} | SIGN_IN
    )


@pytest.mark.parametrize(
    ("secrets", "answer", "cause"),
    [
        (CLOUDFLARE_KEY, (401, {}), "HTTP status 401"),
        (CLOUDFLARE_KEY, (200, "<p>Sign in to this network"), "no address"),
        (CLOUDFLARE_KEY, (201, {"iceServers": CLOUDFLARE[:1]}), "no address"),
        (TWILIO_KEY, (201, {"ice_servers": None}), "no address"),
        ({"TWILIO_AUTH_TOKEN": "hush"}, None, "needs all of TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN"),
        ({"TURN_URLS": "a.test:3478", "TURN_USERNAME": "me", "TURN_PASSWORD": "hush"}, None, "turn:HOST:PORT"),
    ],
)
def test_a_relay_that_is_no_use_is_logged_without_its_secret(find, caplog, secrets, answer, cause):
    assert find(secrets, answer) is None
    assert cause in caplog.text
    assert "hush" not in caplog.text


def test_the_next_relay_serves_when_one_is_down(find, monkeypatch, caplog):
    monkeypatch.setattr(relays, "CLOUDFLARE_URL", f"http://127.0.0.1:{free_port()}")
    assert find(CLOUDFLARE_KEY | TWILIO_KEY, (201, {"ice_servers": TWILIO})).for_browser == TWILIO
    assert "can't be reached" in caplog.text
