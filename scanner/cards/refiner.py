"""From a rough outline to a card's exact corners, and which way it is turned."""

from dataclasses import dataclass

import numpy as np

from scanner import paths
from scanner.vision import quads
from scanner.vision.arrays import Array, Quad
from scanner.vision.detection import Outline
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid

VIEW_WH = (112, 112)
CARD_IN_VIEW = quads.box(16, 16, 96, 96)
_VIEW_AROUND_CARD = quads.project(quads.box(0, 0, *VIEW_WH), quads.homography(CARD_IN_VIEW, quads.UNIT))
_HALF_TURN = [2, 3, 0, 1]
_ORIENTATIONS_AFTER_HALF_TURN = [2, 3, 0, 1, 6, 7, 4, 5]
_ORIENTATIONS_IN_A_MIRROR = [4, 7, 6, 5, 0, 3, 2, 1]
_MAX_PASSES = 6
_SETTLED_SHIFT = 0.006
_HOPELESS_LOGIT = -6


@dataclass(frozen=True, eq=False)
class Refined(Outline):
    """Its score is the chance that this is a card."""

    orientation_chances: Array
    """For each of `quads.ORIENTATIONS`, the chance that it lists the corners from the card's top left."""


class Refiner:
    def __init__(self) -> None:
        self._model = Model(paths.ASSETS / "refiner.onnx")

    def refine(self, picture: Pyramid, rough: Quad) -> Refined | None:
        """None if there is clearly no card.

        Each pass sees the card turned by a half, so that averaging the last two cancels the net's leanings.
        """
        corners, orientations, is_card = quads.portrait(rough), np.zeros(8), 0.0
        for done in range(_MAX_PASSES):
            corners, earlier = corners[_HALF_TURN], orientations[_ORIENTATIONS_AFTER_HALF_TURN]
            shifts, orientations, is_card = self._pass(picture, corners)
            orientations = (orientations + earlier) / 2
            settled = done > 0 and abs(shifts).mean() < _SETTLED_SHIFT
            corners = quads.locate(corners, quads.UNIT + shifts * (0.6 if settled else 1))
            if is_card < _HOPELESS_LOGIT or not quads.is_convex(corners):
                return None
            if settled:
                break
        chances = np.exp(orientations - orientations.max())
        # Only small print shows a mirror, so the net's word on that is never final.
        chances += 0.05 * chances[_ORIENTATIONS_IN_A_MIRROR]
        return Refined(corners, float(1 / (1 + np.exp(-is_card))), chances / chances.sum())

    def polish(self, picture: Pyramid, corners: Quad) -> Quad:
        """The mean of four opinions: upright and on its head, each also in a mirror."""
        opinions = [
            quads.locate(corners[order], quads.UNIT + self._pass(picture, corners[order])[0])[np.argsort(order)]
            for order in quads.ORIENTATIONS[::2]
        ]
        return np.asarray(np.mean(opinions, axis=0))

    def _pass(self, picture: Pyramid, corners: Quad) -> tuple[Array, Array, float]:
        """Corner shifts (4, 2) in card sizes, orientation logits, and the logit of being a card."""
        view = picture.warp(quads.locate(corners, _VIEW_AROUND_CARD), VIEW_WH)
        (shifts,), (orientations,), (is_card,) = self._model(view[None])
        return shifts.reshape(4, 2), orientations, float(is_card)
