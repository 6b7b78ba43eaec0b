"""Naming the cards that weren't recognised."""

import streamlit as st

from scanner import Detection, InputError
from scanner.catalog import storage
from scanner.ui import markup, pictures
from scanner.ui.markup import tag
from scanner.ui.panels import cards, dialogs, paging, picker
from scanner.ui.shelf import Shelf

_CARDS_A_PAGE = 12


def unread(detections: list[Detection], shelf: Shelf) -> None:
    st.html(tag("div.summary", tag("h2", "Not recognised")))
    if not detections:
        st.html(
            tag("p.facts", "A card that gets no match in a scan waits here. Name it, and it is known from then on.")
        )
    page = paging.one_page(detections, _CARDS_A_PAGE, "unread")
    with st.container(horizontal=True, key="unread"):
        for place, detection in enumerate(page):
            with st.container(width="content", gap="xsmall"):
                st.html(cards.tile(pictures.jpeg_uri(detection.crop)))
                if st.button("Name it", key=f"name-{place}", width="stretch"):
                    _ask(detection, shelf)


def named(shelf: Shelf) -> None:
    catalog = shelf.named.catalog
    if not catalog:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(tag("div", tag("div.summary", tag("h2", "Named by you")), tag("p.facts", "Kept in this browser.")))
        st.download_button(
            "Download named cards",
            lambda: storage.to_bytes(catalog),
            "named-cards.parquet",
            icon=":material/download:",
            on_click="ignore",
        )
    page = paging.one_page(list(catalog)[::-1], _CARDS_A_PAGE, "named")
    with st.container(horizontal=True, key="named"):
        for card in page:
            with st.container(width="content", gap="xsmall"):
                st.html(cards.tile(shelf.own_picture_uri(card), cards.caption(card)))
                st.button(
                    "Forget", key=f"forget-{card.id}", width="stretch", on_click=shelf.named.forget, args=(card.id,)
                )


@dialogs.dialog("Name this card")
def _ask(detection: Detection, shelf: Shelf) -> None:
    with st.container(horizontal=True, wrap=False):
        st.html(cards.tile(pictures.jpeg_uri(detection.crop)), width="content")
        with st.container():
            name = picker.query()
            st.html(tag("p.facts", "Choose a listed card below, or give it a name of your own."))
            is_new = st.button("Save as a new card")
    card = picker.choose(name, shelf)
    if card or is_new:
        try:
            shelf.name(detection, card or name)
        except InputError as error:
            st.html(markup.problem(str(error)))
        else:
            st.rerun()
