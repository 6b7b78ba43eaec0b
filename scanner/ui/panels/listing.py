"""The collection's entries, newest first."""

from functools import partial

import streamlit as st

from scanner import Verdict
from scanner.collection.entry import Entry
from scanner.collection.lookup import Lookup, sets_meant
from scanner.collection.totals import price_of
from scanner.ui.markup import Html, empty_state, tag
from scanner.ui.panels import cards, details, editing, paging, set_choice, value
from scanner.ui.visitor import Visitor

_ENTRIES_A_PAGE = 20


def show(entries: list[Entry], visitor: Visitor) -> None:
    if not entries:
        steps = "Cards that you scan land here, each copy once.", "You can also add one by name, or import a list."
        st.html(empty_state("No cards yet", *steps))
        return
    set_names = {entry.card.set_id: entry.card.set_name or entry.card.set_id for entry in entries if entry.card.set_id}
    with st.container(horizontal=True, vertical_alignment="center", key="filters"):
        query = st.text_input(
            "Filter",
            type="search",
            live=True,
            placeholder="Filter by name, set or number",
            label_visibility="collapsed",
        )
        set_id = st.selectbox(
            "Set",
            set_choice.japanese_last(sorted(set_names, key=lambda one: set_names[one].casefold())),
            index=None,
            format_func=partial(set_choice.label, set_names),
            key="filter-set",
            placeholder="All sets",
            label_visibility="collapsed",
        )
        in_set = [entry for entry in entries if entry.card.set_id == set_id] if set_id else entries
        known_sets = visitor.full_scanner.catalog.sets | set_names
        typed_sets = set() if set_id else sets_meant(query, known_sets, [entry.card for entry in entries])
        shown = _filtered(in_set, query, typed_sets)[::-1]
        if st.button(f"Edit all {len(shown):,}", key="edit-all", icon=":material/edit_note:", disabled=not shown):
            editing.many(shown, visitor)
    with st.container():  # always one element, so that the entries keep their place
        if typed_sets:
            st.html(
                tag("p.facts", "Only that set's cards are shown." if shown else "The collection has none of that set.")
            )
        elif not shown:
            st.html(tag("p.facts", f"No card {'of that set ' * bool(set_id)}in the collection has all of those words."))
    page = paging.one_page(shown, _ENTRIES_A_PAGE, f"entries-{set_id}-{query}")
    with st.container(gap="xsmall"):
        for entry in page:
            with st.container(
                key=f"entry-{entry.id}", horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"
            ):
                st.html(_line(entry, visitor))
                st.button("+1", key=f"plus-{entry.id}", on_click=visitor.collection.plus_one, args=(entry.id,))
                if st.button("Edit", key=f"edit-{entry.id}"):
                    editing.one(entry, visitor)


def _filtered(entries: list[Entry], query: str, typed_sets: set[str]) -> list[Entry]:
    if typed_sets:
        return [entry for entry in entries if entry.card.set_id in typed_sets]
    if not query.strip():
        return entries
    found = set(Lookup({entry.card for entry in entries}).search(query, len(entries)))
    return [entry for entry in entries if entry.card in found]


def _line(entry: Entry, visitor: Visitor) -> Html:
    price = price_of(entry, visitor.prices)
    return tag(
        "div.line.entry",
        cards.thumbnail(visitor.shelf.picture_uri(entry.card)),
        cards.caption(entry.card, entry.card.rarity),
        tag(
            "span.details",
            cards.chip(Verdict.UNSURE) if entry.needs_review else None,
            details.described(entry),
            tag("b", value.money(price.amount, price.currency), title=f"Each, on {price.date or 'an unknown date'}")
            if price
            else None,
        ),
        tag("b.quantity", f"×{entry.quantity:,}"),  # noqa: RUF001
    )
