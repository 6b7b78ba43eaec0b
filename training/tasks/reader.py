"""The reader: for each column of a strip of print, the chance of each character."""

import argparse
from functools import cache
from typing import Self

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scanner.cards.ocr.alphabet import CHARACTERS, spelling
from scanner.cards.ocr.strips import STRIP_WH, Line, line_strip
from scanner.vision.arrays import Pixels
from training.layers import Residual, Stem, conv
from training.ocr import lines, spoiling
from training.ocr.drawn import Drawn, drawn, wiped
from training.ocr.signs import Signs
from training.ocr.texts import Texts
from training.pictures import Pictures
from training.synthesis.studio import Studio
from training.task import Task

_BATCH, _DRAWN, _SIGNS = 96, 42, 4
_SHARES = {Line.NAME: 0.28, Line.NUMBER: 0.44, Line.MOVE: 0.28}
_LEAST_HEIGHTS = {Line.NAME: 140, Line.NUMBER: 370, Line.MOVE: 170}
"""Most samples come from cards at least this tall, since print that is past reading teaches little."""
_LEAST_SIGN_HEIGHT = 130
_GUIDED_STEPS = 300


class _Along(nn.Module):
    """Mixes neighbouring columns."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        mixing = nn.Conv2d(channels, channels, (1, 3), padding=(0, 1), bias=False)
        self.body = nn.Sequential(mixing, nn.BatchNorm2d(channels), nn.ReLU(inplace=True))

    def forward(self, features: Tensor) -> Tensor:
        return features.add(self.body(features))


class ReaderNet(nn.Module):
    steps_done: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Stem(48, True),
            Residual(48),
            conv(48, 64, stride=(2, 1)),
            Residual(64),
            conv(64, 96, stride=(2, 1)),
            conv(96, 128, stride=(2, 1)),
            _Along(128),
            _Along(128),
        )
        self.head = nn.Conv2d(128, 2 * len(CHARACTERS) + 1, 1)
        self.register_buffer("steps_done", torch.zeros((), dtype=torch.long))

    def forward(self, strips: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """(batch, columns, classes) logits for words and for numbers and signs, and each column's offset."""
        columns = self.head(self.body(strips))[:, :, 0].transpose(1, 2)
        return columns[..., : len(CHARACTERS)], columns[..., len(CHARACTERS) : -1], columns[..., -1:]


@cache
def _texts(pictures: Pictures) -> Texts:
    return Texts(pictures.facts.values())


_signs = cache(Signs)


class Reader(Task):
    name = "reader"
    steps = 18000
    input_wh = STRIP_WH
    int8 = True
    outputs = ("words", "numbers", "offsets")
    net: ReaderNet

    def __init__(self, drawn_only: bool = False) -> None:
        self.net = ReaderNet()
        self._drawn_only = drawn_only

    @classmethod
    def add_arguments(cls, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--drawn-only", action="store_true", help="for a first reader, which finds the real lines")

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> Self:
        return cls(args.drawn_only)

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        rng, pictures = studio.rng, studio.pictures
        self.net.steps_done += 1
        # Plain CTC stalls for a long time, unless it is first shown which column each character is in.
        is_guided = int(self.net.steps_done) <= _GUIDED_STEPS
        kinds = [Line(int(kind)) for kind in rng.choice(list(_SHARES), _BATCH - _SIGNS, p=list(_SHARES.values()))]
        count = len(kinds) if self._drawn_only else _DRAWN
        texts = [_texts(pictures).any(rng, line) for line in kinds[:count]]
        drawings = [self._drawn(rng, pictures, *pair) for pair in zip(texts, kinds, strict=False)]
        samples = [
            (_photographed(rng, one.pixels, line, is_easy=self._drawn_only), text)
            for one, text, line in zip(drawings, texts, kinds, strict=False)
        ]
        samples += [_real(rng, pictures, line) for line in kinds[count:]]
        samples += [_sign(rng, pictures) for _ in range(_SIGNS)]

        words, numbers, offsets = self.net(torch.from_numpy(np.stack([pixels for pixels, _ in samples])))
        is_number = torch.tensor([line is Line.NUMBER for line in kinds] + [True] * _SIGNS)
        chances = torch.where(is_number[:, None, None], numbers, words).log_softmax(2)
        columns = torch.from_numpy(np.stack([one.columns for one in drawings]))
        errors = offsets[:count, :, 0] - 10 * torch.tensor([one.offset for one in drawings])[:, None]
        losses = {"offset": 0.1 * errors[columns > 0].abs().mean()}
        if is_guided:
            weights = torch.tensor([0.3] + [1.0] * (len(CHARACTERS) - 1))
            return losses | {"columns": functional.nll_loss(chances[:count].transpose(1, 2), columns, weights)}
        spellings = [spelling(text) for _, text in samples]
        targets = torch.tensor(list(map(ord, "".join(spellings))))
        lengths = torch.full([_BATCH], chances.shape[1]), torch.tensor(list(map(len, spellings)))
        ctc = functional.ctc_loss(chances.transpose(0, 1), targets, *lengths, reduction="sum", zero_infinity=True)
        return losses | {"ctc": ctc / (8 * _BATCH)}

    def _drawn(self, rng: Generator, pictures: Pictures, text: str, line: Line) -> Drawn:
        if (is_busy := rng.random() < 0.25) or self._drawn_only:
            picture = pictures.cards[rng.choice(pictures.trainable)]
            strip = line_strip(line, rng.uniform([25, 75 if is_busy else 15], [120, 180 if is_busy else 405]))
        else:
            picture, strip, _ = lines.located(pictures).any(rng, line)
        background = spoiling.cut(rng, picture, strip)
        spread = 0.14 if self._drawn_only else 0.085
        return drawn(rng, background if is_busy else wiped(rng, background), text, line, is_busy, spread)


def _photographed(rng: Generator, pixels: Pixels, line: Line, is_easy: bool = False) -> Pixels:
    least_height = _LEAST_HEIGHTS[line] * (1.4 if is_easy else 0.5 if rng.random() < 0.12 else 1)
    return spoiling.photographed(rng, pixels, line_strip(line, np.zeros(2)), least_height)


def _real(rng: Generator, pictures: Pictures, line: Line) -> tuple[Pixels, str]:
    picture, strip, text = lines.located(pictures).any(rng, line)
    return _photographed(rng, spoiling.cut(rng, picture, spoiling.misplaced(rng, strip)), line), text


def _sign(rng: Generator, pictures: Pictures) -> tuple[Pixels, str]:
    picture, strip, sign = _signs(pictures).any(rng)
    pixels = spoiling.cut(rng, picture, spoiling.misplaced(rng, strip, error=1.4))
    return spoiling.photographed(rng, pixels, strip, _LEAST_SIGN_HEIGHT), sign
