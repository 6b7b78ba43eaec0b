"""From a hash to ranked candidates, and any reason to doubt the first."""

from dataclasses import dataclass

from scanner.cards.results import Candidate, Doubt
from scanner.catalog import search
from scanner.catalog.catalog import Catalog
from scanner.vision.arrays import Array, Quad
from scanner.vision.pyramid import Pyramid


@dataclass(frozen=True)
class Identity:
    candidates: tuple[Candidate, ...]
    doubt: Doubt | None


def identify(catalog: Catalog, distances: Array, picture: Pyramid, corners: Quad, top_k: int) -> Identity:
    ranked = search.nearest(distances, max(top_k, 2))
    candidates = [Candidate(catalog.card(int(catalog.hashed_rows[i])), int(distances[i])) for i in ranked]
    doubt = Doubt.LOOK_ALIKE if len(ranked) > 1 and distances[ranked[1]] - distances[ranked[0]] < 15 else None
    return Identity(tuple(candidates[:top_k]), doubt)
