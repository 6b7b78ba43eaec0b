"""Building blocks. Plain 3x3 convolutions train and run fastest on a CPU."""

from torch import Tensor, nn


def conv(inputs: int, outputs: int, stride: int | tuple[int, int] = 1, kernel: int = 3) -> nn.Sequential:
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
        pixels = standardised(pictures) if self.standardise else (pictures.float() - 120) / 64
        features: Tensor = self.patches(pixels.permute(0, 3, 1, 2))
        return features


def standardised(pictures: Tensor) -> Tensor:
    sample = pictures[:, 1::3, 1::3].permute(0, 3, 1, 2).flatten(2).float()
    mean = sample.mean(2, keepdim=True)
    spread = (sample - mean).abs().mean((1, 2), keepdim=True) + 4
    level = (0.75 * mean + 0.25 * mean.mean(1, keepdim=True)).transpose(1, 2)
    # A row at a time, since ONNX Runtime is very slow to broadcast along an axis of three.
    rows = pictures.flatten(2).float() - level.repeat(1, 1, pictures.shape[2])
    return (rows / spread).view(pictures.shape)
