"""cards.csv: the facts of the cards in a folder."""

import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import PurePosixPath

from dateutil import parser as date_parser  # type: ignore[import-untyped]

from scanner.catalog.card import FACTS, Card
from scanner.catalog.variants import EDITIONS
from scanner.errors import InputError
from scanner.tables import read_table

_YEAR_LAST = re.compile(r"(\d\d?)([-/. ])\s*(\d\d?)\2\s*(\d\d|\d{4})\b")


def card_named_after(file: str) -> Card:
    path = PurePosixPath(file)
    return Card(str(path.parent / path.stem), path.stem)


def read_card_list(content: bytes, name: str) -> list[tuple[str, Card, str]]:
    """For each row: its place, for messages; its card; and its picture's path, if any. Raises InputError."""
    rows = read_table(content, name, ["file"])
    day_first = _day_comes_first(row.get("release_date", "") for _, row in rows)
    cards = []
    for line, row in rows:
        place, file = f"{name}, line {line}", row["file"].replace("\\", "/")
        facts = {fact: " ".join(row[fact].split()) for fact in FACTS if row.get(fact)}
        if not file and "name" not in facts:
            raise InputError(f"{place}: a card needs a name or a file")
        facts.setdefault("id", card_named_after(file).id if file else facts["name"])
        facts.setdefault("name", facts["id"])
        for count in facts.keys() & {"number", "printed_total", "tcgplayer_id", "dex", "hp"}:
            facts[count] = facts[count].removesuffix(".0")  # as pandas writes a column that has gaps
        if facts.get("category", "").capitalize() in (
            "Pokemon",
            "Pokémon",
            "Trainer",
            "Energy",
        ):  # each has its own layout
            facts["category"] = facts["category"].capitalize()
        if "editions" in facts:  # another game's would be reported as a copy's edition
            given = {edition.strip() for edition in facts["editions"].casefold().split("|")}
            facts["editions"] = "|".join(edition for edition in EDITIONS if edition in given)
        if "release_date" in facts:
            facts["release_date"] = _iso_date(facts["release_date"], day_first, place)
        cards.append((place, Card(**facts), file))
    return cards


def _day_comes_first(dates: Iterable[str]) -> bool | None:
    """None unless some of the dates settle it and none disagrees."""
    orders = set()
    for parts in filter(None, map(_YEAR_LAST.match, dates)):
        if int(parts[3]) > 12:
            orders.add(False)
        elif int(parts[1]) > 12 or parts[2] == ".":
            orders.add(True)
    return orders.pop() if len(orders) == 1 else None


def _iso_date(text: str, day_first: bool | None, place: str) -> str:
    advice = "write it as YYYY-MM-DD"
    parts = _YEAR_LAST.match(text)
    if parts and day_first is None:
        day_first = _day_comes_first([text])
        if day_first is None and int(parts[1]) != int(parts[3]):
            raise InputError(f"{place}: the date {text} could have the day or the month first; {advice}")
    try:
        # What the text lacks comes from the default, so two defaults give two dates.
        (date,) = {
            date_parser.parse(text, default=default, dayfirst=bool(parts and day_first), ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        }
    except ValueError, OverflowError:
        date = None
    if date is None or (text.isdigit() and len(text) != len("YYYYMMDD")):
        raise InputError(f"{place}: {text!r} is not a date with a day, a month and a year; {advice}")
    return str(date)
