"""What the logo models train on: made-up brands, backgrounds, and the training brands' photos."""

import argparse
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from PIL import Image

from scanner.files import replacing
from scanner.vision.arrays import Array, Pixels
from scanner.vision.photos import read_photo
from scanner.vision.pyramid import Pyramid
from training.logos.designer import Designer, brand_colour, shows_on
from training.logos.icons import read_icons
from training.logos.split import training_labels
from training.pictures import BACKGROUND_WH, Pictures
from training.task import Task

ART_SIDE = 96
_MIN_SIGHTING_PX = 16
_WHITE = (250, 250, 250)
WORDS, _LOCKUPS, _BADGES = 5000, 2000, 4000
"""The first `WORDS` brands are words alone."""
_BRAND = np.dtype([("art", np.uint8, (ART_SIDE, ART_SIDE, 4)), ("aspect", np.float32), ("ground", np.uint8, 3)])


class Stock(Pictures):
    def __init__(self, data: Path, cache: Path, icons: Path, fonts: Path) -> None:
        super().__init__(data, cache)
        self._icons, self._fonts = icons, fonts

    @cached_property
    def backgrounds(self) -> Array:
        """Unlike the cards' backgrounds, these leave out the photos of logos."""
        paths = [path for path in self._listed("backgrounds/*.avif") if path not in self.held_out_backgrounds]
        return self._stack("logo-backgrounds", paths, BACKGROUND_WH)

    @cached_property
    def photos(self) -> list[tuple[Pixels, Array]]:
        """Each with its (logos, 4) boxes."""
        return [
            (read_photo(self.data / "logos" / label["file"]), np.array([one["box"] for one in label["objects"]], float))
            for label in training_labels(self.data)
        ]

    @cached_property
    def sightings(self) -> dict[str, list[tuple[Pyramid, Array]]]:
        """Each training brand's boxes, with their photos."""
        found = defaultdict(list)
        for label, (photo, boxes) in zip(training_labels(self.data), self.photos, strict=True):
            for logo, box in zip(label["objects"], boxes, strict=True):
                if min(box[2:] - box[:2]) >= _MIN_SIGHTING_PX:
                    found[logo["id"]].append((Pyramid(photo), box))
        return found

    @cached_property
    def brands(self) -> Array:
        """Records of `art` (premultiplied RGBA, squeezed into a square), its true `aspect` and its usual `ground`."""
        file = self.cache / "brands.npy"
        if not file.exists():
            brands = self._designed()
            with replacing(file) as partial, partial.open("wb") as output:
                np.save(output, brands)
        return np.asarray(np.load(file, mmap_mode="r"))

    def _designed(self) -> Array:
        rng, icons = np.random.default_rng(0), list(read_icons(self._icons))
        designer = Designer(rng, icons, sorted(self._fonts.rglob("*.[ot]tf")))
        kinds = [designer.word] * WORDS + [designer.lockup] * _LOCKUPS + [designer.badge] * _BADGES
        brands = np.zeros(len(kinds) + len(icons), _BRAND)
        for index in range(len(brands)):
            ground = _WHITE if rng.random() < 0.4 else brand_colour(rng)
            if index < len(kinds):
                art = kinds[index](ground)
            else:
                icon = icons[index - len(kinds)]
                ground = next((one for one in (ground, _WHITE) if shows_on(icon, one)), (15, 15, 15))
                art = designer.icon(ground, icon)
            square = art.convert("RGBa").resize((ART_SIDE, ART_SIDE), Image.Resampling.HAMMING)
            brands[index] = np.asarray(square), art.width / art.height, ground
        return brands


class LogoTask(Task):
    name = "logo"

    def __init__(self, stock: Stock) -> None:
        self.stock = stock

    @classmethod
    def add_arguments(cls, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--icons", type=Path, required=True, help="a folder of icon sets in Iconify's JSON format")
        parser.add_argument("--fonts", type=Path, required=True, help="a folder of TrueType or OpenType fonts")

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> Self:
        return cls(Stock(args.data, args.runs / "cache", args.icons, args.fonts))
