"""Building blocks. Plain 3x3 convolutions train and run fastest on a CPU."""

from torch import Tensor, nn


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    padding = 1 if kernel == 3 else 0
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = conv(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features.add(self.body(features))


def stage(inputs: int, outputs: int, depth: int = 1) -> nn.Sequential:
    """Halves the resolution."""
    return nn.Sequential(conv(inputs, outputs, stride=2), *(Residual(outputs) for _ in range(depth)))


class Stem(nn.Module):
    """From uint8 (batch, height, width, RGB) to features at stride 4.

    `standardise` takes each picture's exposure and colour cast out first.
    """

    def __init__(self, channels: int, standardise: bool) -> None:
        super().__init__()
        self.standardise = standardise
        self.patches = conv(3, channels, stride=4, kernel=4)

    def forward(self, pictures: Tensor) -> Tensor:
        pixels = pictures.permute(0, 3, 1, 2).float()
        features: Tensor = self.patches(_standardised(pixels) if self.standardise else (pixels - 120) / 64)
        return features


def _standardised(pixels: Tensor) -> Tensor:
    sample = pixels[:, :, 1::3, 1::3].contiguous()
    mean = sample.mean((2, 3), keepdim=True)
    spread = (sample - mean).abs().mean((1, 2, 3), keepdim=True) + 4
    return (pixels - 0.75 * mean - 0.25 * mean.mean(1, keepdim=True)) / spread
