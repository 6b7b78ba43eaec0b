"""The learned hash: a clean card and a spoilt copy get the same signs, and look-alikes get other ones."""

import hashlib

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.catalog.hashing import LEARNED_BITS, NET_WH
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from training.layers import Stem, conv, stage
from training.synthesis import effects
from training.synthesis.canvas import Canvas
from training.synthesis.closeups import nudged, surround
from training.synthesis.studio import Studio, shrunk
from training.synthesis.textures import any_colour, log_uniform
from training.task import Task

PAIRS = 96
_LOOK_ALIKES = 4
_TEMPERATURE = 0.08
_MARGIN = 0.15
_FRAME = quads.box(0, 0, *NET_WH)


class HasherNet(nn.Module):
    memory: Tensor
    """The latest code of each training card, used only to put look-alikes into one batch."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Stem(32, True),
            stage(32, 56),
            stage(56, 112),
            conv(112, 160, stride=2),
            conv(160, 96, kernel=1),
            nn.Flatten(),
            nn.Linear(96 * 12, LEARNED_BITS, bias=False),
            nn.BatchNorm1d(LEARNED_BITS, affine=False),
        )
        self.register_buffer("memory", torch.zeros(2**15, 128))

    def forward(self, cards: Tensor) -> Tensor:
        """(batch, bits): the signs are the hash."""
        code: Tensor = self.body(cards)
        return code


def _clean(studio: Studio, card: Pixels) -> Pixels:
    """As a catalogue picture might be: scans differ in colour and in their margins."""
    rng = studio.rng
    if rng.random() < 0.7:
        return cv2.resize(shrunk(card, NET_WH[1] * 1.5), NET_WH)
    canvas = Canvas(rng, np.full((*NET_WH[::-1], 3), 255 * rng.integers(2), np.uint8))
    canvas.paste(shrunk(card, NET_WH[1] * 1.5), nudged(rng, _FRAME, 0.012))
    return effects.recolour(rng, canvas.pixels, 0.6)


def _spoilt(studio: Studio, card: Pixels) -> Pixels:
    rng = studio.rng
    canvas = Canvas(rng, np.full((*NET_WH[::-1], 3), any_colour(rng), np.uint8))
    face = studio.face(card, NET_WH[1] * rng.choice([1.5, 1.5, 0.8]), foil_share=0.6)
    surround(studio, canvas, face, nudged(rng, _FRAME, log_uniform(rng, 0.005, 0.04)), neighbour_share=0)
    pixels = effects.glare(rng, canvas.pixels) if rng.random() < 0.3 else canvas.pixels
    return effects.camera(rng, pixels, max_blur=1.8)


class Hasher(Task):
    name = "hasher"
    steps = 3500
    input_wh = NET_WH
    int8 = True
    outputs = ("code",)
    net: HasherNet

    def __init__(self) -> None:
        self.net = HasherNet()

    def metadata(self) -> dict[str, str]:
        """The float and int8 files share this id, and so their catalogues."""
        weights = b"".join(weight.detach().numpy().tobytes() for weight in self.net.parameters())
        return {"weights": hashlib.sha256(weights).hexdigest()[:12]}

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        pictures = studio.pictures
        chosen = self._choose(studio)
        indices = pictures.trainable[chosen]
        views = [view(studio, pictures.cards[index]) for view in (_clean, _spoilt) for index in indices]
        codes = (1.5 * self.net(torch.from_numpy(np.stack(views)))).tanh()
        clean, spoilt = functional.normalize(codes).chunk(2)
        self.net.memory[chosen] = functional.normalize(clean.detach()[:, :128])

        # Reprints aren't pushed apart: the net could only tell them by the accidents of each scan.
        art = np.array(
            [pictures.rows[index]["name"] + pictures.rows[index]["illustrator"].lower() for index in indices]
        )
        same_card = torch.eye(len(chosen), dtype=torch.bool)
        reprints = torch.from_numpy(art[:, None] == art) & ~same_card
        similarity = (spoilt @ clean.T - _MARGIN * same_card).masked_fill(reprints, -1) / _TEMPERATURE
        own = torch.arange(len(chosen))
        return {
            "contrast": (functional.cross_entropy(similarity, own) + functional.cross_entropy(similarity.T, own)) / 2,
            "agreement": 1 - (spoilt * clean).sum(1).mean(),
        }

    def _choose(self, studio: Studio) -> Array:
        count = len(studio.pictures.trainable)
        seeds = studio.rng.choice(count, PAIRS // _LOOK_ALIKES * 2, replace=False)
        seeds[::4] = np.searchsorted(
            studio.pictures.trainable, studio.rng.choice(studio.pictures.unusual, len(seeds[::4]))
        )
        memory = self.net.memory[:count]
        likeness = memory[seeds[: len(seeds) // 2].tolist()] @ memory.T
        nearest = likeness.topk(12).indices.numpy()
        others = studio.rng.permuted(nearest, axis=1)[:, : _LOOK_ALIKES - 2]
        # A fixed batch size lets the convolutions reuse their plans.
        wanted = [*seeds, *others.ravel(), *studio.rng.choice(count, PAIRS, replace=False)]
        return np.array(list(dict.fromkeys(wanted))[:PAIRS])
