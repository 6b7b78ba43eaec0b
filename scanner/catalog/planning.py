"""What an update has to fetch."""

import random
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field, replace

from scanner.catalog import tcgdex
from scanner.catalog.card import Card, by_language, language_of
from scanner.catalog.tcgdex import Json, Tcgdex, UnavailableError, text_at

NO_PICTURE = "TCGdex has no picture"
NOT_LISTED = "TCGdex doesn't list the card"
TRANSLATIONS = ("fr", "de", "it", "es", "pt")
"""The languages whose cards share the English ones' ids."""


@dataclass(frozen=True)
class Job:
    id: str
    image_base: str
    """Always from TCGdex's list of cards, never a stored one."""
    known: Card | None
    wants_picture: bool
    card_set: Json | None = None
    """Given when the card's facts are wanted."""
    names: dict[str, str] = field(default_factory=dict)
    """Its name in each other language that it was printed in."""


class Plan:
    """Making one asks TCGdex for its lists. Raises UnavailableError if there is none of the English cards."""

    def __init__(self, client: Tcgdex, cards: Iterable[Card], shipped: Set[str], settled: Set[str]) -> None:
        """`shipped` are the ids whose facts no update changes, and `settled` those that need no picture."""
        self._client, self._shipped, self._settled = client, shipped, settled
        self._known = {card.id: card for card in cards}
        self._lists: dict[str, dict[str, Json]] = {"en": client.brief_cards("en")}
        self.skipped: dict[str, str] = {}
        self.failed: dict[str, str] = {}
        self.failed_lists: dict[str, str] = {}
        self.listed = self._list("en") | self._list("ja")
        """The brief records of the English and Japanese cards, by id."""
        for card_id in self._known:
            if card_id not in self.listed and card_id not in settled and self._list(language_of(card_id)):
                self.skipped[card_id] = NOT_LISTED
        self.jobs = self._jobs()
        # With the sets mixed, a run of failures means an outage and not one broken set, which would block the rest.
        random.Random(0).shuffle(self.jobs)
        # An update that is cut short has then done the cards that most people own.
        self.jobs.sort(key=lambda job: language_of(job.id) != "en")

    def _jobs(self) -> list[Job]:
        jobs, lacking_facts = [], defaultdict(list)
        for card_id, brief in self.listed.items():
            job = Job(card_id, text_at(brief, "image"), self._known.get(card_id), card_id not in self._settled)
            if job.known and job.wants_picture and not job.image_base:
                self.skipped[card_id] = NO_PICTURE
            if self._lacks_facts(job):
                lacking_facts[tcgdex.set_id_of(brief)].append(job)
            elif job.known and job.image_base and (job.wants_picture or not job.known.image_base):
                jobs.append(job)
        for set_id, set_jobs in lacking_facts.items():
            try:
                card_set = self._client.set(set_id)
            except UnavailableError as error:
                self.failed |= {job.id: str(error) for job in set_jobs}
                continue
            if card_set is None:
                self.skipped |= {job.id: NOT_LISTED for job in set_jobs if job.wants_picture}
                jobs += [job for job in set_jobs if job.known and job.image_base and job.wants_picture]
            elif not tcgdex.is_digital(card_set):
                jobs += [replace(job, card_set=card_set, names=self._names(job)) for job in set_jobs]
        return jobs

    def _lacks_facts(self, job: Job) -> bool:
        card = job.known
        if card is None or card.id in self._shipped:
            return card is None
        # Other facts are often lacking too until the picture comes.
        was_early = bool(job.image_base) and not card.image_base
        # Finishes and editions come from one list, so only format 1 has the first without the second.
        is_of_format_1 = bool(card.finishes) and not card.editions
        lacks_a_language = bool(self._names(job).keys() - dict(by_language(card.names)).keys())
        return was_early or is_of_format_1 or lacks_a_language

    def _names(self, job: Job) -> dict[str, str]:
        """Those that the card has already stay, so that a list that fails to arrive loses none."""
        if language_of(job.id) != "en":
            return {}
        known = dict(by_language(job.known.names)) if job.known else {}
        names = {one: text_at(self._list(one), job.id, "name") or known.get(one, "") for one in TRANSLATIONS}
        return {language: name for language, name in names.items() if name}

    def _list(self, language: str) -> dict[str, Json]:
        """Asked for once, and only if it is needed. One that fails holds up no other language."""
        if language not in self._lists:
            try:
                self._lists[language] = self._client.brief_cards(language)
            except UnavailableError as error:
                self._lists[language], self.failed_lists[language] = {}, str(error)
        return self._lists[language]
