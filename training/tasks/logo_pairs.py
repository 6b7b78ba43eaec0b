"""The pair net: from the embedder's features of an exemplar and of a region, whether they show the same logo, and
where that logo's box really is. It sees only how well each spot of one matches the nearby spots of the other."""

import argparse
from functools import cached_property
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.finders.logos.boxes import SIDE
from scanner.vision.arrays import Array
from scanner.vision.model import Model
from training import pretrained
from training.layers import conv, stage
from training.logos.regions import clutter, region
from training.logos.stock import LogoTask, Stock
from training.synthesis.studio import Studio

_GRID, _CHANNELS, _REACH = SIDE // 16, pretrained.WIDTHS[1], 3
_EXEMPLARS, _SIGHTINGS, _CLUTTER = 5000, 48, 12
_LOOKALIKES = 30
_WHOLE = np.array([0, 0, 1, 1], np.float32)


class PairNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.describe = nn.Sequential(nn.Conv2d(_CHANNELS, 64, 1, bias=False), nn.BatchNorm2d(64))
        self.compare = nn.Sequential(conv((2 * _REACH + 1) ** 2 + 2, 48), stage(48, 64), nn.Flatten())
        self.head = nn.Sequential(
            nn.Linear(64 * (_GRID // 2) ** 2, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(), nn.Linear(128, 5)
        )
        spots, steps = np.indices((_GRID, _GRID)).reshape(2, -1, 1), np.indices((2 * _REACH + 1,) * 2).reshape(2, 1, -1)
        rows, columns = (spots + steps - _REACH).clip(0, _GRID - 1)
        self._nearby = torch.from_numpy((np.arange(_GRID**2)[:, None] * _GRID**2 + rows * _GRID + columns).ravel())

    def forward(self, exemplars: Tensor, regions: Tensor) -> tuple[Tensor, Tensor]:
        """The logit that they are the same (pairs,), and the logo's box in shares of the region (pairs, 4)."""
        wanted, seen = (functional.normalize(self.describe(one).flatten(2)) for one in (exemplars, regions))
        likeness = wanted.transpose(1, 2) @ seen
        nearby = likeness.flatten(1).index_select(1, self._nearby).view(-1, _GRID**2, (2 * _REACH + 1) ** 2)
        spots = torch.cat([nearby, likeness.amax(2)[..., None], likeness.amax(1)[..., None]], 2)
        verdict = self.head(self.compare(spots.view(-1, _GRID, _GRID, spots.shape[2]).permute(0, 3, 1, 2)))
        return 3 * verdict[:, 0], verdict[:, 1:] / 4 + torch.from_numpy(_WHOLE)


class LogoPairs(LogoTask):
    name = "logo_pairs"
    steps = 4000
    input_wh = (SIDE, SIDE)
    outputs = ("logits", "boxes")
    _embedder: Model

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock)
        self.net = PairNet()

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> Self:
        task = super().from_arguments(args)
        task._embedder = Model(args.output / "logo_embedder.onnx")
        return task

    def example(self) -> dict[str, Array]:
        exemplars, regions = np.random.default_rng(0).random((2, 2, _CHANNELS, _GRID, _GRID), np.float32)
        return {"exemplars": exemplars, "regions": regions}

    def pace(self, step: int) -> float:
        return 0.6

    @cached_property
    def _exemplars(self) -> tuple[Array, ...]:
        """Brands, and an exemplar's embedding and features for each."""
        studio = Studio(self.stock, np.random.default_rng(0))
        brands = studio.rng.permutation(len(self.stock.brands))[:_EXEMPLARS]
        pictures = np.array([region(studio, self.stock, brand, 0.015, wildness=0.4)[0] for brand in brands.tolist()])
        return brands, *map(np.concatenate, zip(*map(self._embedder, np.array_split(pictures, 100)), strict=True))

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        studio, rng = Studio(self.stock, studio.rng), studio.rng
        brands, exemplar_embeddings, exemplar_features = self._exemplars
        right = rng.integers(len(brands), size=_SIGHTINGS)
        sightings = [region(studio, self.stock, brand, rng.choice([0.04, 0.1, 0.22])) for brand in brands[right]]
        pictures = [picture for picture, _ in sightings] + [clutter(studio, self.stock) for _ in range(_CLUTTER)]
        embeddings, features = self._embedder(np.array(pictures))
        cosines = embeddings @ exemplar_embeddings.T
        cosines[np.arange(_SIGHTINGS), right] = -1
        wrong = rng.permuted(np.argpartition(-cosines, _LOOKALIKES)[:, :_LOOKALIKES], axis=1)[:, 0]
        pairs = exemplar_features[np.r_[right, wrong]], np.concatenate([features[:_SIGHTINGS], features])
        logits, guesses = self.net(*map(torch.from_numpy, pairs))
        boxes = torch.tensor(np.array([box for _, box in sightings]), dtype=torch.float32)
        error = ((guesses[:_SIGHTINGS] - boxes).abs() / (boxes[:, 2:] - boxes[:, :2]).repeat(1, 2)).mean(1)
        is_same = (torch.arange(len(logits)) < _SIGHTINGS).float()
        return {
            "same": functional.binary_cross_entropy_with_logits(logits, is_same),
            "box": (error / 0.1).log1p().mean(),
        }
