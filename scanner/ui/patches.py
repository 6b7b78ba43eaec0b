"""All that reaches inside Streamlit, streamlit-webrtc and aiortc. requirements.txt pins the three for its sake."""

import re
from functools import cache

from aiortc import RTCSessionDescription
from aiortc.codecs import CODECS, vpx
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile
from streamlit_webrtc.webrtc import WebRtcWorker

_KBPS = 2500
# The floor suits one computer or one network. Over the internet it would keep the browser from backing off.
_BROWSER_BITRATE = f"x-google-start-bitrate={_KBPS};x-google-min-bitrate=2000"


@cache
def sharpen_video() -> None:
    """Left alone, Chromium starts at a bitrate that shrinks 720p to half or less, and aiortc's reply is blurred."""
    WebRtcWorker.local_description = property(_answer)  # type: ignore[assignment, method-assign]
    vpx.DEFAULT_BITRATE = vpx.MIN_BITRATE = vpx.MAX_BITRATE = _KBPS * 1000
    # Both settings are VP8's, which every browser has and which takes less than half the time of H.264 to encode.
    CODECS["video"] = [codec for codec in CODECS["video"] if codec.name != "H264"]


def _answer(worker: WebRtcWorker) -> RTCSessionDescription | None:  # type: ignore[type-arg]
    if not (answer := worker.pc.localDescription):
        return None
    sdp = re.sub(r"a=rtpmap:(\d+) VP8/90000\r\n", rf"\g<0>a=fmtp:\1 {_BROWSER_BITRATE}\r\n", answer.sdp)
    return RTCSessionDescription(sdp, answer.type)


def release(file: UploadedFile) -> None:
    """Streamlit would keep an upload until the tab closes, even when its widget has gone."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
