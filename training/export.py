"""From a trained net to an ONNX file."""

from pathlib import Path

import numpy as np
import onnx
import torch

from scanner.vision.arrays import Array
from scanner.vision.model import Model
from training.layers import Stem
from training.pictures import Pictures
from training.synthesis.studio import Studio
from training.task import Task

_CALIBRATION_STEPS = 4


def typical_pictures(task: Task, pictures: Pictures) -> list[Array]:
    """What the net's stem sees in a few steps of training."""
    batches: list[Array] = []
    stem = next(module for module in task.net.eval().modules() if isinstance(module, Stem))
    with stem.register_forward_pre_hook(lambda _, inputs: batches.append(inputs[0].numpy())), torch.no_grad():
        for step in range(_CALIBRATION_STEPS):
            task.losses(Studio(pictures, np.random.default_rng(step)))
    return batches


def export(task: Task, file: Path) -> None:
    """Write the net, and check that ONNX Runtime gives the outputs that torch does."""
    net = task.net.eval().to(memory_format=torch.contiguous_format)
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
