"""A scan, drawn on its picture."""

from scanner.cards.results import Detection, Scan, Verdict
from scanner.catalog.card import JAPANESE_PREFIX, Card
from scanner.vision.arrays import Pixels
from scanner.vision.drawing import PLAIN_RGB, SURE_RGB, UNSURE_RGB, Marking, draw

VERDICT_COLOURS = {Verdict.MATCH: SURE_RGB, Verdict.UNSURE: UNSURE_RGB, Verdict.NONE: PLAIN_RGB}


def caption(detection: Detection) -> str:
    """Says the verdict in words too, so that nothing rests on colour."""
    if detection.card is None:
        return detection.hint or "Unknown card"
    return _legible_name(detection.card) + ("" if detection.verdict is Verdict.MATCH else "?")


def _legible_name(card: Card) -> str:
    """OpenCV's font has no Japanese letters, and a longer mark would run into the next card's label."""
    if not card.is_japanese:
        return card.name
    return f"{card.english_name or card.id.removeprefix(JAPANESE_PREFIX)} (JP)"


def markings(scan: Scan, scale: float = 1) -> list[Marking]:
    return [Marking(one.corners * scale, caption(one), VERDICT_COLOURS[one.verdict]) for one in scan.detections]


def annotate(picture_rgb: Pixels, scan: Scan) -> Pixels:
    """A marked-up copy. The picture may be a resized one of that which was scanned."""
    marked, scale = picture_rgb.copy(), picture_rgb.shape[1] / scan.size_wh[0]
    draw(marked, markings(scan, scale))
    return marked
