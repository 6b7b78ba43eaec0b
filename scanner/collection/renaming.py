"""Keeping a collection's cards under the ids that the catalogue has for them."""

from dataclasses import replace

from scanner.catalog import printings
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.collection import records
from scanner.collection.records import Record


def follow(record: Record, catalog: Catalog) -> bool:
    """Changes the record's card and its candidates in place. Gives whether any had been renamed."""
    if not records.is_entry(record):
        return False
    before = dict(record)
    record["card"] = record["card"]._replace(value=_current(record["card"].value, catalog))
    if review := records.value(record, "review"):
        candidates = tuple(replace(one, card=_current(one.card, catalog)) for one in review.candidates)
        record["review"] = record["review"]._replace(value=replace(review, candidates=candidates))
    return record != before


def _current(card: Card, catalog: Catalog) -> Card:
    return card if catalog.get(card.id) else printings.successor(card, catalog.namesakes(card)) or card
