import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scanner.vision.tiling import tiles


@given(st.integers(1, 900), st.integers(1, 900), st.floats(0, 1), st.floats(0, 1))
def test_an_object_lies_whole_in_the_one_tile_that_owns_it(width, height, u, v):
    centre = np.array([u * width, v * height])
    (owner,) = [tile for tile in tiles(np.zeros((height, width, 3)), side=200, overlap=50) if tile.owns(centre)]
    assert max(owner.pixels.shape[:2]) <= 202
    assert (owner.origin_xy <= np.maximum(centre - 25, 0)).all()
    assert (owner.origin_xy + owner.pixels.shape[1::-1] >= np.minimum(centre + 25, (width, height))).all()
