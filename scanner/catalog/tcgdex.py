"""A client for TCGdex, the free Pokémon card database. Nothing else in the catalogue touches the network."""

import json
import os
import ssl
import urllib.request
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, unquote

import certifi
import urllib3

from scanner.catalog.card import JAPANESE_PREFIX, language_of
from scanner.catalog.galleries import PARENT_SETS
from scanner.errors import InputError

CONNECTIONS = 4
"""Few, since TCGdex is free and publishes no rate limit."""
TIMEOUT = urllib3.Timeout(connect=10, read=30)
RETRY = urllib3.Retry(
    total=5,
    connect=2,  # being offline shows at once
    status_forcelist=[408, 429, *range(500, 511), *range(512, 600)],  # 511 asks for a sign-in
    backoff_factor=0.5,
    backoff_jitter=0.3,
    retry_after_max=120,
    raise_on_status=False,
)
_DEFAULT_URL = "https://api.tcgdex.net/v2/en"
_POCKET_SERIES = "tcgp"
_SIGN_IN = "does the network want a sign-in?"
Json = dict[str, Any]


class UnavailableError(InputError):
    """TCGdex gave no usable answer, even on retrying. It may later."""


class Tcgdex:
    """Threads can share one. Each method gives None for what TCGdex doesn't have, or raises UnavailableError.

    Japanese ids go in and come out with their prefix, since TCGdex uses some of them for English cards too.
    """

    def __init__(self, pool: urllib3.PoolManager, url: str) -> None:
        self._pool, self._url = pool, url

    def brief_cards(self, language: str) -> dict[str, Json]:
        """Every card's `localId`, `name` and, if it has a picture, `image`, by id. A mirror may have only English."""
        listed = self._json(language, "cards", list) or []
        records = (self._with_our_id(card, language) for card in listed if value_at(card, "id") is not None)
        cards = {card["id"]: card for card in records}
        if not cards and language == "en":
            raise UnavailableError(f"{self._url} lists no cards")
        _add_gallery_pictures(cards.values())
        return cards

    def card(self, card_id: str, language: str | None = None) -> Json | None:
        """`language` asks for a translation of an English card."""
        return self._record(language or language_of(card_id), "cards", card_id)

    def set(self, set_id: str) -> Json | None:
        return self._record(language_of(set_id), "sets", set_id)

    def picture(self, image_base: str) -> bytes | None:
        """A WebP of 245 x 337 pixels."""
        return self._get(f"{image_base}/low.webp")

    def _record(self, language: str, kind: str, record_id: str) -> Json | None:
        answer = self._json(language, f"{kind}/{quote(record_id.removeprefix(JAPANESE_PREFIX), safe='')}", dict)
        record = None if answer is None else self._with_our_id(answer, language)
        # For an id that it doesn't know, the server tries names.
        return record if record and record["id"].casefold() == record_id.casefold() else None

    def _with_our_id(self, record: Json, language: str) -> Json:
        record_id = record.get("id")
        if record_id is None:
            raise self._not_tcgdex()
        if not isinstance(record_id, str) or not record_id.strip():
            raise UnavailableError(f"{self._url} gave {record_id!r:.40} as an id, where TCGdex's are text")
        return record | {"id": JAPANESE_PREFIX + record_id} if language == "ja" else record

    def _not_tcgdex(self) -> UnavailableError:
        return UnavailableError(f"{self._url} doesn't answer as TCGdex does; {_SIGN_IN}")

    def _address(self, language: str) -> str | None:
        """The other languages lie beside English. A mirror's address that doesn't name the language has no others."""
        if language == "en":
            return self._url
        return self._url.removesuffix("en") + language if self._url.endswith("/en") else None

    def _json(self, language: str, path: str, kind: type) -> Any:
        address = self._address(language)
        content = self._get(f"{address}/{path}") if address else None
        if content is None:
            return None
        try:
            answer = json.loads(content)
        except ValueError:
            answer = None
        if not isinstance(answer, kind):
            raise self._not_tcgdex()
        return answer

    def _get(self, url: str) -> bytes | None:
        try:
            # urllib3 reads the body within its retries, so a download that is cut off is retried too.
            response = self._pool.request("GET", url, retries=RETRY, timeout=TIMEOUT)
        except urllib3.exceptions.HTTPError as error:
            raise UnavailableError(f"TCGdex {_cause(getattr(error, 'reason', error))}") from None
        is_page = response.status == 200 and response.headers.get("Content-Type", "").startswith("text/html")
        if is_page or response.status == HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED:
            raise self._not_tcgdex()
        if response.status not in (200, 404):
            raise UnavailableError(f"TCGdex answers with HTTP status {response.status}")
        return response.data if response.status == 200 else None


@contextmanager
def connect() -> Iterator[Tcgdex]:
    url = (os.environ.get("CARD_SCANNER_TCGDEX_URL") or _DEFAULT_URL).rstrip("/")
    authorities = ssl.create_default_context()
    authorities.load_verify_locations(certifi.where())  # Python on macOS finds none of the system's
    headers = urllib3.make_headers(user_agent="card-scanner", accept_encoding=True)
    options: Json = {"headers": headers, "maxsize": CONNECTIONS, "ssl_context": authorities}
    if url.startswith("https:") and (proxy := urllib.request.getproxies().get("https")):
        sign_in = urllib3.make_headers(proxy_basic_auth=unquote(urllib3.util.parse_url(proxy).auth or "") or None)
        pool: urllib3.PoolManager = urllib3.ProxyManager(proxy, proxy_headers=sign_in, **options)
    else:
        pool = urllib3.PoolManager(**options)
    with pool:
        yield Tcgdex(pool, url)


def value_at(record: Any, *keys: str) -> Any:
    """Any field may be absent or null, and then this is None."""
    for key in keys:
        record = record.get(key) if isinstance(record, dict) else None
    return record


def text_at(record: Any, *keys: str) -> str:
    value = value_at(record, *keys)
    return str(value).strip() if isinstance(value, str | int) else ""


def list_at(record: Any, *keys: str) -> list[Any]:
    value = value_at(record, *keys)
    return value if isinstance(value, list) else []


def set_id_of(brief_card: Json) -> str:
    """Ids are the set's, a hyphen and the number, and a set's own id may have hyphens."""
    number = text_at(brief_card, "localId") or text_at(brief_card, "id").rpartition("-")[2]
    return text_at(brief_card, "id").removesuffix(f"-{number}")


def is_digital(card_set: Json) -> bool:
    return text_at(card_set, "serie", "id") == _POCKET_SERIES


def _add_gallery_pictures(cards: Collection[Json]) -> None:
    """The server looks for them under the gallery's own id, and so lists none. They lie beside the parent set's."""
    folders = {set_id_of(card): image.rpartition("/")[0] for card in cards if (image := text_at(card, "image"))}
    for card in cards:
        parent = PARENT_SETS.get(set_id_of(card))
        if parent in folders and not text_at(card, "image"):
            card["image"] = f"{folders[parent]}/{text_at(card, 'localId')}"


def _cause(error: object) -> str:
    if isinstance(error, urllib3.exceptions.ReadTimeoutError):
        return "took too long to answer"
    if isinstance(error, urllib3.exceptions.ProtocolError):
        return "broke off its answer"
    if isinstance(error, urllib3.exceptions.SSLError):
        return f"can't be reached securely ({error}); {_SIGN_IN}"
    return "can't be reached; is this computer online?"
