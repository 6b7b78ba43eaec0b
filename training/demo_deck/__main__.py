"""Writes the demo deck to assets/demo."""

import csv
from pathlib import Path

from training.demo_deck import photos
from training.demo_deck.cards import DECK, draw_card

OUTPUT = Path(__file__).resolve().parents[2] / "assets" / "demo"
PRINT_PIXELS_PER_MM = 8


def main() -> None:
    folder = OUTPUT / "cards"
    folder.mkdir(parents=True, exist_ok=True)
    faces = [draw_card(card, number) for number, card in enumerate(DECK, start=1)]
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as listing:
        writer = csv.writer(listing, lineterminator="\n")
        writer.writerow(["id", "name", "number", "set_id", "set_name", "set_code", "printed_total", "file"])
        for number, (card, face) in enumerate(zip(DECK, faces, strict=True), start=1):
            file = f"demo-{number}.webp"
            face.save(folder / file, quality=86, method=6)
            writer.writerow([f"demo-{number}", card.name, number, "demo", "Demo Deck", "DEMO", len(DECK), file])
    photos.table(faces).save(OUTPUT / "table.jpg", quality=88, optimize=True)
    photos.binder(faces).save(OUTPUT / "binder.jpg", quality=82, optimize=True)
    page = photos.sheet(faces, PRINT_PIXELS_PER_MM)
    # Without dates, every run writes the same bytes.
    page.save(OUTPUT / "sheet.pdf", resolution=PRINT_PIXELS_PER_MM * 25.4, quality=84, creationDate=None, modDate=None)


if __name__ == "__main__":
    main()
