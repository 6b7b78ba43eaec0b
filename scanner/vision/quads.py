"""Geometry of quadrilaterals."""

import math
from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np

from scanner.vision.arrays import Array, Quad


def box(left: float, top: float, right: float, bottom: float) -> Quad:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


UNIT = box(0, 0, 1, 1)
_NEXT = [1, 2, 3, 0]


def homography(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(np.asarray(source, np.float32), np.asarray(target, np.float32))


def project(points_xy: Array, matrix: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points_xy, np.float32)[None], matrix).reshape(-1, 2)


def locate(quad: Quad, points_uv: Array) -> Array:
    """Where points lie in the picture, given in the quad's own frame: (0, 0) to (1, 1) from its first corner."""
    return project(points_uv, homography(UNIT, quad))


def size_wh(quad: Quad) -> tuple[float, float]:
    a, b, c, d = quad.tolist()
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def area(quad: Quad) -> float:
    return cv2.contourArea(np.asarray(quad, np.float32))


def is_mirrored(quad: Quad) -> bool:
    return cv2.contourArea(np.asarray(quad, np.float32), oriented=True) < 0


def is_convex(quad: Quad) -> bool:
    return cv2.isContourConvex(np.asarray(quad, np.float32))


def shared_area(first: Quad, second: Quad) -> float:
    """Of convex quads. OpenCV's intersectConvexConvex fails on edges that nearly coincide, as a still card's do."""
    polygon = [complex(x, y) for x, y in first.tolist()]
    corners = [complex(x, y) for x, y in second.tolist()][:: -1 if is_mirrored(second) else 1]
    for start, end in _sides(corners):
        across, clipped = (end - start).conjugate(), []
        for here, there in _sides(polygon):
            depth, next_depth = ((here - start) * across).imag, ((there - start) * across).imag
            if depth >= 0:
                clipped.append(here)
            if depth * next_depth < 0:
                clipped.append(here + (there - here) * depth / (depth - next_depth))
        polygon = clipped
    return abs(sum((here.conjugate() * there).imag for here, there in _sides(polygon))) / 2


def _sides(polygon: list[complex]) -> Iterator[tuple[complex, complex]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def share_inside(quad: Quad, container: Quad) -> float:
    return shared_area(quad, container) / max(area(quad), 1e-12)


def nesting(first: Quad, second: Quad) -> float:
    """The share of the smaller quad that lies in the larger."""
    return share_inside(*sorted((first, second), key=area))


def iou(first: Quad, second: Quad) -> float:
    shared = shared_area(first, second)
    return shared / max(area(first) + area(second) - shared, 1e-12)


def may_overlap(firsts: Sequence[Quad], seconds: Sequence[Quad]) -> Array:
    """(firsts, seconds): whether their bounding boxes meet. It spares the exact test for nearly all pairs."""
    (left, top, right, bottom), others = _bounds(firsts)[..., None], _bounds(seconds)
    return np.asarray((left < others[2]) & (top < others[3]) & (right > others[0]) & (bottom > others[1]))


def _bounds(quads: Sequence[Quad]) -> Array:
    """(4, quads): left, top, right, bottom."""
    corners = np.array(quads).reshape(-1, 4, 2).T
    return np.concatenate([corners.min(1), corners.max(1)])


def neighbours(quads: Sequence[Quad]) -> list[list[int]]:
    """For each quad, the earlier ones that it may overlap."""
    return [row[:index].nonzero()[0].tolist() for index, row in enumerate(may_overlap(quads, quads))]


def first_of_each(quads: Sequence[Quad], is_double: Callable[[int, int], bool]) -> list[int]:
    """The indices of the quads that double no earlier one that was kept. `is_double` gets the later index first."""
    kept: dict[int, None] = {}
    for index, near in enumerate(neighbours(quads)):
        if not any(is_double(index, other) for other in near if other in kept):
            kept[index] = None
    return list(kept)


ORIENTATIONS = np.array([np.roll(order, -turns) for order in ([0, 1, 2, 3], [1, 0, 3, 2]) for turns in range(4)])
"""The eight ways to list a quad's corners: four quarter turns, then the same in a mirror."""


def portrait(quad: Quad) -> Quad:
    """The same outline, starting along a short side."""
    width, height = size_wh(quad)
    return quad if width <= height else quad[_NEXT]


def ordered_like(quad: Quad, model: Quad) -> Quad:
    """The same outline, with its corners in the order that best follows the model's."""
    options = quad[ORIENTATIONS]
    best: Quad = options[np.square(options - model).sum((1, 2)).argmin()]
    return best


def reading_order(quads: Sequence[Quad]) -> list[int]:
    """Indices by rows from the top, left to right. Rows may slope, as in a page shot askew."""
    if not quads:
        return []
    corners = np.array(quads) @ [1, 1j]
    edges = corners[:, _NEXT] - corners
    slope = np.angle((edges**4 / np.maximum(abs(edges), 1e-9) ** 4).mean()) / 4  # the 4th power ignores quarter turns
    level = corners * np.exp(-1j * slope)
    centres, heights = level.mean(1), np.ptp(level.imag, axis=1)
    rows: list[list[int]] = []
    for index in np.argsort(centres.imag).tolist():
        if rows and centres[index].imag - centres[rows[-1]].imag.mean() < heights[index] / 2:
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lambda i: centres[i].real)]
