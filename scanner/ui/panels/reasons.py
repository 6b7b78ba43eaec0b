"""Why a card is no match, in words."""

from dataclasses import replace

from scanner import Detection, Verdict
from scanner.catalog.search import MAX_DISTANCE


def notes(detection: Detection) -> list[str]:
    if detection.verdict is Verdict.MATCH:
        return []
    reasons = [str(detection.doubt)] if detection.verdict is Verdict.UNSURE else _why_unnamed(detection)
    return [*reasons, f"Tip: {detection.hint.lower()}."] if detection.hint else reasons


def _why_unnamed(detection: Detection) -> list[str]:
    script = ["It looks Japanese."] if detection.language == "ja" else []
    if all(one.distance is None for one in detection.candidates) and not detection.is_named_by_print:
        return ["None of the cards searched has a picture in the catalogue, and the print names none of them.", *script]
    # The verdict's own rules say which limit stands in the way, and both may.
    is_too_far = replace(detection, confidence=1).verdict is Verdict.NONE
    is_unlikely = replace(detection, threshold=MAX_DISTANCE).verdict is Verdict.NONE
    return [
        *([_too_far(detection)] if is_too_far else []),
        *(["No card that was searched is likely to be this one."] if is_unlikely else []),
        *script,
    ]


def _too_far(detection: Detection) -> str:
    is_nearest_over = detection.nearest > detection.threshold
    which, bits = ("nearest", detection.nearest) if is_nearest_over else ("likeliest", detection.candidates[0].distance)
    return f"The {which} card is {bits} bits away, over the threshold of {detection.threshold}."
