"""The list of scanned cards."""

import streamlit as st

from scanner.ui import session
from scanner.ui.markup import counted
from scanner.ui.panels import editing, heading, listing, review, transfer, value


def page() -> st.Page:
    return st.Page(_show, title="Collection", icon=":material/inventory_2:", url_path="collection")


def _show() -> None:
    visitor = session.visitor()
    collection = visitor.collection
    entries = collection.entries
    size = counted(sum(entry.quantity for entry in entries), "card")
    different, waiting = len({entry.card.id for entry in entries}), sum(entry.needs_review for entry in entries)
    summary = f"{size}, {different:,} different, {waiting:,} to review. " if entries else ""
    with heading.show("Your collection", f"{summary}Kept in this browser."):
        if st.button("Add", icon=":material/add:"):
            editing.add(visitor)
        if st.button("Defaults", icon=":material/tune:"):
            editing.defaults(visitor)
        st.button("Undo", icon=":material/undo:", disabled=not collection.can_undo, on_click=collection.undo)

    tabs = st.tabs(["Cards", "Review", "Value and sets", "Export and import"], key="collection-tab", on_change="rerun")
    cards, to_review, totals, files = tabs
    if cards.open:
        with cards:
            listing.show(entries, visitor)
    elif to_review.open:
        with to_review:
            review.show(entries, visitor)
    elif totals.open:
        left, right = totals.columns(2, gap="large")
        with right:
            value.sets(entries, visitor)
        with left:
            value.prices(entries, visitor)
    else:
        left, right = files.columns(2, gap="large")
        with left:
            transfer.export(entries)
        with right:
            transfer.import_csv(visitor)
