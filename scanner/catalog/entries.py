"""From a card's facts and picture to its row of a catalogue."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

from scanner.catalog.card import Card
from scanner.catalog.hashing import Hasher, rectify
from scanner.catalog.marks import CARD_WH, hash_marks
from scanner.vision.arrays import Pixels
from scanner.vision.pyramid import Pyramid


@dataclass(frozen=True, slots=True)
class Entry:
    card: Card
    hash: bytes | None = None
    """None for a card with no picture yet."""
    marks: bytes | None = None
    picture: bytes | None = None
    """A small picture file, from which a later hasher can make the hashes again."""


def make_entry(card: Card, picture_rgb: Pixels, hasher: Hasher, keep_picture: bool = True) -> Entry:
    """The picture shows the whole card and nothing else. One that is wider than tall is stood on end."""
    if picture_rgb.shape[1] > picture_rgb.shape[0]:
        picture_rgb = np.ascontiguousarray(np.rot90(picture_rgb))
    if picture_rgb.shape[1::-1] != CARD_WH:
        picture_rgb = np.asarray(Image.fromarray(picture_rgb).resize(CARD_WH, Image.Resampling.BICUBIC, reducing_gap=2))
    picture = Pyramid(picture_rgb)
    kept = io.BytesIO()
    if keep_picture:
        Image.fromarray(picture_rgb).save(kept, "JPEG", quality=85)
    card_hash = hasher.hash(rectify(picture, picture.outline))
    return Entry(card, card_hash.tobytes(), hash_marks(picture_rgb, card), kept.getvalue() or None)
