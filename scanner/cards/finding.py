"""At which scales to look for cards."""

from scanner import paths
from scanner.vision import quads
from scanner.vision.detection import Detector, Outline, without_doubles
from scanner.vision.pyramid import Pyramid

_MIN_SCORE = 0.3
_LARGEST_PX = 180
"""The detector was trained on cards from 30 to 190 px tall."""
_SMALL_PX = 72
_CLEAR_SCORE = 0.6
"""A card this small and this clear suggests that there are smaller ones."""
_SHARE_OF_BEST_SCORE = 0.55
"""Beside clear cards, faint outlines are clutter. Alone, one may be a card in a poor picture."""
_SCALE_STEP = 2.3
_MIN_CARD_PX = 40
_MAX_PIXELS = 2400**2


class Finder:
    def __init__(self) -> None:
        self._detector = Detector(paths.ASSETS / "detector.onnx", _MIN_SCORE)

    def in_photo(self, picture: Pyramid) -> list[Outline]:
        """Start with a card that fills the photo, and look closer for as long as smaller ones seem likely."""
        short, long = sorted((picture.width, picture.height))
        if short < _MIN_CARD_PX:
            return []
        scale = _LARGEST_PX / min(long, short * 1.4)
        found = self._detector.detect(picture, scale)
        for step in range(1, 5):
            scale *= _SCALE_STEP
            if scale > 1.2 or short * long * scale**2 > _MAX_PIXELS:
                break
            found += self._detector.detect(picture, scale)
            sizes = [max(quads.size_wh(outline.corners)) * scale for outline in found if outline.score > _CLEAR_SCORE]
            if min(sizes) > _SMALL_PX if sizes else step >= 2:
                break
        floor = _SHARE_OF_BEST_SCORE * max((outline.score for outline in found), default=0)
        return [*_as_one_card(picture, found), *without_doubles(one for one in found if one.score >= floor)]

    def in_frame(self, picture: Pyramid) -> list[Outline]:
        """One scale, for cards from a sixth of a video frame's height to all of it; failing that, for closer ones."""
        short, long = sorted((picture.width, picture.height))
        if short < _MIN_CARD_PX:
            return []
        scale = _LARGEST_PX / max(short, long / 2)
        return self._detector.detect(picture, scale) or self._detector.detect(picture, scale / 2)


def _as_one_card(picture: Pyramid, found: list[Outline]) -> list[Outline]:
    """The photo's own edges, if it may be a scan: with nothing around a card, the detector can stop short of them."""
    short, long = sorted((picture.width, picture.height))
    scores = [outline.score for outline in found if quads.area(outline.corners) > short * long / 3]
    if scores and 0.68 < short / long < 0.745:
        return [Outline(picture.outline, max(scores))]
    # A photo that is cropped into the card's border has no edge to detect, and may have lost more of one side.
    is_blank = all(outline.score < _CLEAR_SCORE for outline in found)
    return [Outline(picture.outline, _CLEAR_SCORE)] if is_blank and 0.65 < short / long < 0.78 else []
