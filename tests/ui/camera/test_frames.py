import base64
import io
import struct

import av
import numpy as np
import pytest
from aiortc.codecs import vpx
from aiortc.jitterbuffer import JitterFrame
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from scanner import InputError
from scanner.ui.camera import frames, patches, seats, websocket
from scanner.ui.visitor import Visitor


def encoded(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def sent(content):
    return base64.b64encode(content).decode()


SMALL = Image.new("RGB", (64, 48), (200, 40, 10))
JPEG = encoded(SMALL)


def claiming(width, height):
    return JPEG.replace(struct.pack(">BHH", 8, 48, 64), struct.pack(">BHH", 8, height, width))


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_a_frame_is_rgb(mode):
    frame = frames.decode(sent(encoded(SMALL.convert(mode))))
    assert frame.shape == (48, 64, 3)
    assert np.abs(frame[0, 0].astype(int) - SMALL.convert(mode).convert("RGB").getpixel((0, 0))).max() < 4


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        pytest.param(sent(claiming(2049, 10)), "over the limit", id="too wide"),
        pytest.param(sent(claiming(65000, 65000)), "over the limit", id="a bomb"),
        pytest.param(sent(JPEG + bytes(2 * 10**6)), "over the limit", id="too many bytes"),
        pytest.param(sent(JPEG[:-20]), "couldn't be read", id="cut off"),
        pytest.param(sent(encoded(SMALL, "PNG")), "couldn't be read", id="another format"),
        pytest.param(sent(encoded(SMALL, progressive=True)), "couldn't be read", id="progressive"),
        pytest.param("é", "couldn't be read", id="not base64"),
        pytest.param([1], "couldn't be read", id="not text"),
    ],
)
def test_a_bad_frame_stops_only_its_own_camera(scanner, frame, cause):
    room, visitor = seats.Seats(1), Visitor(scanner)
    camera = visitor.camera
    assert websocket.reply_to({"number": 1, "jpeg": sent(JPEG)}, camera, room) == {"number": 1, "markings": []}
    assert visitor.is_live

    assert cause in websocket.reply_to({"number": 2, "jpeg": frame}, camera, room)["problem"]
    assert not visitor.is_live
    assert room.take(Visitor(scanner))


@pytest.mark.parametrize("message", [None, "text", [], {}, {"number": "1", "jpeg": sent(JPEG)}])
def test_a_message_of_another_shape_is_ignored(scanner, message):
    visitor = Visitor(scanner)
    assert websocket.reply_to(message, visitor.camera, seats.Seats(1)) is None
    assert visitor.camera.feed is None


@given(st.dictionaries(st.integers(0, len(JPEG) - 1), st.integers(0, 255), max_size=6))
def test_a_damaged_frame_is_read_or_refused(damage):
    content = bytes(damage.get(place, byte) for place, byte in enumerate(JPEG))
    try:
        assert max(frames.decode(sent(content)).shape) <= frames.MAX_SIDE
    except InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(("size_wh", "decoded"), [((2048, 16), 1), ((2064, 16), 0), ((16, 2064), 0)])
def test_webrtc_decodes_no_frame_over_the_limit(size_wh, decoded):
    patches.adjust_webrtc(False)
    encoder = av.CodecContext.create("libvpx", "w")
    encoder.width, encoder.height, encoder.pix_fmt = *size_wh, "yuv420p"
    (key_frame,) = [*encoder.encode(av.VideoFrame(*size_wh, "yuv420p")), *encoder.encode(None)]
    assert len(vpx.Vp8Decoder().decode(JitterFrame(bytes(key_frame), timestamp=0))) == decoded
