"""The facts about one printing of a card."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from scanner.catalog.galleries import under_parent

JAPANESE_PREFIX = "ja:"
"""Japanese cards have sets of their own. Their ids and their sets' ids start with this."""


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
    # A collection doesn't store the facts below, and its cards must still equal the catalogue's.
    names: str = field(default="", compare=False)
    """Its other names, each with its language: fr=Dracaufeu|de=Glurak."""
    moves: str = field(default="", compare=False)
    """Its attacks and abilities, in the same form."""
    editions: str = field(default="", compare=False)
    """Those that it was printed in: 1st|shadowless|unlimited."""
    dex: str = field(default="", compare=False)
    """Pokédex numbers: 25|644."""
    hp: str = field(default="", compare=False)

    @property
    def is_japanese(self) -> bool:
        return language_of(self.id) == "ja"

    @property
    def english_name(self) -> str:
        """Empty for a Japanese card whose English name isn't known."""
        return dict(by_language(self.names)).get("en", "") if self.is_japanese else self.name

    @property
    def printed_number(self) -> str:
        """As on the card: 4/102, or XY95."""
        return f"{self.number}/{self.printed_total}" if self.number.isdigit() and self.printed_total else self.number

    @property
    def picture_url(self) -> str | None:
        return f"{under_parent(self.image_base, self.set_id)}/low.webp" if self.image_base else None


FACTS = tuple(fact.name for fact in fields(Card))


def language_of(card_or_set_id: str) -> str:
    """The language of the TCGdex catalogue that has this id."""
    return "ja" if card_or_set_id.startswith(JAPANESE_PREFIX) else "en"


def by_language(fact: str) -> list[tuple[str, str]]:
    """The (language, text) pairs of a card's `names` or `moves`."""
    return [(language, text) for language, _, text in (part.partition("=") for part in fact.split("|")) if text]


def as_fact(pairs: Iterable[tuple[str, str]]) -> str:
    """The reverse of `by_language`."""
    return "|".join(f"{language}={text.replace('|', ' ')}" for language, text in pairs if text)
