"""The second stage: which brand, if any, a region shows.

Each recogniser's likeness is turned into a score that passes 0.5 where `python -m benchmarks.logos`
has a false alarm on under a tenth of the photos.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from scanner.finders.logos.boxes import moved, with_margin
from scanner.finders.logos.exemplars import Exemplars
from scanner.finders.logos.gallery import Gallery
from scanner.finders.logos.models import shared_model
from scanner.finders.results import Finding
from scanner.vision import quads
from scanner.vision.arrays import Array
from scanner.vision.pyramid import Pyramid

_STEEPNESS = 12
_EVEN_COSINE = 0.6
_SHORTLIST, _PROMISING_COSINE = 12, 0.5
"""The pair net sees this many regions, and any others that come this close. Each costs a second embedding."""
_COSINE_PER_LOGIT = 0.03
_EVEN_PAIR_LIKENESS = 0.7


class Recogniser(Protocol):
    def recognise(self, picture: Pyramid, boxes: Array) -> list[Finding]:
        """Guesses at the logos in or about these boxes. They may overlap."""


class DistanceRecogniser:
    """Goes by the cosine between the embeddings of region and exemplar."""

    def __init__(self, exemplars: Exemplars, augment: bool = True) -> None:
        self._gallery = Gallery(exemplars, augment)

    def recognise(self, picture: Pyramid, boxes: Array) -> list[Finding]:
        matches = self._gallery.match(picture, boxes)
        return _findings(picture, boxes, self._gallery.names[matches.views], matches.cosines - _EVEN_COSINE)


class PairRecogniser:
    """Shows a net each promising region together with its nearest exemplar. The net first moves the box onto the logo,
    and then says whether the two are the same."""

    def __init__(self, exemplars: Exemplars, augment: bool = True) -> None:
        self._gallery = Gallery(exemplars, augment)

    def recognise(self, picture: Pyramid, boxes: Array) -> list[Finding]:
        gallery, pair_net = self._gallery, shared_model("pairs")
        rough = gallery.match(picture, boxes)
        best = np.argsort(-rough.cosines)[: max(_SHORTLIST, np.count_nonzero(rough.cosines > _PROMISING_COSINE))]
        _, shares = pair_net(gallery.features[rough.views[best]], rough.features[best])
        boxes = moved(boxes[best], shares, picture)
        close = gallery.match(picture, boxes)
        logits, _ = pair_net(gallery.features[close.views], close.features)
        likeness = close.cosines + _COSINE_PER_LOGIT * logits
        return _findings(picture, boxes, gallery.names[close.views], likeness - _EVEN_PAIR_LIKENESS)


def _findings(picture: Pyramid, boxes: Array, names: Array, leads: Array) -> list[Finding]:
    scores = 1 / (1 + np.exp(-_STEEPNESS * leads))
    return [
        Finding(quads.box(*box), float(score), name)
        for box, score, name in zip(with_margin(boxes, picture), scores, names, strict=True)
    ]


RECOGNISERS: dict[str, Callable[[Exemplars, bool], Recogniser]] = {
    "pairs": PairRecogniser,
    "distance": DistanceRecogniser,
}
DEFAULT = "pairs"
