"""Cards and detections that need no pictures."""

import numpy as np

from scanner import Candidate, Card, Detection, Doubt, Scan
from tests.staging import card_at

FOX, OWL, KOI = (Card(f"wild-{n}", name, str(n), "wild") for n, name in enumerate(["Fox", "Owl", "Koi"], 1))
_CROP = np.zeros((256, 192, 3), np.uint8)


def sight(*cards, x=100, track=None, distance=50, threshold=200, hint=None):
    """A match for one card, and unsure for several."""
    candidates = tuple(Candidate(card, distance) for card in cards)
    doubt = Doubt.REPRINT if len(cards) > 1 else None
    return Detection(card_at(x, 180, 200), 1.0, _CROP, candidates, doubt, hint, threshold, track)


def scan_of(*detections):
    return Scan(detections, (640, 360), 0, {})


def cards(collection):
    return [entry.card for entry in collection.entries]
