"""Someone who has set nothing, and whose home is empty."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from scanner import paths

# ONNX Runtime stays quiet by itself where a variable says that it runs in CI.
_KEPT = re.compile("PATH|SYSTEMROOT|LD_LIBRARY_PATH|TMPDIR|TEMP|TMP|LANG|PYTEST_.*|CARD_SCANNER_TCGDEX_URL")


@dataclass
class NewUser:
    home: Path

    def files(self):
        return [file for file in self.home.rglob("*") if file.is_file()]


@pytest.fixture
def new_user(tmp_path_factory, monkeypatch):
    """Programs that the test starts run as this user."""
    home = tmp_path_factory.mktemp("new-user")
    for name in [name for name in os.environ if not _KEPT.fullmatch(name)]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("PYTHONPATH", str(paths.ROOT))
    return NewUser(home)
