"""Made-up videos, and a phone that streams them."""

import io
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import numpy as np
from PIL import Image

from tests.staging import card_at, table

FPS = 10
SIZE_WH = (640, 360)
LEFT, MIDDLE, RIGHT = 150, 320, 490


def shot(*placed):
    """A frame with each (picture, x) on a table."""
    return table(*((picture, card_at(x, 180, 200)) for picture, x in placed), size_wh=SIZE_WH)


def film(*takes):
    """The frames of each (seconds, frame) in turn."""
    return [frame for seconds, frame in takes for _ in range(round(seconds * FPS))]


def save_video(file, frames, rotation=0, tags=(), **options):
    """With a rotation, the pixels are stored turned and the file says how to turn them back, as a phone's does."""
    with av.open(f"file:{file}", "w", **options) as container:
        container.metadata.update(tags)
        stream = container.add_stream("libx264", FPS, options={"preset": "ultrafast"})
        stream.codec_context.height, stream.codec_context.width = np.rot90(frames[0], -rotation // 90).shape[:2]
        stream.set_display_rotation(rotation)
        for frame in frames:
            stored = np.ascontiguousarray(np.rot90(frame, -rotation // 90))
            container.mux(stream.encode(av.VideoFrame.from_ndarray(stored, "rgb24")))
        container.mux(stream.encode())
    return file


@contextmanager
def serving(answer):
    """The address of a local server that calls `answer(handler, closed)`."""
    closed = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(ConnectionError):
                answer(self, closed)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/video"
        finally:
            closed.set()
            server.shutdown()


def mjpeg(frames, fps=FPS):
    """An answer like that of a phone's webcam app."""

    def answer(handler, closed):
        handler.send_response(200)
        handler.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        handler.end_headers()
        for frame in frames:
            jpeg = io.BytesIO()
            Image.fromarray(frame).save(jpeg, "JPEG", quality=90)
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {jpeg.tell()}\r\n\r\n"
            handler.wfile.write(head.encode() + jpeg.getvalue() + b"\r\n")
            if closed.wait(1 / fps):
                return

    return answer
