"""The browser's camera over WebRTC, sent back with outlines and names drawn on it."""

from functools import partial

import av
import streamlit as st
from streamlit_webrtc import webrtc_streamer

from scanner.cards.annotation import annotate
from scanner.ui import patches, pictures
from scanner.ui.feed import Feed
from scanner.ui.markup import tag
from scanner.ui.visitor import Visitor

# With no list at all, streamlit-webrtc would turn to Google's STUN server, or send HF_TOKEN to a relay.
_NO_ICE_SERVERS: dict[str, list[str]] = {"iceServers": []}
_CAMERA = {
    "width": {"ideal": 1280},
    "height": {"ideal": 720},
    "frameRate": {"ideal": 15},
    "facingMode": {"ideal": "environment"},
}
_VIDEO_STYLE = {"width": "100%", "maxHeight": "540px", "borderRadius": "10px"}


def show(visitor: Visitor) -> None:
    """Keeps `visitor.feed` in step with the camera."""
    patches.sharpen_video()
    viewfinder = st.empty()
    state = webrtc_streamer(
        key="webcam",
        rtc_configuration=_NO_ICE_SERVERS,
        media_stream_constraints={"video": _CAMERA, "audio": False},
        video_frame_callback=partial(_marked_frame, visitor),
        video_html_attrs={"autoPlay": True, "muted": True, "playsInline": True, "style": _VIDEO_STYLE},
        translations={"start": "Start camera", "select_device": "Choose camera"},
    ).state
    if state.playing or state.signalling:
        if not visitor.is_live:
            visitor.feed = Feed()
        return
    visitor.stop_feed()
    hand = (tag("img", src=pictures.demo_thumbnail(card_id), alt="") for card_id in ("demo-2", "demo-1", "demo-3"))
    viewfinder.html(tag("div.viewfinder", *hand))


def _marked_frame(visitor: Visitor, frame: av.VideoFrame) -> av.VideoFrame:
    """Runs in the stream's own thread, where `st` can't be used."""
    frame_rgb = frame.to_ndarray(format="rgb24")
    scan = visitor.feed.scan(frame_rgb, visitor.scanner) if visitor.feed else None
    if not (scan and scan.detections):
        return frame
    return av.VideoFrame.from_ndarray(annotate(frame_rgb, scan.at(visitor.threshold)), format="rgb24")
