"""A LiteRT graph that is being built from an ONNX one."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils

from scanner.vision.arrays import Array

Order = tuple[int, ...]
"""How a tensor is laid out: for each of its axes in LiteRT, the axis in ONNX."""
TRUNK = "trunk/"
"""Starts the name of each tensor that can bear being int8."""
SIGNATURE = "serving_default"
_SCHEMA_VERSION = 3


class Graph:
    """ONNX convolves with channels first and LiteRT with channels last. So each tensor stays in the order in which it
    was made, and is transposed only for an operator that needs another."""

    def __init__(self, values: Mapping[str, Array], trunk: Collection[str]) -> None:
        """`values` are all the ONNX tensors on one input. One that no operator here makes counts as a constant."""
        self.values, self._trunk = values, trunk
        self._layouts: dict[str, dict[Order, int]] = {}
        self._tensors: list[Any] = []
        self._operators: list[Any] = []
        self._codes: list[int] = []
        self._buffers = [schema.BufferT()]  # the first is for tensors that have no data

    def is_variable(self, name: str) -> bool:
        return name in self._layouts

    def order(self, name: str) -> Order:
        return next(iter(self._layouts[name]))

    def plain(self, name: str) -> Order:
        return tuple(range(self.values[name].ndim))

    def tensor(self, name: str, order: Order | None = None) -> int:
        """The index of an ONNX tensor in this order, or in its own."""
        order = order or self.plain(name)
        if not self.is_variable(name):
            return self.constant(np.array(self.values[name], ndmin=len(order)).transpose(order))
        if order not in self._layouts[name]:
            made = self.order(name)
            inputs = [self._layouts[name][made], self.constant([made.index(axis) for axis in order])]
            self.add("TRANSPOSE", inputs, self.variable(name, order))
        return self._layouts[name][order]

    def variable(self, name: str, order: Order | None = None) -> int:
        """A new tensor, which stands for an ONNX one from now on."""
        order = order or self.plain(name)
        return self.alias(name, order, self.temporary(name, self.values[name].transpose(order)))

    def alias(self, name: str, order: Order, tensor: int) -> int:
        self._layouts.setdefault(name, {})[order] = tensor
        return tensor

    def temporary(self, towards: str, like: Array) -> int:
        """A new tensor, for a step on the way to an ONNX one."""
        return self._new(TRUNK * (towards in self._trunk) + towards, like, buffer=0)

    def constant(self, value: Array | Sequence[Any]) -> int:
        array = np.asarray(value)
        array = array.astype(np.int32 if array.dtype.kind == "i" else np.float32)
        self._buffers.append(schema.BufferT(data=np.frombuffer(array.tobytes(), np.uint8)))
        return self._new("constant", array, buffer=len(self._buffers) - 1)

    def add(self, operator: str, inputs: Sequence[int], output: int, options: Any = None) -> None:
        code = getattr(schema.BuiltinOperator, operator)
        if code not in self._codes:
            self._codes.append(code)
        kind = getattr(schema.BuiltinOptions, type(options).__name__.removesuffix("T")) if options else 0
        self._operators.append(schema.OperatorT(self._codes.index(code), list(inputs), [output], kind, options))

    def fuse_relu(self, name: str, result: str) -> None:
        """Into the operator that made `name`, so that int8 spends none of its steps on negative values."""
        order = self.order(name)
        tensor = self.alias(result, order, self._layouts.pop(name)[order])
        maker = next(one for one in self._operators if one.outputs == [tensor])
        maker.builtinOptions.fusedActivationFunction = schema.ActivationFunctionType.RELU

    def to_bytes(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        ends = [[self.tensor(name) for name in names] for names in (inputs, outputs)]
        maps = [list(map(schema.TensorMapT, *pair, strict=True)) for pair in zip((inputs, outputs), ends, strict=True)]
        for end in (*maps[0], *maps[1]):
            self._tensors[end.tensorIndex].name = end.name
        # An operator's code stands in two fields, for runtimes from before and after there were 127 of them.
        codes = [schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code) for code in self._codes]
        graph = schema.SubGraphT(self._tensors, ends[0], ends[1], self._operators)
        model = schema.ModelT(_SCHEMA_VERSION, codes, [graph])
        model.buffers, model.signatureDefs = self._buffers, [schema.SignatureDefT(maps[0], maps[1], SIGNATURE)]
        return bytes(flatbuffer_utils.convert_object_to_bytearray(model))

    def _new(self, name: str, like: Array, buffer: int) -> int:
        kind, index = getattr(schema.TensorType, like.dtype.name.upper()), len(self._tensors)
        self._tensors.append(schema.TensorT(list(like.shape), kind, buffer, f"{name}:{index}"))
        return index
