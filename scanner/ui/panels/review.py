"""The cards that the scanner was unsure of, each with its crop beside the candidates."""

import streamlit as st

from scanner import Candidate
from scanner.collection.entry import Entry, Review
from scanner.ui.markup import empty_state, tag
from scanner.ui.panels import cards, editing, paging
from scanner.ui.visitor import Visitor

_ENTRIES_A_PAGE = 4


def show(entries: list[Entry], visitor: Visitor) -> None:
    waiting = [(entry, entry.review) for entry in reversed(entries) if entry.review]
    if not waiting:
        st.html(empty_state("Nothing to review", "Where the scanner can't tell two cards apart, you choose here."))
    for entry, review in paging.one_page(waiting, _ENTRIES_A_PAGE, "review"):
        with st.container(key=f"review-{entry.id}", horizontal=True, wrap=False):
            _choice(entry, review, visitor)


def _choice(entry: Entry, review: Review, visitor: Visitor) -> None:
    collection = visitor.collection
    with st.container(width="content", gap="xsmall", key=f"scanned-{entry.id}"):
        note = tag("span.name", tag("b", "Your card"), tag("small", "as scanned" if review.crop else "no picture kept"))
        st.html(cards.tile(review.crop, note))
        if st.button("Search all", key=f"search-{entry.id}", icon=":material/search:", width="stretch"):
            editing.correct(entry, visitor)
        st.button(
            "Remove",
            key=f"remove-{entry.id}",
            type="tertiary",
            width="stretch",
            on_click=collection.remove,
            args=(entry.id,),
        )
    for place, candidate in enumerate(review.candidates or [Candidate(entry.card, None)]):
        with st.container(width="content", gap="xsmall", key=f"candidate-{entry.id}-{place}"):
            card = candidate.card
            bits = "not compared" if candidate.distance is None else f"{candidate.distance} bits"
            st.html(cards.tile(visitor.shelf.picture_uri(card), cards.caption(card), tag("small", bits)))
            st.button(
                "This one",
                key=f"this-{entry.id}-{place}",
                type="secondary" if place else "primary",
                width="stretch",
                on_click=collection.correct,
                args=(entry.id, card),
            )
