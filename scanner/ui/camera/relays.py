"""The TURN relay that a host's secrets name. WebRTC needs one wherever the browser can't reach the server by UDP."""

import logging
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import certifi
import urllib3
from aiortc.rtcicetransport import parse_stun_turn_uri

CLOUDFLARE_URL = "https://rtc.live.cloudflare.com"
TWILIO_URL = "https://api.twilio.com"
LIFETIME_SECONDS = 6 * 3600
"""Of the credentials that visitors are given. A stream can't outlast them."""
_WEB_PORTS = (80, 443, 8080)
_log = logging.getLogger(__name__)
IceServer = dict[str, Any]


@dataclass(frozen=True)
class Relay:
    for_browser: list[IceServer]
    for_server: IceServer


def find() -> Relay | None:
    """The first that is set and answers. Others are logged, since the camera works without them."""
    for names, ice_servers in _PROVIDERS.items():
        secrets = [os.environ.get(name, "").strip() for name in names]
        if all(secrets):
            try:
                return _relay(ice_servers(*secrets))
            except (urllib3.exceptions.HTTPError, ValueError, LookupError, TypeError) as error:
                _log.warning("The relay of %s isn't used: %s", names[0], _cause(error))
        elif any(secrets):
            _log.warning("A relay needs all of %s, so it isn't used", ", ".join(names))
    return None


class _RefusedError(ValueError):
    """Its message holds no secret."""


def _cause(error: Exception) -> str:
    if isinstance(error, _RefusedError):
        return str(error)
    is_unreachable = isinstance(error, urllib3.exceptions.HTTPError)
    return "its service can't be reached" if is_unreachable else "no address like turn:HOST:PORT came of it"


def _relay(ice_servers: list[IceServer]) -> Relay:
    """aiortc tries one address only, so it gets the one most likely to pass a firewall, such as a Space's."""

    def drawbacks(choice: IceServer) -> tuple[bool, bool]:
        address = parse_stun_turn_uri(choice["urls"])
        return address["transport"] != "tcp" or address["port"] not in _WEB_PORTS, address["scheme"] != "turns"

    choices = [
        {"urls": url, "username": server["username"], "credential": server["credential"]}
        for server in ice_servers
        for url in ([server["urls"]] if isinstance(server["urls"], str) else server["urls"])
        if url.startswith("turn")
    ]
    return Relay(ice_servers, min(choices, key=drawbacks))


def _own(urls: str, username: str, password: str) -> list[IceServer]:
    return [{"urls": urls.replace(",", " ").split(), "username": username, "credential": password}]


def _cloudflare(key_id: str, token: str) -> list[IceServer]:
    url = f"{CLOUDFLARE_URL}/v1/turn/keys/{quote(key_id, safe='')}/credentials/generate-ice-servers"
    return list(_post(url, {"Authorization": f"Bearer {token}"}, json={"ttl": LIFETIME_SECONDS})["iceServers"])


def _twilio(account: str, token: str) -> list[IceServer]:
    url = f"{TWILIO_URL}/2010-04-01/Accounts/{quote(account, safe='')}/Tokens.json"
    sign_in = urllib3.make_headers(basic_auth=f"{account}:{token}")
    return list(_post(url, sign_in, fields={"Ttl": LIFETIME_SECONDS}, encode_multipart=False)["ice_servers"])


def _post(url: str, headers: dict[str, str], **body: Any) -> Any:
    with urllib3.PoolManager(ca_certs=certifi.where(), timeout=5, retries=False) as pool:
        response = pool.request("POST", url, headers=headers | {"User-Agent": "card-scanner"}, **body)
    if response.status not in (200, 201):
        raise _RefusedError(f"its service answers with HTTP status {response.status}")
    return response.json()


_PROVIDERS: dict[tuple[str, ...], Callable[..., list[IceServer]]] = {
    ("TURN_URLS", "TURN_USERNAME", "TURN_PASSWORD"): _own,
    ("CLOUDFLARE_TURN_KEY_ID", "CLOUDFLARE_TURN_KEY_API_TOKEN"): _cloudflare,
    ("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN"): _twilio,
}
