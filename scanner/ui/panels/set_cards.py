"""How each SET card was read, and correcting it."""

from functools import cache

import streamlit as st

from scanner.finders.set import ATTRIBUTES, Reading, SetCard
from scanner.finders.set.readings import twin_numbers
from scanner.ui import pictures
from scanner.ui.finders.set import SetPhoto, Table
from scanner.ui.markup import Html, tag
from scanner.ui.panels import dialogs, paging

_CARDS_A_PAGE = 27
_INKS = {"red": "#d92638", "green": "#12914a", "purple": "#5b2a9d"}
_SHAPES = {
    "diamond": "M-20,0 0,-9 20,0 0,9Z",
    "oval": "M-11,-9H11a9,9 0 0 1 0,18H-11a9,9 0 0 1 0,-18Z",
    "squiggle": "M-20,3C-21,-6 -12,-10 -4,-7S9,-4 14,-8 22,-7 20,-1 10,10 3,7 -8,3 -13,7 -19,8 -20,3Z",
}


@cache
def drawing_uri(card: SetCard) -> str:
    ink = _INKS[card.colour]
    fill = {"solid": ink, "striped": "url(#s)", "open": "none"}[card.shading]
    lines = f'<rect width="1" height="1" fill="{ink}"/>'
    stripes = f'<pattern id="s" width="3" height="1" patternUnits="userSpaceOnUse">{lines}</pattern>'
    heights = (44 + 24 * (place - (card.number - 1) / 2) for place in range(card.number))
    symbols = "".join(f'<path d="{_SHAPES[card.shape]}" transform="translate(28 {y})"/>' for y in heights)
    paper = '<rect width="56" height="88" rx="4" fill="#fbfaf7"/>'
    return pictures.svg_uri(
        (56, 88), f'{stripes}{paper}<g fill="{fill}" stroke="{ink}" stroke-width="1.6">{symbols}</g>'
    )


def tile(table: Table, index: int) -> Html:
    """The card as scanned, beside a drawing of what it was read as."""
    reading = table.readings[index]
    twins = twin_numbers(table.readings, index)
    return tag(
        "article.reading" if reading.is_sure else "article.reading.unsure",
        tag("b.number", table.label(index)),
        tag("img", src=pictures.jpeg_uri(reading.crop), alt="As scanned"),
        tag("img", src=drawing_uri(reading.card), alt="As read"),
        tag("p.words", _words(reading)),
        tag("p.note", f"Check its {', '.join(reading.doubtful)}") if reading.doubtful else None,
        tag("p.note", f"Same as card {', '.join(twins)}") if twins else None,
    )


def correctable(photo: SetPhoto) -> None:
    table, key = photo.table, photo.upload.digest
    indices = paging.one_page(range(len(table.readings)), _CARDS_A_PAGE, f"readings-{key}")
    with st.container(key="readings"):
        for index in indices:
            with st.container(gap="xsmall"):
                st.html(tile(table, index))
                if st.button("Change", key=f"correct-{index}", width="stretch"):
                    _correct(photo, table, index)


def _words(reading: Reading) -> str:
    card = reading.card
    words = {name: str(getattr(card, name)) for name in ATTRIBUTES} | {"shape": card.shape + "s" * (card.number > 1)}
    return " ".join(word + "?" * (name in reading.doubtful) for name, word in words.items())


@dialogs.dialog("What is this card?", on_dismiss="rerun")
def _correct(photo: SetPhoto, table: Table, index: int) -> None:
    reading = table.readings[index]
    with st.container(horizontal=True, wrap=False):
        seen = st.empty()
        with st.container(gap="xsmall"):
            values = [
                st.segmented_control(
                    name.capitalize(),
                    options,
                    default=getattr(reading.card, name),
                    required=True,
                    key=dialogs.key(name),
                )
                for name, options in ATTRIBUTES.items()
            ]
    card = SetCard(*values)
    uris = {"As scanned": pictures.jpeg_uri(reading.crop), "As chosen": drawing_uri(card)}
    seen.html(tag("div.pair", *(tag("img", src=uri, alt=alt) for alt, uri in uris.items())), width="content")
    with st.container(horizontal=True):
        is_saved, is_removed = st.button("Save", type="primary"), st.button("Not a card")
    if is_saved or is_removed:
        photo.table = table.corrected(reading, card if is_saved else None)
        st.rerun()
