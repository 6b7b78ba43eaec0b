"""What every page shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from scanner.errors import InputError
from scanner.ui import markup, patches, session
from scanner.ui.pages import camera, catalog, collection, demo_deck, logos, photos, video, waldo
from scanner.ui.pages import set as set_game
from scanner.ui.panels import keeper, webcam

_HERE = Path(__file__).parent


def main() -> None:
    patches.adjust_server()
    st.set_page_config("Card Scanner", str(_HERE / "icon.svg"), layout="wide")
    st.logo(str(_HERE / "logo.svg"), size="large")
    st.html(_HERE / "style.css")
    modules = (camera, photos, video, collection, catalog, demo_deck, set_game, waldo, logos)
    page = st.navigation([module.page() for module in modules], position="top")
    with _explained():
        _run(page)


def _run(page: st.Page) -> None:
    storage_notices, visitor = st.container(key="keeper"), session.visitor()
    for one in visitor.cameras:
        if one.page != page.title:
            webcam.turn_off(one)
    # Until the browser has said what it holds, the list would look empty and an old photo would count again.
    must_wait = not (visitor.is_restored or any(one.page == page.title for one in visitor.cameras))
    if not must_wait:
        with _explained():
            page.run()
    with storage_notices:
        keeper.show(visitor, is_awaited=must_wait)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        st.html(markup.problem(str(error)))
