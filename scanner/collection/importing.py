"""Reading our own CSV back, also after a spreadsheet has saved it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from scanner.catalog import printings
from scanner.catalog.card import Card
from scanner.collection.cells import unguarded
from scanner.collection.entry import DETAILS, Details, Entry, Review, checked_quantity, spelt
from scanner.collection.export import LEADING_FACTS, TRAILING_FACTS
from scanner.collection.lookup import plain
from scanner.errors import InputError
from scanner.tables import read_table

# Excel writes a truth value in its own language.
_YES = {"true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
_NO = {"false", "no", "n", "", "0", "falsch", "faux", "falso", "onwaar"}


@dataclass(frozen=True)
class Import:
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """A line for each row that couldn't be read."""
    unknown: list[str] = field(default_factory=list)
    """A line for each row whose card the catalogue lacks. It is among the entries, with the row's own facts."""


def read_csv(content: bytes, name: str, catalog: Iterable[Card]) -> Import:
    """Raises InputError if the file as a whole isn't such a list."""
    cards, result = _Cards(catalog), Import()
    for line, cells in read_table(content, name, ("id", "quantity"), on_bad_row=result.problems.append):
        row = {column: unguarded(cell) for column, cell in cells.items()}
        written = Card(**{fact: row.get(fact, "") for fact in (*LEADING_FACTS, *TRAILING_FACTS)})
        try:
            known = cards.find(written)
            result.entries.append(Entry(known or written, _quantity(row["quantity"]), _details(row), _review(row)))
        except InputError as error:
            result.problems.append(f"{name}, line {line}: {error}")
            continue
        if not known:
            result.unknown.append(f"{name}, line {line}: {written.name} ({written.id}) isn't in this catalogue")
    return result


class _Cards:
    def __init__(self, catalog: Iterable[Card]) -> None:
        self._by_id: dict[str, Card] = {}
        self._by_name = defaultdict(list)
        for card in catalog:
            self._by_id[card.id] = card
            self._by_name[card.name.casefold()].append(card)

    def find(self, written: Card) -> Card | None:
        """None for a card of another catalogue. A spreadsheet may have made 7 of the id 007, or a date of 1-4."""
        card = self._by_id.get(written.id) or self._by_id.get(written.id.lower())
        if card and (
            not written.name or plain(written.name) in (plain(card.name), plain(card.english_name or card.name))
        ):
            return card
        namesakes = [one for one in self._by_name.get(written.name.casefold(), []) if _agrees(one, written)]
        if card and written.set_id in ("", card.set_id):
            raise InputError(f"{card.id} is {card.name}, not {written.name}; correct the one that is wrong")
        if len(namesakes) == 1:
            return namesakes[0]
        if not written.id:
            raise InputError("there is no id")
        if not written.name:
            raise InputError(f"no card has the id {written.id!r}")
        return None if card else printings.successor(written, self._by_name.get(written.name.casefold(), []))


def _agrees(card: Card, written: Card) -> bool:
    if written.set_id and written.number:
        return (plain(card.set_id), plain(card.number)) == (plain(written.set_id), plain(written.number))
    return plain(card.id) == plain(written.id)


def _quantity(text: str) -> int:
    """2.0 and 2,00 are two, but 2,000 may be two or two thousand."""
    if not (whole := re.fullmatch(r"(\d{1,9})([.,]00?)?", text)):
        raise InputError(f"the quantity must be a whole number in plain digits, not {text!r}")
    return checked_quantity(int(whole[1]))


def _details(row: dict[str, str]) -> Details:
    stated = {detail: spelt(detail, row[detail]) for detail in DETAILS if detail in row}
    if re.fullmatch(r"\d+,\d", stated.get("grade", "")):
        stated["grade"] = stated["grade"].replace(",", ".")
    return Details(**stated)


def _review(row: dict[str, str]) -> Review | None:
    answer = row.get("needs_review", "")
    if answer.casefold() not in _YES | _NO:
        raise InputError(f"needs_review must be true or false, not {answer!r}")
    return Review() if answer.casefold() in _YES else None
