"""Views with no SET card in them. Most of what the reader is shown in use is of this kind."""

from functools import cache

from scanner import paths
from scanner.finders.set.reader import CARD_IN_VIEW, VIEW_AROUND_CARD, VIEW_WH
from scanner.vision import quads
from scanner.vision.arrays import Pixels, Quad
from scanner.vision.detection import Detector
from scanner.vision.pyramid import Pyramid
from training.pictures import Pictures
from training.set import dealer
from training.synthesis.closeups import nudged
from training.synthesis.studio import Studio


@cache
def _false_outlines(pictures: Pictures) -> list[tuple[Pixels, Quad]]:
    """Whatever the detector takes for a card in photos that have no SET card."""
    detector = Detector(paths.ASSETS / "detector.onnx", min_score=0.1)
    photos = [*pictures.backgrounds, *(photo for photo, _ in pictures.outlined_photos)]
    return [(photo, one.corners) for photo in photos for one in detector.detect(Pyramid(photo), 2 / 3)]


def any_stray(studio: Studio) -> Pixels:
    rng = studio.rng
    kind = rng.random()
    if kind < 0.35:
        outlines = _false_outlines(studio.pictures)
        photo, corners = outlines[rng.integers(len(outlines))]
        corners = nudged(rng, corners[quads.ORIENTATIONS[rng.integers(8)]], 0.05)
        return Pyramid(photo).warp(quads.locate(corners, VIEW_AROUND_CARD), VIEW_WH)
    if kind < 0.45:
        return studio.cut(dealer.decoy(studio), VIEW_WH)
    canvas = studio.canvas(VIEW_WH)
    if kind < 0.55:
        canvas.add_card(dealer.decoy(studio), nudged(rng, CARD_IN_VIEW, 0.08))
    elif kind < 0.7:  # a sheet of anything, or a whole photo
        canvas.pixels *= rng.random() < 0.5
        canvas.paste(studio.canvas(VIEW_WH).pixels, nudged(rng, CARD_IN_VIEW, 0.04))
    elif kind < 0.82:  # the bare table beside a card
        step = rng.permutation([rng.choice([-1, 1]) * rng.uniform(0.85, 1.15), rng.normal(0, 0.2)])
        canvas.paste(dealer.face(studio, dealer.any_card(studio)), quads.locate(CARD_IN_VIEW, quads.UNIT + step))
    return canvas.pixels
