"""The two routes by which a browser's camera reaches the scanner: WebRTC, and the page's own websocket."""

from typing import Any

CONSTRAINTS: dict[str, Any] = {
    "video": {
        "width": {"ideal": 1280},
        "height": {"ideal": 720},
        "frameRate": {"ideal": 15},
        "facingMode": {"ideal": "environment"},
    },
    "audio": False,
}
"""What both ask of the camera: a phone's rear one."""
