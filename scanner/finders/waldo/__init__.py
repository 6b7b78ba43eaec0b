"""Finding Waldo and his friends in a photo of the page."""

from scanner.finders.waldo.finder import DEFAULT_MIN_SCORE, SURE_SCORE, WaldoFinder
from scanner.finders.waldo.hinting import Hints, grid, hints

__all__ = ["DEFAULT_MIN_SCORE", "SURE_SCORE", "Hints", "WaldoFinder", "grid", "hints"]
