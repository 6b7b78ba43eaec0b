"""The ways in which a card may lie under a rough outline, likeliest first. The catalogue decides among them."""

from collections.abc import Callable, Iterator

import numpy as np

from scanner.cards.refiner import Refined, Refiner
from scanner.vision import quads
from scanner.vision.arrays import Quad
from scanner.vision.detection import Outline
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

_MIN_ORIENTATION_CHANCE = 0.002
_MAX_ORIENTATIONS = 4
_WITH_BORDER = quads.box(-0.04, -0.03, 1.04, 1.03)
_INSETS = [quads.box(inset, inset, 1 - inset, 1 - inset) for inset in (0.07, 0.14)]
_OUTSET = quads.box(-0.12, -0.12, 1.12, 1.12)
_SAME_OUTLINE_IOU = 0.96
_CARD_ASPECT = 88 / 63
_MIN_HIDDEN, _MAX_HIDDEN = 0.08, 0.53


def guesses(
    refiner: Refiner, picture: Pyramid, rough: Outline, first: Refined, watch: Stopwatch, is_read: Callable[[], bool]
) -> Iterator[Outline]:
    """`first` is `rough`, refined. Corners start at the card's top left.

    Once `is_read`, only guesses that may fit the edges better follow.
    """

    def refined_from(start: Quad) -> Refined | None:
        with watch.stage("refine"):
            return refiner.refine(picture, [start])[0]

    score, turns = first.score * rough.score, _turns(first)
    yield from (Outline(corners, score) for corners in turns if not is_read())
    # A border in the table's colour is easily left out.
    yield Outline(quads.locate(turns[0], _WITH_BORDER), score)
    # A sleeve's or a pocket's edge can pass for the card's.
    last = first
    for inset in _INSETS:
        inner = refined_from(quads.locate(rough.corners, inset))
        if inner is None or quads.iou(inner.corners, last.corners) > _SAME_OUTLINE_IOU:
            break
        yield Outline(_turns(inner)[0], inner.score * rough.score)
        last = inner
    completed = list(_completed(first.corners))
    yield from (Outline(corners, score) for corners in completed if not is_read())
    # The refiner sees only a little way past an outline, so an edge may have been out of its sight.
    for start in (*completed, quads.locate(first.corners, _OUTSET)):
        outer = None if is_read() else refined_from(start)
        if outer and quads.iou(outer.corners, first.corners) < _SAME_OUTLINE_IOU:
            yield Outline(_turns(outer)[0], outer.score * rough.score)


def _turns(refined: Refined) -> list[Quad]:
    chances = refined.orientation_chances
    likely = [turn for turn in np.argsort(-chances)[:_MAX_ORIENTATIONS] if chances[turn] >= _MIN_ORIENTATION_CHANCE]
    return [refined.corners[quads.ORIENTATIONS[turn]] for turn in likely]


def _completed(visible: Quad) -> Iterator[Quad]:
    """A squat outline may be the top of a card whose foot lies under another."""
    for corners in visible[quads.ORIENTATIONS[:4]]:
        width, height = quads.size_wh(corners)
        shown = height / (width * _CARD_ASPECT)
        if _MIN_HIDDEN < 1 - shown < _MAX_HIDDEN:
            top = corners[[0, 1, 1, 0]]
            yield top + (corners - top) / shown
