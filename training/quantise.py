"""From a float ONNX file to a static int8 one."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from scanner.vision.arrays import Array

_PLAIN_STEM = ["Cast", "Sub", "Div", "Transpose"]
_PLAIN_STEM_STEPS = {"scale": np.array(1 / 64, np.float32), "zero_point": np.array(120, np.uint8)}
"""The quantisation that undoes `Stem`'s scaling."""


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Iterable[Array]) -> None:
        self._feeds = ({"pictures": batch} for batch in batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._feeds, None)


def quantise(source: Path, target: Path, batches: Iterable[Array]) -> None:
    """`batches` are typical pictures, which set the activations' ranges.

    Weights get 7 bits. With 8, x86 processors without VNNI saturate as they add pairs of products, and would give
    other results than the rest.
    """
    model = onnx.load(source)
    first_conv = next(node for node in model.graph.node if node.op_type == "Conv")
    is_plain = [node.op_type for node in _ancestors(model.graph, first_conv.input[:1])] == _PLAIN_STEM
    quantization.quantize_static(
        source,
        target,
        _Samples(batches),
        per_channel=True,
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        nodes_to_quantize=_body(model.graph),
        extra_options={
            "OpTypesToExcludeOutputQuantization": ["Gemm"],
            "TensorQuantOverrides": {first_conv.input[0]: [_PLAIN_STEM_STEPS]} if is_plain else {},
        },
    )
    if is_plain:
        _feed_pixels_straight_in(target)


def _ancestors(graph: onnx.GraphProto, tensors: Iterable[str]) -> list[onnx.NodeProto]:
    """The nodes that the tensors are computed by, in the graph's order."""
    needed, nodes = set(tensors), []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    return nodes[::-1]


def _body(graph: onnx.GraphProto) -> list[str]:
    """From the first convolution to the last ReLU, and dense layers. Standardising and geometry stay in float."""
    last = [node.output[0] for node in graph.node if node.op_type in ("Relu", "Gemm")]
    features, body = set[str](), []
    for node in _ancestors(graph, last):
        if node.op_type == "Conv" or (node.op_type != "Shape" and features.intersection(node.input)):
            features.update(node.output)
            body.append(node.name)
    return body


def _feed_pixels_straight_in(file: Path) -> None:
    """A plain stem's quantised input is the picture itself, so the way there through floats can go."""
    model = onnx.load(file)
    graph = model.graph
    first_conv = next(node for node in graph.node if node.op_type == "Conv")
    *detour, transpose, quantised, dequantised = _ancestors(graph, first_conv.input[:1])
    transpose.input[0], dequantised.input[0] = "pictures", transpose.output[0]
    for node in (*detour, quantised):
        graph.node.remove(node)
    used = {name for node in graph.node for name in node.input}
    for unused in [constant for constant in graph.initializer if constant.name not in used]:
        graph.initializer.remove(unused)
    del graph.value_info[:]
    onnx.save(model, file)
