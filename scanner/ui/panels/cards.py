"""Each card of a scan: its crop, its verdict and its candidates."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from scanner import Candidate, Card, Detection, Scan, Verdict
from scanner.cards.annotation import VERDICT_COLOURS
from scanner.collection.entry import Entry
from scanner.ui import markup, pictures
from scanner.ui.markup import Html, tag
from scanner.ui.panels import paging
from scanner.ui.panels.scale import along, marker

_CARDS_A_PAGE = 10
_VERDICT_WORDS = {Verdict.MATCH: "Match", Verdict.UNSURE: "Unsure", Verdict.NONE: "No match"}


def show(scan: Scan, key: str, picture_of: pictures.PictureOf) -> None:
    detections = scan.detections
    if len(detections) > _CARDS_A_PAGE and st.toggle("Hide the matches", key=f"hide-{key}"):
        detections = tuple(one for one in detections if one.verdict is not Verdict.MATCH)
    shown = paging.one_page(detections, _CARDS_A_PAGE, key)
    with st.container(key=f"cards-{key}"):
        for detection in shown:  # an element each, so that the browser leaves the unchanged ones alone
            st.html(panel(detection, picture_of))


def summary(title: str, scan: Scan) -> Html:
    counts = Counter(detection.verdict for detection in scan.detections)
    chips = (chip(verdict, f"{counts[verdict]} × ") for verdict in Verdict if counts[verdict])  # noqa: RUF001
    return markup.summary(title, *chips)


def panel(detection: Detection, picture_of: pictures.PictureOf = pictures.official_uri) -> Html:
    card = detection.card
    return tag(
        "article.card",
        tag("img.crop", src=pictures.jpeg_uri(detection.crop), alt="The card as scanned"),
        tag(
            "div.about",
            tag("header", tag("h3", card.name if card else "Unknown card"), chip(detection.verdict)),
            tag("p.facts", facts(card, card.rarity)) if card else None,
            *(tag("p.note", note) for note in _notes(detection)),
        ),
        tag("ol.candidates", *(_row(one, detection.threshold, picture_of(one.card)) for one in detection.candidates)),
        style=f"--verdict:rgb{VERDICT_COLOURS[detection.verdict]}",
    )


def _notes(detection: Detection) -> list[str]:
    if detection.verdict is Verdict.MATCH:
        return []
    distances = [one.distance for one in detection.candidates if one.distance is not None]
    if not distances:
        reason = "None of the cards searched has a picture in the catalogue."
    elif detection.verdict is Verdict.NONE:
        reason = f"The nearest card is {min(distances)} bits away, over the threshold of {detection.threshold}."
    else:
        reason = detection.doubt or "The likeliest printing is over the threshold."
    return [reason, f"Tip: {detection.hint.lower()}."] if detection.hint else [reason]


def _row(candidate: Candidate, threshold: int, uri: str | None) -> Html:
    card, distance = candidate.card, candidate.distance
    picture, name = thumbnail(uri), caption(card)
    if distance is None:
        return tag("li", picture, name, tag("small.unpictured", "no picture to compare"))
    bar = tag("span.bar", tag("span.fill", style=f"width:{along(distance)}"), marker(threshold))
    bits = tag("span.bits", str(distance), tag("small", " bits"))
    return tag("li.within" if distance <= threshold else "li", picture, name, bar, bits)


def thumbnail(uri: str | None) -> Html:
    return tag("span.picture", tag("img", src=uri, alt="", loading="lazy") if uri else None)


def tile(uri: str | None, *under: Html) -> Html:
    return tag("div.tile", thumbnail(uri), *under)


def caption(card: Card, *more: str) -> Html:
    return tag("span.name", tag("b", card.name), tag("small", facts(card, *more)), title=card.id)


def facts(card: Card, *more: str) -> str:
    return " · ".join(filter(None, [card.set_name, card.printed_number, *more]))


def line(entry: Entry) -> str:
    return f"{entry.quantity:,} × {entry.card.name} ({facts(entry.card) or entry.card.id})"  # noqa: RUF001


def remarks(title: str, entries: Sequence[Entry]) -> Html:
    """Every card that a change touches, under the number of copies."""
    copies = markup.counted(sum(entry.quantity for entry in entries), "card")
    return markup.remarks(f"{title} {copies}", list(map(line, entries)))


def chip(verdict: Verdict, prefix: str = "") -> Html:
    return markup.chip(prefix + _VERDICT_WORDS[verdict], VERDICT_COLOURS[verdict])
