"""The SET reader: from a roughly outlined card to its four attributes, its corners, and whether it is a SET card."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.finders.set.reader import VIEW_WH
from training.layers import conv, stage
from training.set.views import stray_sample, two_samples
from training.synthesis.studio import Studio
from training.task import Task, batched

_SCENES, _STRAYS = 22, 32
_STRAY_WEIGHT = 3
"""A photo has far more places without a card than with one."""
_OPPONENTS = torch.tensor([[0.7, 0.7, 0.7], [3.5, -3.5, 0], [-1.75, -1.75, 3.5]])
"""Lightness, red against green and blue against yellow. The colours are raised, since a thin line has little."""
_SHIFT_UNIT = 0.1
_READABLE_IOU, _CARD_IOU, _NO_CARD_IOU = 0.68, (0.4, 0.7), 0.35


class SetNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(3, 32, stride=4, kernel=4), stage(32, 40), stage(40, 64), stage(64, 80, depth=0))
        self.head = nn.Sequential(
            nn.Flatten(), nn.Linear(80 * 12, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU(), nn.Linear(160, 22)
        )

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Attribute logits (batch, 4, 3), corner shifts (batch, 4, 2), and the logits of being sideways and a card."""
        outputs = self.head(self.body(_against_the_paper(views)))
        shifts = _SHIFT_UNIT * outputs[:, 12:20].reshape(-1, 4, 2)
        return outputs[:, :12].reshape(-1, 4, 3), shifts, outputs[:, 20], outputs[:, 21]


def _against_the_paper(views: Tensor) -> Tensor:
    """How each pixel differs from the card's own white, which takes out the light's colour and strength.

    The white is the upper quartile of the card's pixels: ink covers under half of a card, and glare seldom a quarter.
    """
    pixels = views.float() + 4
    sample = pixels[:, 16:-14:8, 15:-13:7].flatten(1, 2)
    paper = sample.topk(sample.shape[1] // 4, dim=1).values[:, -1:]
    opponents = (_OPPONENTS / paper) @ pixels.flatten(1, 2).transpose(1, 2) - _OPPONENTS.sum(1, keepdim=True)
    return opponents.tanh().view(-1, 3, *views.shape[1:3])


def _mean(losses: Tensor, counted: Tensor) -> Tensor:
    return (losses * counted).sum() / counted.sum().clamp(min=1)


class SetReader(Task):
    name = "set"
    steps = 10000
    input_wh = VIEW_WH
    outputs = ("attributes", "shifts", "is_sideways", "is_card")
    net: SetNet

    def __init__(self) -> None:
        self.net = SetNet()

    def pace(self, step: int) -> float:
        return 0.5

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        samples = [sample for _ in range(_SCENES) for sample in two_samples(studio)]
        samples += [stray_sample(studio) for _ in range(_STRAYS)]
        views, digits, shifts, is_sideways, overlap = batched([*samples])
        logits, guessed_shifts, sideways_logits, card_logits = self.net(views)
        misreading = functional.cross_entropy(logits.transpose(1, 2), digits, reduction="none").sum(1)
        miss = ((guessed_shifts - shifts).abs() / _SHIFT_UNIT).mean((1, 2))
        turn = functional.binary_cross_entropy_with_logits(sideways_logits, is_sideways, reduction="none")
        # Between the two bounds an outline is half a card's: worth moving and reading again, but not believing.
        low, high = _CARD_IOU
        is_card, is_near = ((overlap - low) / (high - low)).clamp(0, 1), overlap > _NO_CARD_IOU
        weights = torch.where(overlap > 0, 1, _STRAY_WEIGHT)
        return {
            "attributes": _mean(misreading, (overlap > _READABLE_IOU) * (1 - is_sideways)),
            "corners": 1.5 * _mean(miss, is_near),
            "sideways": _mean(turn, is_near),
            "card": 4 * functional.binary_cross_entropy_with_logits(card_logits, is_card, weights),
        }
