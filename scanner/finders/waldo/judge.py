"""The second look: a larger net sees each candidate alone, upright and at one size."""

from pathlib import Path

import numpy as np

from scanner.finders.waldo.heads import around, moved
from scanner.vision import quads
from scanner.vision.arrays import Array
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid

VIEW_WH = (48, 56)
HEAD_IN_VIEW = np.array([22, 20, 24], np.float32)
"""Left of the middle, since the Wizard holds his staff on the right."""
VIEW = (quads.box(0, 0, *VIEW_WH) - HEAD_IN_VIEW[:2]) / HEAD_IN_VIEW[2]
_RARITY_LOGIT = 2.5
"""Two in five of the training views show a character, and far fewer of the candidates do."""
_FINALISTS = 5
_GLANCES = np.array([[0, 0, 0], [0.04, 0.04, -0.12], [-0.04, -0.04, 0.12], [0.04, -0.04, 0.05], [-0.04, 0.04, -0.05]])


class Judge:
    def __init__(self, model: Path) -> None:
        self.model = Model(model)

    def finalists(self, upright: Pyramid, candidates: Array) -> tuple[Array, Array]:
        """The likeliest few for each character, centred anew: their heads (n, 3) and logits (n, characters)."""
        logits, steps = self._look(upright, candidates)
        best = np.unique(np.argsort(-logits, axis=0)[:_FINALISTS])
        return moved(candidates, steps)[best], logits[best]

    def verdicts(self, upright: Pyramid, heads: Array) -> Array:
        """Logits (n, characters)."""
        # A look-alike that passes from one spot seldom passes from five.
        return np.asarray(np.mean([self._look(upright, moved(heads, step[None]))[0] for step in _GLANCES], 0))

    def _look(self, upright: Pyramid, heads: Array) -> list[Array]:
        """Logits (n, characters), and the steps (n, 3) to the true heads."""
        logits, steps = self.model(np.stack([upright.warp(around(head, VIEW), VIEW_WH) for head in heads]))
        return [logits - _RARITY_LOGIT, steps]
