import pytest

from benchmarks.masks import mean_average_precision
from scanner import Detection, Scan
from scanner.vision.quads import box

CARDS = [box(0, 0, 100, 100), box(200, 0, 300, 100)]


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (CARDS, 1),
        (CARDS[:1], 51 / 101),
        ([box(0, 0, 100, 78), box(200, 0, 300, 78)], 0.6),
        ([box(500, 0, 600, 100), *CARDS], 2 / 3),
    ],
)
def test_mean_average_precision(found, expected):
    detections = tuple(Detection(corners, 1 - rank / 10, None, ()) for rank, corners in enumerate(found))
    assert mean_average_precision([(CARDS, Scan(detections, (600, 100), 0, {}))]) == pytest.approx(expected, abs=1e-3)
