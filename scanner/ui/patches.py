"""All that reaches inside Streamlit, streamlit-webrtc and aiortc. requirements.txt pins the three for its sake.

streamlit-webrtc is imported late: it must find the server running, and `adjust_server` may come before that.
"""

import asyncio
import gc
import re
from dataclasses import replace
from functools import cache
from typing import Any

from aiortc import RTCIceTransportPolicy, RTCSessionDescription
from aiortc.codecs import CODECS, vpx
from aiortc.contrib.media import MediaRelay
from streamlit import net_util, runtime
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.session_manager import SessionInfo
from streamlit.runtime.state import SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

from scanner.ui.camera import frames

_KBPS = 2500
_THREADS_END_SECONDS = 5


@cache
def adjust_server() -> None:
    # Streamlit would ask an outside service for this, to print it and to judge requests from other origins.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    _free_closed_tabs()


def _free_closed_tabs() -> None:
    """Streamlit keeps a tab's state in case it reconnects, but looks for expired ones only when another tab closes."""
    save = MemorySessionStorage.save

    def save_for_a_while(storage: Any, tab: SessionInfo) -> None:
        save(storage, tab)
        asyncio.get_running_loop().call_later(storage._cache.ttl + 1, close_unless_back, storage, tab)

    def close_unless_back(storage: Any, tab: SessionInfo) -> None:
        storage._cache.expire()
        if not (storage.get(tab.session.id) or runtime.get_instance().is_active_session(tab.session.id)):
            tab.session.shutdown()
            # A variable in Streamlit's main loop holds on to the last session that it served.
            tab.session._session_state = SessionState()
            tab.session._fragment_storage.clear()
            asyncio.get_running_loop().call_later(_THREADS_END_SECONDS, gc.collect)

    MemorySessionStorage.save = save_for_a_while  # type: ignore[assignment, method-assign]


@cache
def adjust_webrtc(is_public: bool) -> None:
    _sharpen_video(may_back_off=is_public)
    _drop_oversized_frames()
    _free_failed_streams()
    if is_public:
        _use_only_the_relay()


def _sharpen_video(may_back_off: bool) -> None:
    """Left alone, Chromium starts at a bitrate that shrinks 720p to half or less, and aiortc's reply is blurred."""
    from streamlit_webrtc.webrtc import WebRtcWorker

    bitrates = f"x-google-start-bitrate={_KBPS}"
    vpx.DEFAULT_BITRATE = vpx.MAX_BITRATE = _KBPS * 1000
    if not may_back_off:  # a floor suits one computer or one network, but would choke a slow link
        bitrates += ";x-google-min-bitrate=2000"
        vpx.MIN_BITRATE = vpx.MAX_BITRATE

    def answer(worker: Any) -> RTCSessionDescription | None:
        if not (plain := worker.pc.localDescription):
            return None
        sdp = re.sub(r"a=rtpmap:(\d+) VP8/90000\r\n", rf"\g<0>a=fmtp:\1 {bitrates}\r\n", plain.sdp)
        return RTCSessionDescription(sdp, plain.type)

    WebRtcWorker.local_description = property(answer)  # type: ignore[assignment, method-assign]
    # These settings are VP8's, which every browser has and which takes less than half the time of H.264 to encode.
    CODECS["video"] = [codec for codec in CODECS["video"] if codec.name != "H264"]


def _drop_oversized_frames() -> None:
    decode = vpx.Vp8Decoder.decode

    def decode_within_limit(decoder: Any, frame: Any) -> Any:
        return [] if frames.is_oversized_vp8(frame.data) else decode(decoder, frame)

    vpx.Vp8Decoder.decode = decode_within_limit  # type: ignore[assignment, method-assign]


def _free_failed_streams() -> None:
    """The MediaRelay that streams share would keep a track that never played, and through its callback the visitor."""
    from streamlit_webrtc import webrtc

    webrtc.get_global_relay = MediaRelay  # type: ignore[attr-defined]


def _use_only_the_relay() -> None:
    """Otherwise the server would tell a visitor its addresses, and send packets to any that the visitor names."""
    from streamlit_webrtc import component

    compile_all = component.compile_rtc_configuration  # type: ignore[attr-defined]

    def compile_relay_only(configuration: Any) -> Any:
        return replace(compile_all(configuration), iceTransportPolicy=RTCIceTransportPolicy.RELAY)

    component.compile_rtc_configuration = compile_relay_only  # type: ignore[attr-defined, assignment]


def disconnect(player: Any) -> None:
    """streamlit-webrtc ends a connection when its page is left, but not when its player leaves the page."""
    if worker := player._get_worker():
        worker.stop()


def release(file: UploadedFile) -> None:
    """Streamlit would keep an upload until the tab closes, even when its widget has gone."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
