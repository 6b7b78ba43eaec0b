"""The logo embedder: two regions that show one logo get nearby vectors, whatever it is made of and seen from."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.finders.logos.boxes import SIDE
from training.layers import Residual, stage, standardised
from training.logos.regions import clutter, region
from training.logos.stock import LogoTask, Stock
from training.synthesis.studio import Studio

WIDTH = 192
_GROUPS, _GROUP_SIZE, _CLUTTER = 12, 6, 12
_NEIGHBOURS = slice(3, 50)
"""The very nearest brands may be the same icon under another name."""
_TEMPERATURE = 0.07


class EmbedderNet(nn.Module):
    def __init__(self, brands: int) -> None:
        super().__init__()
        self.edges = nn.Sequential(nn.Conv2d(3, 40, 6, 4, 1, bias=False), nn.BatchNorm2d(40))
        self.fine = nn.Sequential(Residual(40), stage(40, 80))
        self.coarse = stage(80, 128, depth=2)
        self.head = nn.Sequential(nn.Flatten(), nn.Linear(128 * 4 * 4, WIDTH, bias=False), nn.BatchNorm1d(WIDTH))
        self.memory: Tensor
        """Each training brand's latest embedding. It is here so that checkpoints keep it."""
        self.register_buffer("memory", functional.normalize(torch.randn(brands, WIDTH)))

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Unit vectors (batch, WIDTH), and the features (batch, 80, 8, 8) on the way, which the pair net compares."""
        # Taking the magnitude makes light on dark look like dark on light from the start.
        features = self.fine(self.edges(standardised(pictures).permute(0, 3, 1, 2)).abs())
        return functional.normalize(self.head(self.coarse(features))), features


class LogoEmbedder(LogoTask):
    name = "logo_embedder"
    steps = 4000
    input_wh = (SIDE, SIDE)
    outputs = ("embedding", "features")
    net: EmbedderNet

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock)
        self.net = EmbedderNet(len(stock.brands))

    def pace(self, step: int) -> float:
        return 0.5

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        studio = Studio(self.stock, studio.rng)
        brands = self._lookalikes(studio.rng)
        exemplars = [region(studio, self.stock, brand, 0.035, wildness=0.5)[0] for brand in brands]
        sightings = [region(studio, self.stock, brand, 0.065)[0] for brand in brands]
        others = [clutter(studio, self.stock) for _ in range(_CLUTTER)]
        embeddings, _ = self.net(torch.from_numpy(np.stack(exemplars + sightings + others)))
        count = len(brands)
        self.net.memory[brands] = functional.normalize(embeddings[:count] + embeddings[count : 2 * count]).detach()
        logits = (embeddings[: 2 * count] @ embeddings.T / _TEMPERATURE).fill_diagonal_(-100)
        return {"contrast": functional.cross_entropy(logits, torch.arange(2 * count).roll(count))}

    def _lookalikes(self, rng: np.random.Generator) -> list[int]:
        """Groups of brands that the net finds alike: random ones soon become too easy to learn from."""
        memory = self.net.memory
        seeds = rng.integers(len(memory), size=_GROUPS)
        nearest = (memory[seeds] @ memory.T).topk(_NEIGHBOURS.stop).indices[:, _NEIGHBOURS].numpy()
        groups = rng.permuted(nearest, axis=1)[:, : _GROUP_SIZE - 2]
        return sorted({*seeds.tolist(), *groups.ravel().tolist(), *rng.integers(len(memory), size=_GROUPS).tolist()})
