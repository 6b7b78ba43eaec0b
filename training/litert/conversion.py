"""From a float ONNX file to LiteRT's, float and int8."""

import io
from collections.abc import Iterable, Sequence
from contextlib import redirect_stderr
from pathlib import Path

import onnx
import onnxruntime
from ai_edge_litert.interpreter import Interpreter
from ai_edge_quantizer import calibrator, qtyping, quantizer
from ai_edge_quantizer.utils import qsv_utils

from scanner.errors import InputError
from scanner.vision.arrays import Array, Pixels
from training.litert.graph import SIGNATURE, TRUNK, Graph
from training.litert.operators import OPERATORS

_INPUT = "pictures"
_LAYERS = ("Conv", "Gemm")


class LiteModel:
    """Is called as `scanner.vision.model.Model` is, on a batch of one."""

    def __init__(self, file: Path) -> None:
        self._interpreter = Interpreter(str(file), num_threads=1)
        self._interpreter.allocate_tensors()
        self._input = self._interpreter.get_input_details()[0]["index"]
        self._outputs = [one["index"] for one in self._interpreter.get_output_details()]

    def __call__(self, pictures: Array) -> list[Array]:
        self._interpreter.set_tensor(self._input, pictures)
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index) for index in self._outputs]


def to_float(file: Path, example: Pixels) -> bytes:
    """For one picture of the example's size, since phones' accelerators want every shape known."""
    model = onnx.load(file)
    nodes, outputs = model.graph.node, [one.name for one in model.graph.output]
    graph = Graph(_values(model, example), _trunk(nodes))
    graph.variable(_INPUT)
    for node in nodes:
        if node.op_type != "Shape" and any(map(graph.is_variable, node.input)):
            if node.op_type not in OPERATORS:
                raise InputError(f"{file}: has a {node.op_type}, which the float card models don't")
            OPERATORS[node.op_type](graph, node)
    return graph.to_bytes([_INPUT], outputs)


def to_int8(float_file: Path, pictures: Iterable[Pixels]) -> bytes:
    """What comes before the first layer and after the trunk stays float: 256 steps are too coarse for corners."""
    job, operators = quantizer.Quantizer(float_file), qtyping.TFLOperationName
    job.add_dynamic_config(".*", operators.FULLY_CONNECTED, num_bits=8)
    job.add_static_config(f"^{TRUNK}", operators.ALL_SUPPORTED, activation_num_bits=8, weight_num_bits=8)
    with redirect_stderr(io.StringIO()):  # a progress bar for each picture
        # The default ranges, a moving average, clip activations and flip three times as many bits.
        mode = calibrator.CalibrationMode.CALIBRATION_PROFILER_BASED
        watcher = calibrator.CalibrationInterpreter(str(float_file), mode, qsv_utils.min_max_update)
        for picture in pictures:
            watcher.get_signature_runner(SIGNATURE)(pictures=picture[None])
        return bytes(job.quantize(watcher.get_calibration_results(), enable_progress_report=False).quantized_model)


def _values(model: onnx.ModelProto, example: Pixels) -> dict[str, Array]:
    """Every tensor on one run, which gives all shapes and settles all that is computed from them."""
    names = [name for node in model.graph.node for name in node.output]
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    computed = dict(zip(names, session.run(names, {_INPUT: example[None]}), strict=True))
    stored = {one.name: onnx.numpy_helper.to_array(one) for one in model.graph.initializer}
    return computed | stored | {_INPUT: example[None]}


def _trunk(nodes: Sequence[onnx.NodeProto]) -> set[str]:
    """The tensors that lie between two layers."""
    after, before = set[str](), set[str]()
    for node in nodes:
        if node.op_type in _LAYERS or after.intersection(node.input):
            after.update(node.output)
    for node in reversed(nodes):
        if node.op_type in _LAYERS or before.intersection(node.output):
            before.update(node.input)
    return after & before
