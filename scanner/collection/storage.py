"""A collection as JSON that fits a browser's localStorage. docs/collection.md describes the format."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scanner.cards.results import Candidate
from scanner.catalog.card import Card, as_fact
from scanner.collection import records
from scanner.collection.entry import Review
from scanner.collection.readout import WORDS, Readout
from scanner.collection.records import Cell, Record
from scanner.errors import InputError

FORMAT_VERSION = 2
ROOM_CHARACTERS = 4_800_000
"""Crops are left out to stay under this. Browsers allow a site about five million."""
CROP_PREFIX = "data:image/webp;base64,"
_REMOVALS_KEPT_MICROSECONDS = 30 * 24 * 3600 * 10**6
"""A tab that has been out of touch for longer than this may bring a removed entry back."""
_SET_FACTS = ("set_id", "set_name", "set_code", "series", "release_date", "printed_total")
_OWN_FACTS = ("id", "name", "number", "category", "rarity", "illustrator", "finishes", "tcgplayer_id", "image_base")


def dumps(by_id: Mapping[str, Record]) -> str:
    cards: dict[Card, int] = {}
    changes: dict[int, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    crops = {}
    for key, record in sorted(by_id.items()):
        for name, (stamp, value) in sorted(_worth_keeping(record).items()):
            if isinstance(value, Card):
                value = cards.setdefault(value, len(cards))
            elif isinstance(value, Review):
                crops[stamp, key] = value.crop
                value = [[cards.setdefault(one.card, len(cards)), one.distance] for one in value.candidates]
            changes[stamp][key][name] = value
    sets: dict[tuple[str, ...], int] = {}
    rows = [[sets.setdefault(_facts(card, _SET_FACTS), len(sets)), *_own_facts(card)] for card in cards]
    stored = {"version": FORMAT_VERSION, "sets": list(sets), "cards": rows, "changes": sorted(changes.items())}
    room, kept = ROOM_CHARACTERS - len(_compact(stored | {"crops": {}})), {}
    for (_, key), crop in sorted(crops.items(), reverse=True):
        room -= len(key) + len(crop) + len('"":"",')
        if crop and room >= 0:
            kept[key] = crop
    return _compact(stored | {"crops": kept})


def loads(text: str) -> dict[str, Record]:
    try:
        stored = json.loads(text)
        if stored["version"] <= FORMAT_VERSION:
            return _records(stored)
    except ValueError, TypeError, LookupError, AttributeError, RecursionError:
        raise InputError("The stored collection is damaged, and can't be read") from None
    raise InputError("The stored collection was made by a newer Card Scanner; upgrade to open it")


def _worth_keeping(record: Record) -> Record:
    if not records.value(record, "removed"):
        return record
    is_recent = time.time_ns() // 1000 - record["removed"].stamp < _REMOVALS_KEPT_MICROSECONDS
    return {"removed": record["removed"]} if is_recent else {}


def _records(stored: Any) -> dict[str, Record]:
    sets = {number: _named(_SET_FACTS, facts) for number, facts in enumerate(stored["sets"])}
    cards = {number: _card(sets[row[0]], row[1:]) for number, row in enumerate(stored["cards"])}
    by_id: dict[str, Record] = defaultdict(dict)
    for stamp, changes in _typed(stored["changes"], list):
        for key, values in changes.items():
            for name, value in values.items():
                if name == "card":
                    value = cards[value]
                elif name == "review":
                    value = None if value is None else _review(value, cards, stored["crops"].get(key, ""))
                elif name == "readout":
                    value = _readout(value)
                else:
                    _typed(value, int if name == "added" or name[0] == records.EXTRA else type(records.BLANK[name]))
                by_id[key][name] = Cell(_typed(stamp, int), value)
    if not all({"added", "card"} <= record.keys() or record.keys() == {"removed"} for record in by_id.values()):
        raise ValueError("an entry has no card")
    return by_id


def _review(candidates: Any, cards: Mapping[int, Card], crop: str) -> Review:
    if crop and not re.fullmatch(f"{CROP_PREFIX}[A-Za-z0-9+/=]+", crop):
        raise ValueError("not a crop")
    return Review(tuple(Candidate(cards[n], _typed(bits, int, type(None))) for n, bits in candidates), crop)


def _readout(values: Any) -> Readout:
    if not all(one is None or one in WORDS[detail] for detail, one in zip(Readout._fields, values, strict=True)):
        raise ValueError("not a value that the scanner reads")
    return Readout(*values)


def _own_facts(card: Card) -> tuple[str, ...]:
    return *_facts(card, _OWN_FACTS), card.editions, *([card.english_name] if card.is_japanese else [])


def _card(set_facts: Mapping[str, str], facts: Any) -> Card:
    """A row of version 1 ends before the editions, and only a Japanese card's goes on to an English name."""
    card = Card(**set_facts, **_named(_OWN_FACTS, facts[: len(_OWN_FACTS)]))
    editions, english_name, *_ = (_typed(fact, str) for fact in (*facts[len(_OWN_FACTS) :], "", ""))
    return replace(card, editions=editions, names=as_fact([("en", english_name)]))


def _facts(card: Card, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(getattr(card, name) for name in names)


def _named(names: tuple[str, ...], facts: Any) -> dict[str, str]:
    return {name: _typed(fact, str) for name, fact in zip(names, facts, strict=True)}


def _typed(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(value)
    return value


def _compact(stored: object) -> str:
    return json.dumps(stored, separators=(",", ":"))
