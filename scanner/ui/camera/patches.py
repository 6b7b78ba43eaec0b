"""All that reaches inside streamlit-webrtc and aiortc. requirements.txt pins the two for its sake."""

import asyncio
import re
from dataclasses import replace
from functools import cache
from typing import Any

import av
from aiortc import MediaStreamTrack, RTCIceTransportPolicy, RTCSessionDescription
from aiortc.codecs import CODECS, vpx
from aiortc.contrib.media import MediaRelay
from streamlit_webrtc import component, process, webrtc

from scanner.ui.camera import frames

_KBPS = 2500
_VP8_OPTIONS = {
    "deadline": "realtime",
    "lag-in-frames": "0",
    "overshoot-pct": "15",
    "undershoot-pct": "100",
    "cpu-used": "-12",
    "static-thresh": "1000",  # skips a block that has changed by under 2 levels a pixel, which is a camera's noise
}


@cache
def adjust_webrtc(is_public: bool) -> None:
    _hang_up_only_when_told()
    _sharpen_video(may_back_off=is_public)
    _drop_oversized_frames()
    _encode_cheaply()
    _keep_to_the_newest_frame()
    if is_public:
        _use_only_the_relay()


def _hang_up_only_when_told() -> None:
    """streamlit-webrtc ends a connection if Streamlit's count of runs goes up by two without its player being drawn.

    That count moves when a run's last message is sent, so on a busy server it would end a running camera.
    """
    component.get_script_run_count = lambda _: None  # type: ignore[attr-defined, assignment, return-value]


def _sharpen_video(may_back_off: bool) -> None:
    """Left alone, Chromium starts at a bitrate that shrinks 720p to half or less, and aiortc's reply is blurred."""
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

    webrtc.WebRtcWorker.local_description = property(answer)  # type: ignore[assignment, method-assign]
    # These settings are VP8's, which every browser has and which takes less than half the time of H.264 to encode.
    CODECS["video"] = [codec for codec in CODECS["video"] if codec.name != "H264"]


def _drop_oversized_frames() -> None:
    decode = vpx.Vp8Decoder.decode

    def decode_within_limit(decoder: Any, frame: Any) -> Any:
        return [] if frames.is_oversized_vp8(frame.data) else decode(decoder, frame)

    vpx.Vp8Decoder.decode = decode_within_limit  # type: ignore[assignment, method-assign]


def _encode_cheaply() -> None:
    """Half the time of aiortc's own settings, for much the same picture."""
    encode = vpx.Vp8Encoder.encode

    def encode_with_our_codec(encoder: Any, frame: Any, *, config: Any, force_keyframe: bool = False) -> Any:
        codec, bit_rate = encoder.codec, vpx.clamp_bitrate(config.target_bitrate)
        fits = codec and (codec.width, codec.height) == (frame.width, frame.height)
        if not fits or abs(bit_rate - codec.bit_rate) / codec.bit_rate > 0.1:  # or aiortc would make its own
            encoder.codec = codec = av.CodecContext.create("libvpx", "w")
            codec.width, codec.height, codec.pix_fmt, codec.bit_rate = frame.width, frame.height, "yuv420p", bit_rate
            codec.gop_size, codec.qmin, codec.qmax = 3000, 2, 56
            codec.thread_count = 1  # libvpx's threads spin while they wait for each other
            codec.options = {**_VP8_OPTIONS, "minrate": bit_rate, "maxrate": bit_rate, "bufsize": bit_rate}
        return encode(encoder, frame, config=config, force_keyframe=force_keyframe)

    vpx.Vp8Encoder.encode = encode_with_our_codec  # type: ignore[assignment, method-assign]


def _keep_to_the_newest_frame() -> None:
    """Each scanned frame is sent at once and once only, and a busy server drops frames where it would queue them.

    streamlit-webrtc would hold it until the next one arrives, and encode it again for each that there was no time for.
    """

    class Relay(MediaRelay):
        def subscribe(self, track: MediaStreamTrack, buffered: bool = False) -> MediaStreamTrack:
            # A relay would scan frames as fast as they come, and throw away those that the encoder has no time for.
            return track if isinstance(track, Track) else super().subscribe(track, buffered)

    class Track(process.VideoProcessTrack[Any]):
        async def recv(self) -> Any:
            frame = await self.track.recv()
            marked = await asyncio.to_thread(self.processor.recv, frame)
            marked.pts, marked.time_base = frame.pts, frame.time_base
            return marked

    # One for each stream: a shared one would keep a track that never played, and through its callback the visitor.
    webrtc.get_global_relay = Relay  # type: ignore[attr-defined]
    webrtc.AsyncVideoProcessTrack = Track  # type: ignore[attr-defined, assignment]


def _use_only_the_relay() -> None:
    """Otherwise the server would tell a visitor its addresses, and send packets to any that the visitor names."""
    compile_all = component.compile_rtc_configuration  # type: ignore[attr-defined]

    def compile_relay_only(configuration: Any) -> Any:
        return replace(compile_all(configuration), iceTransportPolicy=RTCIceTransportPolicy.RELAY)

    component.compile_rtc_configuration = compile_relay_only  # type: ignore[attr-defined, assignment]


def disconnect(player: Any) -> None:
    """streamlit-webrtc doesn't notice when its player leaves the page."""
    if worker := player._get_worker():
        worker.stop()
