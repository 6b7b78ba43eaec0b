"""A scan, drawn on its picture."""

from scanner.cards.results import Detection, Scan, Verdict
from scanner.vision.arrays import Pixels
from scanner.vision.drawing import PLAIN_RGB, SURE_RGB, UNSURE_RGB, Marking, draw

VERDICT_COLOURS = {Verdict.MATCH: SURE_RGB, Verdict.UNSURE: UNSURE_RGB, Verdict.NONE: PLAIN_RGB}


def caption(detection: Detection) -> str:
    """Says the verdict in words too, so that nothing rests on colour."""
    if detection.card is None:
        return detection.hint or "Unknown card"
    return detection.card.name if detection.verdict is Verdict.MATCH else f"{detection.card.name}?"


def markings(scan: Scan, scale: float = 1) -> list[Marking]:
    return [Marking(one.corners * scale, caption(one), VERDICT_COLOURS[one.verdict]) for one in scan.detections]


def annotate(picture_rgb: Pixels, scan: Scan) -> Pixels:
    """A marked-up copy. The picture may be a resized one of that which was scanned."""
    marked, scale = picture_rgb.copy(), picture_rgb.shape[1] / scan.size_wh[0]
    draw(marked, markings(scan, scale))
    return marked
