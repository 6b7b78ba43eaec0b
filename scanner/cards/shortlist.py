"""The cards that a look could be, and everything that was measured about each."""

from dataclasses import dataclass

import numpy as np

from scanner.cards.ocr.index import TextIndex
from scanner.cards.ocr.lexicon import Lexicon
from scanner.cards.ocr.strips import Line
from scanner.cards.ocr.transcript import Letters, Transcript
from scanner.catalog import search
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.vision.arrays import Array

_NEAREST = 8
"""How many of the nearest pictures are always on the list."""
_WITH_RELATIVES = 2
_TRIED, _KEPT = 12, 3
"""How many names or moves that resemble a free reading are scored, and how many of them are followed up."""
_REACH = 8
"""What is this many nats behind the likeliest is dropped."""
_PLAIN_DISTANCE = 150
"""This close to a picture whose name is the one printed, no other name needs looking up."""
_CLEAR_NUMBER, _CLEAR_WORD = 6, 12
"""A free reading with this many nats is worth looking up."""
_BY_PRINT = 12


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Arrays have a row for each card. NaN stands for what couldn't be measured."""

    rows: list[int]
    cards: list[Card]
    distances: Array
    art_distances: Array
    """The least distance to any picture that is nearly the same as the card's own."""
    twin_distances: Array
    """The least distance to any other card that by its facts may have the same art."""
    crowd_distance: float
    """To the nearest pictures that are only chance neighbours."""
    print_evidence: Array
    """(cards, lines), in nats."""
    legibility: Array
    """For each line, the evidence for its free reading."""
    letters: Letters
    lies_otherwise: Array
    """Whether the name runs another way than the card's does."""
    card_px: float


def shortlist(lexicon: Lexicon, catalog: Catalog, distances: Array, transcript: Transcript, top_k: int) -> Shortlist:
    """`distances` are to each of the catalogue's hashed cards."""
    ranked = search.nearest(distances, max(top_k, _NEAREST))
    rows: list[int] = catalog.hashed_rows[ranked].tolist()
    for row in rows[:_WITH_RELATIVES]:
        rows += catalog.same_art(row) + catalog.relatives(row)
    if transcript:
        rows += _suggested(lexicon, transcript, rows, is_near=bool(rows) and distances[ranked[0]] <= _PLAIN_DISTANCE)
    rows = list(dict.fromkeys(rows))
    indices = catalog.hash_indices[rows]
    own = np.array([distances[index] if index >= 0 else np.nan for index in indices.tolist()], float)
    return Shortlist(
        rows,
        [catalog.card(row) for row in rows],
        own,
        *_art_distances(catalog, rows, own),
        float(distances[ranked[_NEAREST - 1]]) if len(ranked) >= _NEAREST else np.nan,
        _evidence(lexicon, transcript, rows),
        np.array([transcript.legibility(line) for line in Line]),
        transcript.letters,
        np.array([lexicon.spellings(row).is_sideways != transcript.is_sideways for row in rows]),
        transcript.card_px,
    )


def _suggested(lexicon: Lexicon, transcript: Transcript, near: list[int], is_near: bool) -> list[int]:
    """The cards whose print fits best, unless the nearest pictures explain it."""
    read_names, read_numbers = transcript.free_readings(Line.NAME), transcript.free_readings(Line.NUMBER)
    known_numbers = {number for row in near for number in lexicon.spellings(row).by_line[Line.NUMBER]}
    is_new_number = known_numbers.isdisjoint(read_numbers) and transcript.legibility(Line.NUMBER) >= _CLEAR_NUMBER
    if is_near and not is_new_number and set(read_names).intersection(lexicon.spellings(near[0]).by_line[Line.NAME]):
        return []
    rows, name_evidence = _rows_like(lexicon.names, transcript, Line.NAME)
    if not is_near and name_evidence < _CLEAR_WORD <= transcript.legibility(Line.MOVE):
        rows += _rows_like(lexicon.moves, transcript, Line.MOVE)[0]
    rows += [row for number in read_numbers if is_new_number for row in lexicon.rows_numbered(number)]
    rows = list(dict.fromkeys(rows))
    totals = np.nansum(_evidence(lexicon, transcript, rows), axis=1)
    return [rows[index] for index in np.argsort(-totals, kind="stable")[:_BY_PRINT].tolist()]


def _rows_like(index: TextIndex, transcript: Transcript, line: Line) -> tuple[list[int], float]:
    """The cards with the texts that fit the line best, and the evidence for the very best."""
    texts = list(dict.fromkeys(text for read in transcript.free_readings(line) for text in index.like(read, _TRIED)))
    evidence = transcript.evidence(line, texts)
    texts = sorted(texts, key=evidence.__getitem__, reverse=True)[:_KEPT]
    best = evidence[texts[0]] if texts else 0
    return [row for text in texts if evidence[text] > max(best - _REACH, 0) for row in index.rows(text)], best


def _evidence(lexicon: Lexicon, transcript: Transcript, rows: list[int]) -> Array:
    """(rows, lines). Moves are the most work, so they count as 0 for cards that name and number have ruled out."""
    found = np.full((len(rows), len(Line)), np.nan)
    if not (transcript and rows):
        return found
    spellings = [lexicon.spellings(row).by_line for row in rows]
    for line in Line:
        options = [by_line[line] for by_line in spellings]
        if line is Line.MOVE:
            so_far = np.fmax(found[:, :line], 0).sum(1)
            is_out = (so_far < so_far.max() - _REACH).tolist()
            options = [("",) if own and out else own for own, out in zip(options, is_out, strict=True)]
        evidence = transcript.evidence(line, set[str]().union(*options)).__getitem__
        found[:, line] = [max(map(evidence, own)) if own else np.nan for own in options]
    return found


def _art_distances(catalog: Catalog, rows: list[int], distances: Array) -> tuple[Array, Array]:
    """To each card's own art, and to its relatives'. Only listed pictures count, as the rest are too far to matter."""
    pictured = [(row, distance) for row, distance in zip(rows, distances.tolist(), strict=True) if distance >= 0]
    groups = {row: int(catalog.art_groups[catalog.hash_indices[row]]) for row, _ in pictured}
    by_group: dict[int | None, float] = {}
    by_relative: dict[int, float] = {}
    for row, distance in sorted(pictured, key=lambda pair: pair[1]):
        by_group.setdefault(groups[row], distance)
        if len(by_group) <= _WITH_RELATIVES:
            by_relative = dict.fromkeys(catalog.relatives(row), distance) | by_relative
    own = [by_group.get(groups.get(row), np.nan) for row in rows]
    return np.array(own, float), np.array([by_relative.get(row, np.nan) for row in rows], float)
