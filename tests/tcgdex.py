"""A local server that answers in TCGdex's shapes, and the fixtures that point the client at it."""

import io
import json
import threading
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote

import numpy as np
import pytest
from PIL import Image

from scanner import paths
from scanner.catalog import storage
from scanner.catalog.card import Card, language_of
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.hashing import Hasher


def webp(pixels):
    """As TCGdex's `low.webp`."""
    file = io.BytesIO()
    Image.fromarray(pixels).resize((245, 337)).save(file, "WEBP", quality=80, method=0)
    return file.getvalue()


def made_up_picture(seed):
    blocks = np.random.default_rng(seed).integers(0, 256, (7, 5, 3), np.uint8)
    return blocks.repeat(60, 0).repeat(60, 1)


class StandIn(ThreadingHTTPServer):
    """Paths in `faults` and `requests` look like `cards`, `cards/ID`, `sets/ID` and `pictures/ID/low.webp`.

    Those of other languages than English start with theirs, as `ja/cards`. Japanese cards and sets are added, and
    kept in `cards` and `sets`, under ids that start with `ja:`. A language with no cards gives 404, as a mirror may.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v2/en"
        self.sets, self.cards, self.pictures = {}, {}, {}
        self.translations = defaultdict(dict)
        self.faults = defaultdict(list)
        """For a path, what its next requests meet: a status, "stall", "cut", "hang up" or bytes to send instead."""
        self.requests = []
        self.on_request = lambda path: None
        self.closing = threading.Event()

    def add_set(self, set_id, **fields):
        self.sets[set_id] = {
            "id": set_id.removeprefix("ja:"),
            "name": f"Set {set_id}",
            "releaseDate": "2026-11-06",
            "serie": {"id": "me", "name": "Mega Evolution"},
            "cardCount": {"official": 90, "total": 120},
            "abbreviation": {"official": set_id.upper()},
        } | fields

    def add_card(self, card_id, picture=None, **fields):
        """`picture` is pixels or a file's bytes. `fields` are TCGdex's, and None leaves one out."""
        set_id, _, number = card_id.rpartition("-")
        if set_id not in self.sets:
            self.add_set(set_id)
        card = {
            "id": card_id.removeprefix("ja:"),
            "localId": number,
            "name": f"Card {card_id}",
            "category": "Pokemon",
            "illustrator": "A. Painter",
            "rarity": "Common",
            "set": {key: self.sets[set_id].get(key) for key in ("id", "name", "cardCount")},
            "variants": {"firstEdition": False, "holo": False, "normal": True, "reverse": True, "wPromo": False},
            "variants_detailed": [{"type": "normal", "variantId": "n1"}, {"type": "reverse", "variantId": "r1"}],
        }
        if picture is not None:
            self.pictures[card_id] = picture if isinstance(picture, bytes) else webp(picture)
            card["image"] = f"{self.url}/pictures/{quote(card_id)}"
        self.cards[card_id] = {key: value for key, value in (card | fields).items() if value is not None}

    def translate(self, card_id, language, **fields):
        self.translations[language][card_id] = self.cards[card_id] | fields

    def pictures_requested(self):
        return [path.split("/")[1] for path in self.requests if path.startswith("pictures/")]

    def content(self, path):
        language, parts = ("en", path.split("/"))
        if len(parts[0]) == 2:
            language, *parts = parts
        cards, sets = self.translations.get(language) or _in(language, self.cards), _in(language, self.sets)
        match parts:
            case ["cards"] if cards or language == "en":
                brief = ("id", "localId", "name", "image")
                answer = [{key: card[key] for key in brief if key in card} for card in cards.values()]
            case ["cards", card_id]:
                answer = cards.get(card_id)
            case ["sets", set_id]:
                answer = sets.get(set_id)
            case ["pictures", card_id, "low.webp"]:
                return self.pictures.get(card_id)
            case ["assets", set_id, number, "low.webp"]:
                return self.pictures.get(f"{set_id}/{number}")
            case _:
                answer = None
        return None if answer is None else json.dumps(answer).encode()

    def handle_error(self, request, client_address):
        """Clients that time out or are killed break their connections."""


def _in(language, records):
    return {key.removeprefix("ja:"): record for key, record in records.items() if language_of(key) == language}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server, path = self.server, unquote(self.path).removeprefix("/v2/").removeprefix("en/")
        server.requests.append(path)
        server.on_request(path)
        fault = server.faults[path].pop(0) if server.faults.get(path) else None
        self.close_connection = isinstance(fault, str)
        if fault == "stall":
            server.closing.wait()
        if fault in ("stall", "hang up"):
            return
        content = fault if isinstance(fault, bytes) else server.content(path)
        status = fault if isinstance(fault, int) else 404 if content is None else 200
        if status != 200:
            content = json.dumps({"status": status, "endpoint": self.path}).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        if content.startswith(b"<!DOCTYPE html"):
            self.send_header("Content-Type", "text/html; charset=utf-8")
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """A stand-in with no cards, which this process and those that it starts use in place of TCGdex."""
    with StandIn() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARD_SCANNER_TCGDEX_URL", server.url)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@pytest.fixture(scope="session", autouse=True)
def never_the_real_tcgdex():
    with serving():
        yield


@pytest.fixture
def tcgdex(never_the_real_tcgdex):
    with serving() as server:
        yield server


@pytest.fixture
def small_release(tmp_path, monkeypatch, home):
    """A shipped catalogue of two cards, for this process: old-1 has a hash and old-2 has none."""
    hasher, stored_url = Hasher(), "stored-url-that-is-never-fetched"
    entries = [
        make_entry(Card("old-1", "Pictured", "1", "old", image_base=stored_url), made_up_picture(0), hasher, False),
        Entry(Card("old-2", "Unpictured", "2", "old", image_base=stored_url)),
    ]
    monkeypatch.setattr(paths, "SHIPPED_CATALOG", tmp_path / "shipped.parquet")
    storage.save(Catalog.of(entries, hasher.version), paths.SHIPPED_CATALOG)
