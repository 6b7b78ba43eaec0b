"""The three nets, loaded once."""

from functools import cache

from scanner import paths
from scanner.vision.model import Model


@cache
def shared_model(name: str) -> Model:
    """Exemplars change often, and the nets never."""
    return Model(paths.ASSETS / f"logo_{name}.onnx")
