"""Adding up how long each brand is seen."""

import math

_BLINK_SECONDS = 0.5
"""A brand that is back within this time was only missed, and counts as having stayed."""
_PAUSE_SECONDS = 5
"""A camera's frames further apart than this have a pause between them. A file's may be a slide show."""


class ScreenTime:
    """A frame is on screen until the next one, and the latest for its own duration."""

    def __init__(self) -> None:
        self.totals: dict[str, float] = {}
        """Replaced whole, since another thread may be showing it."""
        self._counted: dict[str, float] = {}
        self._counted_until: dict[str, float] = {}
        self._showing: set[str] = set()
        self._last_frame = -math.inf

    def count(self, brands: set[str], seconds: float, duration: float | None) -> None:
        gap = seconds - self._last_frame
        if gap < 0 or (duration is None and gap > _PAUSE_SECONDS):
            self._counted_until.clear()
        for brand, until in self._counted_until.items():
            if brand in self._showing or (brand in brands and seconds - until <= _BLINK_SECONDS):
                self._counted[brand] += seconds - until
                self._counted_until[brand] = seconds
        for brand in sorted(brands):
            self._counted.setdefault(brand, 0)
            self._counted_until[brand] = seconds
        self._showing, self._last_frame = brands, seconds
        self.totals = {brand: total + (duration or 0) * (brand in brands) for brand, total in self._counted.items()}
