"""Making, opening and downloading a catalogue of any game."""

from functools import partial

import streamlit as st

from scanner import InputError
from scanner.catalog import storage
from scanner.catalog.catalog import Catalog
from scanner.catalog.folder import build_from_uploads
from scanner.ui import markup
from scanner.ui.album import Upload
from scanner.ui.markup import counted, tag
from scanner.ui.panels import upload
from scanner.ui.shelf import Shelf

_REPORT = "catalog-report"


def show(shelf: Shelf) -> None:
    st.html(tag("div.summary", tag("h2", "Another game")))
    advice = "One picture a card, showing the whole card and nothing else. Cards are named after their files, or by a "
    st.html(tag("p.facts", advice, "cards.csv among them. No training is needed."))
    upload.show("Make a catalogue from pictures", "pictures", partial(setattr, shelf, "waiting"))
    upload.show("Or open one that you downloaded", "catalog", partial(_open, shelf))
    with st.container():
        if shelf.waiting:
            _build(shelf)
        if report := st.session_state.pop(_REPORT, None):
            st.html(report)
    if shelf.other:
        with st.container(border=True, key="other-game"):
            _actions(shelf, shelf.other)


def _build(shelf: Shelf) -> None:
    bar, skipped, problem = st.empty(), list[str](), None
    try:
        shelf.other = build_from_uploads(
            [(one.name, one.content) for one in shelf.waiting],
            shelf.default.hasher,
            lambda done, total: bar.progress(done / (total or 1), f"Picture {done:,} of {total:,}…"),
            skipped.append,
        )
        shelf.uses_other = True
    except InputError as error:
        problem = markup.problem(str(error))
    shelf.waiting = []
    bar.empty()
    if problem or skipped:
        st.session_state[_REPORT] = tag("div", problem, markup.remarks("Skipped", skipped))


def _open(shelf: Shelf, files: list[Upload]) -> None:
    try:
        if len(files) != 1:
            raise InputError("Open one catalogue at a time")
        if not (catalog := storage.from_bytes(files[0].content, files[0].name, shelf.default.hasher)):
            raise InputError(f"{files[0].name}: has no cards")
        shelf.other, shelf.uses_other = catalog, True
    except InputError as error:
        st.session_state[_REPORT] = markup.problem(str(error))


def _actions(shelf: Shelf, catalog: Catalog) -> None:
    state = "Scans use it in place of Pokémon." if shelf.uses_other else "Scans use the Pokémon catalogue."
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
        st.button("Keep with named cards", on_click=_keep, args=(shelf, catalog))
        label = "Back to Pokémon" if shelf.uses_other else "Scan with it"
        st.button(label, on_click=setattr, args=(shelf, "uses_other", not shelf.uses_other))


def _keep(shelf: Shelf, catalog: Catalog) -> None:
    try:
        shelf.named.add(catalog)
    except InputError as error:
        st.session_state[_REPORT] = markup.problem(str(error))
    else:
        shelf.other, shelf.uses_other = None, False
