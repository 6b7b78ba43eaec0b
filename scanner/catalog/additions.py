"""Writing the user's additions to the Pokémon catalogue, so that no interruption loses more than a few cards."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import filelock

from scanner import files, paths
from scanner.catalog import storage
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry
from scanner.catalog.hashing import Hasher
from scanner.errors import InputError

PART_SIZE = 50
"""Raising it makes fewer files, and a killed update fetches more cards twice."""


@contextmanager
def adding(hasher: Hasher) -> Iterator[Callable[[Entry], None]]:
    """Gives a function that adds an entry. Raises InputError if another thread or process is adding.

    Entries go into small files of their own, since rewriting all the pictures at each checkpoint would take quadratic
    time. These parts are folded into the one file at the end or, after a kill, at the next start.
    """
    waiting: list[Entry] = []

    def save_part() -> None:
        if waiting:
            storage.save(Catalog.of(waiting, hasher.version), _parts_folder() / f"{time.time_ns()}.parquet")
            waiting.clear()

    def add(entry: Entry) -> None:
        waiting.append(entry)
        if len(waiting) >= PART_SIZE:
            save_part()

    with _only_writer():
        _fold_parts(hasher)
        try:
            yield add
        finally:
            save_part()
            _fold_parts(hasher)


@contextmanager
def _only_writer() -> Iterator[None]:
    """The system frees the lock when its process dies."""
    lock = filelock.FileLock(paths.user_data() / "update.lock", blocking=False)
    try:
        _parts_folder().mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError("Another update of the catalogue is running; its cards will be there when it ends") from None
    except OSError as error:
        raise InputError(f"{paths.user_data()}: can't be written ({error.strerror})") from None
    try:
        yield
    finally:
        lock.release()


def _fold_parts(hasher: Hasher) -> None:
    """Parts go only once the file holds them, so a kill at any point just means folding them again."""
    additions = paths.user_additions()
    parts = sorted(_parts_folder().glob("*.parquet"), reverse=True)
    if parts:
        newest_first = [*parts, additions] if files.exists(additions) else parts
        storage.save_batches(_newest_of_each_card(newest_first, hasher), hasher.version, additions)
    cut_off = [*additions.parent.glob(f".{additions.name}.*.partial"), *_parts_folder().glob("*.partial")]
    for spent in [*reversed(parts), *cut_off]:
        spent.unlink()


def _newest_of_each_card(newest_first: list[Path], hasher: Hasher) -> Iterator[Catalog]:
    """Its newest facts with its newest hash and picture, since facts may be added alone."""
    cards: dict[str, Card] = {}
    hashed: set[str] = set()
    for file in newest_first:
        for batch in storage.load_batches(file, hasher):
            entries = (replace(entry, card=cards.setdefault(entry.card.id, entry.card)) for entry in batch)
            if fresh := [entry for entry in entries if entry.hash and entry.card.id not in hashed]:
                hashed.update(entry.card.id for entry in fresh)
                yield Catalog.of(fresh, hasher.version)
    if unhashed := [Entry(card) for card in cards.values() if card.id not in hashed]:
        yield Catalog.of(unhashed, hasher.version)


def _parts_folder() -> Path:
    return paths.user_data() / "parts"
