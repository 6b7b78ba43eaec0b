"""From a trained net to an ONNX file."""

from pathlib import Path

import numpy as np
import onnx
import torch

from scanner.vision.model import Model
from training.task import Task


def export(task: Task, file: Path) -> None:
    """Write the net, and check that ONNX Runtime gives the outputs that torch does."""
    net = task.net.eval().to(memory_format=torch.contiguous_format)  # type: ignore[call-overload]
    example = task.example()
    tensors = tuple(map(torch.from_numpy, example.values()))
    free_axes = dict.fromkeys((0, 1, 2) if task.any_size else (0,), torch.export.Dim.DYNAMIC)
    program = torch.onnx.export(
        net,
        tensors,
        input_names=list(example),
        output_names=list(task.outputs),
        dynamic_shapes=(free_axes,) * len(tensors),
        opset_version=18,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]  # stack traces, with the trainer's paths in them
    onnx.helper.set_model_props(model, task.metadata())
    onnx.save(model, file)

    with torch.no_grad():
        expected = net(*tensors)
    for ours, theirs in zip(
        expected if len(task.outputs) > 1 else [expected], Model(file)(*example.values()), strict=True
    ):
        np.testing.assert_allclose(theirs, ours.numpy(), rtol=1e-2, atol=1e-2)
