"""The camera, by whichever route will work here."""

import streamlit as st

from scanner.ui import hosting, markup, pictures
from scanner.ui.camera import relays, webrtc, websocket
from scanner.ui.markup import tag
from scanner.ui.visitor import Visitor

_RELAY = "camera-relay"
_PREFERS_WEBSOCKET = "camera-prefers-websocket"
_HAS_JUST_SWITCHED = "camera-has-just-switched"
_find_relay = st.cache_resource(ttl=600, show_spinner=False)(relays.find)


def show(visitor: Visitor) -> None:
    """Keeps `visitor.feed` in step with the camera."""
    state = st.session_state
    if st.query_params.get("camera") == "websocket":
        state[_PREFERS_WEBSOCKET] = True
    if not visitor.is_live:  # a running camera keeps its route
        state[_RELAY] = _find_relay() if hosting.is_public() else None

    viewfinder = st.empty()
    with st.container():
        if state.get(_PREFERS_WEBSOCKET) or (hosting.is_public() and not state.get(_RELAY)):
            websocket.show(visitor, starts_at_once=state.pop(_HAS_JUST_SWITCHED, False))
        else:
            webrtc.show(visitor, state.get(_RELAY))
            st.fragment(_offer_websocket, run_every=1 if visitor.is_live else None)(visitor)
    if not visitor.is_live:
        hand = (tag("img", src=pictures.demo_thumbnail(card_id), alt="") for card_id in ("demo-2", "demo-1", "demo-3"))
        viewfinder.html(tag("div.viewfinder", *hand))


def _offer_websocket(visitor: Visitor) -> None:
    """The page itself shows `feed.problem`."""
    if not (feed := visitor.feed):
        return
    if not feed.problem:
        if feed.is_running or feed.reading:
            return
        st.html(markup.problem("The video connection ended before any picture arrived."))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Switch connection", type="primary", on_click=_switch, args=(visitor,))
        st.caption("Sends the camera over the page's own connection, in place of WebRTC. That works on any network.")


def _switch(visitor: Visitor) -> None:
    webrtc.hang_up()
    visitor.stop_feed()
    st.session_state[_PREFERS_WEBSOCKET] = st.session_state[_HAS_JUST_SWITCHED] = True
    st.rerun()
