"""From a shortlist to ranked candidates, and any reason to doubt the first."""

from dataclasses import dataclass

import numpy as np

from scanner.cards import fusion
from scanner.cards.ocr import printed
from scanner.cards.ocr.strips import Line
from scanner.cards.results import Candidate, Doubt
from scanner.cards.shortlist import Shortlist
from scanner.catalog.catalog import Catalog
from scanner.catalog.marks import MarkReader
from scanner.vision.arrays import Array

MATCH_CONFIDENCE = 0.9
_PLAUSIBLE = 0.01
"""A card with no picture is listed only if it is this likely."""
_RIVAL_ODDS = 0.002
"""Marks are compared only when the runner-up is at least this likely beside the first, since they take 0.3 ms each."""
_MARKS_COMPARED, _MARKS_REACH = 5, 120
_READ_EVIDENCE = 6
"""With this many nats for its name or its number, a card counts as read."""


@dataclass(frozen=True)
class Identity:
    candidates: tuple[Candidate, ...] = ()
    doubt: Doubt | None = None
    confidence: float = 0
    is_read: bool = False
    """Whether the print bears the first candidate out."""
    rows: tuple[int, ...] = ()
    """The catalogue's rows of the candidates that are at all likely."""


def identify(catalog: Catalog, listed: Shortlist, reader: MarkReader, top_k: int) -> Identity:
    """The `top_k` likeliest or nearest cards that have a picture, and up to as many likely ones that have none."""
    if not listed.rows:
        return Identity()
    chances = fusion.probabilities(listed, np.full(len(listed.rows), np.nan), fusion.shipped_weights())
    if np.count_nonzero(chances > _RIVAL_ODDS * chances.max()) > 1:
        chances = fusion.probabilities(listed, compare_marks(catalog, listed, reader), fusion.shipped_weights())
    likeliest = np.argsort(-chances, kind="stable").tolist()
    likely = [index for index in likeliest if chances[index] >= _PLAUSIBLE]
    order = list(dict.fromkeys([*likely, *np.argsort(listed.distances, kind="stable").tolist()]))
    pictured = [index for index in order if listed.distances[index] >= 0][:top_k]
    unpictured = [index for index in likely if np.isnan(listed.distances[index])][:top_k]
    if not (order := [index for index in order if index in pictured or index in unpictured]):
        return Identity()
    first = order[0]
    return Identity(
        tuple(Candidate(listed.cards[one], int(listed.distances[one]) if one in pictured else None) for one in order),
        _doubt(listed, chances, likeliest),
        float(chances[first]),
        bool((listed.print_evidence[first, [Line.NAME, Line.NUMBER]] >= _READ_EVIDENCE).any()),
        tuple(listed.rows[index] for index in order if index == first or chances[index] > 1 - MATCH_CONFIDENCE),
    )


def compare_marks(catalog: Catalog, listed: Shortlist, reader: MarkReader) -> Array:
    """How well the marks of the nearest picture and of its reprints fit. NaN for the other cards."""
    fits = np.full(len(listed.rows), np.nan)
    nearest, *_ = order = np.argsort(listed.distances, kind="stable").tolist()
    row, farthest = listed.rows[nearest], listed.distances[nearest] + _MARKS_REACH
    alike = {*catalog.same_art(row), *catalog.relatives(row)} if farthest >= 0 else set()
    for index in [one for one in order if listed.rows[one] in alike and listed.distances[one] <= farthest][
        :_MARKS_COMPARED
    ]:
        fits[index] = reader.fit(listed.cards[index], catalog.marks(listed.rows[index]))
    return fits


def _doubt(listed: Shortlist, chances: Array, likeliest: list[int]) -> Doubt | None:
    first, *others = likeliest
    card, letters = listed.cards[first], listed.letters
    if letters.look_asian and printed.is_readable(card) and not (card.is_japanese and letters.look_japanese):
        return Doubt.OTHER_SCRIPT
    if chances[first] >= MATCH_CONFIDENCE:
        return None
    if not others or chances[others[0]] < 1 - chances.sum():
        return Doubt.UNLISTED
    rival = listed.cards[others[0]]
    if (card.english_name or card.name) != (rival.english_name or rival.name):
        return Doubt.LOOK_ALIKE
    return Doubt.UNPICTURED_TWIN if np.isnan(listed.distances[[first, others[0]]]).any() else Doubt.REPRINT
