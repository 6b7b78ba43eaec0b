"""One probability for each card of a shortlist, and for none of them.

It is a conditional logit: a card's score is a weighted sum of its features, and that of "none" is 0.
`python -m training.fusion` fits the weights.
"""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from scanner import paths
from scanner.cards.ocr.printed import is_facsimile
from scanner.cards.ocr.strips import Line
from scanner.cards.shortlist import Shortlist
from scanner.catalog.card import Card
from scanner.catalog.marks import places
from scanner.vision.arrays import Array

_FAR = 330
"""Beyond this many bits, one distance says no more than another."""
_SAME_ART = 200
_CROWD = 270
"""How near chance neighbours come in a large catalogue. A small one may have none so near."""
_SHADOWLESS_BITS = 50
"""Base Set's pictures show the shadowless printing. The usual copies are this much nearer to their reprints'."""
_LEGIBLE_PX = (230, 400)
"""Down this range of card heights the reader comes to guess, so numbers and free readings are faded out."""


def features(listed: Shortlist, marks: Array) -> dict[str, Array]:
    """`marks` has how well each card's marks fit, or NaN where they weren't compared."""
    nearest = listed.cards[int(np.fmin(listed.distances, 2 * _FAR).argmin())]
    is_same_layout = np.array([places(card) == places(nearest) for card in listed.cards])
    by_hash, by_marks = _hash_features(listed, nearest, is_same_layout), _marks_features(listed, marks, is_same_layout)
    return by_hash | _print_features(listed) | by_marks


def probabilities(listed: Shortlist, marks: Array, weights: Mapping[str, float]) -> Array:
    """What they lack of 1 is the chance that the card is none of these."""
    found = features(listed, marks)
    scores = np.array([weights[name] for name in found]) @ np.array(list(found.values()), float)
    odds = np.exp(scores - (top := scores.max(initial=0)))
    return np.asarray(odds / (odds.sum() + np.exp(-top)))


@cache
def shipped_weights() -> dict[str, float]:
    return dict(json.loads(paths.FUSION_WEIGHTS.read_bytes()))


def _hash_features(listed: Shortlist, nearest: Card, is_same_layout: Array) -> dict[str, Array]:
    has_picture = listed.distances >= 0
    crowd = np.fmin(listed.crowd_distance, _CROWD)
    lead, twins_lead = (
        np.fmin(np.fmax(crowd - one, 0), 100) / 100 for one in (listed.art_distances, listed.twin_distances)
    )
    is_untypical = np.array(["shadowless" in card.editions for card in listed.cards]) & is_same_layout
    allowed = listed.distances - _SHADOWLESS_BITS * is_untypical
    is_same_art = listed.art_distances[:, None] == listed.art_distances
    behind = np.log1p(np.fmax(allowed - np.where(is_same_art, allowed, np.inf).min(1), 0) / 50)
    # A holo's picture can be far from a photo of it, where the picture of its plain twin isn't.
    is_holo = np.array([card.finishes.startswith("holo") and card.set_id == nearest.set_id for card in listed.cards])
    from_twin = has_picture * np.maximum(twins_lead - lead, 0)
    # However close a picture is, it can't rule out an unpictured card with the same art.
    twins_closeness = np.fmax(_SAME_ART - listed.twin_distances, 0)
    return {
        "pictured": has_picture,
        "closeness": np.where(has_picture, np.fmax(_FAR - listed.art_distances, 0), twins_closeness) / 100,
        "lead over the crowd": lead,
        "behind a reprint": is_same_layout * behind,
        "behind a reprint in another layout": ~is_same_layout * behind,
        "plain twin's lead": from_twin * is_holo * (not nearest.finishes.startswith("holo")),
        "unpictured": ~has_picture,
        "twin's lead over the crowd": ~has_picture * twins_lead,
    }


def _print_features(listed: Shortlist) -> dict[str, Array]:
    """Evidence has diminishing returns. What a card's facts leave unknown neither gains nor loses against the rest."""
    found, size = {}, np.interp(listed.card_px, _LEGIBLE_PX, (0, 1))
    for line in Line:
        evidence, name = listed.print_evidence[:, line], line.name.lower()
        trust, best = size if line is Line.NUMBER else 1, np.fmax.reduce(evidence, initial=0)
        evidence = np.where(evidence >= 0, evidence, best if line is Line.NUMBER else np.nan)
        found[f"{name} fits"] = trust * np.log1p(np.fmax(evidence, 0) / 3)
        found[f"{name} is behind"] = trust * np.log1p(np.fmax(best - evidence, 0) / 3)
        found[f"{name} reads otherwise"] = size * np.log1p(np.fmax(listed.legibility[line] - 3 - evidence, 0) / 3)
    is_japanese = np.array([card.is_japanese for card in listed.cards])
    asian, others = listed.letters.asian, listed.letters.western
    is_readable = listed.print_evidence[:, Line.NAME] >= 0
    found["lies otherwise"] = is_readable * listed.lies_otherwise
    found["number unknown"] = is_readable * np.isnan(listed.print_evidence[:, Line.NUMBER])
    found["japanese"] = is_japanese
    found["looks asian"] = is_readable * ~is_japanese * np.clip(asian - others / 2, 0, 5)
    found["looks western"] = is_japanese * np.clip(others - asian, 0, 8)
    return found


def _marks_features(listed: Shortlist, marks: Array, is_same_layout: Array) -> dict[str, Array]:
    """Fits are squared, so that marks count for much when they are clear and for little when they aren't.

    Marks in other places than the nearest picture's can count against a card but never for it, since a blank patch
    of one layout fits that of another.
    """
    clarity = np.fmax(marks, 0) ** 2
    best = int((clarity * is_same_layout).argmax())
    is_elsewhere = np.array(
        [card.set_id != listed.cards[best].set_id and not is_facsimile(card) for card in listed.cards]
    )
    behind = ~np.isnan(marks) * np.maximum(clarity[best] - clarity, 0)
    is_twin = np.isnan(listed.distances) & is_elsewhere
    return {
        "marks are behind": is_same_layout * behind,
        "marks are behind in another layout": ~is_same_layout * behind,
        "twin's marks fit": is_twin * is_same_layout * clarity[best],
        "twin's marks fit in another layout": is_twin * ~is_same_layout * clarity[best],
    }
