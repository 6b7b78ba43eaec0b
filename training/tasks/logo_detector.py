"""The logo detector: the card detector's design on a pretrained backbone, boxing anything that may be a logo.

A cell's two anchors are for compact and for long boxes, so that a word and the badge that holds it can both be found.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scanner.vision.arrays import Array
from scanner.vision.detection import STRIDE
from training import pretrained
from training.layers import stage
from training.logos.scenes import made_up_scene, real_scene
from training.logos.stock import LogoTask, Stock
from training.synthesis.studio import Studio
from training.task import batched
from training.tasks.detector import DetectorNet

_BATCH_PIXELS = 20 * 192**2
_SHAPES_WH = [(192, 192), (192, 128), (128, 128), (256, 192), (192, 256), (256, 128)]
_REAL_SHARE = 0.2
_UNLABELLED_WEIGHT = 0.3
"""Real photos show other logos besides the labelled ones."""


class BoxNet(DetectorNet):
    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Score logits (batch, rows, columns, 2), and offsets in pixels of left, top, right and bottom (..., 2, 4)."""
        logits, corners = super().forward(pictures)
        return logits, torch.cat([corners[..., 0:2], corners[..., 4:6]], -1)


def _sample(studio: Studio, stock: Stock, size_wh: tuple[int, int]) -> tuple[Array, ...]:
    """A scene, padded with black as the finder pads photos, and its targets."""
    rng = studio.rng
    is_real = rng.random() < _REAL_SHARE
    spare = rng.integers(64, size=2) * (rng.random(2) < 0.5)
    width, height = (size_wh - spare).tolist()
    pixels, boxes = (real_scene if is_real else made_up_scene)(studio, stock, (width, height))
    left, top = spare // 2
    padded = np.zeros((*size_wh[::-1], 3), np.uint8)
    padded[top : top + height, left : left + width] = pixels
    cells = np.mgrid[: size_wh[1] // STRIDE, : size_wh[0] // STRIDE][::-1].reshape(2, -1).T
    centres = (cells + 0.5) * STRIDE - (left, top)
    return padded, *_targets(boxes, centres, (width, height), _UNLABELLED_WEIGHT if is_real else 1)


def _targets(boxes: Array, centres: Array, size_wh: tuple[int, int], empty_weight: float) -> tuple[Array, ...]:
    scores, offset_weights = np.zeros((2, len(centres), 2), np.float32)
    score_weights = np.full_like(scores, empty_weight)
    offsets = np.tile(np.array([-1, -1, 1, 1], np.float32), (len(centres), 2, 1))
    for whole in sorted(boxes, key=lambda box: -np.prod(box[2:] - box[:2])):
        box = whole.clip(0, size_wh * 2)
        size = box[2:] - box[:2]
        if size.min() < 4:
            continue
        spot = (centres - (box[:2] + box[2:]) / 2) / np.maximum(size, 1.3 * STRIDE)
        cells = np.flatnonzero(np.maximum(abs(spot[:, 0]), abs(spot[:, 1])) < 0.45)
        if not len(cells) or size.prod() < 0.5 * np.prod(whole[2:] - whole[:2]):
            score_weights[cells] = 0
            continue
        centrality = np.exp(-np.square(spot[cells]).sum(1) / (2 * 0.22**2))
        for anchor in np.flatnonzero([size[0] < 2.2 * size[1], size[0] > 1.6 * size[1]]):
            scores[cells, anchor] = centrality / centrality.max()
            score_weights[cells, anchor] = np.clip(40 / len(cells), 0.5, 6)
            offsets[cells, anchor] = box - np.tile(centres[cells], 2)
            offset_weights[cells, anchor] = centrality / centrality.sum() / np.sqrt(len(boxes))
    return scores, score_weights, offsets, offset_weights


class LogoDetector(LogoTask):
    name = "logo_detector"
    steps = 9000
    input_wh = (192, 192)
    outputs = ("logits", "offsets")
    any_size = True

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock)
        self.net = BoxNet([*pretrained.mobilenet(), stage(128, 128)], (*pretrained.WIDTHS, 128))

    def pace(self, step: int) -> float:
        return 0.25

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        studio = Studio(self.stock, studio.rng)
        width, height = _SHAPES_WH[studio.rng.integers(len(_SHAPES_WH))]
        samples = [_sample(studio, self.stock, (width, height)) for _ in range(_BATCH_PIXELS // (width * height))]
        pictures, scores, score_weights, offsets, offset_weights = batched(samples)
        logits, guesses = (output.flatten(1, 2) for output in self.net(pictures))
        surprise = functional.binary_cross_entropy_with_logits(logits, scores, reduction="none")
        focal = surprise * (logits.sigmoid() - scores).square() * score_weights
        error = ((guesses - offsets).abs() / (offsets[..., 2:] - offsets[..., :2]).repeat(1, 1, 1, 2)).mean(-1)
        return {
            "score": focal.sum() / 100,
            "box": 3 * ((error / 0.1).log1p() * offset_weights).sum() / offset_weights.sum(),
        }
