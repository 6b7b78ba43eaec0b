"""Long jobs, each with a bar and a way out.

A job runs in the page's own run, never in a fragment, where a click would wait for it to end. Any click stops that run
at its next report, so what is left to do is kept with the visitor, and the next run goes on unless it was cancelled.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scanner.catalog.threads import Progress
from scanner.ui.reel import Reel, Video

_REDRAW_SECONDS = 0.25
_DRAWN_AT = "video-bar-drawn-at"
Report = Callable[[float, str], object]
"""Gets the share that is done, and words for it."""


@contextmanager
def bar(cancel: Callable[[], None]) -> Iterator[Report]:
    """Shows from the first report until the job ends."""
    place = st.empty()

    @cache
    def beside_cancel() -> DeltaGenerator:
        with place.container(key="job", horizontal=True, vertical_alignment="bottom", wrap=False):
            bar_place = st.empty()
            st.button("Cancel", icon=":material/close:", on_click=cancel)
        return bar_place

    yield lambda share, words: beside_cancel().progress(share, words)
    place.empty()


def counting(report: Report, noun: str) -> Progress:
    return lambda done, total: report(done / (total or 1), f"{noun} {done:,} of {total:,}…")


def scan_waiting[AnyVideo: Video](reel: Reel[AnyVideo], so_far: Callable[[AnyVideo], str]) -> None:
    with bar(reel.cancel) as report:
        st.session_state[_DRAWN_AT] = 0.0
        while video := reel.current:
            # Reading the session's state lets Streamlit stop this run at any frame, and not only at a report.
            if time.monotonic() > st.session_state[_DRAWN_AT] + _REDRAW_SECONDS:
                st.session_state[_DRAWN_AT] = time.monotonic()
                report(video.progress, f"Scanning… {so_far(video)} so far")
            reel.scan_next_frame()
