"""One visitor's list of cards."""

import base64
import io
import secrets
import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from PIL import Image

from scanner.cards.results import Detection
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.collection import records, recount, renaming, sources, storage
from scanner.collection.entry import JAPANESE, Details, Entry, Review, checked_quantity, spelt
from scanner.collection.readout import WORDS, can_have
from scanner.collection.records import Cell, Changes, Record
from scanner.collection.recount import Recount

_UNDO_STEPS = 100
_CROP_WH = (144, 192)


class Collection:
    """Threads can share one. A change to an entry that has gone, as from another tab, does nothing."""

    def __init__(self) -> None:
        self.defaults = Details()
        """For the cards that are scanned from now on."""
        self.revision = 0
        """Rises with every change, so that one can tell when to store or draw the list again."""
        self._records: dict[str, Record] = {}
        self._listed: tuple[int, list[Entry]] = (self.revision, [])
        self._undo: deque[Changes] = deque(maxlen=_UNDO_STEPS)
        self._extra = records.EXTRA + secrets.token_urlsafe(4)
        self._last_stamp = 0
        self._followed: tuple[Catalog, int] | None = None
        self._lock = threading.RLock()

    @property
    def entries(self) -> list[Entry]:
        """Oldest first. Each scanned copy has its own; `entry.combined` joins those that are alike."""
        with self._lock:
            if self._listed[0] != self.revision:
                order = sorted((one["added"], key) for key, one in self._records.items() if records.is_entry(one))
                self._listed = self.revision, [records.to_entry(key, self._records[key]) for _, key in order]
            return list(self._listed[1])

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def has_counted(self, source_id: str) -> bool:
        return self._has(source_id)

    def add(self, entries: Iterable[Entry]) -> list[str]:
        """Add cards that were imported or picked by hand. Returns their ids."""
        added = {secrets.token_urlsafe(8): entry for entry in entries}
        with self._lock:
            self._step(_additions(added))
        return list(added)

    def add_live(self, counted: Mapping[str, Detection]) -> None:
        """Take what `Counter.update` gave. An entry that the user has edited keeps its card."""
        for key, detection in counted.items():
            entry = self._scanned(detection)
            with self._lock:
                if key not in self._records:
                    self._step(_additions({key: entry}))
                elif self._has(key):
                    self._revise(key, entry)

    def add_once(self, source_id: str, detections: Iterable[Detection]) -> int:
        """Add the cards of a photo or a whole video, unless it has been counted already. Returns how many."""
        with self._lock:
            return 0 if self._has(source_id) else self.add_missing(source_id, detections)

    def missing(self, source_id: str, detections: Iterable[Detection]) -> list[Detection]:
        """A photo's named cards that aren't listed, as after a move of the slider or an update of the catalogue."""
        with self._lock:
            return recount.unlisted(self._records, source_id, list(detections))

    def add_missing(self, source_id: str, detections: Iterable[Detection]) -> int:
        with self._lock:
            missing = self.missing(source_id, detections)
            changes = self._counted(source_id, missing)
            if missing:
                self._step(changes)
            else:
                self._write(changes)
            return len(missing)

    def planned_recount(self, source_id: str, detections: Iterable[Detection]) -> Recount:
        """What `replace_count` would do."""
        with self._lock:
            return recount.of_video(self._records, source_id, list(detections))

    def replace_count(self, source_id: str, detections: Iterable[Detection]) -> None:
        """List a video's cards in place of those that it gave before. One that both counts have keeps its edits."""
        with self._lock:
            plan = self.planned_recount(source_id, detections)
            changes: Changes = {entry.id: {"removed": True} for entry in plan.removed}
            changes |= {key: {"review": None} for key in plan.settled}
            self._step(changes | self._counted(source_id, plan.added))

    def plus_one(self, entry_id: str) -> None:
        with self._lock:
            self._edit({entry_id: {self._extra: records.value(self._records.get(entry_id, {}), self._extra) + 1}})

    def edit(self, *entry_ids: str, quantity: int | None = None, **details: str) -> None:
        """Set the quantity or any of `Details`. Raises InputError, and then changes nothing."""
        Details(**details)  # raises TypeError for a name that isn't a detail
        changes: Changes = {key: {name: spelt(name, text) for name, text in details.items()} for key in entry_ids}
        with self._lock:
            if quantity is not None:
                for key, values in changes.items():
                    values["quantity"] = checked_quantity(quantity) - records.extras(self._records.get(key, {}))
            self._edit(changes)

    def correct(self, entry_id: str, card: Card) -> None:
        """Say which card it is, which may be the one that it had. It leaves the review queue."""
        with self._lock:
            if self._has(entry_id):
                old = records.to_entry(entry_id, self._records[entry_id])
                values = {"card": card, "review": None, "readout": old.readout.moved(old.card, card)}
                self._edit({entry_id: values | dict.fromkeys(_ruled_out(old, card), "")})

    def remove(self, *entry_ids: str) -> None:
        with self._lock:
            self._step({key: {"removed": True} for key in entry_ids if self._has(key)})

    def clear(self) -> None:
        """Start a new list, in which earlier photos count again."""
        with self._lock:
            self.remove(*self._records)

    def follow(self, catalog: Catalog) -> None:
        """Give cards the ids that the catalogue has renamed them to. That is no edit, so their stamps stay."""
        with self._lock:
            if self._followed != (catalog, self.revision):
                self.revision += sum(renaming.follow(record, catalog) for record in self._records.values())
                self._followed = catalog, self.revision

    def undo(self) -> None:
        """Take back the last change that was made here, and nothing that another tab has done to other values."""
        with self._lock:
            if self._undo:
                self._write(self._undo.pop())

    def to_json(self) -> str:
        with self._lock:
            snapshot = {key: dict(record) for key, record in self._records.items()}
        return storage.dumps(snapshot)

    def merge(self, stored: str) -> None:
        """Load a stored list, or take in another tab's changes. Raises InputError, and then changes nothing."""
        theirs = storage.loads(stored)
        with self._lock:
            for key, record in theirs.items():
                ours = self._records.setdefault(key, {})
                if newer := {n: cell for n, cell in record.items() if n not in ours or cell.stamp > ours[n].stamp}:
                    ours.update(newer)
                    self._last_stamp = max(self._last_stamp, *(cell.stamp for cell in newer.values()))
                    self.revision += 1

    def _has(self, key: str) -> bool:
        return key in self._records and not records.value(self._records[key], "removed")

    def _scanned(self, detection: Detection) -> Entry:
        entry = Entry.scanned(detection)
        review = entry.review and Review(detection.candidates, _small_crop(detection))
        return replace(entry, details=self.defaults, review=review)

    def _revise(self, key: str, seen: Entry) -> None:
        record = self._records[key]
        values: dict[str, Any] = {}
        if not records.value(record, "edited"):
            values = {"card": seen.card, "review": seen.review, "readout": seen.readout}
        elif seen.card == records.value(record, "card"):
            values = {"readout": seen.readout}
        if changed := {name: one for name, one in values.items() if one != records.value(record, name)}:
            # The least stamp that will do, so that an edit in another tab wins over it.
            stamp = max(record[name].stamp for name in ("card", *values) if name in record) + 1
            self._write({key: changed}, stamp)

    def _counted(self, source_id: str, detections: Iterable[Detection]) -> Changes:
        """Their entries, and the source's mark. No id is used twice, since an undo may bring its old entry back."""
        by_id = sources.by_new_id(source_id, detections, self._records)
        mark = {} if self._has(source_id) else {source_id: {"removed": False}}
        return _additions({key: self._scanned(one) for key, one in by_id.items()}) | mark

    def _edit(self, changes: Changes) -> None:
        with self._lock:
            self._step({key: values | {"edited": True} for key, values in changes.items() if self._has(key)})

    def _step(self, changes: Changes) -> None:
        if changes:
            self._undo.append({key: self._earlier(key, values) for key, values in changes.items()})
            self._write(changes)

    def _earlier(self, key: str, names: Iterable[str]) -> dict[str, Any]:
        if not self._has(key):
            return {"removed": True}
        return {name: records.value(self._records[key], name) for name in names}

    def _write(self, changes: Changes, stamp: int | None = None) -> None:
        stamp = stamp or max(time.time_ns() // 1000, self._last_stamp + 1)  # even if the clock is put back
        self._last_stamp = max(self._last_stamp, stamp)
        for key, values in changes.items():
            self._records.setdefault(key, {}).update({name: Cell(stamp, one) for name, one in values.items()})
            self.revision += 1


def _additions(entries: Mapping[str, Entry]) -> Changes:
    return {key: records.to_values(entry, position) for position, (key, entry) in enumerate(entries.items())}


def _ruled_out(entry: Entry, card: Card) -> list[str]:
    """The details that the owner stated of the entry, and that can't hold if it is this other card."""
    if card == entry.card:
        return []
    stated = {detail: word for detail in WORDS if (word := getattr(entry.details, detail))}
    impossible = [detail for detail, word in stated.items() if not can_have(card, detail, word)]
    came_with_the_card = entry.card.is_japanese and entry.details.language == JAPANESE
    return [*impossible, "language"] if came_with_the_card else impossible


def _small_crop(detection: Detection) -> str:
    file = io.BytesIO()
    Image.fromarray(detection.crop).resize(_CROP_WH).save(file, "WEBP", quality=50, method=2)
    return storage.CROP_PREFIX + base64.b64encode(file.getvalue()).decode()
