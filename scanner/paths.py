"""Where the shipped files and the user's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the checkout's top-level files inside the package.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
APP = ROOT / "streamlit_app.py"
ASSETS = ROOT / "assets"
DEMO = ASSETS / "demo"
SHIPPED_CATALOG = ROOT / "hash_db.parquet"
DEMO_CATALOG = DEMO / "catalog.parquet"
CARD_BACK_HASH = ASSETS / "card_back.npy"
CALIBRATION = ASSETS / "calibration.csv"
FUSION_WEIGHTS = ASSETS / "fusion.json"


def user_data() -> Path:
    return Path(os.environ.get("CARD_SCANNER_HOME") or platformdirs.user_data_path("card-scanner", appauthor=False))


def user_additions() -> Path:
    """The cards that `catalog update` has added to the shipped catalogue."""
    return user_data() / "pokemon.parquet"


def user_renames() -> Path:
    """The ids that `catalog update` has seen TCGdex rename."""
    return user_data() / "renamed.json"
