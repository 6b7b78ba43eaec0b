"""Finding logos in photos and video, from one example of each."""

from scanner import paths
from scanner.finders.logos.detectors import Detector
from scanner.finders.logos.exemplars import read_exemplar, read_exemplars
from scanner.finders.logos.finder import DEFAULT_MIN_SCORE, LogoFinder
from scanner.finders.logos.recognisers import DEFAULT, RECOGNISERS, Recogniser
from scanner.finders.logos.stream import LogoStream

SAMPLE = paths.ASSETS / "logos" / "street.jpg"
SAMPLE_EXEMPLARS = paths.ASSETS / "logos" / "exemplars"

__all__ = [
    "DEFAULT",
    "DEFAULT_MIN_SCORE",
    "RECOGNISERS",
    "SAMPLE",
    "SAMPLE_EXEMPLARS",
    "Detector",
    "LogoFinder",
    "LogoStream",
    "Recogniser",
    "read_exemplar",
    "read_exemplars",
]
