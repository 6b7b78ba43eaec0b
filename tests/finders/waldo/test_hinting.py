import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner.finders.results import Finding
from scanner.finders.waldo import grid, hints
from scanner.vision import quads

sizes = st.tuples(st.integers(1, 20000), st.integers(1, 20000)) | st.tuples(st.integers(1, 9), st.integers(1, 9))


def finding_at(x, y):
    return Finding(quads.box(x - 15, y - 20, x + 15, y + 20), 1.0, "waldo")


@pytest.mark.parametrize(("place", "tile"), [((20, 30), 1), ((3900, 30), 4), ((1500, 1500), 6), ((4010, 3010), 12)])
def test_tiles_are_numbered_in_reading_order(place, tile):
    assert hints(finding_at(*place), (4000, 3000)).tile == tile


@given(sizes)
def test_the_grid_covers_the_picture_once(size_wh):
    areas = [(right - left) * (bottom - top) for left, top, right, bottom in grid(size_wh)]
    assert min(areas) > 0 and sum(areas) == size_wh[0] * size_wh[1] and len(areas) <= 18


@given(sizes, st.floats(0, 0.999), st.floats(0, 0.999))
def test_both_hints_hold_the_finding_and_stay_in_the_picture(size_wh, across, down):
    x, y = int(across * size_wh[0]), int(down * size_wh[1])
    hint = hints(finding_at(x, y), size_wh)
    for left, top, right, bottom in (hint.tile_box, hint.zoom):
        assert 0 <= left <= x < right <= size_wh[0] and 0 <= top <= y < bottom <= size_wh[1]
