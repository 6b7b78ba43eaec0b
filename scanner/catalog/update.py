"""Completing the Pokémon catalogue from TCGdex."""

import random
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from scanner import files, paths
from scanner.catalog import additions, renames, search, storage, tcgdex
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.folder import read_card_picture
from scanner.catalog.hashing import Hasher
from scanner.catalog.tcgdex import Json, Tcgdex, UnavailableError, text_at
from scanner.catalog.threads import Progress, in_threads
from scanner.errors import InputError
from scanner.vision.arrays import Array

NO_PICTURE = "TCGdex has no picture"
NOT_LISTED = "TCGdex doesn't list the card"
BROKEN_PICTURE = "The picture is broken"
CARD_BACK = "The picture shows the card's back"
_CARD_BACK_DISTANCE = 160
"""The back with 2% cut off each side is about 90 bits from the whole one, and no shipped card is within 250."""
_FAILURES_IN_A_ROW = 12


@dataclass
class Update:
    hashed: int = 0
    """Cards that got a hash, or a fresh one."""
    new: int = 0
    """Cards that weren't listed before, with a picture or without."""
    renamed: int = 0
    """Cards that TCGdex now lists under another id."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each card has no usable picture, by id."""
    failed: dict[str, str] = field(default_factory=dict)
    """Why each card couldn't be fetched this time, by id."""


def update_catalog(
    hasher: Hasher, refresh: bool = False, keep_pictures: bool = True, progress: Progress | None = None
) -> Update:
    """Fetch the cards that are new or have no hash; with `refresh`, all that don't have TCGdex's picture yet.

    Raises InputError if TCGdex is out of reach. However it ends, what was fetched stays and isn't fetched again.
    """
    update = Update()
    with tcgdex.connect() as client, additions.adding(hasher) as add:
        catalog, listed = storage.load_pokemon(hasher), client.brief_cards()
        jobs = _plan(client, listed, catalog, _settled_ids(catalog, hasher, refresh), update)
        fetched: list[Card] = []

        def keep(entry: Entry) -> None:
            add(entry)
            fetched.append(entry.card)

        try:
            _run(jobs, _Fetcher(client, hasher, keep_pictures), keep, update, progress)
        finally:
            _note_renames(renames.record([*catalog, *fetched], listed), catalog, update)
    storage.load_pokemon(hasher)  # merges now, so that the next start is quick
    return update


@dataclass(frozen=True)
class _Job:
    id: str
    image_base: str
    """Always from TCGdex's list of cards, never a stored one."""
    known: Card | None
    card_set: Json | None = None
    """Given when the card's facts are wanted too."""


@dataclass(frozen=True)
class _Fetched:
    entry: Entry | None = None
    skipped: str = ""
    failed: str = ""


@dataclass(frozen=True)
class _Fetcher:
    client: Tcgdex
    hasher: Hasher
    keep_pictures: bool
    card_back: Array = field(default_factory=lambda: np.load(paths.CARD_BACK_HASH))

    def __call__(self, job: _Job) -> _Fetched:
        try:
            card = job.known
            if job.card_set and (facts := self.client.card(job.id)):
                card = tcgdex.to_card(facts | {"image": job.image_base}, job.card_set)
            return self._with_picture(card, job.image_base) if card else _Fetched(skipped=NOT_LISTED)
        except UnavailableError as error:
            return _Fetched(failed=str(error))

    def _with_picture(self, card: Card, image_base: str) -> _Fetched:
        content = self.client.picture(image_base) if image_base else None
        if content is None:
            return _Fetched(Entry(card), NO_PICTURE)
        try:
            entry = make_entry(card, read_card_picture(content, card.id), self.hasher, keep_picture=False)
        except InputError:
            return _Fetched(Entry(card), BROKEN_PICTURE)
        if search.distance(np.frombuffer(entry.hash or b"", np.uint64), self.card_back) <= _CARD_BACK_DISTANCE:
            return _Fetched(Entry(card), CARD_BACK)
        # The download is small already, and keeping it as it came loses nothing to a second encoding.
        return _Fetched(replace(entry, picture=content) if self.keep_pictures else entry)


def _settled_ids(catalog: Catalog, hasher: Hasher, refresh: bool) -> set[str]:
    if not refresh:
        return {entry.card.id for entry in catalog.entries() if entry.hash}
    batches = storage.load_batches(paths.user_additions(), hasher) if files.exists(paths.user_additions()) else iter([])
    return {entry.card.id for batch in batches for entry in batch if entry.hash}


def _note_renames(new_ids: dict[str, str], before: Catalog, update: Update) -> None:
    update.renamed = len(new_ids)
    update.new -= sum(not before.get(card_id) for card_id in set(new_ids.values()))
    update.skipped = {card_id: why for card_id, why in update.skipped.items() if card_id not in new_ids}


def _plan(client: Tcgdex, listed: dict[str, Json], catalog: Catalog, settled: set[str], update: Update) -> list[_Job]:
    known = {card.id: card for card in catalog}
    update.skipped = {card_id: NOT_LISTED for card_id in known if card_id not in listed and card_id not in settled}
    jobs, lacking_facts = [], defaultdict(list)
    for card_id, brief in listed.items():
        if card_id in settled:
            continue
        job = _Job(card_id, text_at(brief, "image"), known.get(card_id))
        if job.known and not job.image_base:
            update.skipped[card_id] = NO_PICTURE
        elif job.known and job.known.image_base:
            jobs.append(job)
        else:  # new, or last seen before its picture came, when other facts may have been lacking too
            lacking_facts[tcgdex.set_id_of(brief)].append(job)
    for set_id, set_jobs in lacking_facts.items():
        try:
            card_set = client.set(set_id)
        except UnavailableError as error:
            update.failed |= {job.id: str(error) for job in set_jobs}
            continue
        if card_set is None:
            update.skipped |= {job.id: NOT_LISTED for job in set_jobs}
        elif not tcgdex.is_digital(card_set):
            jobs += [replace(job, card_set=card_set) for job in set_jobs]
    # With the sets mixed, a run of failures means an outage and not one broken set, which would block the rest.
    random.Random(0).shuffle(jobs)
    return jobs


def _run(
    jobs: list[_Job], fetch: _Fetcher, add: Callable[[Entry], None], update: Update, progress: Progress | None
) -> None:
    failures_in_a_row = 0
    with closing(in_threads(fetch, jobs, progress, tcgdex.CONNECTIONS)) as results:
        for fetched, job in zip(results, jobs, strict=True):
            failures_in_a_row = failures_in_a_row + 1 if fetched.failed else 0
            if failures_in_a_row == _FAILURES_IN_A_ROW:
                raise UnavailableError(f"Stopped after {update.hashed:,} cards, which are kept: {fetched.failed}")
            if fetched.failed:
                update.failed[job.id] = fetched.failed
            if fetched.skipped:
                update.skipped[job.id] = fetched.skipped
            if fetched.entry and (fetched.entry.hash or not job.known):
                add(fetched.entry)
                update.hashed += bool(fetched.entry.hash)
                update.new += not job.known
