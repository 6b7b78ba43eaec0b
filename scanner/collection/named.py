"""The cards that one visitor has named, in a form that a browser can keep and two tabs can merge."""

import base64
import json
import time
from collections.abc import Iterable

from scanner.catalog import storage
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry
from scanner.catalog.hashing import Hasher
from scanner.errors import InputError

FORMAT_VERSION = 1
MAX_MEGABYTES = 12
"""They come back from the browser as text in one message, of which Streamlit takes 25 MB."""
_NAME = "The stored list of named cards"


class NamedCards:
    def __init__(self, hasher: Hasher) -> None:
        self.catalog = Catalog.of([], hasher.version)
        """With pictures, so that it outlives the hasher."""
        self.revision = 0
        self._hasher = hasher
        self._stamps: dict[str, int] = {}
        """When each id was last named or forgotten, in microseconds since 1970. In a merge the later one stays."""

    def add(self, cards: Catalog) -> None:
        """A card replaces any that has its id. Raises InputError if there is no room, and then changes nothing."""
        added = {entry.card.id: entry for entry in cards.entries()}
        if any(entry.hash and not entry.picture for entry in added.values()):
            raise InputError("This catalogue has no pictures, so its cards wouldn't outlast an upgrade")
        catalog = self._replaced(added, added.values())
        if catalog.table.nbytes > MAX_MEGABYTES * 10**6:
            raise InputError(f"No room: the browser keeps {MAX_MEGABYTES} MB of named cards, which is about 300")
        self._set(catalog, dict.fromkeys(added, self._now()))

    def forget(self, card_id: str) -> None:
        self._set(self._replaced([card_id], []), {card_id: self._now()})

    def to_json(self) -> str:
        parquet = base64.b64encode(storage.to_bytes(self.catalog)).decode()
        return json.dumps({"version": FORMAT_VERSION, "stamps": self._stamps, "catalog": parquet})

    def merge(self, stored: str) -> None:
        """Load what was stored, or take in another tab's changes. Raises InputError, and then changes nothing."""
        stamps, parquet = _parsed(stored)
        if newer := {key: stamp for key, stamp in stamps.items() if stamp > self._stamps.get(key, 0)}:
            theirs = storage.from_bytes(parquet, _NAME, self._hasher).entries()
            self._set(self._replaced(newer, (entry for entry in theirs if entry.card.id in newer)), newer)

    def _replaced(self, card_ids: Iterable[str], entries: Iterable[Entry]) -> Catalog:
        gone = set(card_ids)
        kept = (entry for entry in self.catalog.entries() if entry.card.id not in gone)
        return Catalog.of([*kept, *entries], self._hasher.version)

    def _set(self, catalog: Catalog, stamps: dict[str, int]) -> None:
        self.catalog, self._stamps = catalog, self._stamps | stamps
        self.revision += 1

    def _now(self) -> int:
        return max(time.time_ns() // 1000, max(self._stamps.values(), default=0) + 1)


def _parsed(text: str) -> tuple[dict[str, int], bytes]:
    try:
        stored = json.loads(text)
        if stored["version"] <= FORMAT_VERSION:
            return {key: int(stamp) for key, stamp in stored["stamps"].items()}, base64.b64decode(stored["catalog"])
    except ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError:
        raise InputError(f"{_NAME} is damaged, and can't be read") from None
    raise InputError(f"{_NAME} was made by a newer Card Scanner; upgrade to open it")
