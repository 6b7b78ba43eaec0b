"""One card and its surroundings, as the stages after the detector see them."""

import numpy as np
from numpy.random import Generator

from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from training.synthesis import effects
from training.synthesis.canvas import Canvas, any_holder
from training.synthesis.studio import CARD, Studio, turned
from training.synthesis.textures import log_uniform

_NEIGHBOURS = np.array([[-1, 0], [1, 0], [0, -1], [0, 1]])


def nudged(rng: Generator, quad: Quad, error: float) -> Quad:
    """The quad as a detector with that much error, as a share of its size, might outline it."""
    left, top, right, bottom = rng.normal([0, 0, 1, 1], 0.8 * error)
    return quads.locate(quad, quads.box(left, top, right, bottom) + rng.normal(0, 0.6 * error, (4, 2)))


def surround(studio: Studio, canvas: Canvas, face: Pixels, quad: Quad, neighbour_share: float = 0.3) -> None:
    """Paint the card with what may lie around and on it: other cards, a holder, fingers, the frame's edge."""
    rng = studio.rng
    table = quads.homography(CARD, quad)
    holder = any_holder(rng)
    if rng.random() < neighbour_share:
        pitch = 2 * CARD[2] + rng.uniform(0.01, 0.15, 2)
        for step in _NEIGHBOURS[rng.random(4) < 0.65]:
            studio.lay(canvas, quads.project(CARD + step * pitch + rng.normal(0, 0.01, 2), table), "bare")
    elif rng.random() < neighbour_share:
        studio.lay(canvas, _dropped_beside(rng, table, rng.uniform(0.05, 0.7)), "bare")
    canvas.add_card(face, quad, holder)
    if rng.random() < 0.1 + neighbour_share / 2:
        studio.lay(canvas, _dropped_beside(rng, table, rng.uniform(0.85 - neighbour_share, 1.0)), "bare")
    for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 1, 2])):
        canvas.add_finger(quad)
    if rng.random() < 0.14:
        cut = rng.uniform(-0.06, 0.04) if rng.random() < 0.5 else rng.uniform(0, 0.25)
        beyond = quads.box(-0.4, -0.4, 1.4, cut) - 0.5
        angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15) * rng.integers(2)
        canvas.fill(quads.locate(quad, turned(beyond, angle) + 0.5), (0, 0, 0), 1)


def one_card(studio: Studio, card: Pixels, heights: tuple[int, int] = (130, 600)) -> tuple[Array, Pixels]:
    """The corners and the photo of a card whose height in pixels lies between these, spoilt as in training."""
    height = log_uniform(studio.rng, *heights)
    side = int(1.5 * height)
    canvas = studio.canvas((side, side))
    corners = quads.project(CARD, studio.view(np.full(2, side / 2), height, reach=1.5))
    surround(studio, canvas, studio.face(card, height), corners, neighbour_share=0.1)
    return corners, effects.camera(studio.rng, canvas.pixels)


def _dropped_beside(rng: Generator, table: Quad, distance: float) -> Quad:
    offset = turned(np.array([distance, 0]), rng.uniform(0, 2 * np.pi))
    return quads.project(turned(CARD, rng.normal(0, rng.choice([0.2, 2]))) + offset, table)
