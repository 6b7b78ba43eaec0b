"""Waldo's second look: who is in this view, if anyone, and where exactly is the head?"""

import argparse

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scanner.finders.waldo.heads import around, moved
from scanner.finders.waldo.judge import HEAD_IN_VIEW, VIEW, VIEW_WH
from scanner.finders.waldo.scout import Scout
from scanner.vision.arrays import Array, Pixels
from training.layers import conv, stage
from training.synthesis.studio import Studio
from training.task import batched
from training.waldo import collage
from training.waldo.cast import PuzzleTask
from training.waldo.pages import Page, read_other_photos

_CHARACTERS, _STRANGERS, _SUSPECTS = 26, 6, 32
"""How many of each a batch has."""
_MAX_SUSPECTS = 2**17
_LOOSENESS = (0.09, 0.09, 0.14)


class JudgeNet(nn.Module):
    suspicion: Tensor
    """How far each suspect fooled the net when last seen, used only to choose the next ones."""

    def __init__(self, characters: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 24, stride=2),
            stage(24, 48),
            stage(48, 72),
            conv(72, 96, stride=2),
            nn.Flatten(),
            nn.Dropout(0.15),
            nn.Linear(96 * 12, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
            nn.Linear(128, characters + 3),
        )
        self.register_buffer("suspicion", torch.full((_MAX_SUSPECTS,), 0.1))

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor]:
        """The characters' logits, and the step to the head (batch, 3)."""
        pixels = views.permute(0, 3, 1, 2).float()
        pixels = pixels - pixels.mean((1, 2, 3), keepdim=True)
        answers = self.body(pixels / (pixels.abs().mean((1, 2, 3), keepdim=True) + 4))
        return answers[:, :-3] - 2, 0.2 * answers[:, -3:]


def _suspects(scout: Scout, pages: list[Page], others: list[Page]) -> list[tuple[Page, Array]]:
    """The heads that the scout takes for characters, and that are none of the labelled ones."""
    searches = [(page, 15) for page in others]
    for index, page in enumerate(pages):
        searches += [(page, 120), (page.mirrored(), 100), (page.turned(1 + index % 3), 40)]
    return [
        (page, head)
        for page, count in searches
        for head in scout.candidates(page.picture, count)
        if all(np.hypot(*(head - one.head)[:2]) > 0.6 * max(head[2], one.head[2]) for one in page.figures)
    ][:_MAX_SUSPECTS]


class WaldoJudge(PuzzleTask):
    name = "waldo_judge"
    steps = 6000
    input_wh = VIEW_WH
    outputs = ("logits", "steps")
    net: JudgeNet

    def __init__(self, args: argparse.Namespace) -> None:
        super().__init__(args)
        self.net = JudgeNet(len(self.characters))
        others = read_other_photos(args.data, len(self.characters))
        self._suspects = _suspects(Scout(args.output / "waldo_scout.onnx"), self.pages, others)

    def pace(self, step: int) -> float:
        return 0.4

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        rng = studio.rng
        odds = self.net.suspicion[: len(self._suspects)].double().numpy() + 0.002
        chosen = rng.choice(len(odds), _SUSPECTS, p=odds / odds.sum()).tolist()
        samples = [self._suspect(rng, *self._suspects[index]) for index in chosen]
        samples += [self._character(rng) for _ in range(_CHARACTERS)]
        samples += [self._stranger(rng) for _ in range(_STRANGERS)]
        views, truths, known, steps = batched(
            [(collage.spoilt(rng, view, float(HEAD_IN_VIEW[2])), *rest) for view, *rest in samples]
        )
        logits, guesses = self.net(views)
        doubt = (logits.detach().sigmoid() * known).amax(1)[:_SUSPECTS]
        self.net.suspicion[chosen] = torch.maximum(doubt, self.net.suspicion[chosen] * 0.5 * (doubt > 0.003))
        is_someone = truths.amax(1)
        return {
            "who": 4 * functional.binary_cross_entropy_with_logits(logits, truths, known),
            "steps": ((guesses - steps).abs().sum(1) * is_someone).sum() / _CHARACTERS,
        }

    def _character(self, rng: Generator) -> tuple[Array, ...]:
        character, step = self.cast.anyone(rng), rng.normal(0, _LOOSENESS)
        head = moved(HEAD_IN_VIEW[None], step[None])[0]
        if rng.random() < 0.15:
            view = collage.bent(rng, self.cast.cutting(rng, character), head, VIEW_WH)
        else:
            view = collage.pasted(rng, self._backdrop(rng), self.cast.cut_out(rng, character), head)
        return self._sample(view, character, step=step)

    def _stranger(self, rng: Generator) -> tuple[Array, ...]:
        return self._sample(collage.pasted(rng, self._backdrop(rng), self.cast.stranger(rng), _loose_head(rng)))

    def _suspect(self, rng: Generator, page: Page, head: Array) -> tuple[Array, ...]:
        """Treated as the characters are, so that neither seams nor ripples give those away."""
        cutting = collage.cut(page.picture, head)
        if rng.random() < 0.6:
            view = collage.bent(rng, cutting, _loose_head(rng), VIEW_WH)
        else:
            view = collage.pasted(rng, self._backdrop(rng), collage.masked(rng, cutting), _loose_head(rng))
        return self._sample(view, known=page.labelled)

    def _backdrop(self, rng: Generator) -> Pixels:
        """The crowd beside a suspect, since a suspect may be a friend whom nobody boxed."""
        page, head = self._suspects[rng.integers(len(self._suspects))]
        beside = moved(head[None], np.array([[rng.choice([-2.5, 2.5]), rng.normal(), rng.normal(0, 0.2)]]))[0]
        return page.picture.warp(around(beside, VIEW), VIEW_WH)

    def _sample(
        self, view: Pixels, character: int | None = None, known: Array | bool = True, step: Array | float = 0
    ) -> tuple[Array, ...]:
        count = len(self.characters)
        truths = (np.arange(count) == character).astype(np.float32)
        return view, truths, np.full(count, known, np.float32), np.full(3, step, np.float32)


def _loose_head(rng: Generator) -> Array:
    return np.asarray(moved(HEAD_IN_VIEW[None], rng.normal(0, _LOOSENESS, (1, 3)))[0])
