"""Each ONNX operator that the card models have, in LiteRT's terms.

Only the forms that they use are covered. The export compares every output with ONNX Runtime's, so no other slips by.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from onnx import NodeProto, helper

from training.litert.graph import Graph

_CHANNELS_LAST = (0, 2, 3, 1)


def _conv(graph: Graph, node: NodeProto) -> None:
    source, weights, bias = node.input
    features, strides, pads = graph.tensor(source, _CHANNELS_LAST), *_attributes(node, "strides", "pads")
    is_same = any(pads) and max(strides) == 1
    if any(pads) and not is_same:  # with a stride, LiteRT's own padding would all lie on one side
        widths = [(0, 0), tuple(pads[::2]), tuple(pads[1::2]), (0, 0)]
        padded = graph.temporary(node.output[0], np.pad(graph.values[source].transpose(_CHANNELS_LAST), widths))
        graph.add("PAD", [features, graph.constant(widths)], padded)
        features = padded
    inputs = [features, graph.tensor(weights, _CHANNELS_LAST), graph.tensor(bias)]
    options = schema.Conv2DOptionsT(schema.Padding.SAME if is_same else schema.Padding.VALID, *strides[::-1])
    graph.add("CONV_2D", inputs, graph.variable(node.output[0], _CHANNELS_LAST), options)


def _resize(graph: Graph, node: NodeProto) -> None:
    inputs = [graph.tensor(node.input[0], _CHANNELS_LAST), graph.constant(graph.values[node.output[0]].shape[2:])]
    options = schema.ResizeNearestNeighborOptionsT()
    graph.add("RESIZE_NEAREST_NEIGHBOR", inputs, graph.variable(node.output[0], _CHANNELS_LAST), options)


def _elementwise(operator: str, options: type | None, graph: Graph, node: NodeProto) -> None:
    order = graph.order(next(filter(graph.is_variable, node.input)))
    inputs = [graph.tensor(name, order) for name in node.input]
    graph.add(operator, inputs, graph.variable(node.output[0], order), options and options())


def _clip(graph: Graph, node: NodeProto) -> None:
    source, *limits = node.input
    order = graph.order(source)
    clipped = graph.tensor(source, order)
    for operator, limit in zip(("MAXIMUM", "MINIMUM"), limits, strict=False):
        inputs = [clipped, graph.tensor(limit, order)]
        clipped = graph.variable(node.output[0], order)
        graph.add(operator, inputs, clipped)


def _reduce(operator: str, graph: Graph, node: NodeProto) -> None:
    source, axes = node.input
    order = graph.order(source)
    inputs = [graph.tensor(source, order), graph.constant(sorted(map(order.index, graph.values[axes])))]
    graph.add(operator, inputs, graph.variable(node.output[0], order), schema.ReducerOptionsT(keepDims=True))


def _slice(graph: Graph, node: NodeProto) -> None:
    source, *settings = node.input
    order, shape = graph.order(source), graph.values[source].shape
    spans = [slice(None)] * len(shape)
    for start, end, axis, step in zip(*(graph.values[name].tolist() for name in settings), strict=True):
        spans[axis] = slice(start, end, step)
    bounds = np.transpose([spans[axis].indices(shape[axis]) for axis in order])
    inputs = [graph.tensor(source, order), *map(graph.constant, bounds)]
    graph.add("STRIDED_SLICE", inputs, graph.variable(node.output[0], order), schema.StridedSliceOptionsT())


def _transpose(graph: Graph, node: NodeProto) -> None:
    """No operator: the same numbers are the result, in another order."""
    order, (permutation,) = graph.order(node.input[0]), _attributes(node, "perm")
    graph.alias(node.output[0], tuple(map(permutation.index, order)), graph.tensor(node.input[0], order))


def _reshape(graph: Graph, node: NodeProto) -> None:
    inputs = [graph.tensor(node.input[0]), graph.constant(graph.values[node.output[0]].shape)]
    graph.add("RESHAPE", inputs, graph.variable(node.output[0]))


def _plain(operator: str, options: Callable[..., object], settings: list[str], graph: Graph, node: NodeProto) -> None:
    inputs = [graph.tensor(name) for name in node.input]
    graph.add(operator, inputs, graph.variable(node.output[0]), options(*_attributes(node, *settings)))


def _attributes(node: NodeProto, *names: str) -> list[list[int]]:
    return [helper.get_node_attr_value(node, name) for name in names]


OPERATORS: dict[str, Callable[[Graph, NodeProto], None]] = {
    "Abs": partial(_elementwise, "ABS", None),
    "Add": partial(_elementwise, "ADD", schema.AddOptionsT),
    "Cast": partial(_elementwise, "CAST", None),
    "Clip": _clip,
    "Concat": partial(_plain, "CONCATENATION", schema.ConcatenationOptionsT, ["axis"]),
    "Conv": _conv,
    "Div": partial(_elementwise, "DIV", schema.DivOptionsT),
    "Exp": partial(_elementwise, "EXP", None),
    "Expand": _reshape,  # torch puts one that changes nothing before a Tile
    "Gather": partial(_plain, "GATHER", schema.GatherOptionsT, ["axis"]),
    "GatherND": partial(_plain, "GATHER_ND", schema.GatherNdOptionsT, []),
    "Gemm": partial(_plain, "FULLY_CONNECTED", schema.FullyConnectedOptionsT, []),
    "Mul": partial(_elementwise, "MUL", schema.MulOptionsT),
    "ReduceMean": partial(_reduce, "MEAN"),
    "ReduceSum": partial(_reduce, "SUM"),
    "Relu": lambda graph, node: graph.fuse_relu(node.input[0], node.output[0]),
    "Reshape": _reshape,
    "Resize": _resize,
    "Slice": _slice,
    "Softmax": partial(_plain, "SOFTMAX", partial(schema.SoftmaxOptionsT, beta=1), []),
    "Sub": partial(_elementwise, "SUB", schema.SubOptionsT),
    "Tile": partial(_plain, "TILE", schema.TileOptionsT, []),
    "Transpose": _transpose,
    "Unsqueeze": _reshape,
}
