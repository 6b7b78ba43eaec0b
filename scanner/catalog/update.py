"""Completing the Pokémon catalogue from TCGdex."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import astuple, dataclass, field, replace

import numpy as np

from scanner import files, paths
from scanner.catalog import additions, facts, renames, search, storage, tcgdex
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.folder import read_card_picture
from scanner.catalog.hashing import Hasher
from scanner.catalog.planning import NO_PICTURE, NOT_LISTED, Job, Plan
from scanner.catalog.tcgdex import Tcgdex, UnavailableError
from scanner.catalog.threads import Progress, in_threads
from scanner.errors import InputError
from scanner.vision.arrays import Array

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
    completed: int = 0
    """Listed cards that gained only facts."""
    renamed: int = 0
    """Cards that TCGdex now lists under another id."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each card has no usable picture, by id."""
    failed: dict[str, str] = field(default_factory=dict)
    """Why each card couldn't be fetched this time, by id."""
    failed_lists: dict[str, str] = field(default_factory=dict)
    """Why each language's list of cards couldn't be fetched this time, by its code."""


def update_catalog(
    hasher: Hasher, refresh: bool = False, keep_pictures: bool = True, progress: Progress | None = None
) -> Update:
    """Fetch the cards that are new or lack a hash or facts; with `refresh`, all that lack TCGdex's picture.

    Raises InputError if TCGdex is out of reach. However it ends, what was fetched stays and isn't fetched again.
    """
    with tcgdex.connect() as client, additions.adding(hasher) as add:
        catalog, shipped = storage.load_pokemon(hasher), storage.load(paths.SHIPPED_CATALOG, hasher)
        plan = Plan(client, catalog, set(shipped.fact("id")), _settled_ids(catalog, hasher, refresh))
        update = Update(skipped=plan.skipped, failed=plan.failed, failed_lists=plan.failed_lists)
        fetched: list[Card] = []

        def keep(entry: Entry) -> None:
            add(entry)
            fetched.append(entry.card)

        try:
            _run(plan.jobs, _Fetcher(client, hasher, keep_pictures), keep, update, progress)
        finally:
            _note_renames(renames.record([*catalog, *fetched], plan.listed), catalog, update)
    storage.load_pokemon(hasher)  # merges now, so that the next start is quick
    return update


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

    def __call__(self, job: Job) -> _Fetched:
        try:
            card = self._card(job) or job.known
            if card is None:
                return _Fetched(skipped=NOT_LISTED)
            fetched = self._with_picture(card, job.image_base) if job.wants_picture else _Fetched(Entry(card))
        except UnavailableError as error:
            return _Fetched(failed=str(error))
        if fetched.entry and not fetched.skipped and not card.image_base:
            return _Fetched(replace(fetched.entry, card=replace(card, image_base=job.image_base)))
        return fetched

    def _card(self, job: Job) -> Card | None:
        if not job.card_set or not (record := self.client.card(job.id)):
            return None
        # The lists have given its names, so only a card with moves is asked for in other languages.
        languages = job.names if facts.move_names(record) else {}
        translations = {language: self.client.card(job.id, language) or {} for language in languages}
        image_base = job.image_base or (job.known.image_base if job.known else "")
        return facts.to_card(record | {"image": image_base}, job.card_set, job.names, translations)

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


def _run(
    jobs: list[Job], fetch: _Fetcher, add: Callable[[Entry], None], update: Update, progress: Progress | None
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
            entry = fetched.entry
            # Cards that are equal may still differ in the facts that aren't compared.
            if entry and (entry.hash or not job.known or astuple(entry.card) != astuple(job.known)):
                add(entry)
                update.hashed += bool(entry.hash)
                update.new += not job.known
                update.completed += bool(job.known and not entry.hash and job.card_set)
