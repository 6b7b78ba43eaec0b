import os
from pathlib import Path

import cv2
import pytest
from hypothesis import settings

from scanner import Scanner, paths
from scanner.vision.photos import read_photo
from tests.new_user import new_user  # noqa: F401
from tests.tcgdex import never_the_real_tcgdex, small_release, tcgdex  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _never_the_real_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARD_SCANNER_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty user data folder, for a test that writes to it."""
    monkeypatch.setenv("CARD_SCANNER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def scanner():
    return Scanner()


@pytest.fixture(scope="session")
def demo_cards():
    """Each demo card's pixels by its id."""
    return {file.stem: read_photo(file) for file in sorted((paths.DEMO / "cards").glob("*.webp"))}


@pytest.fixture(scope="session")
def data():
    """The folder of real cards and photos."""
    if not os.environ.get("CARD_SCANNER_DATA"):
        pytest.skip("set CARD_SCANNER_DATA to the data folder to test on real cards")
    return Path(os.environ["CARD_SCANNER_DATA"])


@pytest.fixture
def train(monkeypatch):
    """Runs `python -m training` with these arguments, and undoes what that sets for the whole process."""
    torch = pytest.importorskip("torch", reason='training needs pip install ".[train]"')
    from training.__main__ import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["training", *arguments])
        main()

    yield run
    torch.set_flush_denormal(False)
    cv2.setNumThreads(-1)
