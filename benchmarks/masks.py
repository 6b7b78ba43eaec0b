"""Mask mAP as COCO defines it, for masks that are convex quads."""

from collections.abc import Sequence

import numpy as np

from scanner import Scan
from scanner.vision import quads
from scanner.vision.arrays import Quad


def mean_average_precision(scenes: Sequence[tuple[list[Quad], Scan]]) -> float:
    return round(float(np.mean([_average_precision(scenes, min_iou) for min_iou in np.arange(10) * 0.05 + 0.5])), 4)


def _average_precision(scenes: Sequence[tuple[list[Quad], Scan]], min_iou: float) -> float:
    outcomes = []
    for cards, scan in scenes:
        unclaimed = dict(enumerate(cards))
        for detection in sorted(scan.detections, key=lambda detection: -detection.score):
            overlaps = [(quads.iou(card, detection.corners), index) for index, card in unclaimed.items()]
            overlap, index = max(overlaps, default=(0, 0))
            outcomes.append((detection.score, overlap >= min_iou))
            if overlap >= min_iou:
                del unclaimed[index]
    hits = np.cumsum([hit for _, hit in sorted(outcomes, key=lambda outcome: -outcome[0])])
    recall = hits / sum(len(cards) for cards, _ in scenes)
    precision = np.maximum.accumulate((hits / np.arange(1, len(hits) + 1))[::-1])[::-1]
    return float(np.append(precision, 0)[np.searchsorted(recall, np.linspace(0, 1, 101))].mean())
