"""ONNX Runtime sessions."""

from pathlib import Path

import numpy as np
import onnxruntime

from scanner.vision.arrays import Array

_BATCH = 10

# For a program that imported ONNX Runtime before this package, when the environment variable comes too late.
onnxruntime.disable_telemetry_events()


class Model:
    """A net. Safe to share between threads; pickles as its path."""

    def __init__(self, file: Path) -> None:
        self.file = file
        options = onnxruntime.SessionOptions()
        # The nets are too small to gain from threads, and cores are better spent on other photos or visitors.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
        self._inputs = [one.name for one in self._session.get_inputs()]
        self._outputs = [one.name for one in self._session.get_outputs()]

    def __call__(self, *inputs: Array) -> list[Array]:
        """Pictures go in as uint8 (batch, height, width, RGB)."""
        return list(self._session.run(self._outputs, dict(zip(self._inputs, inputs, strict=True))))

    def in_batches(self, pictures: Array) -> list[Array]:
        """For any number of small pictures, which all at once would fall out of the processor's cache."""
        if len(pictures) <= _BATCH:
            return self(pictures)
        batches = (self(pictures[start : start + _BATCH]) for start in range(0, len(pictures), _BATCH))
        return [np.concatenate(column) for column in zip(*batches, strict=True)]

    @property
    def metadata(self) -> dict[str, str]:
        return dict(self._session.get_modelmeta().custom_metadata_map)

    def __reduce__(self) -> tuple[type[Model], tuple[Path]]:
        return Model, (self.file,)
