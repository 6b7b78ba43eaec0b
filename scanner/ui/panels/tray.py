"""What has just gone into the collection, beside the scan's results."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from scanner.collection.entry import Details, Entry
from scanner.collection.wording import full_name
from scanner.ui.markup import counted, tag
from scanner.ui.pages import collection as collection_page
from scanner.ui.panels import controls, details
from scanner.ui.visitor import Visitor

_NAMES_SHOWN = 6
_CLICKS = "tray-clicks"


def show(visitor: Visitor) -> None:
    """Belongs in the page's `RESULTS` fragment."""
    collection = visitor.collection
    entries = collection.entries
    if not (entries or collection.can_undo):
        return
    latest = entries[: -_NAMES_SHOWN - 1 : -1]
    totals = [f"{counted(sum(entry.quantity for entry in entries), 'card')} in all"]
    if waiting := sum(entry.needs_review for entry in entries):
        totals.append(f"{waiting:,} to review")
    if collection.defaults != Details():
        totals.append(f"adding as {details.words(collection.defaults) or 'unstated'}")
    with st.container(key="tray", horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        earlier = "".join(f", {_name(entry)}" for entry in latest[1:])
        names = tag("span", "Latest: ", tag("b", _name(latest[0])), earlier) if latest else None
        st.html(tag("div.name", names, tag("small", " · ".join(totals))))
        if latest:
            _button("+1", partial(collection.plus_one, latest[0].id))
        _button("Undo", collection.undo, disabled=not collection.can_undo)
        st.page_link(collection_page.page(), label="List")


def _name(entry: Entry) -> str:
    return full_name(entry.card) + "?" * entry.needs_review + f" ×{entry.quantity}" * (entry.quantity > 1)  # noqa: RUF001


def _button(label: str, change: Callable[[], None], disabled: bool = False) -> None:
    """A busy browser sends one click again with each timed refresh, so each button is good for one click only."""
    clicks = st.session_state.setdefault(_CLICKS, 0)

    def click() -> None:
        if st.session_state[_CLICKS] == clicks:
            st.session_state[_CLICKS] += 1
            change()
        controls.redraw()

    st.button(label, key=f"{label}-{clicks}", on_click=click, disabled=disabled)
