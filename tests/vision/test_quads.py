import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner.vision import quads
from tests.staging import card_at

cards = st.builds(card_at, st.floats(0, 500), st.floats(0, 500), st.floats(40, 400), st.floats(0, 360))


@given(cards, cards)
def test_overlap_is_symmetric_and_bounded(first, second):
    assert quads.iou(first, second) == pytest.approx(quads.iou(second, first), abs=1e-3)
    assert 0 <= quads.iou(first, second) <= quads.nesting(first, second) + 1e-3 <= 1.002


@given(cards, st.sampled_from([1e-3, 1]), st.sampled_from([1e-5, 1e-3, 1e-2]), st.integers(0, 7))
def test_outlines_that_nearly_coincide_overlap_fully_at_any_scale(quad, scale, jitter, orientation):
    other = (quad + np.random.default_rng(0).normal(0, jitter, (4, 2)))[quads.ORIENTATIONS[orientation]]
    assert quads.iou(quad * scale, other * scale) == pytest.approx(1, abs=0.01)


def test_shared_area():
    assert quads.shared_area(quads.box(0, 0, 4, 4), quads.box(3, 2, 9, 9)) == 2
    assert quads.shared_area(quads.box(0, 0, 4, 4), quads.box(5, 0, 9, 4)) == 0


@given(cards)
def test_a_quad_is_its_own_unit_square(quad):
    np.testing.assert_allclose(quads.locate(quad, quads.UNIT), quad, atol=0.01)
    assert quads.iou(quad, quad) == pytest.approx(1, abs=1e-3)


@given(cards, st.integers(0, 7))
def test_corner_order_is_recovered(quad, orientation):
    np.testing.assert_array_equal(quads.ordered_like(quad[quads.ORIENTATIONS[orientation]], quad + 2), quad)


@given(st.permutations(range(24)), st.floats(-25, 25), st.lists(st.booleans(), min_size=24, max_size=24))
def test_reading_order_follows_the_rows_of_a_skewed_page(shuffle, degrees, upside_down):
    centres = [complex(80 * (place % 8), 110 * (place // 8)) * np.exp(1j * np.radians(degrees)) for place in shuffle]
    page = [card_at(at.real, at.imag, 100, degrees + 180 * turn) for at, turn in zip(centres, upside_down, strict=True)]
    assert [shuffle[index] for index in quads.reading_order(page)] == list(range(24))
