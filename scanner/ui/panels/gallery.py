"""What the pages that take photos share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from scanner.ui import markup
from scanner.ui.album import Album
from scanner.ui.panels import progress

FORMATS = "JPEG, HEIC, PNG, WebP, AVIF, TIFF, BMP, GIF or PDF"


def scan_waiting(album: Album[Any], scan_next: Callable[[], object]) -> None:
    """With progress, and then a line for each file that was left out."""
    total = len(album.waiting)
    with progress.bar(album.cancel) as report:
        while left := len(album.waiting):
            report(max(0, 1 - left / total), f"Scanning photo {total - left + 1} of {total}…")
            scan_next()
    notices = st.empty()
    if album.problems:
        notices.html(markup.tag("div", *map(markup.problem, album.problems)))


def offer_to_clear(album: Album[Any]) -> None:
    if album.photos or album.problems:
        st.button("Clear photos", icon=":material/delete:", on_click=album.clear)
