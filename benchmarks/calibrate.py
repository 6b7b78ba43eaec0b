"""Measure right and wrong matches at each threshold, and write the table that the app charts.

The queries are synthetic photos of catalogued cards, of cards whose pictures are taken out of the catalogue, of cards
that are taken out altogether, and of card backs, and real photos without cards.
"""

import csv

from benchmarks import scenes
from benchmarks.bench import Bench, arguments, share
from scanner import Scan, paths
from scanner.vision.photos import read_photo
from training.synthesis.closeups import one_card

_QUERIES, _BACKS = 3000, 100
_LEFT_OUT_SHARE, _UNLISTED_SHARE = 0.3, 0.1


def main() -> None:
    args = arguments("calibrate", __doc__).parse_args()
    bench = Bench(args.data, args.runs)
    studio, rows = bench.studio(3), bench.pictures.rows
    set_ids = sorted({row["set_id"] for row in rows})
    lots = dict(zip(set_ids, studio.rng.random(len(set_ids)), strict=True))
    left_out, unlisted = ({one for one in lots if lots[one] < limit} for limit in (_LEFT_OUT_SHARE, _UNLISTED_SHARE))
    scanner = bench.without_pictures({row["id"] for row in rows if row["set_id"] in left_out})
    scanner = scanner.within(scanner.catalog.sets.keys() - unlisted)
    unknown: list[Scan] = []

    cards: list[tuple[dict[str, object], Scan]] = []
    for index in studio.rng.choice(len(rows), _QUERIES, replace=False):
        corners, photo = one_card(studio, bench.pictures.cards[index])
        card = scenes.card_label(rows[index], corners, in_catalog=rows[index]["set_id"] not in left_out)
        cards.append((scenes.photo_label([card]), scanner.scan(photo)))
        unknown += [cards[-1][1]] * (rows[index]["set_id"] in unlisted)
    back = read_photo(args.data / "card-back.avif")
    for _ in range(_BACKS):
        corners, photo = one_card(studio, back)
        card = scenes.card_label({"id": "back", "name": ""}, corners, in_catalog=False)
        cards.append((scenes.photo_label([card]), scanner.scan(photo)))
        unknown.append(cards[-1][1])
    empty = [(scenes.photo_label([], True), scanner.scan(file)) for file in bench.pictures.held_out_backgrounds]

    with paths.CALIBRATION.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["threshold", "right", "wrong"])
        for threshold in range(0, 401, 10):
            figures = bench.score((label, scan.at(threshold)) for label, scan in cards + empty)
            table.writerow([threshold, figures["auto"], figures["wrong"]])
            print(threshold, figures, share(not any(d.card for d in s.at(threshold).detections) for s in unknown))


if __name__ == "__main__":
    main()
