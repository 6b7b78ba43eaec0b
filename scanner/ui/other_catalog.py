"""Another game's catalogue, which a visitor puts together from uploads."""

import csv
import io
import threading
from collections import deque
from dataclasses import asdict

from scanner import Card, InputError
from scanner.catalog import storage
from scanner.catalog.card import FACTS
from scanner.catalog.card_list import read_card_list
from scanner.catalog.catalog import Catalog
from scanner.catalog.folder import CARD_LIST, build_from_uploads
from scanner.catalog.hashing import Hasher
from scanner.catalog.merging import overlaid
from scanner.catalog.threads import Progress
from scanner.ui.album import Upload


class OtherCatalog:
    """Each upload adds to it. Pictures wait in a queue, so a page that is interrupted starts their batch again."""

    def __init__(self, hasher: Hasher) -> None:
        self.catalog: Catalog | None = None
        self.is_used = False
        self.waiting: deque[list[Upload]] = deque()
        self.problems: list[str] = []
        self.skipped: list[str] = []
        self.replaced: list[str] = []
        """The cards that had another picture before. Like `problems` and `skipped`, it is of the latest upload."""
        self._hasher = hasher
        self._listed: dict[str, Card] = {}
        """The rows of every cards.csv so far, by file, for the pictures that come in a later upload."""
        self._lock = threading.RLock()

    def add_pictures(self, uploads: list[Upload]) -> None:
        with self._lock:
            if not self.waiting:
                self.forget_remarks()
            self.waiting.append(uploads)

    def build_waiting(self, progress: Progress) -> None:
        """If `progress` raises, the batch goes on waiting."""
        with self._lock:
            while self.waiting:
                if parts := self._split_by_earlier_lists(self.waiting[0]):
                    self.waiting.popleft()
                    self.waiting.extendleft(parts)
                self._build(self.waiting[0], progress)
                self.waiting.popleft()

    def open(self, files: list[Upload]) -> None:
        with self._lock:
            self.forget_remarks()
            for file in files:
                try:
                    if not (opened := storage.from_bytes(file.content, file.name, self._hasher)):
                        raise InputError(f"{file.name}: has no cards")
                    self._add(opened, has_facts=True)
                except InputError as error:
                    self.problems.append(str(error))

    def cancel(self) -> None:
        with self._lock:
            self.waiting.clear()

    def discard(self) -> None:
        with self._lock:
            self.catalog, self.is_used, self._listed = None, False, {}
            self.forget_remarks()

    def forget_remarks(self) -> None:
        self.problems, self.skipped, self.replaced = [], [], []

    def _split_by_earlier_lists(self, batch: list[Upload]) -> list[list[Upload]]:
        """The files that an earlier cards.csv names get their rows of it. Empty if there is nothing to split."""
        listed = [one for one in batch if one.name.casefold() in self._listed]
        if not listed or _card_list(batch):
            return []
        text = io.StringIO()
        writer = csv.DictWriter(text, ["file", *FACTS])
        writer.writeheader()
        writer.writerows({"file": one.name} | asdict(self._listed[one.name.casefold()]) for one in listed)
        others = [one for one in batch if one.name.casefold() not in self._listed]
        return list(filter(None, [others, [*listed, Upload(CARD_LIST, text.getvalue().encode())]]))

    def _build(self, batch: list[Upload], progress: Progress) -> None:
        skipped, card_list, rows = list[str](), _card_list(batch), []
        try:
            rows = read_card_list(card_list.content, card_list.name) if card_list else []
            files = [(one.name, one.content) for one in batch]
            self._add(build_from_uploads(files, self._hasher, progress, skipped.append), has_facts=bool(card_list))
        except InputError as error:
            self.problems.append(str(error))
        self.skipped += skipped
        self._listed |= {file.casefold(): card for _, card, file in rows}

    def _add(self, new: Catalog, has_facts: bool) -> None:
        """A card that is here already takes a new picture, and new facts unless they are only its file's name."""
        if self.catalog:
            old = {entry.card.id: entry for entry in self.catalog.entries()}
            added = list(new.entries())
            again = [(old[one.card.id], one) for one in added if one.hash and one.card.id in old]
            self.replaced += [before.card.name for before, now in again if before.hash not in (None, now.hash)]
            base = overlaid(new, old.values()) if has_facts else self.catalog
            new = overlaid(base, added)
        self.catalog, self.is_used = new, True


def _card_list(batch: list[Upload]) -> Upload | None:
    return next((one for one in batch if one.name.casefold() == CARD_LIST), None)
