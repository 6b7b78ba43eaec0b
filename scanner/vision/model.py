"""ONNX Runtime sessions."""

from pathlib import Path

import onnxruntime

from scanner.vision.arrays import Array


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

    @property
    def metadata(self) -> dict[str, str]:
        return dict(self._session.get_modelmeta().custom_metadata_map)

    def __reduce__(self) -> tuple[type["Model"], tuple[Path]]:
        return Model, (self.file,)
