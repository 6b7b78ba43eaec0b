"""Draws the sample table."""

import numpy as np
from PIL import Image

from scanner.finders.set import SAMPLE, SetCard
from training.demo_deck import photos
from training.set.printing import Printing, draw

CARDS = (
    ("2-red-striped-oval", "1-green-solid-diamond", "3-purple-open-squiggle", "1-purple-striped-oval"),
    ("3-green-striped-diamond", "2-purple-solid-squiggle", "1-red-open-diamond", "3-red-solid-oval"),
    ("1-green-open-squiggle", "3-purple-solid-diamond", "2-green-open-oval", "2-red-solid-squiggle"),
)
INKS = {"red": (226, 44, 48), "green": (16, 150, 84), "purple": (104, 44, 150)}


def face(card_id: str, width: int) -> Image.Image:
    card = SetCard.from_id(card_id)
    return Image.fromarray(draw(card, Printing(), np.array(INKS[card.colour]), width))


def main() -> None:
    rng, scene = np.random.default_rng(0), photos.wood(2560, 1600)
    for row, card_ids in enumerate(CARDS):
        for column, card_id in enumerate(card_ids):
            x, y = rng.integers(-14, 15, 2) + np.array([395 + 590 * column, 350 + 440 * row])
            photos.lay(scene, face(card_id, 400), int(x), int(y), rng.normal(90, 3), 520)
    photo = photos.photograph(scene, [(-60, 0), (2620, 0), (2500, 1600), (60, 1600)], (1280, 800))
    photo.save(SAMPLE, quality=88, optimize=True)


if __name__ == "__main__":
    main()
