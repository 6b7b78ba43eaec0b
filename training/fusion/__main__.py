"""Fit the weights with which hash, print and marks are combined, and cross-validate their calibration."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from scanner import paths
from scanner.cards.fusion import probabilities
from scanner.cards.matching import MATCH_CONFIDENCE
from training.fusion.fitting import Weights, calibrated, fit
from training.fusion.queries import Queries, Query
from training.pictures import Pictures

_CATALOGUES, _EACH, _OTHER_GAME = 4, 2000, 400


def collect(source: Queries) -> list[Query]:
    rng = np.random.default_rng(7)
    synthetic = [query for _ in range(_CATALOGUES) for query in source.synthetic(rng, _EACH)]
    return [*synthetic, *source.other_game(rng, _OTHER_GAME), *source.real()]


def calibrate(fitted: Weights, plain: list[Query], varied: list[Query]) -> Weights:
    """Prints the figures of the labelled cards, also with each one's photographer left out of the calibration."""
    both = plain + varied
    final = calibrated(fitted, both)
    without = {
        name: calibrated(fitted, [one for one in both if one.source != name]) for name in {one.source for one in both}
    }
    print("Not calibrated:", _figures((one, fitted) for one in plain))
    print("Cross-validated:", _figures((one, without[one.source]) for one in plain))
    print("As shipped:", _figures((one, final) for one in plain))
    return final


def _figures(weighed: Iterable[tuple[Query, Weights]]) -> str:
    outcomes = []
    for query, weights in weighed:
        chances = probabilities(query.listed, query.marks, weights)
        outcomes.append((query.is_right[chances.argmax()], chances.max() >= MATCH_CONFIDENCE))
    is_right, is_match = np.array(outcomes).T
    auto, wrong = (is_right & is_match).mean(), (~is_right[is_match]).mean()
    return f"{len(outcomes)} cards, exact {is_right.mean():.3f}, auto {auto:.3f}, wrong {wrong:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.fusion", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="for decoded pictures")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    source = Queries(Pictures(args.data, args.runs / "cache"))
    weights = calibrate(fit(collect(source)), *source.labelled(np.random.default_rng(8)))
    paths.FUSION_WEIGHTS.write_text(json.dumps({name: round(one, 3) for name, one in weights.items()}, indent=2) + "\n")


if __name__ == "__main__":
    main()
