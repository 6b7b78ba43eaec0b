"""Test pictures with known answers."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from scanner.vision.pyramid import Pyramid
from training.labels import Label
from training.synthesis import effects
from training.synthesis.canvas import Canvas
from training.synthesis.studio import CARD, Studio, turned
from training.synthesis.textures import screen, stretched

WEBCAM_WH = (640, 480)


def card_label(row: dict[str, str], corners: Array, in_catalog: bool = True) -> Label:
    return {"id": row["id"], "name": row["name"], "in_catalog": in_catalog, "corners": corners.tolist()}


def photo_label(cards: list[Label], complete: bool = False) -> Label:
    return {"file": "", "objects": cards, "complete": complete, "tags": []}


def as_poor_webcam(rng: Generator, photo: Pixels, card: Label) -> tuple[Label, Pixels]:
    """One card of a real photo at 130-220 px and any angle, with a glare spot, a finger, blur, noise and JPEG 55."""
    corners = np.array(card["corners"], np.float32)
    scale = rng.uniform(130, 220) / quads.size_wh(corners)[1]
    centre = np.array(WEBCAM_WH) / 2 + rng.uniform(-80, 80, 2)
    seen = turned(corners - corners.mean(0), rng.uniform(0, 2 * np.pi)) * scale + centre
    frame = quads.project(quads.box(0, 0, *WEBCAM_WH), quads.homography(seen, corners))
    canvas = Canvas(rng, Pyramid(photo).warp(frame, WEBCAM_WH))
    canvas.add_finger(seen)
    spot_x, spot_y = quads.locate(seen, rng.uniform(0.15, 0.85, (1, 2)))[0]
    y, x = np.mgrid[: WEBCAM_WH[1] : 4, : WEBCAM_WH[0] : 4]
    radius = quads.size_wh(seen)[0] * rng.uniform(0.12, 0.25)
    glare = rng.uniform(180, 280) * np.exp(-((x - spot_x) ** 2 + (y - spot_y) ** 2) / radius**2)
    pixels = cv2.GaussianBlur(screen(canvas.pixels, stretched(glare, canvas.pixels)), (0, 0), rng.uniform(0.6, 1.2))
    return photo_label([card | {"corners": seen.tolist()}]), effects.jpeg(effects.noise(rng, pixels, 5), 55)


def hand_held(picture: Pixels, frames: int) -> Iterator[Pixels]:
    for frame in range(frames):
        yield np.roll(picture, (round(4 * np.sin(frame / 9)), round(12 * np.sin(frame / 14))), (0, 1))


def laid_out(studio: Studio, columns: int, rows: int, size_wh: tuple[int, int]) -> tuple[Label, Pixels]:
    """Different cards in loose rows."""
    rng, pictures = studio.rng, studio.pictures
    canvas, cell = studio.canvas(size_wh), np.divide(size_wh, (columns, rows))
    height = 0.88 * min(cell / (2 * CARD[2]))
    cards = []
    for place, index in enumerate(rng.choice(len(pictures.rows), columns * rows, replace=False)):
        corners = turned(CARD * height, rng.normal(0, 0.03)) + cell * (np.array(divmod(place, columns)[::-1]) + 0.5)
        studio.lay(canvas, corners, "bare", pictures.cards[index])
        cards.append(card_label(pictures.rows[index], corners))
    return photo_label(cards, complete=True), effects.noise(rng, effects.shade(rng, canvas.pixels), 3)
