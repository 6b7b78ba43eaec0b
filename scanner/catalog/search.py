"""Exact Hamming search."""

import numpy as np

from scanner.catalog.hashing import HASH_WORDS, LEARNED_BITS
from scanner.vision.arrays import Array

_LEARNED_WORDS = LEARNED_BITS // 64
MAX_DISTANCE = LEARNED_BITS + (HASH_WORDS * 64 - LEARNED_BITS) // 2


def distances(query: Array, hashes_by_word: Array) -> Array:
    """From one hash to each column of (HASH_WORDS, cards), in bits.

    dHash and pHash bits count half, since glare and loose corners flip them more easily than learned ones.
    """
    total = np.zeros(hashes_by_word.shape[1], np.uint16)
    # A word at a time keeps the temporaries in the cache.
    for word in range(HASH_WORDS - 1, -1, -1):
        total += np.bitwise_count(hashes_by_word[word] ^ query[word])
        if word == _LEARNED_WORDS:
            total >>= 1
    return total


def distance(first: Array, second: Array) -> int:
    counts = np.bitwise_count(first ^ second).tolist()
    return int(sum(counts[:_LEARNED_WORDS]) + sum(counts[_LEARNED_WORDS:]) // 2)


def nearest(all_distances: Array, count: int) -> Array:
    """The indices of the smallest distances, in order. Ties go to the earlier index."""
    close = np.arange(len(all_distances))
    if count < len(all_distances):
        widened = all_distances.astype(np.int32)  # NumPy needs AVX-512 to partition 16-bit numbers quickly
        close = np.flatnonzero(widened <= np.partition(widened, count)[count])
    return close[np.argsort(all_distances[close], kind="stable")[:count]]
