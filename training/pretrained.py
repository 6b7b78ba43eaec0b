"""MobileNetV4-small up to its last stage, with the ImageNet weights that timm publishes."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

WIDTHS = (64, 96, 128)
_MODEL = "timm/mobilenetv4_conv_small.e2400_r224_in1k"
_MEAN, _SPREAD = 114, 58
_FROZEN_LAYERS = 3
"""They see edges and colours, which need no change, and they would take a quarter of the training time."""


class _Scaled(nn.Module):
    def forward(self, pictures: Tensor) -> Tensor:
        return ((pictures.float() - _MEAN) / _SPREAD).permute(0, 3, 1, 2)


class _Skipped(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features.add(super().forward(features))  # type: ignore[no-untyped-call]


class _StridedDepthwise(nn.Conv2d):
    def forward(self, features: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):  # its gradient is very slow in bfloat16
            return super().forward(features.float())


class _Weights:
    def __init__(self) -> None:
        self._tensors = load_file(hf_hub_download(_MODEL, "model.safetensors"))

    def conv(self, name: str, norm: str, stride: int = 1, relu: bool = True) -> nn.Sequential:
        """A convolution and its batch norm, shaped after their weights."""
        outputs, inputs, kernel, _ = self._tensors[f"{name}.weight"].shape
        groups = outputs if inputs == 1 else 1
        kind = _StridedDepthwise if groups > 1 and stride > 1 else nn.Conv2d
        conv = kind(inputs * groups, outputs, kernel, stride, kernel // 2, groups=groups, bias=False)
        layers = conv, nn.BatchNorm2d(outputs)
        for layer, prefix in zip(layers, (name, norm), strict=True):
            layer.load_state_dict({key: self._tensors[f"{prefix}.{key}"] for key in layer.state_dict()})
        return nn.Sequential(*layers, *[nn.ReLU(inplace=True)] * relu)

    def bottleneck(self, name: str, stride: int) -> nn.Sequential:
        parts = {"dw_start": (1, False), "pw_exp": (1, True), "dw_mid": (stride, True), "pw_proj": (1, False)}
        layers = (
            self.conv(f"{name}.{part}.conv", f"{name}.{part}.bn", *settings)
            for part, settings in parts.items()
            if f"{name}.{part}.conv.weight" in self._tensors
        )
        return nn.Sequential(*layers) if stride > 1 else _Skipped(*layers)


def mobilenet() -> list[nn.Module]:
    """Stages from uint8 (batch, height, width, RGB) to `WIDTHS` channels, at strides 8, 16 and 32."""
    weights = _Weights()
    plain = [weights.conv("conv_stem", "bn1", stride=2)] + [
        weights.conv(f"blocks.{stage}.{index}.conv", f"blocks.{stage}.{index}.bn1", stride=2 - index)
        for stage in (0, 1)
        for index in (0, 1)
    ]
    for layer in plain[:_FROZEN_LAYERS]:
        layer.requires_grad_(False).eval()
    later = (
        nn.Sequential(*(weights.bottleneck(f"blocks.{stage}.{index}", 1 if index else 2) for index in range(6)))
        for stage in (2, 3)
    )
    return [nn.Sequential(_Scaled(), *plain), *later]
