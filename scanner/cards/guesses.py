"""The ways in which a card may lie under a rough outline, likeliest first. The catalogue decides among them."""

from collections.abc import Iterator

import numpy as np

from scanner.cards.refiner import Refined, Refiner
from scanner.vision import quads
from scanner.vision.arrays import Quad
from scanner.vision.detection import Outline
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

_INSETS = (0, 0.07, 0.14)
"""A sleeve's or a pocket's edge can pass for the card's, so an unread card is refined again from further in."""
_SAME_OUTLINE_IOU = 0.96
_MIN_ORIENTATION_CHANCE = 0.002
_MAX_ORIENTATIONS = 4
_CARD_ASPECT = 88 / 63
_MIN_HIDDEN, _MAX_HIDDEN = 0.08, 0.54


def guesses(refiner: Refiner, picture: Pyramid, rough: Outline, watch: Stopwatch) -> Iterator[Outline]:
    """Corners start at the card's top left. Each guess is worked out only when it is asked for."""
    tried: list[Refined] = []
    for inset in _INSETS:
        with watch.stage("refine"):
            refined = refiner.refine(
                picture, quads.locate(rough.corners, quads.box(inset, inset, 1 - inset, 1 - inset))
            )
        if refined is None or any(quads.iou(refined.corners, other.corners) > _SAME_OUTLINE_IOU for other in tried):
            break
        chances = refined.orientation_chances
        for orientation in np.argsort(-chances)[: 1 if tried else _MAX_ORIENTATIONS]:
            if chances[orientation] >= _MIN_ORIENTATION_CHANCE:
                yield Outline(refined.corners[quads.ORIENTATIONS[orientation]], refined.score * rough.score)
        tried.append(refined)
    for refined in tried[:1]:
        yield from (Outline(corners, refined.score * rough.score) for corners in _completed(refined.corners))


def _completed(visible: Quad) -> Iterator[Quad]:
    """A squat outline may be the top of a card whose foot lies under another."""
    for corners in visible[quads.ORIENTATIONS[:4]]:
        width, height = quads.size_wh(corners)
        shown = height / (width * _CARD_ASPECT)
        if _MIN_HIDDEN < 1 - shown < _MAX_HIDDEN:
            yield corners[[0, 1, 1, 0]] + (corners - corners[[0, 1, 1, 0]]) / shown
