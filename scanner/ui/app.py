"""What every page shares."""

from pathlib import Path

import streamlit as st

from scanner.errors import InputError
from scanner.ui import markup, session
from scanner.ui.pages import camera, demo_deck, photos

_HERE = Path(__file__).parent


def main() -> None:
    st.set_page_config("Card Scanner", str(_HERE / "icon.svg"), layout="wide")
    st.logo(str(_HERE / "logo.svg"), size="large")
    st.html(_HERE / "style.css")
    page = st.navigation([camera.page(), photos.page(), demo_deck.page()], position="top")
    try:
        if page.title != camera.TITLE:
            session.visitor().stop_feed()
        page.run()
    except InputError as error:
        st.html(markup.problem(str(error)))
