"""The scanner that all visitors share, and the state that each has alone."""

import streamlit as st

from scanner import Scanner, paths
from scanner.ui.visitor import Visitor


@st.cache_resource(show_spinner="Loading the models and the catalogue…")
def shared_scanner() -> Scanner:
    scanner = Scanner()
    scanner.scan(paths.DEMO / "table.jpg")  # the first hash imports scipy, which would hold up a stream's first frame
    return scanner


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state.visitor = Visitor(shared_scanner())
    current: Visitor = st.session_state.visitor
    return current
