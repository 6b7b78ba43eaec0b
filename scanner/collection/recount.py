"""Telling which cards of a photo or video are in the list already, from an earlier scan of it."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from scanner.cards.results import Detection, Verdict
from scanner.collection import records, sources
from scanner.collection.entry import Entry
from scanner.collection.records import Record
from scanner.vision import quads

_SAME_PLACE_WIDTHS = 0.5
"""How far a card's centre may move between two scans. That of a card beside it is a whole width away."""
Pairs = dict[Detection, str]
"""The id of each detection's entry."""


@dataclass(frozen=True)
class Recount:
    """What a new scan of a video changes if it replaces the earlier count."""

    added: list[Detection]
    removed: list[Entry]
    settled: list[str]
    """The ids of the kept entries that wait for review, and that the new scan is sure of."""


def unlisted(by_id: Mapping[str, Record], source_id: str, detections: Sequence[Detection]) -> list[Detection]:
    """A photo's named cards that have no entry. A card is known by its place, as another scan may name it otherwise."""
    own, possible = _earlier(by_id, source_id)
    places = {key: place for key in own if (place := sources.place_in(key))}
    near = [
        (one.card != records.value(by_id[key], "card"), distance, index, key)
        for index, one in enumerate(detections)
        for reach in [min(quads.size_wh(one.corners)) * _SAME_PLACE_WIDTHS]
        for key, place in places.items()
        if (distance := math.dist(place, sources.place_of(one))) <= reach
    ]
    pairs: Pairs = {}
    for *_, index, key in sorted(near):
        if detections[index] not in pairs and key not in pairs.values():
            pairs[detections[index]] = key
    named = [one for one in detections if one.card]
    unplaced = [key for key in own if key not in places]
    _pair_by_card(pairs, named, [*unplaced, *possible], by_id, _first)
    _pair_by_card(pairs, named, unplaced, by_id, _candidates)
    # One that was corrected to a card that no detection suggests still stands for one of them.
    corrected = [key for key in unplaced if key not in pairs.values() and _is_corrected(by_id[key])]
    pairs |= zip([one for one in named if one not in pairs], corrected, strict=False)
    return [one for one in named if one not in pairs]


def of_video(by_id: Mapping[str, Record], source_id: str, detections: Sequence[Detection]) -> Recount:
    """A card is known by its name, as all may be shown in one place. One that was corrected by hand stays so."""
    own, possible = _earlier(by_id, source_id)
    named = [one for one in detections if one.card]
    edited = [key for key in own if records.value(by_id[key], "edited")]
    corrected = [key for key in edited if _is_corrected(by_id[key])]
    pairs: Pairs = {}
    _pair_by_card(pairs, [one for one in named if one.verdict is Verdict.UNSURE], corrected, by_id, _candidates)
    _pair_by_card(pairs, named, [*edited, *own, *possible], by_id, _first)
    _pair_by_card(pairs, named, corrected, by_id, _candidates)
    kept = set(pairs.values())
    removed = [records.to_entry(key, by_id[key]) for key in own if key not in kept]
    settled = [key for one, key in pairs.items() if _settles(one, records.to_entry(key, by_id[key]))]
    return Recount([one for one in named if one not in pairs], removed, settled)


def _earlier(by_id: Mapping[str, Record], source_id: str) -> tuple[list[str], list[str]]:
    """The entries that the source gave, and those that it may have given.

    An id that an earlier release stored doesn't name its source. Such an entry was added at the same moment as the
    source's mark, or else by itself later, or it was brought back together with the mark.
    """
    if source_id not in by_id:
        return [], []
    entries = {key: record for key, record in by_id.items() if records.is_entry(record)}
    own = [key for key in entries if sources.is_from(key, source_id)]
    if records.value(by_id[source_id], "removed"):
        return own, []
    marked_at, possible = by_id[source_id]["removed"].stamp, []
    marks = {record["removed"].stamp for record in by_id.values() if records.is_mark(record)}
    for key in filter(sources.is_bare, entries):
        added_at = entries[key]["added"].stamp
        if added_at == marked_at:
            own.append(key)
        elif added_at not in marks and entries[key].get("removed", entries[key]["added"]).stamp >= marked_at:
            possible.append(key)
    return own, possible


def _pair_by_card(
    pairs: Pairs,
    detections: Sequence[Detection],
    keys: Collection[str],
    by_id: Mapping[str, Record],
    card_ids: Callable[[Detection], list[str]],
) -> None:
    """Adds to `pairs`, giving each detection the first free entry of one of its cards."""
    taken, free = set(pairs.values()), defaultdict(list)
    for key in dict.fromkeys(keys):
        if key not in taken:
            free[records.value(by_id[key], "card").id].append(key)
    for one in detections:
        if one not in pairs and (alike := next((free[card] for card in card_ids(one) if free[card]), None)):
            pairs[one] = alike.pop(0)


def _settles(detection: Detection, entry: Entry) -> bool:
    return entry.needs_review and detection.verdict is Verdict.MATCH and _first(detection) == [entry.card.id]


def _is_corrected(record: Record) -> bool:
    return record["card"].stamp > record["added"].stamp


def _candidates(detection: Detection) -> list[str]:
    return [one.card.id for one in detection.candidates]


def _first(detection: Detection) -> list[str]:
    return _candidates(detection)[:1]
