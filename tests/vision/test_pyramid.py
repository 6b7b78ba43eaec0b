import numpy as np
import pytest

from scanner.vision import quads
from scanner.vision.pyramid import Pyramid


def test_warping_the_whole_picture_to_its_size_changes_nothing():
    pixels = np.random.default_rng(0).integers(256, size=(30, 40, 3), dtype=np.uint8)
    picture = Pyramid(pixels)
    np.testing.assert_array_equal(picture.warp(picture.outline, (40, 30)), pixels)


@pytest.mark.parametrize("side", [20, 37, 100])
def test_fine_stripes_shrink_to_grey(side):
    stripes = np.zeros((401, 403, 3), np.uint8)
    stripes[:, ::2] = 255
    assert abs(Pyramid(stripes).warp(quads.box(50, 50, 350, 350), (side, side)) - 127.5).max() < 2


@pytest.mark.parametrize("scale", [0.11, 0.25, 0.4, 0.9])
def test_scaling_keeps_places(scale):
    pixels = np.zeros((801, 1203, 3), np.uint8)
    pixels[600:700, 1000:1100] = 255
    patch = Pyramid(pixels).scaled(scale)[..., 0].astype(float)
    centre = [np.average(np.arange(patch.shape[1 - axis]) + 0.5, weights=patch.sum(axis)) for axis in (0, 1)]
    np.testing.assert_allclose(centre, np.array([1050, 650]) * scale, atol=0.15)
