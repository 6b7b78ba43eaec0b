"""Made-up views of a roughly outlined card, as the reader gets them."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from scanner.finders.set.reader import CARD_IN_VIEW, VIEW_WH
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from training.set import dealer
from training.set.strays import any_stray
from training.synthesis import effects
from training.synthesis.canvas import Canvas
from training.synthesis.closeups import nudged
from training.synthesis.studio import Studio, turned
from training.synthesis.textures import grey, log_uniform, stretched

_NEIGHBOURS = np.array([[-1, 0], [1, 0], [0, -1], [0, 1]])
_FROM_VIEW = quads.homography(CARD_IN_VIEW, quads.UNIT)


class Sample(NamedTuple):
    view: Pixels
    digits: Array
    shifts: Array
    """(4, 2), from the outline to the card, in the outline's sizes."""
    is_sideways: Array
    overlap: Array
    """Of the outline and the SET card, as IoU; 0 where there is none."""


def two_samples(studio: Studio) -> tuple[Sample, Sample]:
    """One scene and its mirror image, under different lights, since laying a scene out is most of the work."""
    rng = studio.rng
    canvas, card = _any_table(studio, VIEW_WH), dealer.any_card(studio)
    kind = rng.random()
    quad = _misplaced(rng) if 0.76 < kind < 0.93 else _loose(rng)
    is_sideways, has_card = rng.random() < 0.08, kind < 0.93
    laid = np.roll(quad, int(is_sideways), axis=0)
    _add_neighbours(studio, canvas, laid)
    if kind < 0.97:
        canvas.add_card(dealer.face(studio, card) if has_card else dealer.decoy(studio), laid)
    if rng.random() < 0.06:
        canvas.add_finger(quads.locate(quad, quads.box(-0.12, -0.12, 1.12, 1.12)))
    shifts = quads.project(quad, _FROM_VIEW) - quads.UNIT
    overlap = np.array(has_card * quads.iou(quad, CARD_IN_VIEW), np.float32)
    scene = Sample(canvas.pixels, np.array(card.digits), shifts, np.array(is_sideways, np.float32), overlap)
    mirrored = scene._replace(view=cv2.flip(scene.view, 1), shifts=shifts[[1, 0, 3, 2]] * np.array([-1, 1], np.float32))
    return _shot(rng, scene), _shot(rng, mirrored)


def stray_sample(studio: Studio) -> Sample:
    nothing = np.zeros((), np.float32)
    return _shot(studio.rng, Sample(any_stray(studio), np.zeros(4, int), 0 * quads.UNIT, nothing, nothing))


def _any_table(studio: Studio, size_wh: tuple[int, int]) -> Canvas:
    """One in five is as white as the cards, or nearly."""
    canvas = studio.canvas(size_wh)
    if studio.rng.random() < 0.2:
        whiteness = studio.rng.uniform(0.75, 1)
        canvas.pixels = cv2.convertScaleAbs(canvas.pixels, alpha=1 - whiteness, beta=255 * whiteness)
    return canvas


def _photographed(rng: Generator, picture: Pixels) -> Pixels:
    """Under lamps and through lenses far worse than `effects.camera` alone has."""
    if rng.random() < 0.2:
        picture = cv2.addWeighted(effects.glare(rng, picture), 0.65, picture, 0.35, 0)
    if rng.random() < 0.3:  # lamps of two colours
        picture = cv2.multiply(picture, stretched(rng.normal(225, 16, (2, 2, 3)), picture), scale=1 / 240)
    warmth = rng.normal(0.05, 0.2) * np.array([1, 0, -1.5]) * (rng.random() < 0.4)
    picture = cv2.transform(picture, np.diag(np.exp(warmth - warmth.max()) * rng.uniform(0.55, 1)))
    size_wh = picture.shape[1::-1]
    is_small = rng.random() < 0.3
    if is_small:
        scale = rng.uniform(0.4, 0.9)
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    picture = effects.camera(rng, picture, max_blur=0.6 if is_small else 1.5)
    if rng.random() < 0.25:  # a phone's sharpening
        amount = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
    return cv2.resize(picture, size_wh)


def _loose(rng: Generator) -> Quad:
    """Where the card is when the outline is nearly right. At a steep angle the detector misjudges its slant."""
    slant = np.eye(2) + rng.normal(0, [[0, 0.09], [0.17, 0]]) * (rng.random() < 0.3)
    return nudged(rng, quads.locate(CARD_IN_VIEW, (quads.UNIT - 0.5) @ slant + 0.5), log_uniform(rng, 0.012, 0.075))


def _misplaced(rng: Generator) -> Quad:
    """Where the card is when the outline has slid off it, holds only a part of it, or takes in a neighbour too."""
    kind = rng.random()
    if kind < 0.7:
        place = quads.UNIT + rng.normal(0, 0.22, 2)
    else:
        stretch = np.ones(2)
        stretch[rng.integers(2)] = rng.uniform(1.4, 2.6) if kind < 0.85 else rng.uniform(0.42, 0.55)
        place = quads.UNIT * stretch + (1 - stretch) * rng.integers(2)
    return nudged(rng, quads.locate(CARD_IN_VIEW, place), 0.04)


def _add_neighbours(studio: Studio, canvas: Canvas, quad: Quad) -> None:
    rng = studio.rng
    if rng.random() < 0.7:
        for step in _NEIGHBOURS[rng.random(4) < 0.7]:
            offset = step * (0.98 + log_uniform(rng, 0.01, 0.3)) + step[::-1] * rng.normal(0, 0.05)
            place = quads.locate(quad, quads.UNIT + offset + rng.normal(0, 0.012, (4, 2)))
            if (place.min(0) < VIEW_WH).all() and (place.max(0) > 0).all():
                canvas.paste(dealer.face(studio, dealer.any_card(studio)), place)


def _shot(rng: Generator, scene: Sample) -> Sample:
    """Now and then the photo's edge cuts the card. Half a card is none, as its symbols can't be counted."""
    canvas, lost = Canvas(rng, _photographed(rng, scene.view)), 0.0
    if rng.random() < 0.03:  # with no colour to see, any answer is as likely, and the net learns to say so
        canvas.pixels = grey(canvas.pixels)
        scene = scene._replace(digits=np.where([0, 1, 0, 0], rng.integers(3), scene.digits))
    if rng.random() < (0.1 if scene.overlap else 0.25):
        lost = rng.uniform(-0.1, 0.1) if rng.random() < 0.75 else rng.uniform(0.35, 0.6)
        beyond = turned(quads.box(-1, -1, 1, lost - 0.5), rng.integers(4) * np.pi / 2 + rng.normal(0, 0.08))
        canvas.fill(quads.locate(quads.locate(CARD_IN_VIEW, quads.UNIT + scene.shifts), beyond + 0.5), (0, 0, 0), 1)
    return scene._replace(view=canvas.pixels, overlap=scene.overlap * (lost < 0.35))
