"""The locator: where on a card its name, its number and one of its moves start."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.cards.ocr.strips import LOCATOR_CELL_PX, LOCATOR_WH, TURNS, Line
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from training.layers import Residual, Stem, conv, stage
from training.ocr import lines
from training.ocr.crops import cropped
from training.ocr.sideways import legend_half
from training.pictures import CARD_WH
from training.synthesis.studio import Studio
from training.task import Task, batched

_BATCH = 48
_TOLERANCES = torch.tensor([[2.5, 1.0], [1.5, 0.6], [2.5, 1.0]])
"""For each line, in x and y: the error in pixels that costs one nat."""
_ROWS, _COLUMNS = LOCATOR_WH[1] // LOCATOR_CELL_PX, LOCATOR_WH[0] // LOCATOR_CELL_PX
_CENTRES = (torch.cartesian_prod(torch.arange(_ROWS), torch.arange(_COLUMNS)).flip(1) + 0.5) * LOCATOR_CELL_PX
_FAR_AWAY, _UNKNOWN = 1e3, -1
_LEGEND_SHARE = 0.12


class LocatorNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Stem(32, True), stage(32, 48))
        self.coarse = nn.Sequential(stage(48, 64, depth=2), conv(64, 48, kernel=1))
        self.mix = Residual(48)
        self.head = nn.Conv2d(48, 3 * len(Line) + len(TURNS), 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, cards: Tensor) -> Tensor:
        """(batch, rows, columns, 12): each line's logit and its x and y from the cell's middle; logits of the turns."""
        fine = self.fine(cards)
        cells: Tensor = self.head(self.mix(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0)))
        return cells.permute(0, 2, 3, 1)


def _sample(studio: Studio) -> tuple[Pixels, Array, Array]:
    """A crop, the starts of its slots, and each line's turn."""
    rng, located = studio.rng, lines.located(studio.pictures)
    index = located.any_index(rng)
    picture, starts = studio.pictures.pictured[index][1], located.starts[index]
    if rng.random() < _LEGEND_SHARE:
        picture, starts = legend_half(rng, studio.pictures)
    if starts[0, 2] == 1 and rng.random() < 0.4:  # a sideways card may lie either way
        picture, starts = cv2.flip(picture, -1), [*CARD_WH, 3] - starts
    face = studio.face(cv2.resize(picture, (150, 210), interpolation=cv2.INTER_AREA), 210)
    crop, corners = cropped(studio, face, LOCATOR_WH, grey_share=0.08)
    points = np.where(np.isnan(starts[:, :2]), np.nan, quads.locate(corners, np.nan_to_num(starts[:, :2]) / CARD_WH))
    turns = np.fmax.reduceat(starts[:, 2], list(Line))
    return crop, points.astype(np.float32), np.nan_to_num(turns, nan=_UNKNOWN).astype(np.int64)


class Locator(Task):
    name = "locator"
    steps = 4400
    input_wh = LOCATOR_WH
    int8 = True
    outputs = ("cells",)

    def __init__(self) -> None:
        self.net = LocatorNet()

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        crops, starts, turns = batched([_sample(studio) for _ in range(_BATCH)])
        cells = self.net(crops).flatten(1, 2)
        losses = {}
        for line in Line:
            targets = starts[:, [slot is line for slot in lines.SLOTS]]
            chances = cells[..., 3 * line].log_softmax(1)
            points = _CENTRES + LOCATOR_CELL_PX * cells[..., 3 * line + 1 : 3 * line + 3]
            errors = ((points[:, :, None] - targets.nan_to_num(_FAR_AWAY)[:, None]).abs() / _TOLERANCES[line]).sum(3)
            # The floor keeps a wrongly located line from teaching anything.
            fits = (chances - errors.amin(2)).logsumexp(1).logaddexp(torch.tensor(-14.0))
            losses[line.name.lower()] = -fits[targets.isfinite().any((1, 2))].mean()
        at_lines = cells[..., : 3 * len(Line) : 3].detach().softmax(1).mT @ cells[..., 3 * len(Line) :]
        return losses | {"turn": 3 * functional.cross_entropy(at_lines.mT, turns, ignore_index=_UNKNOWN)}
