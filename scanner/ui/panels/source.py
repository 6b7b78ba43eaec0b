"""The choice between uploads and the camera, on a page that has both."""

from enum import StrEnum

import streamlit as st

from scanner.ui.feed import Camera, Feed
from scanner.ui.panels import webcam


class Source(StrEnum):
    PHOTO = "A photo"
    VIDEO = "A video"
    CAMERA = "Live camera"


def choose(camera: Camera[Feed], *sources: Source) -> Source:
    key = _key(camera)
    st.session_state.setdefault(key, Source.PHOTO)
    st.segmented_control("Scan", sources, required=True, key=key, label_visibility="collapsed", persist_state="session")
    chosen = Source(st.session_state[key])
    if chosen is not Source.CAMERA:
        webcam.turn_off(camera)
    return chosen


def turn_to_photos(camera: Camera[Feed]) -> None:
    """Ends a callback.

    The control gets a new key, and so starts afresh. Setting its value isn't enough: the camera's timed refresh may be
    on its way with the old value, which would turn the page back.
    """
    st.session_state[_resets(camera)] = st.session_state.get(_resets(camera), 0) + 1
    st.rerun()


def _key(camera: Camera[Feed]) -> str:
    return f"source-{camera.page}-{st.session_state.get(_resets(camera), 0)}"


def _resets(camera: Camera[Feed]) -> str:
    return f"source-resets-{camera.page}"
