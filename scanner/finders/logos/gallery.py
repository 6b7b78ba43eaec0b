"""The exemplars as the embedder sees them."""

from dataclasses import dataclass

import numpy as np

from scanner.finders.logos.boxes import squares
from scanner.finders.logos.exemplars import Exemplars, trimmed
from scanner.finders.logos.models import shared_model
from scanner.finders.logos.views import views
from scanner.vision.arrays import Array
from scanner.vision.pyramid import Pyramid

_AUGMENTED_HANDICAP = 0.08
"""Each added view is one more chance of a false match, so it has to fit a little better."""


@dataclass(frozen=True)
class Matches:
    """A row for each box."""

    views: Array
    """The index of the gallery's nearest view."""
    cosines: Array
    features: Array


class Gallery:
    """`names` and `features` have a row for each view of each exemplar."""

    def __init__(self, exemplars: Exemplars, augment: bool) -> None:
        shown = [
            (name, view, _AUGMENTED_HANDICAP * (index > 0))
            for name, pictures in exemplars.items()
            for picture in pictures
            for index, view in enumerate(views(trimmed(picture, name), augment))
        ]
        names, pictures, handicaps = zip(*shown, strict=True)
        self.names = np.array(names, object)
        self._embeddings, self.features = shared_model("embedder").in_batches(np.array(pictures))
        self._handicaps = np.array(handicaps, np.float32)

    def match(self, picture: Pyramid, boxes: Array) -> Matches:
        embeddings, features = shared_model("embedder").in_batches(squares(picture, boxes))
        # A matrix product would wake BLAS's threads, which spin and starve the nets when the cores are busy.
        cosines = np.vecdot(self._embeddings[:, None], embeddings).T - self._handicaps
        return Matches(cosines.argmax(1), cosines.max(1), features)
