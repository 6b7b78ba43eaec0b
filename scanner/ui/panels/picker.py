"""Choosing among all cards by name, set or number, in a dialog."""

import streamlit as st

from scanner import Card
from scanner.ui.markup import tag
from scanner.ui.panels import cards, dialogs, paging
from scanner.ui.shelf import Shelf

_CARDS_A_PAGE, _MOST_FOUND = 6, 300


def query() -> str:
    example = "Such as charizard 4/102, or obf 125"
    return st.text_input("Name, set or number", key=dialogs.key("query"), type="search", live=True, placeholder=example)


def choose(text: str, shelf: Shelf) -> Card | None:
    """Lists the cards that fit the text. Gives one on the run in which it is chosen."""
    if not text.strip():
        return None
    found = shelf.search(text, _MOST_FOUND)
    if not found:
        st.html(tag("p.facts", "No listed card has all of those words."))
    with st.container(key="found"):
        for card in paging.one_page(found, _CARDS_A_PAGE, dialogs.key(f"found-{text}")):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.html(tag("div.line", cards.thumbnail(shelf.picture_uri(card)), cards.caption(card, card.rarity)))
                if st.button("Choose", key=f"choose-{card.id}"):
                    return card
    return None
