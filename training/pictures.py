"""The data folder's pictures, decoded once into arrays that processes share."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from scanner.catalog.card import Card
from scanner.files import replacing
from scanner.vision.arrays import Array, Pixels
from training.facts import pictured_rows, read_cards
from training.labels import read_labels

CARD_WH = (300, 420)
BACKGROUND_WH = (384, 384)
DEMO_CARDS = Path(__file__).parents[1] / "assets" / "demo" / "cards"
HELD_OUT_SETS = frozenset({"neo2", "ex7", "dp3", "bw6", "xy4", "sm6", "swsh12.5", "sv04", "sv07", "me05"})
"""No model trains on these, so accuracy on them stands for sets yet to be released."""
_UNUSUAL = re.compile(r"\b(EX|ex|GX|V|VMAX|VSTAR|BREAK|LEGEND|LV\.X)\||Ultra|Secret|[Ii]llustration|Hyper|\|Energy")


def _decode(path: Path, size_wh: tuple[int, int]) -> Pixels:
    picture = Image.open(path).convert("RGB")
    if picture.width > picture.height:
        picture = picture.transpose(Image.Transpose.ROTATE_90)
    return np.asarray(picture.resize(size_wh, Image.Resampling.BICUBIC))


class Pictures:
    def __init__(self, data: Path, cache: Path) -> None:
        self.data = data
        self.cache = cache

    @cached_property
    def rows(self) -> list[dict[str, str]]:
        """The facts of each picture in `cards`."""
        return pictured_rows(self.data / "cards")

    @cached_property
    def facts(self) -> dict[str, Card]:
        """Every card by its id, pictured or not."""
        return read_cards(self.data)

    @cached_property
    def pictured(self) -> list[tuple[Card, Pixels]]:
        """The pictures of `cards`, and then the few Japanese ones."""
        rows = [row for row in pictured_rows(self.data / "japanese") if row["id"] in self.facts]
        japanese = self._stack("japanese", [self.data / "japanese" / row["file"] for row in rows], CARD_WH)
        cards = [self.facts[row["id"]] for row in (*self.rows, *rows)]
        return list(zip(cards, (*self.cards, *japanese), strict=True))

    @cached_property
    def cards(self) -> Array:
        return self._stack("cards", [self.data / "cards" / row["file"] for row in self.rows], CARD_WH)

    @cached_property
    def trainable(self) -> Array:
        return np.flatnonzero([row["set_id"] not in HELD_OUT_SETS for row in self.rows])

    @cached_property
    def unusual(self) -> Array:
        """Trainable cards without the usual border and art box. They are few, hard to outline and popular."""
        described = (f"{row['name']}|{row['rarity']}|{row['category']}" for row in self.rows)
        return np.intersect1d(self.trainable, np.flatnonzero([bool(_UNUSUAL.search(text)) for text in described]))

    @cached_property
    def other_games(self) -> Array:
        paths = [*self._listed("mtg/refs/*.avif"), *self._listed("yugioh/refs/*.avif")]
        paths += [self.data / "card-back.avif"] * 20 + sorted(DEMO_CARDS.glob("*.webp")) * 4
        return self._stack("other-games", paths, CARD_WH)

    @cached_property
    def set_cards(self) -> Array:
        return self._stack("set", self._listed("set/crops/*/*.avif")[::5], CARD_WH)

    @cached_property
    def held_out_backgrounds(self) -> list[Path]:
        return self._listed("backgrounds/*.avif")[::5]

    @cached_property
    def backgrounds(self) -> Array:
        paths = [path for path in self._listed("backgrounds/*.avif") if path not in self.held_out_backgrounds]
        return self._stack("backgrounds", paths * 2 + self._listed("logos/*.avif"), BACKGROUND_WH)

    @cached_property
    def outlined_photos(self) -> list[tuple[Pixels, Array]]:
        """Real photos in which every card has corners, shrunk to 384 px, with their (cards, 4, 2) corners."""
        photos = []
        for label in read_labels(self.data / "outlines"):
            if label["complete"] and label["objects"] and all("corners" in card for card in label["objects"]):
                photo = Image.open(self.data / "outlines" / label["file"]).convert("RGB")
                full_width = photo.width
                photo.thumbnail(BACKGROUND_WH)
                corners = np.array([card["corners"] for card in label["objects"]], np.float32)
                photos.append((np.asarray(photo), corners * photo.width / full_width))
        return photos

    def _listed(self, pattern: str) -> list[Path]:
        return sorted(self.data.glob(pattern))

    def _stack(self, name: str, paths: Sequence[Path], size_wh: tuple[int, int]) -> Array:
        file = self.cache / f"{name}-{len(paths)}.npy"
        if not file.exists():
            with replacing(file) as partial, ThreadPoolExecutor() as pool:
                stack = np.lib.format.open_memmap(partial, "w+", np.uint8, (len(paths), size_wh[1], size_wh[0], 3))
                for index, picture in enumerate(pool.map(lambda path: _decode(path, size_wh), paths)):
                    stack[index] = picture
                del stack  # Windows can't rename a file that is mapped.
        return np.asarray(np.load(file, mmap_mode="r"))
