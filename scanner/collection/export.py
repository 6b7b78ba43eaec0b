"""A collection in the formats that collectors take elsewhere."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, field

from scanner.catalog.card import Card
from scanner.collection.cells import to_csv
from scanner.collection.entry import DETAILS, ENGLISH, JAPANESE, Entry, combined

LEADING_FACTS = ("set_name", "number", "name", "id")
TRAILING_FACTS = ("set_id", "set_code", "printed_total", "rarity")

_TCGPLAYER_HEADER = (
    "Quantity,Name,Simple Name,Set,Card Number,Set Code,Printing,Condition,Language,Rarity,Product ID,SKU"
)
_TCGPLAYER_PRINTINGS = {"normal": "Normal", "holo": "Holofoil", "reverse": "Reverse Holofoil", "": "Normal"}

_LIVE_SECTIONS = {"Pokemon": "Pokémon", "Trainer": "Trainer", "Energy": "Energy"}
_LIVE_FIRST_DATE = "2011-04"
"""Black & White. The game has no older cards."""
_LIVE_CODES = {"svp": "PR-SV", "swshp": "PR-SW", "smp": "PR-SM", "xyp": "PR-XY", "bwp": "PR-BLW", "bw2": "EPO"}
_LIVE_VAULTS = {"sma": ("HIF", 69), "swsh4.5sv": ("SHF", 73)}
"""A Shiny Vault is numbered on from the last card of its set."""
_NOT_IN_LIVE = re.compile(r"TK\d|MCD|FUT|MFB|CEL:CC")


@dataclass(frozen=True)
class Remark:
    entry: Entry
    reason: str


@dataclass(frozen=True)
class Export:
    file_name: str
    content: bytes
    left_out: list[Remark] = field(default_factory=list)
    """The entries that the format can't express."""
    inexact: list[Remark] = field(default_factory=list)
    """Those that it lists with something guessed or dropped."""


def own_csv(entries: Iterable[Entry]) -> Export:
    rows = [
        (
            *(getattr(entry.card, fact) for fact in LEADING_FACTS),
            entry.quantity,
            *astuple(entry.effective),
            str(entry.needs_review).lower(),
            *(getattr(entry.card, fact) for fact in TRAILING_FACTS),
        )
        for entry in combined(entries)
    ]
    header = (*LEADING_FACTS, "quantity", *DETAILS, "needs_review", *TRAILING_FACTS)
    return Export("collection.csv", to_csv([header, *rows]).encode("utf-8-sig"))  # Excel needs the mark to read é


def tcgplayer_csv(entries: Iterable[Entry]) -> Export:
    kept, left_out = _sift(entries, _tcgplayer_obstacle)
    text = to_csv([_TCGPLAYER_HEADER.split(","), *map(_tcgplayer_row, kept)])
    unknown = [entry for entry in kept if not entry.value("finish")]
    inexact = [Remark(entry, "its finish isn't known, so it is listed as Normal") for entry in unknown]
    return Export("tcgplayer.csv", text.encode(), left_out, inexact + _grades_dropped(kept))


def tcgplayer_mass_entry(entries: Iterable[Entry]) -> Export:
    kept, left_out = _sift(entries, _tcgplayer_obstacle)
    quantities = _quantities(kept, lambda card: card.tcgplayer_id)
    text = "".join(f"{quantity}-{product}\n" for product, quantity in quantities.items())
    return Export("tcgplayer-mass-entry.txt", text.encode(), left_out, _grades_dropped(kept))


def tcg_live(entries: Iterable[Entry]) -> Export:
    kept, left_out = _sift(entries, _live_obstacle)
    lines = []
    for category, title in _LIVE_SECTIONS.items():
        if quantities := _quantities([entry for entry in kept if entry.card.category == category], _live_name):
            lines += [f"{title}: {quantities.total()}", *(f"{n} {name}" for name, n in quantities.items()), ""]
    lines.append(f"Total Cards: {sum(entry.quantity for entry in kept)}\n")
    return Export("tcg-live.txt", "\n".join(lines).encode(), left_out)


FORMATS: dict[str, Callable[[Iterable[Entry]], Export]] = {
    "Card Scanner CSV": own_csv,
    "TCGplayer app CSV": tcgplayer_csv,
    "TCGplayer Mass Entry": tcgplayer_mass_entry,
    "Pokémon TCG Live": tcg_live,
}


def _sift(entries: Iterable[Entry], obstacle: Callable[[Entry], str]) -> tuple[list[Entry], list[Remark]]:
    """Only our own CSV can mark a guess as one."""
    remarks = [Remark(one, "it waits for review" if one.needs_review else obstacle(one)) for one in combined(entries)]
    return [remark.entry for remark in remarks if not remark.reason], [remark for remark in remarks if remark.reason]


def _quantities(entries: Iterable[Entry], name_of: Callable[[Card], str]) -> Counter[str]:
    quantities = Counter[str]()
    for entry in entries:
        quantities[name_of(entry.card)] += entry.quantity
    return quantities


def _grades_dropped(entries: Iterable[Entry]) -> list[Remark]:
    return [Remark(entry, "it is listed without its grade") for entry in entries if entry.details.grade]


def _tcgplayer_obstacle(entry: Entry) -> str:
    details = entry.effective
    if entry.card.is_japanese:
        return "it is Japanese, and this format lists English cards"
    if not entry.card.tcgplayer_id.isdecimal():
        return "it has no TCGplayer product id"
    if details.edition:
        return f"its product id doesn't stand for a {details.edition} copy"
    return "" if details.language == ENGLISH else "its product id stands for the English card"


def _tcgplayer_row(entry: Entry) -> tuple[object, ...]:
    card, details = entry.card, entry.effective
    # Cards whose number has leading zeros print the total with them too: 001/064.
    number = "/".join(part.zfill(len(card.number)) for part in card.printed_number.split("/"))
    return (
        *(entry.quantity, card.name, card.name, card.set_name),
        number if card.number.startswith("0") else card.printed_number,
        *(card.set_code, _TCGPLAYER_PRINTINGS[details.finish], details.condition, details.language),
        *(card.rarity, card.tcgplayer_id, ""),
    )


def _live_obstacle(entry: Entry) -> str:
    if entry.value("language") == JAPANESE:
        return "Pokémon TCG Live has no Japanese cards"
    return "" if _live_name(entry.card) else "Pokémon TCG Live has no such card"


def _live_name(card: Card) -> str:
    """Such as `Charizard ex OBF 125`. Empty for a card that the game lacks."""
    code, offset = _LIVE_VAULTS.get(card.set_id) or (_LIVE_CODES.get(card.set_id, card.set_code), 0)
    number = re.fullmatch(r"([A-Z]*)(\d+)", card.number)
    is_in_game = card.release_date >= _LIVE_FIRST_DATE and card.category in _LIVE_SECTIONS
    if not (is_in_game and code and number) or _NOT_IN_LIVE.match(code):
        return ""
    subset = ":RC" if number[1] == "RC" else ""
    return f"{card.name} {(code + subset).replace(':', '-')} {int(number[2]) + offset}"
