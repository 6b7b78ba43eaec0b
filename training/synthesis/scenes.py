"""Whole photos: one card, a binder page, a pile, or none at all."""

import cv2
import numpy as np

from scanner.vision import quads
from scanner.vision.arrays import Array
from training.synthesis import effects
from training.synthesis.canvas import Canvas, any_holder
from training.synthesis.studio import CARD, Studio, turned
from training.synthesis.textures import any_colour, log_uniform

_SMALLEST, _LARGEST = 27, 195
"""The heights of cards, in pixels."""


def any_scene(studio: Studio, size_wh: tuple[int, int]) -> Canvas:
    """A photo of that size, or smaller where it is a tight crop."""
    rng = studio.rng
    shares = {_single: 0.28, _filling: 0.06, _grid: 0.24, pile: 0.24, _real: 0.06, _no_cards: 0.12}
    arrange = list(shares)[rng.choice(len(shares), p=list(shares.values()))]
    canvas = studio.canvas(size_wh)
    for _ in range(rng.poisson(0.3)):
        _add_decoy(studio, canvas)
    arrange(studio, canvas)
    if rng.random() < 0.15:
        canvas.pixels = effects.glare(rng, canvas.pixels)
    canvas.pixels = effects.camera(rng, canvas.pixels)
    return canvas


def pile(studio: Studio, canvas: Canvas, count: int | None = None, card_height: float | None = None) -> None:
    """Cards dropped near one another, some overlapping."""
    rng = studio.rng
    size_wh = canvas.outline[2]
    height = card_height or log_uniform(rng, _SMALLEST + 3, 0.7 * _largest(canvas))
    spread = np.maximum(size_wh / height / 2 - 0.3, 0.4)
    view = studio.view(size_wh / 2, height, spread.max() + 0.7, angle=rng.normal(0, 0.1))
    holder = "bare" if rng.random() < 0.65 else "sleeve"
    heading, disorder = rng.uniform(0, 2 * np.pi), rng.choice([0.15, 0.5, 3])
    wanted = count or rng.integers(2, min(14, 4 + int(3 * spread.prod())))
    centres: list[Array] = []
    for centre in rng.uniform(-spread, spread, (60, 2)):
        if len(centres) < wanted and all(np.hypot(*(centre - other)) > 0.5 for other in centres):
            centres.append(centre)
            studio.lay(canvas, quads.project(turned(CARD, rng.normal(heading, disorder)) + centre, view), holder)
    if canvas.cards and rng.random() < 0.15:
        canvas.add_finger(canvas.cards[-1])


def _single(studio: Studio, canvas: Canvas) -> None:
    rng = studio.rng
    size_wh = canvas.outline[2]
    height = log_uniform(rng, _SMALLEST + 5, _largest(canvas))
    slack = np.maximum(size_wh - 0.75 * height, 0.2 * size_wh) / 2
    quad = quads.project(CARD, studio.view(size_wh / 2 + rng.uniform(-slack, slack), height, 0.8))
    in_hand = rng.random() < 0.4
    if in_hand:
        palm = np.array(cv2.ellipse2Poly((0, 0), (55, 40), int(rng.integers(180)), 0, 360, 30)) / 100
        canvas.fill(quads.locate(quad, palm + rng.uniform(0.1, 0.9, 2)), tuple(canvas.skin().tolist()), 1)
    if rng.random() < 0.1:  # the rest of the pack
        for _ in range(3):
            canvas.paste(studio.face(studio.any_card(), height), quad + rng.normal(0, 0.012 * height, 2))
    studio.lay(canvas, quad, any_holder(rng))
    for _ in range(rng.integers(1, 4) if in_hand else 0):
        canvas.add_finger(quad)


