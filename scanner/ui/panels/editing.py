"""The dialogs that change the collection. Each closes by running the page again, which also stores the change."""

from dataclasses import asdict

import streamlit as st

from scanner.collection.entry import MAX_QUANTITY, Details, Entry, spelt
from scanner.ui.markup import counted, tag
from scanner.ui.panels import cards, details, picker
from scanner.ui.visitor import Visitor


@st.dialog("Edit a card")
def one(entry: Entry, visitor: Visitor) -> None:
    picture = cards.thumbnail(visitor.shelf.picture_uri(entry.card))
    st.html(tag("div.line", picture, cards.caption(entry.card)))
    copy, other = st.tabs(["This copy", "It's another card"])
    with other:
        _correct(entry, visitor)
    with copy:
        quantity = st.number_input("Quantity", 1, MAX_QUANTITY, min(entry.quantity, MAX_QUANTITY))
        values = details.fields(entry.details, entry.id)
        buttons = st.container(horizontal=True, horizontal_alignment="distribute")
    if buttons.button("Save", type="primary"):
        # Only what was changed here, so that another tab's changes to the rest stay.
        changed = dict(values.items() - asdict(entry.details).items())
        visitor.collection.edit(entry.id, quantity=None if quantity == entry.quantity else quantity, **changed)
        st.rerun()
    if buttons.button("Remove", icon=":material/delete:"):
        visitor.collection.remove(entry.id)
        st.rerun()


@st.dialog("Edit many cards")
def many(entries: list[Entry], visitor: Visitor) -> None:
    ids, size = [entry.id for entry in entries], counted(len(entries), "entry", "entries")
    values = details.fields(details.NOTHING, "many", blank="Leave as it is")
    buttons = st.container(horizontal=True, horizontal_alignment="distribute")
    if buttons.button(f"Change {size}", type="primary"):
        if stated := {name: text for name, text in values.items() if text}:
            visitor.collection.edit(*ids, quantity=None, **stated)
        st.rerun()
    if buttons.button(f"Remove {size}", icon=":material/delete:"):
        if len(ids) == len(visitor.collection.entries):
            visitor.collection.clear()
        else:
            visitor.collection.remove(*ids)
        st.rerun()


@st.dialog("Defaults for this batch")
def defaults(visitor: Visitor) -> None:
    st.html(tag("p.facts", "Cards that you scan from now on get these, until you reload the page."))
    values = details.fields(visitor.collection.defaults, "defaults")
    if st.button("Save", type="primary"):
        visitor.collection.defaults = Details(**{name: spelt(name, text) for name, text in values.items()})
        st.rerun()


@st.dialog("Add a card")
def add(visitor: Visitor) -> None:
    if card := picker.choose(picker.query("Name, set or number", "add-query"), visitor.shelf):
        visitor.collection.add([Entry(card, details=visitor.collection.defaults)])
        st.rerun()


@st.dialog("Which card is it?")
def correct(entry: Entry, visitor: Visitor) -> None:
    _correct(entry, visitor)


def _correct(entry: Entry, visitor: Visitor) -> None:
    if card := picker.choose(picker.query("Name, set or number", f"query-{entry.id}"), visitor.shelf):
        visitor.collection.correct(entry.id, card)
        st.rerun()
