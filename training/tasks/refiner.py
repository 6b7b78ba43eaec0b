"""The refiner: from a roughly outlined card to its exact corners, which way is up, and whether it is a card."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.cards.refiner import CARD_IN_VIEW, VIEW_WH
from scanner.vision import quads
from scanner.vision.arrays import Array, Quad
from training.layers import Residual, Stem, stage
from training.synthesis import effects
from training.synthesis.canvas import Canvas, any_holder
from training.synthesis.closeups import nudged, surround
from training.synthesis.studio import Studio
from training.synthesis.textures import log_uniform
from training.task import Task, batched

BATCH = 96
_CARD_PX = float(CARD_IN_VIEW[2, 0] - CARD_IN_VIEW[0, 0])
_ORIENTATION_SHARES = [0.37, 0.06, 0.32, 0.06, 0.08, 0.015, 0.08, 0.015]
_UNKNOWN = -100


class RefinerNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Stem(24, True), Residual(24), stage(24, 48), stage(48, 80), stage(80, 112), nn.Flatten()
        )
        self.mix = nn.Sequential(nn.Linear(112 * 16, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU())
        self.corners = nn.Linear(112 * 16 + 192, 8)
        self.classes = nn.Linear(192, 9)
        nn.init.zeros_(self.corners.weight)

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Corner shifts in card sizes (batch, 8), orientation logits (batch, 8), and the logit of being a card."""
        features = self.body(views)
        mixed = self.mix(features)
        classes = self.classes(mixed)
        return 0.02 * self.corners(torch.cat([0.2 * features, mixed], 1)), classes[:, :8], classes[:, 8]


def _paint_no_card(studio: Studio, canvas: Canvas, quad: Quad) -> None:
    rng = studio.rng
    kind = rng.random()
    if kind < 0.4:
        canvas.add_holder(quad, any_holder(rng))
        canvas.paste(studio.decoy(_CARD_PX), quad)
    elif kind < 0.6:  # a card's art or text box
        top = rng.choice([0.1, 0.5]) + rng.normal(0, 0.02)
        part = quads.box(0.08, top, 0.92, top + rng.uniform(0.36, 0.45))[quads.ORIENTATIONS[rng.integers(4)]]
        studio.lay(canvas, quads.project(quads.UNIT, quads.homography(part, quad)), "bare")
    elif kind < 0.7:  # the gap between two cards
        step = np.eye(2)[rng.integers(2)]
        for shift in rng.uniform(0.42, 0.62) - np.array([0, 1.05]):
            studio.lay(canvas, quads.locate(quad, quads.UNIT + step * shift), "bare")


def _sample(studio: Studio) -> tuple[Array, ...]:
    rng = studio.rng
    canvas = studio.canvas(VIEW_WH)
    quad = nudged(rng, CARD_IN_VIEW, log_uniform(rng, 0.006, 0.085))
    orientation = rng.choice(8, p=_ORIENTATION_SHARES)
    is_card = rng.random() < 0.85
    if is_card:
        has_no_top = rng.random() < 0.04
        card = studio.any_card(set_share=float(has_no_top))
        surround(studio, canvas, studio.face(card, _CARD_PX), quad[quads.ORIENTATIONS[orientation]])
        orientation = _UNKNOWN if has_no_top else orientation
    else:
        _paint_no_card(studio, canvas, quad)
        orientation = _UNKNOWN
    shifts = ((quad - CARD_IN_VIEW) / _CARD_PX).astype(np.float32).ravel()
    return effects.camera(rng, canvas.pixels), shifts, np.array(orientation), np.array(is_card, np.float32)


class Refiner(Task):
    name = "refiner"
    steps = 6000
    input_wh = VIEW_WH
    outputs = ("shifts", "orientations", "is_card")

    def __init__(self) -> None:
        self.net = RefinerNet()

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        views, shifts, orientations, is_card = batched([_sample(studio) for _ in range(BATCH)])
        guessed_shifts, orientation_logits, card_logits = self.net(views)
        # The logarithm makes halving a small error count as much as halving a large one.
        error = ((guessed_shifts - shifts).abs() / 0.01).log1p().mean(1)
        return {
            "corners": 3 * (error * is_card).sum() / is_card.sum(),
            "orientation": 0.3 * functional.cross_entropy(orientation_logits, orientations, ignore_index=_UNKNOWN),
            "card": functional.binary_cross_entropy_with_logits(card_logits, is_card),
        }
