"""Compare the linear search with a vantage-point tree, on the hashes of real photographed cards."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from benchmarks.bench import Bench, arguments
from scanner.catalog import search
from scanner.catalog.hashing import rectify
from scanner.vision.arrays import Array
from scanner.vision.pyramid import Pyramid

_TOP_K = 5
_ROUNDING = 1
"""Halved bits are rounded down, which bends the triangle inequality by this much."""


@dataclass(frozen=True)
class _Fork:
    vantage: Array
    radius: int
    inside: _Fork | Array
    outside: _Fork | Array


def _tree(hashes_by_word: Array, leaf_size: int) -> _Fork | Array:
    count = hashes_by_word.shape[1]
    if count <= leaf_size:
        return np.ascontiguousarray(hashes_by_word)
    vantage = hashes_by_word[:, count // 2]
    distances = search.distances(vantage, hashes_by_word)
    inside, outside = np.array_split(np.argsort(distances), 2)
    halves = (_tree(hashes_by_word[:, half], leaf_size) for half in (inside, outside))
    return _Fork(vantage, int(distances[outside[0]]), *halves)


def _descend(node: _Fork | Array, query: Array, best: list[int]) -> int:
    """Keeps the least distances in `best`, and gives the number of cards compared."""
    if not isinstance(node, _Fork):
        best[:] = sorted([*best, *np.sort(search.distances(query, node))[:_TOP_K].tolist()])[:_TOP_K]
        return int(node.shape[1])
    beyond = search.distance(query, node.vantage) - node.radius
    near, far = (node.inside, node.outside) if beyond < 0 else (node.outside, node.inside)
    compared = _descend(near, query, best)
    return compared + (_descend(far, query, best) if abs(beyond) <= best[-1] + _ROUNDING else 0)


def _report(name: str, queries: list[Array], cards: int, find: Callable[[Array], int]) -> None:
    started = time.perf_counter()
    compared = np.mean([find(query) for query in queries]) / cards
    print(f"| {name} | {(time.perf_counter() - started) * 1000 / len(queries):.2f} | {compared:.1%} |")


def main() -> None:
    args = arguments("vp_tree", __doc__).parse_args()
    bench = Bench(args.data, args.runs)
    hashes = bench.scanner.catalog.hashes_by_word
    queries = [
        bench.scanner.hasher.hash(rectify(Pyramid(photo), np.array(card["corners"], np.float32)))
        for label, photo in bench.labelled_photos("pokemon")
        for card in label["objects"]
        if "corners" in card
    ]
    exact = {}

    def linear(query: Array) -> int:
        distances = search.distances(query, hashes)
        exact[query.tobytes()] = distances[search.nearest(distances, _TOP_K)].tolist()
        return len(distances)

    def in_tree(query: Array) -> int:
        best = [search.MAX_DISTANCE] * _TOP_K
        compared = _descend(tree, query, best)
        assert best == exact[query.tobytes()]
        return compared

    print(f"| Exact top 5, for {len(queries)} real cards | ms | Cards compared |\n|---|--:|--:|")
    _report("Linear", queries, hashes.shape[1], linear)
    for leaf_size in (1024, 64):
        tree = _tree(hashes, leaf_size)
        _report(f"VP-tree, up to {leaf_size} cards a leaf", queries, hashes.shape[1], in_tree)


if __name__ == "__main__":
    main()
