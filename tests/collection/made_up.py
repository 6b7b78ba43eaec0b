"""Cards and detections that need no pictures."""

import numpy as np

from scanner import Candidate, Card, Detection, Doubt, Scan
from tests.staging import card_at

FOX, OWL, KOI = (Card(f"wild-{n}", name, str(n), "wild") for n, name in enumerate(["Fox", "Owl", "Koi"], 1))
VINTAGE = Card("old-1", "Stag", "1", "old", finishes="normal|holo", editions="1st|shadowless|unlimited")
_IN_OTHER_APPS = {"release_date": "2024-01-01", "category": "Pokemon", "tcgplayer_id": "7", "editions": "unlimited"}
MODERN = Card("new-1", "Fox", "1", "new", "New", "NEW", finishes="normal|reverse", **_IN_OTHER_APPS)
JAPANESE = Card(
    "ja:W1-007", "ギツネex", "007", "ja:W1", "もり", "W1", finishes="holo", names="en=Fox ex", **_IN_OTHER_APPS
)
_CROP = np.zeros((256, 192, 3), np.uint8)


def sight(*cards, x=100, track=None, distance=50, threshold=200, hint=None, **read):
    """A match for one card, and unsure for several."""
    candidates = tuple(Candidate(card, distance) for card in cards)
    doubt = Doubt.REPRINT if len(cards) > 1 else None
    return Detection(card_at(x, 180, 200), 1.0, _CROP, candidates, doubt, hint, threshold, track, **read)


def scan_of(*detections):
    return Scan(detections, (640, 360), 0, {})


def cards(collection):
    return [entry.card for entry in collection.entries]
