"""The picture's size and where the time goes."""

from scanner.ui.markup import Html, tag


def panel(size_wh: tuple[int, int], ms: float, stage_ms: dict[str, float], fps: float | None = None) -> Html:
    totals = tag(
        "div.totals",
        _figure("{}×{}".format(*size_wh), "pixels"),  # noqa: RUF001
        None if fps is None else _figure(f"{fps:.0f}", "frames a second"),
        _figure(f"{ms:.1f}", "ms to scan" if fps is None else "ms a frame"),
    )
    stages = (tag("span", f"{stage} ", tag("b", f"{spent:.1f}"), " ms") for stage, spent in stage_ms.items())
    return tag("div.speed", totals, tag("div.stages", *stages))


def _figure(value: str, unit: str) -> Html:
    return tag("span", tag("b", value), f" {unit}")
