"""From a rough outline to a card's exact corners, and which way it is turned."""

import math
from collections.abc import Iterable, Sequence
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


class _Fit:
    """One outline on its way to a card's edges."""

    def __init__(self, rough: Quad) -> None:
        self.corners = quads.portrait(rough)[_HALF_TURN]
        self.is_lost = self.is_settled = False
        self._orientations = np.zeros(8)
        self._card_logit: float | None = None

    def follow(self, shifts: Array, orientations: Array, card_logit: float) -> None:
        """Each pass sees the card turned by a half, so that averaging the last two cancels the net's leanings."""
        self.is_settled = self._card_logit is not None and abs(shifts).mean() < _SETTLED_SHIFT
        self.corners = quads.locate(self.corners, quads.UNIT + shifts * (0.6 if self.is_settled else 1))[_HALF_TURN]
        self._orientations = (self._orientations + orientations)[_ORIENTATIONS_AFTER_HALF_TURN] / 2
        self._card_logit = float(card_logit)
        self.is_lost = card_logit < _HOPELESS_LOGIT or not quads.is_convex(self.corners)

    def result(self) -> Refined | None:
        if self.is_lost or self._card_logit is None:
            return None
        chances = np.exp(self._orientations - self._orientations.max())
        # Only small print shows a mirror, so the net's word on that is never final.
        chances += 0.05 * chances[_ORIENTATIONS_IN_A_MIRROR]
        return Refined(self.corners, 1 / (1 + math.exp(-self._card_logit)), chances / chances.sum())


class Refiner:
    def __init__(self) -> None:
        self._model = Model(paths.ASSETS / "refiner.onnx")

    def refine(self, picture: Pyramid, roughs: Sequence[Quad]) -> list[Refined | None]:
        """None where there is clearly no card. Outlines are a third cheaper together than one by one."""
        fits = [_Fit(rough) for rough in roughs]
        for _ in range(_MAX_PASSES):
            if moving := [fit for fit in fits if not (fit.is_settled or fit.is_lost)]:
                for fit, *opinion in zip(moving, *self._pass(picture, [fit.corners for fit in moving]), strict=True):
                    fit.follow(*opinion)
        return [fit.result() for fit in fits]

    def polish(self, picture: Pyramid, corners: Quad) -> Quad:
        """The mean of four opinions: upright and on its head, each also in a mirror."""
        orders = quads.ORIENTATIONS[::2]
        all_shifts, _, _ = self._pass(picture, corners[orders])
        opinions = [
            quads.locate(corners[order], quads.UNIT + shifts)[np.argsort(order)]
            for order, shifts in zip(orders, all_shifts, strict=True)
        ]
        return np.asarray(np.mean(opinions, axis=0))

    def _pass(self, picture: Pyramid, outlines: Iterable[Quad]) -> tuple[Array, Array, Array]:
        """For each outline: corner shifts (4, 2) in card sizes, orientation logits, and the logit of being a card."""
        views = np.array([picture.warp(quads.locate(corners, _VIEW_AROUND_CARD), VIEW_WH) for corners in outlines])
        shifts, orientations, card_logits = self._model.in_batches(views)
        return shifts.reshape(-1, 4, 2), orientations, card_logits
