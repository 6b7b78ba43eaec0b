"""From a rough outline to what the card in it shows."""

from dataclasses import dataclass

import numpy as np

from scanner import paths
from scanner.finders.set.game import ATTRIBUTES, SetCard
from scanner.vision import quads
from scanner.vision.arrays import Array, Quad
from scanner.vision.detection import Outline
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid

TRUSTED_SCORE = 0.9
"""Real cards score 0.99 or more, and other things that look like one up to 0.88."""
VIEW_WH = (80, 112)
CARD_IN_VIEW = quads.box(10, 10, 70, 102)
VIEW_AROUND_CARD = quads.project(quads.box(0, 0, *VIEW_WH), quads.homography(CARD_IN_VIEW, quads.UNIT))
_MAX_PASSES = 4
_SETTLED_SHIFT = 0.035
_HOPELESS_LOGIT = -4
_RARITY_LOGIT = 2.5
"""Half of the training views show a card, but the search goes looking for whatever is most like one."""
_SURE_CHANCE = 0.95
_PLAIN_CHANCE = 0.98
"""A reading as clear as this is spared a second opinion."""


@dataclass(frozen=True, eq=False)
class Look(Outline):
    """Its corners start along a short side, and its score is the chance that this is a whole SET card."""

    chances: Array
    """(4, 3), laid out like `ATTRIBUTES`."""

    @property
    def card(self) -> SetCard:
        return SetCard.from_digits(self.chances.argmax(1))

    @property
    def doubtful(self) -> tuple[str, ...]:
        return tuple(name for name, best in zip(ATTRIBUTES, self.chances.max(1), strict=True) if best < _SURE_CHANCE)


class Reader:
    def __init__(self) -> None:
        self._model = Model(paths.ASSETS / "set.onnx")

    def read(self, picture: Pyramid, rough: Quad) -> Look | None:
        """None if there is clearly no card. A loose outline is moved onto the card and read again."""
        corners = quads.portrait(rough)
        for _ in range(_MAX_PASSES):
            view = picture.warp(quads.locate(corners, VIEW_AROUND_CARD), VIEW_WH)
            (logits,), (shifts,), (is_sideways,), (is_card,) = self._model(view[None])
            if is_card < _HOPELESS_LOGIT:
                return None
            if is_sideways > 0:  # at a steep angle the long side looks the shorter
                corners = np.roll(corners, 1, axis=0)
            elif abs(shifts).mean() < _SETTLED_SHIFT:
                break
            elif not quads.is_convex(corners := quads.locate(corners, quads.UNIT + shifts)):
                return None
        if min(_card_chance(is_card), _chances(logits).max(1).min()) < _PLAIN_CHANCE:
            others, _, _, are_cards = self._model(np.stack([view[::-1], view[:, ::-1], view[::-1, ::-1]]))
            logits, is_card = (logits + others.sum(0)) / 4, (is_card + are_cards.sum()) / 4
        return Look(corners, _card_chance(is_card), _chances(logits))


def _card_chance(logit: float) -> float:
    return float(1 + np.tanh((logit - _RARITY_LOGIT) / 2)) / 2


def _chances(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))
