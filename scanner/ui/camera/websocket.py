"""The browser's camera as JPEGs over Streamlit's own websocket, which gets through wherever the page does.

viewer.js sends `{number, jpeg}` and waits for the reply with that number before it sends the next, so a slow link
lowers the rate and builds no queue. A null `jpeg` says that the camera has stopped.
"""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from scanner import InputError, Scan
from scanner.cards.annotation import VERDICT_COLOURS, caption
from scanner.ui.camera import CONSTRAINTS, frames, seats
from scanner.ui.visitor import Visitor

_KEY = "viewer"
_REPLY = "viewer-reply"
_SOURCES = {kind: Path(__file__).with_name(f"viewer.{kind}").read_text("utf-8") for kind in ("html", "css", "js")}
_viewer = st.components.v2.component("viewer", html=_SOURCES["html"], css=_SOURCES["css"], js=_SOURCES["js"])


def show(visitor: Visitor, starts_at_once: bool) -> None:
    """Keeps `visitor.feed` in step with the camera."""
    _exchange(visitor, starts_at_once, was_live=visitor.is_live)


@st.fragment
def _exchange(visitor: Visitor, starts_at_once: bool, was_live: bool) -> None:
    data = {"constraints": CONSTRAINTS, "startsAtOnce": starts_at_once, "reply": st.session_state.get(_REPLY)}
    _viewer(key=_KEY, data=data, on_message_change=partial(_receive, visitor))
    if visitor.is_live != was_live:
        st.rerun()  # the rest of the page starts or stops refreshing


def _receive(visitor: Visitor) -> None:
    st.session_state[_REPLY] = reply_to(st.session_state[_KEY].get("message"), visitor, seats.shared())


def reply_to(message: object, visitor: Visitor, room: seats.Seats) -> dict[str, Any] | None:
    if not (isinstance(message, dict) and isinstance(message.get("number"), int)):
        return None
    reply: dict[str, Any] = {"number": message["number"]}
    if message.get("jpeg") is not None:
        try:
            return reply | _overlay(_scan(message["jpeg"], visitor, room))
        except InputError as error:
            reply["problem"] = str(error)
    visitor.stop_feed()
    room.leave(visitor)
    return reply


def _scan(jpeg_base64: object, visitor: Visitor, room: seats.Seats) -> Scan | None:
    if not room.take(visitor):
        raise InputError(seats.FULL)
    frame_rgb = frames.decode(jpeg_base64)
    feed = visitor.feed if visitor.feed and visitor.is_live else visitor.start_feed()
    scan = feed.scan(frame_rgb, visitor.scanner)
    return scan.at(visitor.threshold) if scan else None


def _overlay(scan: Scan | None) -> dict[str, Any]:
    markings = [
        {"corners": one.corners.round().tolist(), "caption": caption(one), "colour": VERDICT_COLOURS[one.verdict]}
        for one in (scan.detections if scan else ())
    ]
    return {"markings": markings}
