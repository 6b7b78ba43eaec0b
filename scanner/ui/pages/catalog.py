"""What the scanner knows, and the ways to teach it more."""

from collections.abc import Iterable

import streamlit as st

from scanner import Detection
from scanner.ui import hosting, session
from scanner.ui.panels import heading, naming, other_game, update


def page() -> st.Page:
    return st.Page(_show, title="Catalogue", icon=":material/menu_book:", url_path="catalogue")


def link_for_unread(detections: Iterable[Detection]) -> None:
    if any(detection.card is None for detection in detections):
        cure = "Name it yourself" if hosting.is_public() else "Update the catalogue, or name it"
        st.page_link(page(), label=f"No match? {cure}", icon=":material/help:")


def _show() -> None:
    visitor = session.visitor()
    heading.show("The catalogue", "Complete it, name the cards that it lacks, or scan another game.")
    update.show(visitor, in_full=True)
    own, other = st.columns([6, 5], gap="large")
    with own:
        naming.unread(visitor.unread, visitor.shelf)
        naming.named(visitor.shelf)
    with other:
        other_game.show(visitor.shelf)
