"""The weights that make the right cards likeliest."""

from collections.abc import Sequence

import numpy as np
from scipy import optimize

from scanner.cards.fusion import features
from scanner.vision.arrays import Array
from training.fusion.queries import Query

_SHRINKAGE = 0.02
_UNLISTED_WEIGHT, _JAPANESE_WEIGHT, _UNPICTURED_WEIGHT = 0.15, 0.4, 0.6
_COUNTS_FOR = ("closeness", "lead", " fits")
_COUNTS_AGAINST = ("behind", "otherwise", "looks", "marks fit", "unknown")
_CALIBRATED = (
    "behind a reprint",
    "behind a reprint in another layout",
    "marks are behind",
    "twin's marks fit",
    "plain twin's lead",
)
_Bounds = tuple[float | None, float | None]
Weights = dict[str, float]


def fit(queries: Sequence[Query]) -> Weights:
    """Each weight is held to the sign that its feature's name implies, so more evidence never counts for less."""
    names, rows = _table(queries)
    bounds = [(_bound(name, _COUNTS_FOR), _bound(name, _COUNTS_AGAINST)) for name in names]
    return dict(zip(names, _solve(queries, rows, np.zeros(len(rows)), bounds).tolist(), strict=True))


def calibrated(weights: Weights, queries: Sequence[Query]) -> Weights:
    """With a few weights moved to suit real photos.

    A synthetic photo shows the catalogue's own scan, so it can't teach what tells two real printings apart.
    """
    names, rows = _table(queries)
    chosen = rows[:, [names.index(name) for name in _CALIBRATED]]
    bounds = [(None, -weights[name] if _bound(name, _COUNTS_AGAINST) == 0 else None) for name in _CALIBRATED]
    moves = _solve(queries, chosen, rows @ [weights[name] for name in names], bounds)
    return weights | {name: weights[name] + move for name, move in zip(_CALIBRATED, moves.tolist(), strict=True)}


def _table(queries: Sequence[Query]) -> tuple[list[str], Array]:
    """The features' names, and a row for each listed card. Each query gets one more, of zeros, for none of them."""
    found = [features(query.listed, query.marks) for query in queries]
    rows = [np.pad(np.array(list(one.values()), float).T, ((0, 1), (0, 0))) for one in found]
    return list(found[0]), np.vstack(rows)


def _solve(queries: Sequence[Query], rows: Array, base: Array, bounds: Sequence[_Bounds]) -> Array:
    is_right = np.concatenate([[*query.is_right, not query.is_right.any()] for query in queries])
    sizes = [len(query.is_right) + 1 for query in queries]
    starts, importance = np.cumsum([0, *sizes[:-1]]), np.array([_importance(query) for query in queries])

    def loss(weights: Array) -> tuple[float, Array]:
        scores = base + rows @ weights
        kept = np.where(is_right, scores, -np.inf)
        total, right = (np.logaddexp.reduceat(one, starts) for one in (scores, kept))
        slopes = np.exp(scores - total.repeat(sizes)) - np.exp(kept - right.repeat(sizes))
        value = importance @ (total - right) + _SHRINKAGE * weights @ weights
        return value, (slopes * importance.repeat(sizes)) @ rows + 2 * _SHRINKAGE * weights

    return np.asarray(optimize.minimize(loss, np.zeros(rows.shape[1]), jac=True, bounds=bounds).x)


def _importance(query: Query) -> float:
    """Rare kinds of card are drawn often, to learn from, and then weighted down to about their share in photos."""
    if not query.is_right.any():
        return query.weight * _UNLISTED_WEIGHT
    right = query.is_right.argmax()
    if query.listed.cards[right].is_japanese:
        return query.weight * _JAPANESE_WEIGHT
    return query.weight * (1 if query.listed.distances[right] >= 0 else _UNPICTURED_WEIGHT)


def _bound(name: str, words: Sequence[str]) -> float | None:
    return 0 if any(word in name for word in words) else None
