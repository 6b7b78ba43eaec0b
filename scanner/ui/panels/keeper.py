"""Keeps the collection and the named cards in the browser. It shows nothing unless that fails."""

from functools import partial
from pathlib import Path

import streamlit as st

from scanner.ui import markup
from scanner.ui.locker import Locker
from scanner.ui.visitor import Visitor

KEY = "keeper"
"""A fragment that changes either must rerun the one with this key."""
_HAS_NEWS = "keeper-has-news"
_LIVE_SECONDS = 1
_mount = st.components.v2.component("keeper", js=Path(__file__).with_suffix(".js").read_text("utf-8"))
_RESCUES = {"collection": "Export your collection", "named-cards": "Download your named cards"}


def show(visitor: Visitor, is_awaited: bool) -> None:
    """Goes after the page, to store what that has changed. `is_awaited` if the page waits for `is_restored`."""

    @st.fragment(key=KEY, run_every=_LIVE_SECONDS if visitor.is_live else None)
    def keep() -> None:
        has_news = st.session_state.pop(_HAS_NEWS, False)
        visitor.refresh()
        # A running camera's panel redraws itself.
        if (has_news and not visitor.is_live) or (is_awaited and visitor.is_restored):
            st.rerun()
        for locker in visitor.lockers:
            _mount(key=_key(locker), data=locker.message(), on_answer_change=partial(_receive, locker))
        for locker in visitor.lockers:
            _warn(locker)

    keep()


def _key(locker: Locker) -> str:
    return f"locker-{locker.name}"


def _receive(locker: Locker) -> None:
    """An answer that arrives with a move to another page finds no state. The browser then answers again."""
    answer = st.session_state.get(_key(locker), {}).get("answer")
    if answer and locker.receive(answer):
        st.session_state[_HAS_NEWS] = True


def _warn(locker: Locker) -> None:
    if locker.problem:
        st.html(markup.problem(f"{locker.problem}. {_RESCUES[locker.name]} before you close this tab."))
    if locker.unreadable:
        stored = locker.unreadable.encode(errors="replace")
        st.download_button("Download what is stored", stored, f"{locker.name}.json", on_click="ignore", key=locker.name)
