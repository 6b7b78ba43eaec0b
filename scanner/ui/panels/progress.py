"""Scanning uploaded videos."""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from scanner.ui.reel import Reel, Video

_REDRAW_SECONDS = 0.25


def offer_to_cancel(reel: Reel[Any]) -> None:
    """Belongs outside any fragment, where a click would wait for the scan to end."""
    place = st.empty()
    if reel.current:
        place.button("Cancel", icon=":material/close:", on_click=reel.cancel)


def scan_waiting[AnyVideo: Video](reel: Reel[AnyVideo], so_far: Callable[[AnyVideo], str]) -> None:
    """If any video waits, this ends by running the page again."""
    if not reel.current:
        return
    bar, drawn_at = st.empty(), 0.0
    while video := reel.current:
        if time.monotonic() > drawn_at + _REDRAW_SECONDS:
            drawn_at = time.monotonic()
            bar.progress(video.progress, f"Scanning… {so_far(video)} so far")
        reel.scan_next_frame()
    st.rerun()
