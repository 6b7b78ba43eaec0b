"""What the training loop needs to know about a model."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from scanner.vision.arrays import Array
from training.synthesis.studio import Studio


class Task(ABC):
    name: ClassVar[str]
    steps: ClassVar[int]
    """The length of the run that made the shipped model."""
    input_wh: ClassVar[tuple[int, int]]
    outputs: ClassVar[tuple[str, ...]]
    any_size: ClassVar[bool] = False
    net: nn.Module
    """Its state is all that a checkpoint keeps of the task."""

    @abstractmethod
    def losses(self, studio: Studio) -> dict[str, Tensor]:
        """Make a batch and run the net on it. The loop minimises the sum."""

    def pace(self, step: int) -> float:
        """The share of the full learning rate to use, before the loop's warm-up and cool-down."""
        return 1


def batched(samples: list[tuple[Array, ...]]) -> list[Tensor]:
    return [torch.from_numpy(np.stack(column)) for column in zip(*samples, strict=True)]
