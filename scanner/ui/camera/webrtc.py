"""The browser's camera over WebRTC, sent back with outlines and names drawn on it."""

import logging
from functools import partial

import av
import streamlit as st
from streamlit_webrtc import webrtc_streamer

from scanner.cards.annotation import annotate
from scanner.ui import hosting, markup, patches
from scanner.ui.camera import CONSTRAINTS, seats
from scanner.ui.camera.relays import Relay
from scanner.ui.visitor import Visitor

_VIDEO_STYLE = {"width": "100%", "maxHeight": "540px", "borderRadius": "10px"}
_ROUND = "webrtc-round"
_TURNED_AWAY = "webrtc-turned-away"
_log = logging.getLogger(__name__)


def show(visitor: Visitor, relay: Relay | None) -> None:
    """Keeps `visitor.feed` in step with the camera."""
    patches.adjust_webrtc(hosting.is_public())
    try:
        is_on = _stream(visitor, relay)
    except Exception as error:  # a relay that is slow to answer, or an offer that makes no sense
        if not _is_calling():
            raise
        _log.warning("WebRTC couldn't connect: %r", error)
        visitor.start_feed().stop()
        hang_up()
        st.rerun()
    if not is_on:
        visitor.stop_feed()
        seats.shared().leave(visitor)
    elif not visitor.is_live:
        visitor.start_feed()
    if st.session_state.get(_TURNED_AWAY):
        st.html(markup.problem(seats.FULL))


def hang_up() -> None:
    """Ends the connection. A new key puts a new player on the page, and the old one lets go of the camera."""
    if player := st.session_state.get(_key()):
        patches.disconnect(player)
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1


def _stream(visitor: Visitor, relay: Relay | None) -> bool:
    state = webrtc_streamer(
        key=_key(),
        # With no list at all, streamlit-webrtc would turn to Google's STUN server, or send HF_TOKEN to a relay.
        frontend_rtc_configuration={"iceServers": relay.for_browser if relay else []},
        server_rtc_configuration={"iceServers": [relay.for_server] if relay else []},
        media_stream_constraints=CONSTRAINTS,
        video_frame_callback=partial(_marked_frame, visitor),
        video_html_attrs={"autoPlay": True, "muted": True, "playsInline": True, "style": _VIDEO_STYLE},
        translations={"start": "Start camera", "select_device": "Choose camera"},
        on_change=partial(_admit, visitor),
    ).state
    return state.playing or state.signalling


def _key() -> str:
    return f"webcam-{st.session_state.get(_ROUND, 0)}"


def _is_calling() -> bool:
    return _key() in st.session_state and bool(st.session_state[_key()].state.signalling)


def _admit(visitor: Visitor) -> None:
    """Runs before the server answers the browser's offer, so that a visitor with no seat costs no connection."""
    if _is_calling() and not visitor.is_live:
        st.session_state[_TURNED_AWAY] = not seats.shared().take(visitor)
        if st.session_state[_TURNED_AWAY]:
            hang_up()


def _marked_frame(visitor: Visitor, frame: av.VideoFrame) -> av.VideoFrame:
    """Runs in the stream's own thread, where `st` can't be used."""
    if not (visitor.feed and visitor.is_live and seats.shared().take(visitor)):
        return frame
    frame_rgb = frame.to_ndarray(format="rgb24")
    scan = visitor.feed.scan(frame_rgb, visitor.scanner)
    if not (scan and scan.detections):
        return frame
    return av.VideoFrame.from_ndarray(annotate(frame_rgb, scan.at(visitor.threshold)), format="rgb24")
