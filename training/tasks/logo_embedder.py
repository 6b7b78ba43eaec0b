"""The logo embedder: two regions that show one logo get nearby vectors, whatever it is made of and seen from."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.finders.logos.boxes import SIDE
from training import pretrained
from training.logos.regions import clutter, misboxed, real_pair, region
from training.logos.split import TRAINING_BRANDS
from training.logos.stock import LogoTask, Stock
from training.synthesis.studio import Studio

_WIDTH = pretrained.WIDTHS[-1] * (SIDE // 32) ** 2
_REMEMBERED = slice(None, None, 8)
_GROUPS, _LOOKALIKES, _LONERS = 6, 3, 12
_REAL, _CLUTTER, _MISBOXED = 4, 12, 8
_NEIGHBOURS = slice(3, 60)
"""The very nearest brands may be the same icon under another name."""
_TEMPERATURE = 0.08


class EmbedderNet(nn.Module):
    def __init__(self, brands: int) -> None:
        super().__init__()
        *fine, coarse = pretrained.mobilenet()
        self.fine = nn.Sequential(*fine)
        # No pooling and no projection: the layout tells logos apart, and ImageNet's features carry over to photos.
        self.coarse = nn.Sequential(coarse, nn.Flatten(), nn.BatchNorm1d(_WIDTH))
        self.memory: Tensor
        """A part of each training brand's latest embedding. It is here so that checkpoints keep it."""
        self.register_buffer("memory", functional.normalize(torch.randn(brands, _WIDTH)[:, _REMEMBERED]))

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Unit vectors, and the features at stride 16 on the way, which the pair net compares."""
        features = self.fine(pictures)
        return functional.normalize(self.coarse(features)), features


class LogoEmbedder(LogoTask):
    name = "logo_embedder"
    steps = 5000
    input_wh = (SIDE, SIDE)
    outputs = ("embedding", "features")
    net: EmbedderNet

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock)
        self.net = EmbedderNet(len(stock.brands))

    def pace(self, step: int) -> float:
        return 0.1

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        stock, rng = self.stock, studio.rng
        studio, brands = Studio(stock, rng), self._brands(rng)
        pairs = [
            [region(studio, stock, brand, 0.035, wildness=0.35)[0], region(studio, stock, brand, 0.075)[0]]
            for brand in brands
        ]
        pairs += [real_pair(studio, stock, brand) for brand in rng.permutation(TRAINING_BRANDS)[:_REAL]]
        others = [clutter(studio, stock) for _ in range(_CLUTTER)]
        others += [misboxed(studio, stock, brand) for brand in rng.permutation(brands)[:_MISBOXED].tolist()]
        embeddings, _ = self.net(torch.from_numpy(np.concatenate([*np.swapaxes(pairs, 0, 1), others])))
        self.net.memory[brands] = functional.normalize(embeddings[: len(brands), _REMEMBERED]).detach()
        count = len(pairs)
        logits = (embeddings[: 2 * count] @ embeddings.T / _TEMPERATURE).fill_diagonal_(-100)
        return {"contrast": functional.cross_entropy(logits, torch.arange(2 * count).roll(count))}

    def _brands(self, rng: np.random.Generator) -> list[int]:
        """Most come in groups that the net finds alike: random ones soon become too easy to learn from."""
        memory = self.net.memory
        seeds = rng.integers(len(memory), size=_GROUPS)
        nearest = (memory[seeds.tolist()] @ memory.T).topk(_NEIGHBOURS.stop).indices[:, _NEIGHBOURS].numpy()
        groups = rng.permuted(nearest, axis=1)[:, :_LOOKALIKES]
        return sorted({*seeds.tolist(), *groups.ravel().tolist(), *rng.integers(len(memory), size=_LONERS).tolist()})
