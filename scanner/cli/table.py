"""Results as lines for people. Columns have fixed widths, so that each row can be shown as soon as it is known."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from scanner.cards.results import Candidate, Detection, Verdict
from scanner.collection.entry import Entry
from scanner.collection.readout import Readout
from scanner.collection.wording import full_name, percent, short_set_title

_ALTERNATIVES = 2
_WIDTHS = {
    "": 7,
    "Verdict": 7,
    "Name": 24,
    "Set": 24,
    "Number": 8,
    "Bits": 5,
    "Id": 12,
    "Sure": 4,
    "Language": 10,
    "Edition": 11,
    "Finish": 7,
}
_RIGHT_ALIGNED = ("", "Bits", "Sure")
_GAP = 2


def _row(*cells: str) -> str:
    """A cell that is too long takes room from the padding of the next ones, so that later columns still line up."""
    line, ends = "", accumulate(width + _GAP for width in _WIDTHS.values())
    for cell, (title, width), end in zip(cells, _WIDTHS.items(), ends, strict=False):
        start = end - _GAP - (_width(cell) if title in _RIGHT_ALIGNED else width)
        line += " " * max(start - _width(line), _GAP if line else 0) + cell
    return line.rstrip()


def _width(text: str) -> int:
    """In a terminal, where a Japanese character takes two columns."""
    return sum(1 + (unicodedata.east_asian_width(one) in ("W", "F")) for one in text if not unicodedata.combining(one))


HEADER = _row(*_WIDTHS)


def rows(place: str, detection: Detection) -> list[str]:
    """`place` is the card's number in a photo, or its time in a video."""
    if detection.verdict is Verdict.NONE:
        return [_row(place, "none", f"Not recognised. {detection.hint}" if detection.hint else "Not recognised")]
    first, *others = detection.candidates
    alternatives = others[:_ALTERNATIVES] if detection.verdict is Verdict.UNSURE else []
    read = map(Readout.of(detection).word, ("language", "edition", "finish"))
    cells = *_cells(first, detection.is_named_by_print), percent(detection.confidence), *read
    return [_row(place, detection.verdict, *cells), *(_row("", "or", *_cells(one)) for one in alternatives)]


def summary(entries: Sequence[Entry], unread: int, repeats: int, failures: int) -> str:
    cards = sum(entry.quantity for entry in entries)
    notes = {
        "of them to review": sum(entry.quantity for entry in entries if entry.needs_review),
        "not recognised (verdict none)": unread,
        f"repeated input{'s' * (repeats != 1)} not counted again": repeats,
        f"error{'s' * (failures != 1)}": failures,
    }
    return ", ".join([f"{cards} card{'s' * (cards != 1)} counted", *(f"{n} {what}" for what, n in notes.items() if n)])


def _cells(candidate: Candidate, is_named_by_print: bool = False) -> tuple[str, str, str, str, str]:
    card, bits = candidate.card, "" if candidate.distance is None else str(candidate.distance)
    set_name = short_set_title(card)
    return full_name(card), set_name, card.printed_number, "print" if is_named_by_print else bits, card.id
