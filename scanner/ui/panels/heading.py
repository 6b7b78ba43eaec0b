"""The top of a page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scanner.ui.markup import tag


def show(title: str, text: str) -> DeltaGenerator:
    """Returns the place for the page's buttons."""
    words, actions = st.columns([3, 2], vertical_alignment="center")
    words.html(tag("div.heading", tag("h1", title), tag("p", text)))
    return actions.container(horizontal=True, horizontal_alignment="right", key="actions")
