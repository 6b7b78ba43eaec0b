"""What each model would be shown on the way through some photos."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from scanner import Scanner
from scanner.cards.ocr.reading import PrintReader
from scanner.cards.ocr.strips import LOCATOR_WH
from scanner.cards.refiner import CARD_IN_VIEW, VIEW_WH
from scanner.catalog.hashing import NET_WH
from scanner.cli.inputs import expand
from scanner.errors import InputError
from scanner.vision import quads
from scanner.vision.arrays import Pixels
from scanner.vision.filenames import PHOTO_ENDINGS, has_ending
from scanner.vision.photos import read_photo
from scanner.vision.pyramid import Pyramid
from training.synthesis import effects
from training.synthesis.closeups import nudged

_SHORT_SIDE_PX = 180
_ROUGH_CORNER_ERROR = 0.02


def inputs_from(folder: Path, scanner: Scanner, frame_wh: tuple[int, int]) -> dict[str, list[Pixels]]:
    """By the model's name."""
    rng, frames, views, cards, layouts, strips = np.random.default_rng(0), [], [], [], [], []
    print_reader = PrintReader()
    for file in (one.name for one in expand([str(folder)]) if has_ending(one.name, PHOTO_ENDINGS)):
        photo = read_photo(file)
        frames.append(_framed(photo, frame_wh))
        picture = Pyramid(photo)
        for card in scanner.scan(photo).detections:
            in_view = nudged(rng, CARD_IN_VIEW, _ROUGH_CORNER_ERROR)
            around = quads.project(quads.box(0, 0, *VIEW_WH), quads.homography(in_view, card.corners))
            views.append(picture.warp(around, VIEW_WH))
            cards.append(cv2.resize(card.crop, NET_WH, interpolation=cv2.INTER_AREA))
            layouts.append(cv2.resize(card.crop, LOCATOR_WH))
            strips += list(print_reader.read(picture, card.corners, card.crop).strips)
    if not cards:
        raise InputError(f"{folder}: has no photos with cards in them")
    return {"detector": frames, "refiner": views, "hasher": cards, "locator": layouts, "reader": strips, "foil": cards}


def spoilt(pictures: list[Pixels], count: int) -> Iterable[Pixels]:
    """Under other light and with other cameras, so that a few pictures cover the range of many."""
    rng = np.random.default_rng(0)
    for index in np.resize(rng.permutation(len(pictures)), count):
        yield effects.camera(rng, pictures[index])


def _framed(photo: Pixels, frame_wh: tuple[int, int]) -> Pixels:
    """Turned to lie as the frame does, shrunk as a video frame is, and centred on black."""
    width, height = frame_wh
    if (photo.shape[1] > photo.shape[0]) != (width > height):
        photo = cv2.rotate(photo, cv2.ROTATE_90_CLOCKWISE)
    picture = Pyramid(photo)
    small = picture.scaled(min(width / picture.width, height / picture.height, _SHORT_SIDE_PX / min(photo.shape[:2])))
    spare_y, spare_x = height - small.shape[0], width - small.shape[1]
    top, left = spare_y // 2, spare_x // 2
    return cv2.copyMakeBorder(small, top, spare_y - top, left, spare_x - left, cv2.BORDER_CONSTANT)
