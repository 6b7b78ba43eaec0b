"""Photos of puzzles, and where each character may be in them."""

from functools import cache

from scanner.finders.results import Finding
from scanner.finders.waldo import WaldoFinder
from scanner.ui.album import Photo, Upload
from scanner.vision.arrays import Pixels

_finder = cache(WaldoFinder)


def characters() -> tuple[str, ...]:
    return _finder().characters


class Puzzle(Photo):
    def __init__(self, upload: Upload, pixels: Pixels) -> None:
        super().__init__(upload, pixels)
        self.found = _finder().find(pixels, min_score=0)

    def guesses(self, character: str) -> list[Finding]:
        """The best first, down to the hopeless."""
        return [one for one in self.found.detections if one.id == character]
