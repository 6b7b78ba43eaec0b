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
        self.hashed_rows: Array = np.flatnonzero([bool(one) for one in hashes])
        self.hash_indices: Array = np.full(len(hashes), -1)
        """For each row, its place among `hashed_rows`, or -1."""
        self.hash_indices[self.hashed_rows] = range(len(self.hashed_rows))
        by_card = np.frombuffer(b"".join(filter(None, hashes)), np.uint64).reshape(-1, HASH_WORDS)
        self.hashes_by_word: Array = np.ascontiguousarray(by_card.T)
        groups, numbers = table["art_group"].to_pylist(), dict[str, int]()
        self.art_groups: Array = np.array([numbers.setdefault(groups[row], row) for row in self.hashed_rows.tolist()])
        """For each of `hashed_rows`, a number that printings with the same art share."""
        self._facts = [table[fact] for fact in FACTS]
        self._columns: dict[str, list[str]] = {}
        self._relatives: dict[int, list[int]] = {}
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
        return map(Card, *map(self.fact, FACTS), strict=True)

    @property
    def missing(self) -> int:
        """How many cards have no hash, and so can be recognised only by their print."""
        return len(self) - len(self.hashed_rows)

    @cached_property
    def sets(self) -> dict[str, str]:
        """Each set's name by its id."""
        pairs = zip(self.fact("set_id"), self.fact("set_name"), strict=True)
        return {set_id: name or set_id for set_id, name in pairs if set_id}

    def entries(self) -> Iterator[Entry]:
        return map(Entry, self, *(self.table[blob].to_pylist() for blob in _BLOBS), strict=True)

    def card(self, row: int) -> Card:
        if row not in self._cards:
            self._cards[row] = Card(*[column[row].as_py() for column in self._facts])
        return self._cards[row]

    def get(self, card_id: str) -> Card | None:
        return self.card(self._rows_by_id[card_id]) if card_id in self._rows_by_id else None

    def namesakes(self, card: Card) -> list[Card]:
        return [self.card(row) for row in self._namesake_rows(card)]

    def marks(self, row: int) -> bytes:
        return bytes(self.table["marks"][row].as_py())

    def fact(self, name: str) -> list[str]:
        """One fact of every card, by row."""
        if name not in self._columns:
            self._columns[name] = self.table[name].to_pylist()
        return self._columns[name]

    def same_art(self, row: int) -> list[int]:
        """The rows whose pictures are nearly the same as this row's, itself among them."""
        return list(self.hashed_rows[self.art_groups == self.art_groups[self.hash_indices[row]]].tolist())

    def relatives(self, row: int) -> list[int]:
        """The rows of the cards, in any language, that by their facts may share this one's art."""
        if row not in self._relatives:
            card, credits = self.card(row), self.fact("illustrator")
            # Most namesakes fall at this first test, which spares making a Card of each.
            near = (at for at in self._namesake_rows(card) if reprints.credits_agree(card.illustrator, credits[at]))
            self._relatives[row] = [at for at in near if at != row and reprints.may_share_art(card, self.card(at))]
        return self._relatives[row]

    def within(self, set_ids: Collection[str]) -> Catalog:
        wanted = {set_id.casefold() for set_id in set_ids}
        if unknown := wanted - {set_id.casefold() for set_id in self.sets}:
            examples = f"; ids look like {next(iter(self.sets))}" if self.sets else ""
            raise InputError(f"{', '.join(sorted(unknown))}: no such set in the catalogue{examples}")
        kept = [set_id.casefold() in wanted for set_id in self.fact("set_id")]
        return Catalog(self.table.filter(kept), self.hasher_version)

    def _namesake_rows(self, card: Card) -> list[int]:
        return self._rows_by_name.get((card.english_name or card.name).casefold(), [])

    @cached_property
    def _rows_by_id(self) -> dict[str, int]:
        return {card_id: row for row, card_id in enumerate(self.fact("id"))}

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        """A Japanese card also goes under its English name, where that is known."""
        rows = defaultdict(list)
        for row, (name, others) in enumerate(zip(self.fact("name"), self.fact("names"), strict=True)):
            rows[name.casefold()].append(row)
            if (english := others.partition("en=")[2].partition("|")[0].casefold()) not in ("", name.casefold()):
                rows[english].append(row)
        return rows