def _filling(studio: Studio, canvas: Canvas) -> None:
    """A scan or a tight crop."""
    rng = studio.rng
    width, height = canvas.outline[2]
    corners = turned(CARD, rng.integers(2) * np.pi + (np.pi / 2 if width > height else 0) + rng.normal(0, 0.01))
    card_height = min(_LARGEST, *canvas.outline[2] / np.ptp(corners, axis=0)) * rng.uniform(0.85, 1)
    quad = (corners - corners.min(0) + rng.normal(0, 0.004, (4, 2))) * card_height
    margins = card_height * rng.uniform(-0.015, 0.06, (2, 2)) * rng.integers(2)
    studio.lay(canvas, quad + margins[0], any_holder(rng))
    right, bottom = (quad.max(0) + margins.sum(0)).astype(int)
    canvas.pixels = canvas.pixels[:bottom, :right].copy()


def _grid(studio: Studio, canvas: Canvas) -> None:
    rng = studio.rng
    size_wh = canvas.outline[2]
    height = log_uniform(rng, _SMALLEST, _largest(canvas))
    most = int(size_wh.max() / height) + 2
    counts = rng.integers([2, 1], min(most, 6) + 1)
    holder = "slab" if rng.random() < 0.08 else str(rng.choice(["bare", "bare", "sleeve", "pocket"]))
    gap = [0.35, 0.6] if holder == "slab" else log_uniform(rng, 0.015, 0.25) * rng.uniform(0.6, 1.4, 2)
    pitch = 2 * CARD[2] + gap
    half = counts * pitch / 2
    view = studio.view(size_wh * rng.uniform(0.3, 0.7, 2), height, half.max() + 0.3)
    if rng.random() < 0.65:
        page = (rng.uniform(0, 50),) * 3 if rng.random() < 0.6 else any_colour(rng)
        canvas.fill(quads.project(quads.box(*(-half - 0.08), *(half + 0.08)), view), page, rng.uniform(0.6, 1))
    set_cards = studio.pictures.set_cards if rng.random() < 0.07 else None
    for cell in np.ndindex(*counts):
        centre = (np.array(cell) + 0.5) * pitch - half + rng.normal(0, 0.15, 2) * gap
        quad = quads.project(turned(CARD, rng.normal(0, 0.015)) + centre, view)
        if rng.random() < 0.1:
            canvas.add_holder(quad, "sleeve")
        else:
            studio.lay(canvas, quad, holder, None if set_cards is None else set_cards[rng.integers(len(set_cards))])


def _real(studio: Studio, canvas: Canvas) -> None:
    rng = studio.rng
    photo, corners = studio.pictures.outlined_photos[rng.integers(len(studio.pictures.outlined_photos))]
    size_wh, photo_wh = canvas.outline[2], np.array(photo.shape[1::-1])
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.25) * rng.integers(2)
    scale = size_wh.max() / photo_wh.max() * rng.uniform(0.8, 1.4)
    frame = quads.box(0, 0, *photo_wh)
    view = quads.homography(frame, turned(frame - photo_wh / 2, angle) * scale + size_wh * rng.uniform(0.4, 0.6, 2))
    canvas.pixels = cv2.warpPerspective(cv2.GaussianBlur(photo, (3, 3), 0.7), view, canvas.pixels.shape[1::-1])
    canvas.cards = [cv2.convexHull(quads.project(quad, view))[:, 0] for quad in corners if quads.is_convex(quad)]


def _no_cards(studio: Studio, canvas: Canvas) -> None:
    for _ in range(studio.rng.poisson(0.7)):
        _add_decoy(studio, canvas)


def _largest(canvas: Canvas) -> float:
    return float(min(_LARGEST, canvas.outline[2].max(), 1.3 * canvas.outline[2].min()))


def _add_decoy(studio: Studio, canvas: Canvas) -> None:
    rng = studio.rng
    size_wh = canvas.outline[2]
    height = log_uniform(rng, _SMALLEST, _largest(canvas))
    shape = CARD * np.array([log_uniform(rng, 0.55, 1.5), 1])
    quad = quads.project(shape, studio.view(size_wh * rng.random(2), height, 0.9))
    canvas.add_holder(quad, any_holder(rng))
    canvas.paste(studio.decoy(height), quad)
