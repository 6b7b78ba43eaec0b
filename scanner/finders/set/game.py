"""The 81 cards, and the rule."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from scanner.errors import InputError

ATTRIBUTES: dict[str, tuple[Any, ...]] = {
    "number": (1, 2, 3),
    "colour": ("red", "green", "purple"),
    "shading": ("solid", "striped", "open"),
    "shape": ("diamond", "oval", "squiggle"),
}


@dataclass(frozen=True)
class SetCard:
    number: int
    colour: str
    shading: str
    shape: str

    def __post_init__(self) -> None:
        for name, values in ATTRIBUTES.items():
            if (value := getattr(self, name)) not in values:
                raise InputError(f"A SET card's {name} is {values[0]}, {values[1]} or {values[2]}, not {value!r}")

    @property
    def id(self) -> str:
        return f"{self.number}-{self.colour}-{self.shading}-{self.shape}"

    @property
    def digits(self) -> tuple[int, ...]:
        """The place of each value in `ATTRIBUTES`."""
        return tuple(values.index(getattr(self, name)) for name, values in ATTRIBUTES.items())

    @staticmethod
    def from_id(card_id: str) -> SetCard:
        try:
            return _BY_ID[card_id.strip().lower()]
        except KeyError:
            raise InputError(f"{card_id!r} is no SET card; an id looks like 2-red-striped-oval") from None

    @staticmethod
    def from_digits(digits: Iterable[int]) -> SetCard:
        return SetCard(*(values[digit] for values, digit in zip(ATTRIBUTES.values(), digits, strict=True)))


DECK = tuple(SetCard(*values) for values in product(*ATTRIBUTES.values()))
_BY_ID = {card.id: card for card in DECK}


def sets_among(cards: Iterable[SetCard]) -> list[tuple[int, int, int]]:
    """The indices of each three cards in which every attribute is all alike or all different, in rising order."""
    table = [card.digits for card in cards]
    places = defaultdict(list)
    for index, digits in enumerate(table):
        places[digits].append(index)
    # Three digits are all alike or all different just when their sum divides by 3, so two cards settle the third.
    return [
        (first, second, third)
        for first, second in combinations(range(len(table)), 2)
        for third in places[tuple(-(a + b) % 3 for a, b in zip(table[first], table[second], strict=True))]
        if third > second
    ]
