"""The scanner that all visitors share, and the state that each has alone."""

import streamlit as st

from scanner import Scanner, paths
from scanner.catalog.storage import pokemon_stamp
from scanner.ui.visitor import Visitor
from scanner.vision.photos import read_photo


def shared_scanner() -> Scanner:
    """A new one after each update of the catalogue, from the app or the command line."""
    return _scanner(pokemon_stamp())


@st.cache_resource(max_entries=1, show_spinner="Loading the models and the catalogue…")
def _scanner(stamp: str) -> Scanner:
    scanner = Scanner()
    # Hashing and tracking import parts of scipy on first use, which would hold up a camera's first frames.
    stream, frame_rgb = scanner.stream(), read_photo(paths.DEMO / "table.jpg")
    for seconds in (0, 0.1):
        stream.scan(frame_rgb, seconds)
    return scanner


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor(shared_scanner())
    current: Visitor = st.session_state.visitor
    current.shelf.default = shared_scanner()
    current.refresh()
    return current
