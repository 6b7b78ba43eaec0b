"""The detector: every cell of a stride-8 grid scores the card that it lies on and points at its corners.

A quad's corners have no natural first one, and any rule for choosing it jumps at some angle. So a cell has two
anchors, for square-on and for diagonal cards, and neither is asked about the angles at which its rule jumps.
"""

from itertools import pairwise

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.vision import quads
from scanner.vision.arrays import Array, Quad
from scanner.vision.detection import STRIDE
from training.layers import Residual, Stem, conv, stage
from training.synthesis.scenes import any_scene
from training.synthesis.studio import Studio
from training.task import Task, batched

_BATCH_PIXELS = 32 * 192**2
_SHAPES_WH = [(192, 192), (192, 128), (128, 192), (320, 192), (192, 320), (256, 256), (384, 256)]
"""With a single shape, the net learns to lean on where the picture's borders are."""
_ANCHORS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * np.exp(1j * np.array([[0], [np.pi / 4]]))
_MIN_VISIBLE = 0.4


class DetectorNet(nn.Module):
    def __init__(self, down: list[nn.Module], widths: tuple[int, ...]) -> None:
        """The stages on the way `down` give `widths` channels at strides 8, 16, 32 and 64."""
        super().__init__()
        self.down = nn.ModuleList(down)
        self.narrow = nn.ModuleList(conv(wide, narrow, kernel=1) for wide, narrow in pairwise(widths[::-1]))
        self.up = nn.ModuleList(Residual(width) for width in widths[-2::-1])
        self.head = nn.Conv2d(widths[0], 2 * 10, 1)
        nn.init.normal_(self.head.weight, std=0.005)
        anchors = np.stack([_ANCHORS.real, _ANCHORS.imag], -1).reshape(2, 8)
        self.head.bias = nn.Parameter(torch.tensor(np.c_[[-3, -3], [0, 0], anchors]).float().flatten())

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Score logits (batch, rows, columns, 2), and corner offsets in pixels (batch, rows, columns, 2, 8)."""
        skips, features = [], pictures
        for down in self.down:
            features = down(features)
            skips.append(features)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            features = up(functional.interpolate(narrow(features), scale_factor=2.0) + skip)
        cells = self.head(features).permute(0, 2, 3, 1).unflatten(3, (2, 10))
        return cells[..., 0], cells[..., 2:] * (24 * cells[..., 1:2].exp())


def _anchored(quad: Quad) -> tuple[Array, Array]:
    """The corners in each anchor's order (2, 4, 2), and how well each anchor suits the quad, from 0 to 1."""
    orders = quad[quads.ORIENTATIONS[:4]]
    angles = abs(np.angle(_ANCHORS.conj() @ ((orders - quad.mean(0)) @ [1, 1j]).T, deg=True))
    return orders[angles.argmin(1)], np.clip((38 - angles.min(1)) / 12, 0, 1)


def _sample(studio: Studio, size_wh: tuple[int, int]) -> tuple[Array, ...]:
    """A scene, padded with black as the scanner pads photos, and its targets."""
    rng = studio.rng
    width, height = (size_wh - rng.integers(64, size=2) * (rng.random(2) < 0.7)).tolist()
    scene = any_scene(studio, (width, height))
    height, width = scene.pixels.shape[:2]
    left, top = (size_wh[0] - width) // 2, (size_wh[1] - height) // 2
    padded = np.zeros((*size_wh[::-1], 3), np.uint8)
    padded[top : top + height, left : left + width] = scene.pixels
    cells = np.mgrid[: size_wh[1] // STRIDE, : size_wh[0] // STRIDE][::-1].reshape(2, -1).T
    centres = (cells + 0.5) * STRIDE - (left, top)
    return padded, *_targets(scene.cards, centres, ((centres > 0) & (centres < (width, height))).all(1))


def _targets(cards: list[Quad], centres: Array, free: Array) -> tuple[Array, ...]:
    """Cards claim the `free` cells that they cover, from the top of the pile down."""
    scores, score_weights = np.zeros((len(centres), 2), np.float32), np.ones((len(centres), 2), np.float32)
    offsets, offset_weights = np.zeros((len(centres), 2, 8), np.float32), np.zeros((len(centres), 2), np.float32)
    sizes = np.ones(len(centres), np.float32)
    for quad in reversed(cards):
        spot = quads.project(centres, quads.homography(quad, quads.UNIT)) - 0.5
        cells = np.flatnonzero(free & (np.maximum(abs(spot[:, 0]), abs(spot[:, 1])) < 0.5))
        free[cells] = False
        area = cv2.contourArea(quad.astype(np.float32))
        visible = len(cells) * STRIDE**2 / area
        if not len(cells) or visible < _MIN_VISIBLE:
            score_weights[cells] = visible < _MIN_VISIBLE / 2
            continue
        centrality = np.exp(-np.square(spot[cells] - spot[cells].mean(0)).sum(1) / (2 * 0.2**2))
        corners, suitability = _anchored(quad)
        scores[cells] = np.outer(centrality / centrality.max(), suitability)
        score_weights[cells] = np.clip(60 / len(cells), 0.5, 4)
        offsets[cells] = (corners - centres[cells, None, None]).reshape(-1, 2, 8)
        offset_weights[cells] = scores[cells] / scores[cells].sum() / np.sqrt(len(cards))
        sizes[cells] = np.sqrt(area)
    return scores, score_weights, offsets, offset_weights, sizes


class Detector(Task):
    name = "detector"
    steps = 30000
    input_wh = (192, 192)
    int8 = True
    outputs = ("logits", "offsets")
    any_size = True

    def __init__(self) -> None:
        down = [nn.Sequential(Stem(24, False), stage(24, 40)), stage(40, 64), stage(64, 96), stage(96, 128, depth=2)]
        self.net = DetectorNet([*down], (40, 64, 96, 128))

    def pace(self, step: int) -> float:
        # Its batches are small, and at the full rate their noise soon keeps the corners from getting closer.
        return 1 if step <= 3700 else 0.25

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        width, height = _SHAPES_WH[studio.rng.integers(len(_SHAPES_WH))]
        samples = [_sample(studio, (width, height)) for _ in range(_BATCH_PIXELS // (width * height))]
        pictures, scores, score_weights, offsets, offset_weights, sizes = batched(samples)
        logits, guesses = (output.flatten(1, 2) for output in self.net(pictures))
        surprise = functional.binary_cross_entropy_with_logits(logits, scores, reduction="none")
        focal = surprise * (logits.sigmoid() - scores).square() * score_weights
        error = (guesses - offsets).abs().mean(-1) / sizes[..., None]
        return {
            "score": focal.sum() / 100,
            "corners": 4 * ((error / 0.05).log1p() * offset_weights).sum() / offset_weights.sum(),
        }
