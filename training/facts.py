"""The data folder's facts about English and Japanese cards."""

import csv
import gzip
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from scanner.catalog import variants
from scanner.catalog.card import FACTS, JAPANESE_PREFIX, Card, as_fact
from scanner.catalog.facts import print_facts
from scanner.catalog.translation import translated

_JAPANESE_FACTS = ("number", "set_name", "release_date", "printed_total", "category", "rarity", "illustrator")


def read_cards(data: Path) -> dict[str, Card]:
    """Every card by its id, the English ones first."""
    lines = {line["id"]: line for line in _lines(data / "facts" / "english.jsonl.gz")}
    listed = [Card(**{fact: row[fact] for fact in FACTS if fact in row}) for row in _rows(data / "cards")]
    english = [_english(card, lines.get(card.id, {})) for card in listed]
    japanese = [_japanese(line) for line in _lines(data / "facts" / "japanese.jsonl.gz")]
    return {card.id: card for card in (*english, *translated(japanese, english))}


def pictured_rows(folder: Path) -> list[dict[str, str]]:
    """The rows of the folder's cards.csv that name a picture."""
    return [row for row in _rows(folder) if row["file"]]


def _rows(folder: Path) -> list[dict[str, str]]:
    with (folder / "cards.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _lines(file: Path) -> list[dict[str, Any]]:
    with gzip.open(file) as lines:
        return [json.loads(line) for line in lines]


def _english(card: Card, line: dict[str, Any]) -> Card:
    names = as_fact(pair for pair in line.get("names", {}).items() if pair[0] != "en")
    return replace(card, names=names, **_shared_facts(line))


def _japanese(line: dict[str, Any]) -> Card:
    return Card(
        line["id"],
        line["names"]["ja"],
        set_id=JAPANESE_PREFIX + line["set_id"],
        set_code=line["set_id"],
        finishes=variants.finishes(line.get("variants", [])),
        **{fact: str(line.get(fact, "")) for fact in _JAPANESE_FACTS},
        **_shared_facts(line),
    )


def _shared_facts(line: dict[str, Any]) -> dict[str, str]:
    return print_facts(line.get("moves", []), line.get("variants", []), line.get("dex", []), line.get("hp", ""))
