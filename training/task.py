"""What the training loop needs to know about a model."""

import argparse
from abc import ABC, abstractmethod
from typing import ClassVar, Self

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
    int8: ClassVar[bool] = False
    """Whether it ships quantised."""
    net: nn.Module
    """Its state is all that a checkpoint keeps of the task."""

    @classmethod  # noqa: B027
    def add_arguments(cls, parser: argparse.ArgumentParser) -> None:
        """Options of the task's own, for `from_arguments`."""

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> Self:
        return cls()

    def example(self) -> dict[str, Array]:
        """A batch of two for each of the net's inputs, by name."""
        width, height = self.input_wh
        return {"pictures": np.random.default_rng(0).integers(256, size=(2, height, width, 3), dtype=np.uint8)}

    def lesson(self) -> str:
        """What the user has chosen to teach. A checkpoint with another lesson isn't resumed."""
        return ""

    def metadata(self) -> dict[str, str]:
        """Facts to store in the ONNX file, such as the names of classes."""
        return {}

    @abstractmethod
    def losses(self, studio: Studio) -> dict[str, Tensor]:
        """Make a batch and run the net on it. The loop minimises the sum."""

    def pace(self, step: int) -> float:
        """The share of the full learning rate to use, before the loop's warm-up and cool-down."""
        return 1


def batched(samples: list[tuple[Array, ...]]) -> list[Tensor]:
    return [torch.from_numpy(np.stack(column)) for column in zip(*samples, strict=True)]
