"""The browser's camera as JPEGs over Streamlit's own websocket, which gets through wherever the page does.

viewer.js sends `{number, jpeg}` and waits for the reply with that number before it sends the next, so a slow link
lowers the rate and builds no queue. A null `jpeg` says that the camera has stopped.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from scanner import InputError
from scanner.ui.camera import constraints, frames, seats
from scanner.ui.feed import Camera, Feed
from scanner.vision.drawing import Marking

_REPLY = "viewer-reply"
_SOURCES = {kind: Path(__file__).with_name(f"viewer.{kind}").read_text("utf-8") for kind in ("html", "css", "js")}
_viewer = st.components.v2.component("viewer", html=_SOURCES["html"], css=_SOURCES["css"], js=_SOURCES["js"])


def show(camera: Camera[Feed], starts_at_once: bool) -> None:
    """Keeps `camera.feed` in step with the browser."""
    _exchange(camera, starts_at_once, was_live=camera.is_live)


@st.fragment
def _exchange(camera: Camera[Feed], starts_at_once: bool, was_live: bool) -> None:
    data = {"constraints": constraints(), "startsAtOnce": starts_at_once, "reply": st.session_state.get(_REPLY)}
    _viewer(key=_key(camera), data=data, on_message_change=partial(_receive, camera))
    if camera.is_live != was_live:
        st.rerun()  # the rest of the page starts or stops refreshing


def _key(camera: Camera[Feed]) -> str:
    return f"viewer-{camera.page}"


def _receive(camera: Camera[Feed]) -> None:
    if viewer := st.session_state.get(_key(camera)):  # its last frame can arrive after it has left the page
        st.session_state[_REPLY] = reply_to(viewer.get("message"), camera, seats.shared())


def reply_to(message: object, camera: Camera[Feed], room: seats.Seats) -> dict[str, Any] | None:
    if not (isinstance(message, dict) and isinstance(message.get("number"), int)):
        return None
    reply: dict[str, Any] = {"number": message["number"]}
    if message.get("jpeg") is not None:
        try:
            return reply | {"markings": [_as_json(one) for one in _scan(message["jpeg"], camera, room)]}
        except InputError as error:
            reply["problem"] = str(error)
    camera.stop()
    room.leave(camera)
    return reply


def _scan(jpeg_base64: object, camera: Camera[Feed], room: seats.Seats) -> Sequence[Marking]:
    if not room.take(camera):
        raise InputError(seats.FULL)
    frame_rgb = frames.decode(jpeg_base64)
    feed = camera.feed if camera.feed and camera.is_live else camera.start()
    return feed.scan(frame_rgb)


def _as_json(marking: Marking) -> dict[str, Any]:
    return {"corners": marking.corners.round().tolist(), "caption": marking.caption, "colour": marking.colour_rgb}
