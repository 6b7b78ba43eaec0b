"""Measure right and wrong matches at each threshold, and write the table that the app charts.

The queries are synthetic photos of catalogued cards, of cards whose pictures are taken out of the catalogue (in
the share that the shipped one lacks), and of card backs, and real photos without cards.
"""

import csv

from benchmarks import scenes
from benchmarks.bench import Bench, arguments, share
from scanner import Scan, paths
from scanner.vision.photos import read_photo

_QUERIES, _BACKS = 3000, 100
_LEFT_OUT_SHARE = 0.3


def main() -> None:
    args = arguments("calibrate", __doc__).parse_args()
    bench = Bench(args.data, args.runs)
    studio, rows = bench.studio(3), bench.pictures.rows
    set_ids = sorted({row["set_id"] for row in rows})
    left_out = {set_id for set_id in set_ids if studio.rng.random() < _LEFT_OUT_SHARE}
    scanner = bench.without_pictures({row["id"] for row in rows if row["set_id"] in left_out})

    cards: list[tuple[dict[str, object], Scan]] = []
    for index in studio.rng.choice(len(rows), _QUERIES, replace=False):
        corners, photo = scenes.one_card(studio, bench.pictures.cards[index])
        card = scenes.card_label(rows[index], corners, in_catalog=rows[index]["set_id"] not in left_out)
        cards.append((scenes.photo_label([card]), scanner.scan(photo)))
    back = read_photo(args.data / "card-back.avif")
    for _ in range(_BACKS):
        corners, photo = scenes.one_card(studio, back)
        card = scenes.card_label({"id": "back", "name": ""}, corners, in_catalog=False)
        cards.append((scenes.photo_label([card]), scanner.scan(photo)))
    empty = [(scenes.photo_label([], True), scanner.scan(file)) for file in bench.pictures.held_out_backgrounds]
    uncatalogued = [scan for label, scan in cards if not label["objects"][0]["in_catalog"]]  # type: ignore[index]

    with paths.CALIBRATION.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["threshold", "right", "wrong"])
        for threshold in range(0, 401, 10):
            figures = bench.score((label, scan.at(threshold)) for label, scan in cards + empty)
            table.writerow([threshold, figures["auto"], figures["wrong"]])
            print(threshold, figures, share(not any(d.card for d in s.at(threshold).detections) for s in uncatalogued))


if __name__ == "__main__":
    main()
