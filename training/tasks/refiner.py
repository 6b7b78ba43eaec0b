"""The refiner: from a roughly outlined card to its exact corners, which way is up, and whether it is a card."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.cards.refiner import CARD_IN_VIEW, VIEW_WH
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.pyramid import Pyramid
from training.layers import Residual, Stem, conv, stage
from training.synthesis import effects
from training.synthesis.canvas import Canvas, any_holder
from training.synthesis.closeups import nudged, surround
from training.synthesis.studio import Studio
from training.synthesis.textures import log_uniform
from training.task import Task, batched

BATCH = 96
_CARD_PX = float(CARD_IN_VIEW[2, 0] - CARD_IN_VIEW[0, 0])
_ORIENTATION_SHARES = [0.37, 0.06, 0.32, 0.06, 0.08, 0.015, 0.08, 0.015]
_CROWDED_SHARE = 0.38
_UNKNOWN = -100
_CELL_CENTRES = (torch.arange(4, VIEW_WH[0], 8) - VIEW_WH[0] / 2) / _CARD_PX
_BANDS = (slice(None, 4), slice(-4, None))
_ALONG = _CELL_CENTRES[1:-1, None]
_ACROSS = torch.stack([_CELL_CENTRES[band] for band in _BANDS * 2])[:, None]
_CORNERS = torch.from_numpy(quads.UNIT - 0.5)


class RefinerNet(nn.Module):
    """Cells along each edge say where it runs and how sure they are; a weighted line through them is the edge.

    Positions are in card sizes from the view's centre, and edges in the order left, right, top, bottom.
    """

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList([nn.Sequential(Stem(32, True), stage(32, 48)), stage(48, 72), stage(72, 96)])
        self.narrow = nn.ModuleList([conv(96, 72, kernel=1), conv(72, 48, kernel=1)])
        self.up = nn.ModuleList([Residual(72), Residual(48)])
        self.edges = nn.Conv2d(48, 4, 1)
        nn.init.zeros_(self.edges.weight)
        self.classes = nn.Sequential(
            nn.Flatten(), nn.Linear(96 * 16, 96, bias=False), nn.BatchNorm1d(96), nn.ReLU(), nn.Linear(96, 9)
        )

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Corner shifts in card sizes (batch, 8), orientation logits (batch, 8), and the logit of being a card."""
        positions, sureness, classes = self.votes(views)
        return _corner_shifts(positions, sureness), classes[:, :8], classes[:, 8]

    def votes(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each cell's position for its edge and log precision, as (batch, edge, along, across); and class logits."""
        skips, features = [], views
        for down in self.down:
            features = down(features)
            skips.append(features)
        for narrow, up, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            features = up(
                functional.interpolate(narrow(features), scale_factor=2.0)[..., : skip.shape[2], : skip.shape[3]] + skip
            )
        cells = self.edges(features).float()
        sides, ends = cells[:, :2], cells[:, 2:].transpose(2, 3)
        bands = torch.stack([edges[:, :, 1:-1, band] for edges in (sides, ends) for band in _BANDS], 2)
        return _ACROSS + 0.05 * bands[:, 0], bands[:, 1].clamp(-5, 3), self.classes(skips[-1])


def _corner_shifts(positions: Tensor, sureness: Tensor) -> Tensor:
    weights = (2 * sureness).flatten(2).softmax(2).view_as(sureness)

    def mean(values: Tensor) -> Tensor:
        return (weights * values).sum((2, 3), keepdim=True)

    along = _ALONG - mean(_ALONG)
    slopes = mean(along * positions) / (mean(along * along) + 0.001)
    middles, slopes = (mean(positions) - slopes * mean(_ALONG)).flatten(1), slopes.flatten(1)
    side, end = [0, 1, 1, 0], [2, 2, 3, 3]
    x = (middles[:, side] + slopes[:, side] * middles[:, end]) / (1 - slopes[:, side] * slopes[:, end]).clamp(min=0.5)
    return (torch.stack([x, middles[:, end] + slopes[:, end] * x], 2) - _CORNERS).flatten(1)


def _edge_positions(shifts: Tensor) -> Tensor:
    """What each cell should say, given the true corners."""
    corners = shifts.view(-1, 4, 2) + _CORNERS
    starts = torch.cat([corners[:, [0, 1]], corners[:, [0, 3]].flip(2)], 1)[..., None, None]
    runs = torch.cat([corners[:, [3, 2]], corners[:, [1, 2]].flip(2)], 1)[..., None, None] - starts
    return starts[:, :, 0] + (_ALONG - starts[:, :, 1]) * runs[:, :, 0] / runs[:, :, 1]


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


def _real_view(studio: Studio, quad: Quad) -> Pixels:
    photo, cards = studio.pictures.outlined_photos[studio.rng.integers(len(studio.pictures.outlined_photos))]
    to_photo = quads.homography(quad, quads.portrait(studio.rng.choice(cards)))
    return Pyramid(photo).warp(quads.project(quads.box(0, 0, *VIEW_WH), to_photo), VIEW_WH)


def _sample(studio: Studio) -> tuple[Array, ...]:
    rng = studio.rng
    canvas = studio.canvas(VIEW_WH)
    quad = nudged(rng, CARD_IN_VIEW, log_uniform(rng, 0.006, 0.11))
    orientation = rng.choice(8, p=_ORIENTATION_SHARES)
    is_card = rng.random() < 0.85
    if is_card and rng.random() < 0.05:
        canvas.pixels, orientation = _real_view(studio, quad[quads.ORIENTATIONS[orientation]]), _UNKNOWN
    elif is_card:
        has_no_top = rng.random() < 0.04
        card = studio.any_card(set_share=float(has_no_top))
        surround(studio, canvas, studio.face(card, _CARD_PX), quad[quads.ORIENTATIONS[orientation]], _CROWDED_SHARE)
        orientation = _UNKNOWN if has_no_top else orientation
    else:
        _paint_no_card(studio, canvas, quad)
        orientation = _UNKNOWN
    shifts = ((quad - CARD_IN_VIEW) / _CARD_PX).astype(np.float32).ravel()
    return effects.camera(rng, canvas.pixels), shifts, np.array(orientation), np.array(is_card, np.float32)


class Refiner(Task):
    name = "refiner"
    steps = 25000
    input_wh = VIEW_WH
    int8 = True
    outputs = ("shifts", "orientations", "is_card")
    net: RefinerNet

    def __init__(self) -> None:
        self.net = RefinerNet()

    def pace(self, step: int) -> float:
        return 1 if step <= 2000 else 0.4

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        views, shifts, orientations, is_card = batched([_sample(studio) for _ in range(BATCH)])
        positions, sureness, classes = self.net.votes(views)
        miss = (positions - _edge_positions(shifts)).abs() / 0.02
        # Logarithms make halving a small error count as much as halving a large one.
        votes = (3 * (miss * sureness.exp()).log1p() - sureness).mean((1, 2, 3))
        corners = ((_corner_shifts(positions, sureness) - shifts).abs() / 0.01).log1p().mean(1)
        return {
            "votes": (votes * is_card).sum() / is_card.sum(),
            "corners": 3 * (corners * is_card).sum() / is_card.sum(),
            "orientation": 0.5 * functional.cross_entropy(classes[:, :8], orientations, ignore_index=_UNKNOWN),
            "card": 1.5 * functional.binary_cross_entropy_with_logits(classes[:, 8], is_card),
        }
