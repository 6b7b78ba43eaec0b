"""Results as lines for people. Columns have fixed widths, so that each row can be shown as soon as it is known."""

from collections.abc import Sequence

from scanner.cards.results import Candidate, Detection, Verdict
from scanner.collection.entry import Entry

_ALTERNATIVES = 2


def _row(
    place: str, verdict: str, name: str, set_name: str = "", number: str = "", bits: str = "", id: str = ""
) -> str:
    return f"{place:>7}  {verdict:<7}  {name:<24}  {set_name:<24}  {number:<8}  {bits:>4}  {id}".rstrip()


HEADER = _row("", "Verdict", "Name", "Set", "Number", "Bits", "Id")


def rows(place: str, detection: Detection) -> list[str]:
    """`place` is the card's number in a photo, or its time in a video."""
    if detection.verdict is Verdict.NONE:
        return [_row(place, "none", f"Not recognised. {detection.hint}" if detection.hint else "Not recognised")]
    first, *others = detection.candidates
    alternatives = others[:_ALTERNATIVES] if detection.verdict is Verdict.UNSURE else []
    return [_row(place, detection.verdict, *_cells(first)), *(_row("", "or", *_cells(one)) for one in alternatives)]


def summary(entries: Sequence[Entry], unread: int, repeats: int, failures: int) -> str:
    cards = sum(entry.quantity for entry in entries)
    notes = {
        "of them to review": sum(entry.quantity for entry in entries if entry.needs_review),
        "not recognised (verdict none)": unread,
        f"repeated input{'s' * (repeats != 1)} not counted again": repeats,
        f"error{'s' * (failures != 1)}": failures,
    }
    return ", ".join([f"{cards} card{'s' * (cards != 1)} counted", *(f"{n} {what}" for what, n in notes.items() if n)])


def _cells(candidate: Candidate) -> tuple[str, str, str, str, str]:
    card, bits = candidate.card, "" if candidate.distance is None else str(candidate.distance)
    return card.name, card.set_name, card.printed_number, bits, card.id
