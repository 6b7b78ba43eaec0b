from pathlib import Path

import pytest

from scanner.cli.inputs import expand


@pytest.mark.parametrize(
    ("platform", "argument", "names"),
    [
        ("win32", "*.jpg", ["[a] 1.jpg", "p2.jpg", "p10.jpg"]),
        ("win32", "p?.jpg", ["p2.jpg"]),
        ("win32", "[a]*", ["[a] 1.jpg"]),
        ("win32", "*.png", ["*.png"]),
        ("linux", "*.jpg", ["*.jpg"]),
    ],
)
def test_wildcards_are_expanded_where_the_shell_does_not(monkeypatch, platform, argument, names):
    for name in ("p10.jpg", "p2.jpg", "[a] 1.jpg"):
        Path(name).touch()
    monkeypatch.setattr("sys.platform", platform)
    assert [one.name for one in expand([argument])] == names
