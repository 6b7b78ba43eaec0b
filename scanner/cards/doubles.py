"""Keeping one detection of each card."""

from scanner.cards.results import Detection
from scanner.vision import quads

_NESTED = 0.6
_NESTED_IN_ANOTHER = 0.9
"""Two different cards that can both be read may overlap further."""
_CONVINCING_SCORE = 0.72
"""Windows, signs and screens reach lower scores, so those are believed only in a picture that has a card."""


def distinct(detections: list[Detection]) -> tuple[Detection, ...]:
    """In reading order. Of outlines that coincide or nest, as a card's does with its art box or its slab, the one
    closest to the catalogue stays."""
    ranked = sorted(detections, key=lambda one: (0, one.nearest) if one.stands_out else (1, -one.score))
    kept = quads.first_of_each([one.corners for one in ranked], lambda i, j: _is_double(ranked[i], ranked[j]))
    cards = [ranked[index] for index in kept]
    if not any(one.stands_out or one.score > _CONVINCING_SCORE for one in cards):
        return ()
    return tuple(cards[index] for index in quads.reading_order([one.corners for one in cards]))


def _is_double(detection: Detection, better: Detection) -> bool:
    is_another = detection.stands_out and detection.candidates[0].card.name != better.candidates[0].card.name
    return quads.nesting(detection.corners, better.corners) > (_NESTED_IN_ANOTHER if is_another else _NESTED)
