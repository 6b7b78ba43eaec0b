"""How far a model's results are from those of its float ONNX file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from scanner.cards.ocr.strips import LOCATOR_CELL_PX, Line
from scanner.vision.arrays import Array, Pixels

Net = Callable[[Array], list[Array]]


@dataclass(frozen=True, eq=False)
class Gap:
    what: str
    sizes: Array
    """One for each card or cell."""
    float_limit: float
    int8_limit: float
    """Both are for the mean."""


def gaps(name: str, net: Net, reference: Net, pictures: list[Pixels]) -> Iterator[Gap]:
    return _COMPARISONS[name](*_outputs(net, pictures), *_outputs(reference, pictures))


def _outputs(net: Net, pictures: list[Pixels]) -> list[Array]:
    return [np.concatenate(output) for output in zip(*(net(one[None]) for one in pictures), strict=True)]


def _detector(logits: Array, offsets: Array, true_logits: Array, true_offsets: Array) -> Iterator[Gap]:
    on_card = true_logits > 0
    corners, true_corners = (one[on_card].reshape(-1, 4, 2) for one in (offsets, true_offsets))
    diagonals = np.linalg.norm(true_corners[:, 0] - true_corners[:, 2], axis=1)
    yield Gap("Detector's corners, % of the diagonal", 100 * _apart(corners, true_corners) / diagonals, 0.01, 1)
    yield Gap("Detector's score, points", _points_apart(logits, true_logits)[on_card | (logits > 0)], 0.01, 2)


def _refiner(
    shifts: Array,
    orientations: Array,
    is_card: Array,
    true_shifts: Array,
    true_orientations: Array,
    true_is_card: Array,
) -> Iterator[Gap]:
    yield Gap("Refiner's corners, % of a side", 100 * _apart(shifts, true_shifts), 0.01, 0.2)
    yield Gap("Refiner's orientation, % changed", 100 * (orientations.argmax(1) != true_orientations.argmax(1)), 0, 5)
    yield Gap("Refiner's score, points", _points_apart(is_card, true_is_card), 0.01, 2)


def _hasher(code: Array, true_code: Array) -> Iterator[Gap]:
    yield Gap("Hasher's bits, of 512", ((code > 0) != (true_code > 0)).sum(1), 0.1, 8)


def _locator(cells: Array, true_cells: Array) -> Iterator[Gap]:
    """In the cell that the float model chooses, since neighbouring cells that point at one place swap freely."""
    ours, true = (one[..., : 3 * len(Line)].reshape(len(one), -1, len(Line), 3) for one in (cells, true_cells))
    gaps = np.take_along_axis(ours[..., 1:] - true[..., 1:], true[..., :1].argmax(1, keepdims=True), 1)
    yield Gap("Locator's starts, px", LOCATOR_CELL_PX * np.linalg.norm(gaps, axis=3).ravel(), 0.01, 1)


def _reader(*outputs: Array) -> Iterator[Gap]:
    ours, true = (np.concatenate(outputs[start : start + 2]).argmax(2) for start in (0, 3))
    yield Gap("Reader's columns, % changed", 100 * (ours != true).mean(1), 0.01, 3)


def _foil(logits: Array, true_logits: Array) -> Iterator[Gap]:
    yield Gap("Foil net's scores, points", _points_apart(logits, true_logits).ravel(), 0.01, 2)


def _apart(corners: Array, true_corners: Array) -> Array:
    return np.asarray(np.linalg.norm((corners - true_corners).reshape(-1, 4, 2), axis=2).mean(1))


def _points_apart(logits: Array, true_logits: Array) -> Array:
    """Between the chances that they stand for, in per cent."""
    return np.asarray(50 * abs(np.tanh(logits / 2) - np.tanh(true_logits / 2)))


_COMPARISONS: dict[str, Callable[..., Iterator[Gap]]] = {
    "detector": _detector,
    "refiner": _refiner,
    "hasher": _hasher,
    "locator": _locator,
    "reader": _reader,
    "foil": _foil,
}
