"""Measure the logo finder on brands that no model trained on, with one exemplar of each."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PIL import Image

from benchmarks.bench import Bench, Figures, Timing, arguments, share
from scanner.finders.logos import DEFAULT_MIN_SCORE, RECOGNISERS, SAMPLE, SAMPLE_EXEMPLARS, LogoFinder, read_exemplars
from scanner.vision.arrays import Pixels
from scanner.vision.photos import read_photo
from training.labels import Label
from training.logos.split import HELD_OUT_BRANDS, TRAINING_BRANDS, training_labels

_SETTINGS: dict[str, dict[str, Any]] = {
    **{name: {"recogniser": name} for name in RECOGNISERS},
    "plain": {"augment": False},
    "whole-image": {"whole_image": True},
}


def measure(bench: Bench, finder: LogoFinder, photos: Sequence[tuple[Label, Pixels]]) -> Figures:
    """`map` is over the photos of the finder's brands and those with no logo; `false_alarms` is over all others.

    `unseen_false_alarms` leaves out the photos that the models trained on.
    """
    scored, found, alarms, unseen_alarms = [], [], [], []
    trained_on = {label["file"] for label in training_labels(bench.data)}
    for label, pixels in photos:
        guesses = finder.find(pixels, min_score=0).to_json()["detections"]
        sure = [guess for guess in guesses if guess["score"] >= DEFAULT_MIN_SCORE]
        logos = [logo for logo in label["objects"] if logo["id"] in finder.brands]
        if logos or not label["objects"]:
            scored.append((label | {"objects": logos}, guesses))
        if logos:
            found.append(any(a["id"] == b["id"] and bench.scorer.iou(a, b) >= 0.5 for a in logos for b in sure))
        else:
            alarms.append(bool(sure))
            unseen_alarms += [] if label["file"] in trained_on else [bool(sure)]
    counts = {"photos": len(found), "found": share(found), "other_photos": len(alarms), "false_alarms": share(alarms)}
    counts |= {"unseen_photos": len(unseen_alarms), "unseen_false_alarms": share(unseen_alarms)}
    return counts | dict(bench.scorer.score_search(scored, [], by_centre=False))


def timings(bench: Bench) -> Iterator[Timing]:
    exemplars, street = read_exemplars(SAMPLE_EXEMPLARS), read_photo(SAMPLE)
    for name in RECOGNISERS:
        stream = LogoFinder(exemplars, name).stream()
        times = [stream.find(np.roll(street, 3 * frame, 1), frame / 30).ms for frame in range(15)]
        yield f"Logos: 720p frame, 4 brands, `{name}`", float(np.median(times)), ""
    large = np.asarray(Image.fromarray(street).resize((4608, 2592)))
    many = {f"{name}-{copy}": pictures for name, pictures in exemplars.items() for copy in range(25)}
    for what, brands, photo in (("12 MP photo, 4 brands", exemplars, large), ("720p photo, 100 brands", many, street)):
        finder = LogoFinder(brands)
        yield f"Logos: {what}", float(np.median([finder.find(photo).ms for _ in range(7)])), ""


def main() -> None:
    parser = arguments("logos", __doc__)
    parser.add_argument("--only", nargs="+", choices=list(_SETTINGS), default=list(_SETTINGS))
    parser.add_argument("--training-brands", action="store_true", help="look for the other nine brands instead")
    args = parser.parse_args()
    bench = Bench(args.data, args.runs)
    exemplars = read_exemplars(args.data / "logos" / "exemplars")
    wanted = {name: exemplars[name] for name in (TRAINING_BRANDS if args.training_brands else HELD_OUT_BRANDS)}
    photos = [(label, read_photo(args.data / "logos" / label["file"])) for label in bench.labels("logos")]
    for name in args.only:
        print(name, measure(bench, LogoFinder(wanted, **_SETTINGS[name]), photos), flush=True)


if __name__ == "__main__":
    main()
