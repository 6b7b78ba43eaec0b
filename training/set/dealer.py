"""Faces to lay on a table: SET cards, photographed or drawn, and things that might be taken for them."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scanner.finders.set.game import DECK, SetCard
from scanner.vision.arrays import Pixels
from scanner.vision.photos import read_photo
from training.set.printing import HEIGHT, Printing, any_ink, any_printing, draw, symbol
from training.synthesis.studio import Studio, shrunk
from training.synthesis.textures import any_colour

_WIDTH = 92
_FACE_WH = (_WIDTH, round(HEIGHT * _WIDTH))
_PRINTINGS = [any_printing(np.random.default_rng(seed)) for seed in range(150)]
_PHOTOGRAPHED_SHARE = 0.45


@cache
def _photos(data: Path, card: SetCard) -> list[list[Pixels]]:
    """Each photographer's, in portrait and with the paper made white, so that any two can share a table."""
    faces = defaultdict(list)
    for file in sorted((data / "set" / "crops" / card.id).glob("*.avif")):
        photo = read_photo(file)
        face = cv2.resize(np.rot90(photo, int(photo.shape[1] > photo.shape[0])), _FACE_WH, interpolation=cv2.INTER_AREA)
        paper = np.percentile(face[::4, ::4], 85, axis=(0, 1))
        faces[file.stem.split("-")[0]].append(np.clip(face * (245 / paper), 0, 255).astype(np.uint8))
    return list(faces.values())


def any_card(studio: Studio) -> SetCard:
    return DECK[studio.rng.integers(len(DECK))]


def face(studio: Studio, card: SetCard) -> Pixels:
    rng = studio.rng
    if rng.random() < _PHOTOGRAPHED_SHARE:
        photographers = _photos(studio.pictures.data, card)
        photos = photographers[rng.integers(len(photographers))]
        picture = photos[rng.integers(len(photos))]
    else:
        picture = draw(card, _PRINTINGS[rng.integers(len(_PRINTINGS))], any_ink(rng, card.colour), _WIDTH)
    if rng.random() < 0.25:
        strength = rng.uniform(0.55, 1)  # of the ink, in a worn deck or under a sheen
        picture = cv2.convertScaleAbs(picture, alpha=strength, beta=255 * (1 - strength))
    return cv2.flip(picture, int(rng.integers(-1, 2))) if rng.random() < 0.75 else picture


def decoy(studio: Studio) -> Pixels:
    kind = studio.rng.random()
    if kind < 0.25:
        return shrunk(studio.any_card(set_share=0), _FACE_WH[1])
    if kind < 0.45:
        return studio.decoy(_FACE_WH[1])
    return _lettered(studio) if kind < 0.8 else _playing_card(studio)


def _blank() -> Pixels:
    return np.full((*_FACE_WH[::-1], 3), 255, np.uint8)


def _lettered(studio: Studio) -> Pixels:
    """A card's back, the box, a note or a blank."""
    rng = studio.rng
    ink = any_ink(rng, str(rng.choice(["purple", "purple", "red", "green"]))).tolist()
    picture = cv2.transpose(_blank())
    if rng.random() < 0.6:
        margin = int(rng.integers(9))
        cv2.rectangle(picture, (margin, margin), np.subtract(_FACE_WH[::-1], margin).tolist(), ink, cv2.FILLED)
        ink = [255, 255, 255] if rng.random() < 0.7 else list(any_colour(rng))
    for _ in range(rng.choice([0, 1, 1, 2, 4])):
        word = "SET" if rng.random() < 0.5 else "".join(map(chr, rng.integers(65, 91, rng.integers(2, 7))))
        origin, size = rng.integers((5, 35), (55, 80)).tolist(), rng.uniform(0.6, 2)
        cv2.putText(picture, word, origin, cv2.FONT_HERSHEY_SIMPLEX, size, ink, int(rng.integers(1, 4)))
    return picture if rng.random() < 0.3 else cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)


def _playing_card(studio: Studio) -> Pixels:
    """The three of diamonds is nearly a SET card."""
    rng = studio.rng
    picture, ink = _blank(), any_ink(rng, "red").tolist() if rng.random() < 0.7 else [20, 20, 20]
    size = rng.uniform(0.17, 0.26)
    pip = symbol(str(rng.choice(["diamond", "oval"])), Printing(length=size * rng.uniform(1, 1.3), thickness=size))
    rows = int(rng.integers(1, 5))
    for x in (0.5,) if rng.random() < 0.6 else (0.3, 0.7):
        for y in np.linspace(0.33, HEIGHT - 0.33, rows) if rows > 1 else [HEIGHT / 2]:
            cv2.fillPoly(picture, [np.rint((pip[:, ::-1] + (x, y)) * _WIDTH).astype(np.int32)], ink, cv2.LINE_AA)
    for _ in range(2):
        cv2.putText(picture, str(rng.integers(2, 10)), (4, 18), cv2.FONT_HERSHEY_SIMPLEX, 0.55, ink, 2)
        picture = cv2.flip(picture, -1)
    return picture
