"""The second stage: which brand, if any, a region shows."""

from typing import Protocol

import numpy as np

from scanner import paths
from scanner.finders.logos.boxes import squares
from scanner.finders.logos.exemplars import Exemplars, trimmed
from scanner.finders.logos.views import views
from scanner.finders.results import Finding
from scanner.vision import quads
from scanner.vision.arrays import Array
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid


class Recogniser(Protocol):
    def recognise(self, picture: Pyramid, boxes: Array) -> list[Finding]:
        """Guesses at the logos in or about these boxes. They may overlap."""


class DistanceRecogniser:
    """Goes by the cosine between the embeddings of region and exemplar."""

    def __init__(self, exemplars: Exemplars, augment: bool = True) -> None:
        self._embedder = Model(paths.ASSETS / "logo_embedder.onnx")
        self._names, embeddings = [], []
        for name, pictures in exemplars.items():
            for picture in pictures:
                embeddings.append(self._embedder(np.array(list(views(trimmed(picture, name), augment))))[0])
                self._names += [name] * len(embeddings[-1])
        self._embeddings = np.concatenate(embeddings)

    def recognise(self, picture: Pyramid, boxes: Array) -> list[Finding]:
        cosines = self._embedder(squares(picture, boxes))[0] @ self._embeddings.T
        scores = 1 / (1 + np.exp(-(cosines.max(1) - 0.6) * 15))
        return [
            Finding(quads.box(*box), float(score), self._names[view])
            for box, score, view in zip(boxes, scores, cosines.argmax(1), strict=True)
        ]


RECOGNISERS = {"distance": DistanceRecogniser}
DEFAULT = "distance"
