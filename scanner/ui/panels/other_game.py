"""Making, opening and downloading a catalogue of any game."""

import streamlit as st

from scanner import InputError
from scanner.catalog import storage
from scanner.catalog.catalog import Catalog
from scanner.ui import markup
from scanner.ui.markup import counted, tag
from scanner.ui.panels import progress, upload
from scanner.ui.shelf import Shelf


def show(shelf: Shelf) -> None:
    other = shelf.other
    st.html(tag("div.summary", tag("h2", "Another game")))
    advice = "One picture a card, showing the whole card and nothing else. Cards are named after their files, or by a "
    st.html(tag("p.facts", advice, "cards.csv among them. Each upload adds to the catalogue. No training is needed."))
    upload.show("Make a catalogue from pictures", "pictures", other.add_pictures)
    upload.show("Or open one that you downloaded", "catalog", other.open)
    with st.container():
        if other.waiting:
            with progress.bar(other.cancel) as report:
                other.build_waiting(progress.counting(report, "Picture"))
        remarks = markup.remarks("Skipped", other.skipped), markup.remarks("Given a new picture", other.replaced)
        if other.problems or any(remarks):
            st.html(tag("div", *map(markup.problem, other.problems), *remarks))
    if other.catalog:
        with st.container(border=True, key="other-game"):
            _actions(shelf, other.catalog)


def _actions(shelf: Shelf, catalog: Catalog) -> None:
    other = shelf.other
    state = "Scans use it in place of Pokémon." if other.is_used else "Scans use the Pokémon catalogue."
    st.html(tag("p.facts", tag("b", f"Your catalogue has {counted(len(catalog), 'card')}."), f" {state}"))
    st.html(tag("p.facts", "Reloading the page discards it: download it, or keep it with your named cards."))
    with st.container(horizontal=True):
        st.download_button(
            "Download catalogue",
            lambda: storage.to_bytes(catalog),
            "catalogue.parquet",
            type="primary",
            icon=":material/download:",
            on_click="ignore",
        )
        st.button("Keep with named cards", on_click=_keep, args=(shelf,))
        label = "Back to Pokémon" if other.is_used else "Scan with it"
        st.button(label, on_click=setattr, args=(other, "is_used", not other.is_used))
        st.button("Discard", icon=":material/delete:", on_click=other.discard)


def _keep(shelf: Shelf) -> None:
    if not shelf.other.catalog:
        return
    try:
        shelf.named.add(shelf.other.catalog)
    except InputError as error:
        shelf.other.problems = [str(error)]
    else:
        shelf.other.discard()
