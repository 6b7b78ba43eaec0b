"""The browser's camera over WebRTC, sent back with outlines and names drawn on it."""

import logging
from functools import partial

import av
import cv2
import numpy as np
import streamlit as st
from streamlit_webrtc import webrtc_streamer

from scanner.ui import hosting, markup
from scanner.ui.camera import constraints, patches, seats
from scanner.ui.camera.relays import Relay
from scanner.ui.feed import Camera, Feed
from scanner.vision.drawing import draw

_VIDEO_STYLE = {"width": "100%", "maxHeight": "540px", "borderRadius": "10px"}
_ROUND = "webrtc-round"
_TURNED_AWAY = "webrtc-turned-away"
_log = logging.getLogger(__name__)


def show(camera: Camera[Feed], relay: Relay | None) -> None:
    """Keeps `camera.feed` in step with the browser."""
    patches.adjust_webrtc(hosting.is_public())
    try:
        is_on = _stream(camera, relay)
    except Exception as error:  # a relay that is slow to answer, or an offer that makes no sense
        if not is_calling(camera):
            raise
        _log.warning("WebRTC couldn't connect: %r", error)
        camera.start().stop()
        hang_up(camera)
        st.rerun()
    if not is_on:
        camera.stop()
        seats.shared().leave(camera)
    elif not camera.is_live:
        camera.start()
    if st.session_state.get(_TURNED_AWAY):
        st.html(markup.problem(seats.FULL))


def hang_up(camera: Camera[Feed]) -> None:
    """Ends the connection. A new key puts a new player on the page, and the old one lets go of the camera."""
    if player := st.session_state.get(_key(camera)):
        patches.disconnect(player)
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1


def is_calling(camera: Camera[Feed]) -> bool:
    """Whether the browser has asked for a connection that it doesn't have yet."""
    return _key(camera) in st.session_state and bool(st.session_state[_key(camera)].state.signalling)


def _stream(camera: Camera[Feed], relay: Relay | None) -> bool:
    state = webrtc_streamer(
        key=_key(camera),
        # With no list at all, streamlit-webrtc would turn to Google's STUN server, or send HF_TOKEN to a relay.
        frontend_rtc_configuration={"iceServers": relay.for_browser if relay else []},
        server_rtc_configuration={"iceServers": [relay.for_server] if relay else []},
        media_stream_constraints=constraints(),
        video_frame_callback=partial(_marked_frame, camera),
        video_html_attrs={"autoPlay": True, "muted": True, "playsInline": True, "style": _VIDEO_STYLE},
        translations={"start": "Start camera", "select_device": "Choose camera"},
        on_change=partial(_admit, camera),
    ).state
    return state.playing or state.signalling


def _key(camera: Camera[Feed]) -> str:
    return f"webcam-{camera.page}-{st.session_state.get(_ROUND, 0)}"


def _admit(camera: Camera[Feed]) -> None:
    """Runs before the server answers the browser's offer, so that a visitor with no seat costs no connection."""
    if is_calling(camera) and not camera.is_live:
        st.session_state[_TURNED_AWAY] = not seats.shared().take(camera)
        if st.session_state[_TURNED_AWAY]:
            hang_up(camera)


def _marked_frame(camera: Camera[Feed], frame: av.VideoFrame) -> av.VideoFrame:
    """Runs in another thread, where `st` can't be used."""
    if not (camera.feed and camera.is_live and seats.shared().take(camera)):
        return frame
    frame_rgb = frame.to_ndarray(format="rgb24", threads=1)
    if not (markings := camera.feed.scan(frame_rgb)):
        return frame
    marked_rgb = frame_rgb[: frame.height // 2 * 2, : frame.width // 2 * 2].copy()  # I420 has even sides
    draw(marked_rgb, markings)
    # The encoder's own conversion would take six times as long.
    planes = np.asarray(cv2.cvtColor(marked_rgb, cv2.COLOR_RGB2YUV_I420), np.uint8)
    return av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
