"""ONNX Runtime sessions."""

from pathlib import Path

import onnxruntime

from scanner.vision.arrays import Array


class Model:
    """A net with one input, `pictures`. Safe to share between threads; pickles as its path."""

    def __init__(self, file: Path) -> None:
        self.file = file
        options = onnxruntime.SessionOptions()
        # The nets are too small to gain from threads, and cores are better spent on other photos or visitors.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])

    def __call__(self, pictures: Array) -> list[Array]:
        """Run on uint8 (batch, height, width, RGB)."""
        return list(self._session.run(None, {"pictures": pictures}))

    def __reduce__(self) -> tuple[type["Model"], tuple[Path]]:
        return Model, (self.file,)
