"""Cards for a visitor who has none."""

import streamlit as st

from scanner import paths
from scanner.ui import markup, pictures
from scanner.ui.panels import heading


def page() -> st.Page:
    return st.Page(_show, title="Demo deck", icon=":material/playing_cards:", url_path="demo")


def _show() -> None:
    advice = "The scanner knows these cards. Print them at 100%, or show one to the camera on a phone's screen."
    heading.show("The demo deck", advice).download_button(
        "Sheet to print",
        (paths.DEMO / "sheet.pdf").read_bytes(),
        "demo-deck.pdf",
        "application/pdf",
        icon=":material/print:",
        on_click="ignore",
    )
    deck = (
        markup.tag("img", src=pictures.data_uri(file.read_bytes(), "webp"), alt=f"Demo card {number}")
        for number, file in enumerate(pictures.DEMO_PICTURES.values(), 1)
    )
    st.html(markup.tag("div.deck", *deck))
