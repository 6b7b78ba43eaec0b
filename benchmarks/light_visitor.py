"""A live visitor without a browser. It sends frames that are already encoded, and decodes none of those that return,
so it takes little from the server. The server does all that it would for a browser, the page's refreshes included."""

import asyncio
import json
import time
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Any

import av
from aioice import ice
from aiortc import MediaStreamTrack, RTCConfiguration, RTCPeerConnection, RTCSessionDescription
from aiortc.codecs import vpx
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from scanner.vision.arrays import Pixels

_CLOCK_RATE = 90_000


def encoded(frames_rgb: Sequence[Pixels], fps: int) -> list[bytes]:
    """VP8 at the bitrate that the app asks of a browser. Only the first is a key frame."""
    codec = av.CodecContext.create("libvpx", "w")
    assert isinstance(codec, av.VideoCodecContext)
    codec.height, codec.width = frames_rgb[0].shape[:2]
    codec.pix_fmt, codec.time_base, codec.bit_rate = "yuv420p", Fraction(1, fps), 2_500_000
    codec.gop_size, codec.thread_count = len(frames_rgb), 1
    codec.options = {"deadline": "realtime", "cpu-used": "-6", "lag-in-frames": "0", "max-intra-rate": "300"}
    return [bytes(packet) for rgb in frames_rgb for packet in codec.encode(av.VideoFrame.from_ndarray(rgb, "rgb24"))]


class _Clip(MediaStreamTrack):
    kind = "video"

    def __init__(self, packets: Sequence[bytes], fps: int) -> None:
        super().__init__()
        self._packets, self._fps, self._numbers = packets, fps, count()
        self._started, self._place = 0.0, 0

    def rewind(self) -> None:
        self._place = 0

    async def recv(self) -> Any:
        number, self._started = next(self._numbers), self._started or time.monotonic()
        await asyncio.sleep(self._started + number / self._fps - time.monotonic())
        packet = av.Packet(self._packets[self._place])
        self._place = (self._place + 1) % len(self._packets)
        packet.pts, packet.time_base = number * _CLOCK_RATE // self._fps, Fraction(1, _CLOCK_RATE)
        return packet


class LightVisitor:
    def __init__(self, packets: Sequence[bytes], fps: int) -> None:
        ice.get_host_addresses = lambda use_ipv4, use_ipv6: ["127.0.0.1"]
        vpx.Vp8Decoder.decode = lambda decoder, frame: [frame]  # type: ignore[assignment, method-assign, list-item]
        self.frames_back = 0
        self.sees_a_card = asyncio.Event()
        self._peer = RTCPeerConnection(RTCConfiguration(iceServers=[]))
        clip = _Clip(packets, fps)
        self._peer.addTrack(clip)._send_keyframe = clip.rewind  # type: ignore[method-assign]
        self._request = BackMsg()
        self._timers: dict[str, asyncio.Task[None]] = {}

    async def visit(self, url: str) -> None:
        """Starts the camera, and stays until it is cancelled."""
        await self._peer.setLocalDescription(await self._peer.createOffer())
        address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
        try:
            async with connect(address, proxy=None, compression=None) as page, asyncio.TaskGroup() as tasks:
                await self._rerun(page)
                async for content in page:
                    assert isinstance(content, bytes)
                    await self._obey(ForwardMsg.FromString(content), page, tasks)
        finally:
            await self._peer.close()

    async def _obey(self, message: ForwardMsg, page: ClientConnection, tasks: asyncio.TaskGroup) -> None:
        element, timer = message.delta.new_element, message.auto_rerun
        if message.HasField("navigation"):
            self._request.rerun_script.page_script_hash = message.navigation.page_script_hash
        elif timer.interval and timer.fragment_id not in self._timers:
            self._timers[timer.fragment_id] = tasks.create_task(self._refresh(page, timer.fragment_id, timer.interval))
        elif "In view" in element.html.body:
            self.sees_a_card.set()
        elif (player := element.component_instance).id and not self._request.rerun_script.widget_states.widgets:
            offer = {"playing": True, "sdpOffer": {"type": "offer", "sdp": self._peer.localDescription.sdp}}
            self._request.rerun_script.widget_states.widgets.add(id=player.id, json_value=json.dumps(offer))
            await self._rerun(page)
        elif (
            answer := json.loads(player.json_args or "{}").get("sdp_answer_json")
        ) and not self._peer.remoteDescription:
            await self._peer.setRemoteDescription(RTCSessionDescription(**json.loads(answer)))
            tasks.create_task(self._watch())

    async def _rerun(self, page: ClientConnection, fragment_id: str = "") -> None:
        self._request.rerun_script.fragment_id = fragment_id
        self._request.rerun_script.is_auto_rerun = bool(fragment_id)
        await page.send(self._request.SerializeToString())

    async def _refresh(self, page: ClientConnection, fragment_id: str, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self._rerun(page, fragment_id)

    async def _watch(self) -> None:
        while await self._peer.getReceivers()[0].track.recv():
            self.frames_back += 1
