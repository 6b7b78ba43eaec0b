"""The dialogs that change the collection. Each closes by running the page again, which also stores the change."""

from collections import Counter
from dataclasses import asdict

import streamlit as st

from scanner.collection.entry import MAX_QUANTITY, Details, Entry, spelt
from scanner.collection.wording import short_set_title
from scanner.ui.markup import counted, tag
from scanner.ui.panels import cards, details, dialogs, picker
from scanner.ui.visitor import Visitor

_SETS_NAMED = 5


@dialogs.dialog("Edit a card")
def one(entry: Entry, visitor: Visitor) -> None:
    picture = cards.thumbnail(visitor.shelf.picture_uri(entry.card))
    st.html(tag("div.line", picture, cards.caption(entry.card)))
    copy, other = st.tabs(["This copy", "It's another card"], key=dialogs.key("tabs"))
    with other:
        _correct(entry, visitor)
    with copy:
        owned = min(entry.quantity, MAX_QUANTITY)
        quantity = st.number_input("Quantity", 1, MAX_QUANTITY, owned, key=dialogs.key("quantity"))
        values = details.fields(entry.details, entry=entry)
        buttons = st.container(horizontal=True, horizontal_alignment="distribute")
    if buttons.button("Save", type="primary"):
        # Only what was changed here, so that another tab's changes to the rest stay.
        changed = dict(values.items() - asdict(entry.details).items())
        visitor.collection.edit(entry.id, quantity=None if quantity == entry.quantity else quantity, **changed)
        st.rerun()
    if buttons.button("Remove", icon=":material/delete:"):
        visitor.collection.remove(entry.id)
        st.rerun()


@dialogs.dialog("Edit many cards")
def many(entries: list[Entry], visitor: Visitor) -> None:
    ids, size = [entry.id for entry in entries], counted(len(entries), "entry", "entries")
    by_set = Counter(short_set_title(entry.card) or "No set" for entry in entries)
    sets = ", ".join(f"{name} ({number:,})" for name, number in by_set.most_common(_SETS_NAMED))
    more = f", and {counted(len(by_set) - _SETS_NAMED, 'more set')}" if len(by_set) > _SETS_NAMED else ""
    st.html(tag("div", tag("p.facts", f"{size}: {sets}{more}."), cards.remarks("This touches", entries)))
    values = details.fields(details.NOTHING, blank="Leave as it is")
    buttons = st.container(horizontal=True, horizontal_alignment="distribute")
    if buttons.button(f"Change {size}", type="primary"):
        if stated := {name: text for name, text in values.items() if text}:
            visitor.collection.edit(*ids, quantity=None, **stated)
        st.rerun()
    if buttons.button(f"Remove {size}", icon=":material/delete:"):
        if set(ids) == {entry.id for entry in visitor.collection.entries}:
            visitor.collection.clear()
        else:
            visitor.collection.remove(*ids)
        st.rerun()


@dialogs.dialog("Defaults for this batch")
def defaults(visitor: Visitor) -> None:
    scope = "Cards that you scan from now on get these, until you reload the page."
    st.html(tag("p.facts", f"{scope} Leave the finish, edition or language unstated to take what the scanner reads."))
    values = details.fields(visitor.collection.defaults)
    if st.button("Save", type="primary"):
        visitor.collection.defaults = Details(**{name: spelt(name, text) for name, text in values.items()})
        st.rerun()


@dialogs.dialog("Add a card")
def add(visitor: Visitor) -> None:
    if card := picker.choose(picker.query(), visitor.shelf):
        visitor.collection.add([Entry(card, details=visitor.collection.defaults)])
        st.rerun()


@dialogs.dialog("Which card is it?")
def correct(entry: Entry, visitor: Visitor) -> None:
    _correct(entry, visitor)


def _correct(entry: Entry, visitor: Visitor) -> None:
    if card := picker.choose(picker.query(), visitor.shelf):
        visitor.collection.correct(entry.id, card)
        st.rerun()
