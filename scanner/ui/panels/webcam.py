"""The camera, by whichever route will work here."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scanner.ui import hosting, markup
from scanner.ui.camera import relays, seats, webrtc, websocket
from scanner.ui.feed import Camera, Feed
from scanner.ui.markup import tag
from scanner.ui.panels import speed
from scanner.ui.panels.controls import RESULTS

_REFRESH_SECONDS = 0.5
_RELAY = "camera-relay"
_PREFERS_WEBSOCKET = "camera-prefers-websocket"
_find_relay = st.cache_resource(ttl=600, show_spinner=False)(relays.find)


def show(
    camera: Camera[Feed], results: Callable[[], None], examples: Sequence[str] = (), about: Callable[[], str] = str
) -> DeltaGenerator:
    """The camera, beside `results`, which refresh while it runs. Returns the place under it.

    Until it starts, it shows three `examples` of what it is for, as URIs, and a sentence `about` that.
    """
    video, side = st.columns([6, 5], gap="medium")
    with video:
        _player(camera, examples)
        under_video = st.empty()

    @st.fragment(key=RESULTS, run_every=_REFRESH_SECONDS if camera.is_live else None)
    def refresh() -> None:
        under_video.html(_status(camera, about))
        results()

    with side:
        refresh()
    return video


def turn_off(camera: Camera[Feed]) -> None:
    """For when it isn't on the page."""
    st.session_state.pop(_switching(camera), None)
    if camera.is_live or webrtc.is_calling(camera):
        webrtc.hang_up(camera)
        camera.stop()
        seats.shared().leave(camera)


def _player(camera: Camera[Feed], examples: Sequence[str]) -> None:
    """Keeps `camera.feed` in step with the browser."""
    state = st.session_state
    if st.query_params.get("camera") == "websocket":
        state[_PREFERS_WEBSOCKET] = True
    if camera.is_live:
        state.pop(_switching(camera), None)
    else:  # a running camera keeps its route
        state[_RELAY] = _find_relay() if hosting.is_public() else None

    viewfinder = st.empty()
    with st.container():
        if state.get(_PREFERS_WEBSOCKET) or (hosting.is_public() and not state.get(_RELAY)):
            websocket.show(camera, starts_at_once=_switching(camera) in state)
        else:
            webrtc.show(camera, state.get(_RELAY))
            st.fragment(_offer_websocket, run_every=1 if camera.is_live else None)(camera)
    if examples and not camera.is_live:
        viewfinder.html(tag("div.viewfinder", *(tag("img", src=uri, alt="") for uri in examples)))


def _status(camera: Camera[Feed], about: Callable[[], str]) -> markup.Html:
    feed = camera.feed
    if feed and (problem := feed.problem):
        return markup.problem(problem)
    if feed and feed.is_running and (pace := feed.pace):
        return speed.panel(pace.size_wh, pace.ms, pace.stage_ms, pace.fps)
    return tag("p.facts", f"{about()} The video isn't saved.")


def _offer_websocket(camera: Camera[Feed]) -> None:
    """The page itself shows `_status`."""
    if not (feed := camera.feed):
        return
    if not feed.problem:
        if feed.is_running or feed.has_scanned:
            return
        st.html(markup.problem("The video connection ended before any picture arrived."))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Switch connection", type="primary", on_click=_switch, args=(camera,))
        st.caption("Sends the camera over the page's own connection, in place of WebRTC. That works on any network.")


def _switch(camera: Camera[Feed]) -> None:
    webrtc.hang_up(camera)
    camera.stop()
    st.session_state[_PREFERS_WEBSOCKET] = st.session_state[_switching(camera)] = True
    st.rerun()


def _switching(camera: Camera[Feed]) -> str:
    """A key that stays set until the first frame, since any one run may be cut short before the browser sees it."""
    return f"camera-is-switching-{camera.page}"
