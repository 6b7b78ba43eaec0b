"""The facts about one printing of a card."""

from dataclasses import dataclass, fields

from scanner.catalog.galleries import under_parent


@dataclass(frozen=True, slots=True)
class Card:
    """Every fact is text, and an empty one is unknown."""

    id: str
    name: str
    number: str = ""
    set_id: str = ""
    set_name: str = ""
    set_code: str = ""
    series: str = ""
    release_date: str = ""
    """YYYY-MM-DD. It decides where the set symbol is looked for."""
    printed_total: str = ""
    category: str = ""
    rarity: str = ""
    illustrator: str = ""
    finishes: str = ""
    tcgplayer_id: str = ""
    image_base: str = ""

    @property
    def printed_number(self) -> str:
        """As on the card: 4/102, or XY95."""
        return f"{self.number}/{self.printed_total}" if self.number.isdigit() and self.printed_total else self.number

    @property
    def picture_url(self) -> str | None:
        return f"{under_parent(self.image_base, self.set_id)}/low.webp" if self.image_base else None


FACTS = tuple(field.name for field in fields(Card))
