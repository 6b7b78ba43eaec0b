"""Measure accuracy with the default settings. Prints a line of figures for each suite."""

import json
from collections import Counter
from collections.abc import Callable, Iterator

import av
import cv2
import numpy as np
from PIL import Image

from benchmarks import scenes
from benchmarks.bench import Bench, Figures, arguments, share
from benchmarks.masks import mean_average_precision
from scanner import Scan, Scanner, Verdict
from scanner.catalog.folder import build_catalog
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.photos import read_photo
from training.labels import Label
from training.ocr.real import labelled_cards
from training.pictures import HELD_OUT_SETS
from training.synthesis import effects
from training.synthesis.closeups import one_card
from training.synthesis.scenes import pile
from training.synthesis.textures import grey


def photos(bench: Bench) -> Figures:
    return bench.score((label, bench.scanner.scan(photo)) for label, photo in bench.labelled_photos("pokemon"))


def copies(bench: Bench) -> Figures:
    """Every card in the real photos, with a picture or without, and its language, edition and finish."""
    labelled = (pair for folder in ("pokemon", "copies") for pair in bench.labelled_photos(folder))
    results = [(label, bench.scanner.scan(photo).to_json()["detections"]) for label, photo in labelled]
    return dict(bench.scorer.score_copies(results, []))


def in_grey(bench: Bench) -> Figures:
    return bench.score((label, bench.scanner.scan(grey(photo))) for label, photo in bench.labelled_photos("pokemon"))


def mirrored(bench: Bench) -> Figures:
    def scan(label: Label, photo: Pixels) -> tuple[Label, Scan]:
        cards = [card for card in label["objects"] if "corners" in card]
        cards = [card | {"corners": [[photo.shape[1] - x, y] for x, y in card["corners"]]} for card in cards]
        return scenes.photo_label(cards), bench.scanner.scan(photo[:, ::-1])

    return bench.score(scan(*pair) for pair in bench.labelled_photos("pokemon"))


def _webcam_scenes(bench: Bench) -> Iterator[tuple[Label, Pixels]]:
    rng = np.random.default_rng(0)
    for label, photo in bench.labelled_photos("pokemon"):
        for card in label["objects"] * 3:
            if "corners" in card:
                yield scenes.as_poor_webcam(rng, photo, card)


def webcam(bench: Bench) -> Figures:
    return bench.score((label, bench.scanner.scan(frame)) for label, frame in _webcam_scenes(bench))


def webcam_baseline(bench: Bench) -> Figures:
    """The baseline has no detector, so it is handed the corners."""
    baseline, results = bench.baseline, []
    catalog, square = baseline.load_catalog(), quads.box(0, 0, baseline.SIDE, baseline.SIDE)
    for label, frame in _webcam_scenes(bench):
        corners = label["objects"][0]["corners"]
        crop = cv2.warpPerspective(frame, quads.homography(corners, square), (baseline.SIDE, baseline.SIDE))
        distance, row = baseline.nearest(Image.fromarray(crop), catalog)
        verdict = "match" if distance <= baseline.THRESHOLD else "none"
        results.append((label, [{"corners": corners, "verdict": verdict, "candidates": [row]}]))
    return dict(bench.scorer.score_cards(results, []))


def sixty(bench: Bench) -> Figures:
    tables = (scenes.laid_out(bench.studio(seed), 10, 6, (4000, 3000)) for seed in range(5))
    scores = [bench.score([(label, bench.scanner.scan(photo))]) for label, photo in tables]
    counts = {figure: [round(60 * score[figure]) for score in scores] for figure in ("found", "named", "exact")}
    return counts | {"strays": [score["strays"] for score in scores]}


def _reprinted(bench: Bench) -> Array:
    """Indices into the data's pictures of the cards whose art another pictured card shares."""
    catalog = bench.scanner.catalog
    shared = catalog.hashed_rows[np.bincount(catalog.art_groups)[catalog.art_groups] > 1]
    ids = {catalog.card(row).id for row in shared.tolist()}
    return np.flatnonzero([row["id"] in ids for row in bench.pictures.rows])


def unpictured(bench: Bench) -> Figures:
    """Real reprints, each scanned with only its own picture out of the catalogue."""
    reprinted = {bench.pictures.rows[index]["id"] for index in _reprinted(bench)}
    verdicts, named = Counter[str](), []
    for label, photo in bench.labelled_photos("pokemon"):
        for card in (card for card in label["objects"] if card["id"] in reprinted and "corners" in card):
            found = bench.without_pictures({card["id"]}).scan(photo).to_json()["detections"]
            for index in bench.scorer.pair_up([card], found).values():
                verdicts[
                    f"{found[index]['verdict']} for {'itself' if found[index]['id'] == card['id'] else 'another'}"
                ] += 1
                named.append(card["id"] in [candidate["id"] for candidate in found[index]["candidates"]])
    return {"cards": len(named), **verdicts, "offered": share(named)}


def no_cards(bench: Bench) -> Figures:
    scans = [bench.scanner.scan(read_photo(file)) for file in bench.pictures.held_out_backgrounds]
    named = sum(detection.card is not None for scan in scans for detection in scan.detections)
    return {"photos": len(scans), "with_an_outline": sum(bool(scan.detections) for scan in scans), "named": named}


