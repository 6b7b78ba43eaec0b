"""A catalogue in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from scanner.catalog import reprints
from scanner.catalog.card import FACTS, Card
from scanner.catalog.entries import Entry
from scanner.catalog.hashing import HASH_WORDS
from scanner.catalog.marks import places
from scanner.errors import InputError
from scanner.vision.arrays import Array

_BLOBS = ("hash", "marks", "picture")
SCHEMA = pa.schema(
    [*((fact, pa.string()) for fact in FACTS), *((blob, pa.binary()) for blob in _BLOBS), ("art_group", pa.string())]
)


class Catalog:
    """Read-only, and so safe to share. Cards are addressed by row; `hashed_rows` are those that can be searched."""

    def __init__(self, table: pa.Table, hasher_version: str) -> None:
        self.table = table
        self.hasher_version = hasher_version
        hashes = table["hash"].to_pylist()
        self._has_hash = [bool(one) for one in hashes]
        self.hashed_rows: Array = np.flatnonzero(self._has_hash)
        by_card = np.frombuffer(b"".join(filter(None, hashes)), np.uint64).reshape(-1, HASH_WORDS)
        self.hashes_by_word: Array = np.ascontiguousarray(by_card.T)
        groups, numbers = table["art_group"].to_pylist(), dict[str, int]()
        self.art_groups: Array = np.array([numbers.setdefault(groups[row], row) for row in self.hashed_rows.tolist()])
        """For each of `hashed_rows`, a number that printings with the same art share."""
        self._facts: dict[str, list[str]] = {fact: table[fact].to_pylist() for fact in FACTS}
        self._cards: dict[int, Card] = {}

    def __reduce__(self) -> tuple[type[Catalog], tuple[pa.Table, str]]:
        return Catalog, (self.table, self.hasher_version)

    @classmethod
    def of(cls, entries: Iterable[Entry], hasher_version: str) -> Catalog:
        """Where ids repeat, the last entry stands in the place of the first."""
        rows = list({entry.card.id: entry for entry in entries}.values())
        columns: dict[str, list[Any]] = {fact: [getattr(row.card, fact) for row in rows] for fact in FACTS}
        columns |= {blob: [getattr(row, blob) for row in rows] for blob in _BLOBS}
        return cls(pa.table(columns | {"art_group": reprints.art_groups(rows)}, SCHEMA), hasher_version)

    def joined(self, other: Catalog) -> Catalog:
        """Both catalogues, for cards that have nothing in common."""
        table = pa.concat_tables([self.table, other.table])
        return Catalog(table, self.hasher_version)

    def __len__(self) -> int:
        return int(self.table.num_rows)

    def __iter__(self) -> Iterator[Card]:
        return map(Card, *self._facts.values(), strict=True)

    @property
    def missing(self) -> int:
        """How many cards have no hash, and so can't be recognised."""
        return len(self) - len(self.hashed_rows)

    @cached_property
    def sets(self) -> dict[str, str]:
        """Each set's name by its id."""
        pairs = zip(self._facts["set_id"], self._facts["set_name"], strict=True)
        return {set_id: name or set_id for set_id, name in pairs if set_id}

    def entries(self) -> Iterator[Entry]:
        return map(Entry, self, *(self.table[blob].to_pylist() for blob in _BLOBS), strict=True)

    def card(self, row: int) -> Card:
        if row not in self._cards:
            self._cards[row] = Card(*[column[row] for column in self._facts.values()])
        return self._cards[row]

    def get(self, card_id: str) -> Card | None:
        return self.card(self._rows_by_id[card_id]) if card_id in self._rows_by_id else None

    def namesakes(self, card: Card) -> list[Card]:
        return [self.card(row) for row in self._rows_by_name.get(card.name.casefold(), [])]

    def marks(self, row: int) -> bytes:
        return bytes(self.table["marks"][row].as_py())

    def relatives(self, card: Card) -> list[tuple[Card, bool]]:
        """Other cards that by their facts may share this one's art, each with whether it has a hash."""
        namesakes = ((self.card(row), self._has_hash[row]) for row in self._rows_by_name[card.name.casefold()])
        return [pair for pair in namesakes if pair[0].id != card.id and reprints.may_share_art(card, pair[0])]

    def set_mates(self, card: Card, count: int) -> list[int]:
        """Rows of other hashed cards, spread over the card's set, that show its symbol in the same place."""
        rows = [row for row in self._rows_by_set[card.set_id] if self._has_hash[row]]
        spread = rows[:: max(1, len(rows) // (3 * count))]
        mates = [row for row in spread if self.card(row) != card and places(self.card(row)) == places(card)]
        return mates[:: max(1, len(mates) // count)][:count]

    def within(self, set_ids: Collection[str]) -> Catalog:
        wanted = {set_id.casefold() for set_id in set_ids}
        if unknown := wanted - {set_id.casefold() for set_id in self.sets}:
            examples = f"; ids look like {next(iter(self.sets))}" if self.sets else ""
            raise InputError(f"{', '.join(sorted(unknown))}: no such set in the catalogue{examples}")
        kept = [set_id.casefold() in wanted for set_id in self._facts["set_id"]]
        return Catalog(self.table.filter(kept), self.hasher_version)

    @cached_property
    def _rows_by_id(self) -> dict[str, int]:
        return {card_id: row for row, card_id in enumerate(self._facts["id"])}

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        return _rows_by(name.casefold() for name in self._facts["name"])

    @cached_property
    def _rows_by_set(self) -> dict[str, list[int]]:
        return _rows_by(self._facts["set_id"])


def _rows_by(keys: Iterable[str]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return rows
