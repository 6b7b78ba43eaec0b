"""Entries as records of separately stamped values, so that two copies of a collection can be merged."""

from typing import Any, NamedTuple

from scanner.collection.entry import DETAILS, Details, Entry
from scanner.collection.readout import NOTHING_READ


class Cell(NamedTuple):
    stamp: int
    """When it was written, in microseconds since 1970. In a merge the later one stays."""
    value: Any


Record = dict[str, Cell]
"""An entry's values by name. One with no `card` marks a photo or video as counted, or is all that is left of an
entry that was removed."""
Changes = dict[str, dict[str, Any]]
"""New values, by record id and name."""

EXTRA = "+"
"""Each open copy of a collection counts its own +1s, under this sign and its name, so that they add up."""
BLANK: dict[str, Any] = {"quantity": 1, "review": None, "readout": NOTHING_READ, "edited": False, "removed": False} | {
    detail: getattr(Details(), detail) for detail in DETAILS
}
"""What a missing value stands for. Stored lists rely on it, so changing one takes a new format version."""


def value(record: Record, name: str) -> Any:
    return record[name].value if name in record else BLANK.get(name, 0)


def extras(record: Record) -> int:
    return sum(cell.value for name, cell in record.items() if name.startswith(EXTRA))


def is_entry(record: Record) -> bool:
    return "card" in record and not value(record, "removed")


def is_mark(record: Record) -> bool:
    return "card" not in record and not value(record, "removed")


def to_entry(entry_id: str, record: Record) -> Entry:
    details = Details(*(value(record, detail) for detail in DETAILS))
    quantity = max(1, value(record, "quantity") + extras(record))
    return Entry(value(record, "card"), quantity, details, value(record, "review"), entry_id, value(record, "readout"))


def to_values(entry: Entry, position: int) -> dict[str, Any]:
    """`added` is never written again: its stamp and the position in the batch give the list its order."""
    values = {"quantity": entry.quantity, "review": entry.review, "readout": entry.readout}
    values |= {detail: getattr(entry.details, detail) for detail in DETAILS}
    return {"added": position, "card": entry.card} | {name: one for name, one in values.items() if one != BLANK[name]}