def foreign(bench: Bench) -> Figures:
    """Real non-English cards, for each language in their model-made labels. The weighing was fitted on them."""
    counts: dict[str, Counter[str]] = {}
    for photo, cards in labelled_cards(bench.data):
        found = bench.scanner.scan(photo).detections
        for outline, label in (pair for pair in cards if pair[1]["language"]):
            tally = counts.setdefault(label["language"], Counter())
            tally["cards"] += 1
            near = [one for one in found if quads.nesting(one.corners, outline) > 0.8]
            if one := max(near, key=lambda one: quads.iou(one.corners, outline), default=None):
                tally["read"] += one.language == label["language"]
                tally["misread"] += one.language not in (None, label["language"])
                if one.card and one.verdict is Verdict.MATCH:
                    is_possible = one.card.is_japanese == (label["language"] == "ja")
                    tally["match" if is_possible else "match in another script"] += 1
    return counts


def video(bench: Bench) -> Figures:
    (label,) = bench.labels("video")
    stream = bench.scanner.stream()
    with av.open(bench.data / "video" / label["file"]) as clip:
        scans = [stream.scan(frame.to_ndarray(format="rgb24"), frame.time) for frame in clip.decode(video=0)]
    catalogued = [card for card in label["objects"] if card["in_catalog"]]

    def is_named(card: Label) -> bool:
        first, last = card["frames"]
        return any(
            one.card and one.card.id == card["id"] for scan in scans[first : last + 1] for one in scan.detections
        )

    matched = Counter(one.card.id for s in scans for one in s.detections if one.card and one.verdict is Verdict.MATCH)
    return {"cards": len(catalogued), "named": sum(map(is_named, catalogued)), "frames_matched": matched}


def overlapping(bench: Bench) -> Figures:
    """2-5 cards of the sets that no model trained on, in a 640 px square."""
    studio, results = bench.studio(1, _held_out(bench)), list[tuple[list[Quad], Scan]]()
    while len(results) < 300:
        canvas = studio.canvas((640, 640))
        pile(studio, canvas, count=int(studio.rng.integers(2, 6)), card_height=studio.rng.uniform(190, 300))
        cards = canvas.cards
        if any(quads.shared_area(card, other) for index, card in enumerate(cards) for other in cards[:index]):
            results.append((cards, bench.scanner.scan(effects.camera(studio.rng, canvas.pixels))))
    return {"cards": sum(len(cards) for cards, _ in results), "mask_map": mean_average_precision(results)}


def _held_out(bench: Bench) -> Array:
    return np.flatnonzero([row["set_id"] in HELD_OUT_SETS for row in bench.pictures.rows])


def _synthetic(
    bench: Bench, indices: Array, count: int, heights: tuple[int, int] = (130, 600), scanner: Scanner | None = None
) -> Figures:
    studio, results = bench.studio(2), []
    for index in studio.rng.choice(indices, count):
        corners, photo = one_card(studio, bench.pictures.cards[index], heights)
        label = scenes.photo_label([scenes.card_label(bench.pictures.rows[index], corners)])
        results.append((label, (scanner or bench.scanner).scan(photo)))
    return bench.score(results)


def reprints(bench: Bench) -> Figures:
    return _synthetic(bench, _reprinted(bench), 3000) | {"reprinted": len(_reprinted(bench))}


def unseen_sets(bench: Bench) -> Figures:
    return _synthetic(bench, _held_out(bench), 1000)


def seen_sets(bench: Bench) -> Figures:
    return _synthetic(bench, bench.pictures.trainable, 1000)


def unpictured_sets(bench: Bench) -> Figures:
    """The sets that no model trained on, with their pictures out of the catalogue too, at 400 px a card."""
    scanner = bench.without_pictures({bench.pictures.rows[index]["id"] for index in _held_out(bench)})
    return _synthetic(bench, _held_out(bench), 1000, (400, 400), scanner)


def other_games(bench: Bench) -> Figures:
    figures = {}
    for game in ("mtg", "yugioh"):
        scanner = bench.scanner.using(build_catalog(bench.data / game / "refs", bench.scanner.hasher))
        figures[game] = bench.score((label, scanner.scan(photo)) for label, photo in bench.labelled_photos(game))
    return figures


_REAL = (copies, photos, in_grey, mirrored, webcam, webcam_baseline, unpictured, no_cards, foreign, video, other_games)
_SYNTHETIC = (sixty, overlapping, reprints, unseen_sets, seen_sets, unpictured_sets)
SUITES: dict[str, Callable[[Bench], Figures]] = {suite.__name__: suite for suite in (*_REAL, *_SYNTHETIC)}


def main() -> None:
    parser = arguments("accuracy", __doc__)
    parser.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES), help="default: all suites")
    args = parser.parse_args()
    bench = Bench(args.data, args.runs)
    for name in args.only:
        print(name, json.dumps(SUITES[name](bench)), flush=True)


if __name__ == "__main__":
    main()
