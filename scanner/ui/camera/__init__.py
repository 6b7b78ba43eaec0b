"""The two routes by which a browser's camera reaches the scanner: WebRTC, and the page's own websocket."""

from typing import Any

from scanner.ui import hosting


def constraints() -> dict[str, Any]:
    """What both ask of the camera: a phone's rear one, at half the rate where visitors share the processor."""
    video = {"width": 1280, "height": 720, "frameRate": 15 if hosting.is_public() else 30, "facingMode": "environment"}
    return {"video": {name: {"ideal": value} for name, value in video.items()}, "audio": False}
