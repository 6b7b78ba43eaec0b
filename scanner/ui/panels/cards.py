"""Each card of a scan: its crop, its verdict and its candidates."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from scanner import Candidate, Card, Detection, Scan, Verdict
from scanner.cards.annotation import VERDICT_COLOURS
from scanner.collection.entry import Entry
from scanner.collection.readout import Readout
from scanner.collection.wording import full_name, percent, short_set_title
from scanner.ui import markup, pictures
from scanner.ui.markup import Html, tag
from scanner.ui.panels import paging, reasons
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
            tag("header", tag("h3", full_name(card) if card else "Unknown card"), chip(detection.verdict)),
            tag("p.facts", facts(card, card.rarity)) if card else None,
            _readout(detection) if card else None,
            *(tag("p.note", note) for note in reasons.notes(detection)),
            _strips(detection),
        ),
        tag("ol.candidates", *(_row(one, detection.threshold, picture_of(one.card)) for one in detection.candidates)),
        style=f"--verdict:rgb{VERDICT_COLOURS[detection.verdict]}",
    )


def _readout(detection: Detection) -> Html:
    values = {"Confidence": percent(detection.confidence)}
    values |= {detail.capitalize(): Readout.of(detection).word(detail) for detail in ("language", "edition", "finish")}
    pairs = ((tag("dt", title), tag("dd", value or tag("i", "not seen"))) for title, value in values.items())
    return tag("dl.readout", *(tag("div", *pair) for pair in pairs))


def _strips(detection: Detection) -> Html | None:
    if detection.strips is None or not (detection.card and detection.is_named_by_print):
        return None
    return tag(
        "figure.strips",
        tag("img", src=pictures.jpeg_uri(detection.strips), alt="The name and the number that were read"),
        tag("figcaption", "Named by its print alone, as the catalogue has no picture of it."),
    )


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
    return tag("span.name", tag("b", full_name(card)), tag("small", facts(card, *more)), title=card.id)


def facts(card: Card, *more: str) -> str:
    japanese_set = card.set_name if card.is_japanese else ""
    return " · ".join(filter(None, [short_set_title(card), card.printed_number, japanese_set, *more]))


def line(entry: Entry) -> str:
    return f"{entry.quantity:,} × {full_name(entry.card)} ({facts(entry.card) or entry.card.id})"  # noqa: RUF001


def remarks(title: str, entries: Sequence[Entry]) -> Html:
    """Every card that a change touches, under the number of copies."""
    copies = markup.counted(sum(entry.quantity for entry in entries), "card")
    return markup.remarks(f"{title} {copies}", list(map(line, entries)))


def chip(verdict: Verdict, prefix: str = "") -> Html:
    return markup.chip(prefix + _VERDICT_WORDS[verdict], VERDICT_COLOURS[verdict])
