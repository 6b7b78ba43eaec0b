"""Waldo's first look: each cell of a stride-8 grid scores every character and points at the head."""

import argparse

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scanner.finders.waldo.scout import HEAD_PX, STRIDE, cell_heads, working_scale
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from training.layers import Residual, Stem, stage
from training.synthesis.studio import Studio
from training.synthesis.textures import log_uniform
from training.task import batched
from training.waldo import collage, drawings
from training.waldo.cast import PuzzleTask
from training.waldo.pages import Page

_BATCH = 40
_SIDE = 80
_CELLS = cell_heads(*np.mgrid[: _SIDE // STRIDE, : _SIDE // STRIDE])


class ScoutNet(nn.Module):
    def __init__(self, characters: int) -> None:
        super().__init__()
        self.body = nn.Sequential(Stem(32, False), Residual(32), stage(32, 48, depth=3))
        self.head = nn.Conv2d(48, characters + 3, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias = nn.Parameter(torch.tensor([-5.0] * characters + [0.0] * 3))

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """For each cell: the characters' logits, and the step to the head (3)."""
        cells = self.head(self.body(pictures)).permute(0, 2, 3, 1)
        return cells[..., :-3], cells[..., -3:]


class WaldoScout(PuzzleTask):
    name = "waldo_scout"
    steps = 3000
    input_wh = (_SIDE, _SIDE)
    outputs = ("logits", "steps")
    any_size = True

    def __init__(self, args: argparse.Namespace) -> None:
        super().__init__(args)
        self.net = ScoutNet(len(self.characters))

    def pace(self, step: int) -> float:
        return 0.5

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        pictures, heat, weights, steps = batched([self._sample(studio.rng) for _ in range(_BATCH)])
        logits, guesses = self.net(pictures)
        surprise = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
        focal = surprise * (logits.sigmoid() - heat).abs() * weights
        nearness = heat.amax(3)
        return {
            "heat": focal.sum() / _BATCH,
            "steps": 3 * ((guesses - steps).abs().sum(3) * nearness).sum() / (nearness.sum() + 1),
        }

    def _sample(self, rng: Generator) -> tuple[Array, ...]:
        pixels, page = self._crowd(rng)
        heat = np.zeros((*_CELLS.shape[:2], len(self.characters)), np.float32)
        weights = np.broadcast_to(page.labelled, heat.shape).astype(np.float32)
        head = np.array([*rng.uniform(12, _SIDE - 12, 2), log_uniform(rng, 14, 48)])
        steps = np.dstack([(head[:2] - _CELLS[..., :2]) / HEAD_PX, np.log(head[2] / _CELLS[..., 2])])
        distance = np.hypot(steps[..., 0], steps[..., 1]) * HEAD_PX
        kind = rng.random()
        if kind < 0.6:
            character = self.cast.anyone(rng)
            pixels = collage.pasted(rng, pixels, self.cast.cut_out(rng, character), head)
            heat[..., character] = np.exp((distance.min() ** 2 - distance**2) / (2 * 4**2))
            weights[distance < 12] = 0.3  # telling the characters apart is the judge's job
            weights[distance < 12, character] = 2
        elif kind < 0.8:  # the seams of a collage must prove nothing
            other = collage.masked(rng, self._crowd(rng, drawings.SIDE)[0])
            pixels = collage.pasted(rng, pixels, self.cast.stranger(rng) if kind < 0.68 else other, head)
        pixels = collage.spoilt(rng, pixels, max(head[2], 20))
        if kind >= 0.6 and rng.random() < 0.5:
            pixels = np.rot90(pixels, int(rng.integers(1, 4)))
            weights[:] = 1  # nobody is looked for on his side
        return pixels, heat, weights, steps.astype(np.float32)

    def _crowd(self, rng: Generator, side: int = _SIDE) -> tuple[Pixels, Page]:
        """A piece of a page that has none of its figures in it."""
        for _ in range(20):
            page = self.pages[rng.integers(len(self.pages))]
            reach = side / 2 / working_scale(page.picture) / log_uniform(rng, 0.6, 1.4)
            centre = rng.uniform(0.03, 0.97, 2) * (page.picture.width, page.picture.height)
            square = quads.box(-reach, -reach, reach, reach)[quads.ORIENTATIONS[4 * rng.integers(2)]]
            pixels = page.picture.warp(square + centre, (side, side))
            is_clear = all(abs(one.head[:2] - centre).max() > reach + one.head[2] / 2 for one in page.figures)
            if is_clear and (pixels[::8, ::8].std() > 10 or rng.random() < 0.1):
                return pixels, page
        return np.zeros_like(pixels), page
