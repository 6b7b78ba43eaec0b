import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scanner.catalog import search
from scanner.catalog.hashing import HASH_WORDS


@given(st.integers(0, 2**32), st.integers(1, 60), st.integers(1, 70))
def test_search_agrees_with_counting_bits_one_by_one(seed, cards, top_k):
    bits = np.random.default_rng(seed).random((cards + 1, HASH_WORDS * 64)) < 0.5
    query, *hashes = np.packbits(bits, axis=1).view(np.uint64)
    expected = [int(differ[:512].sum() + differ[512:].sum() // 2) for differ in bits[1:] != bits[0]]

    distances = search.distances(query, np.array(hashes).T)

    assert distances.tolist() == expected == [search.distance(query, one) for one in hashes]
    assert search.nearest(distances, top_k).tolist() == sorted(range(cards), key=expected.__getitem__)[:top_k]


def test_opposite_hashes_are_as_far_apart_as_can_be():
    zeros = np.zeros(HASH_WORDS, np.uint64)
    assert search.distance(zeros, ~zeros) == search.MAX_DISTANCE == 768
