"""A library that reports usage keeps an id or a queue in the user's home, so an empty home shows that none does."""

import subprocess
import sys

import numpy as np
import pytest

from scanner import paths
from scanner.finders import logos
from scanner.finders.set import SAMPLE

_PHOTO = paths.DEMO / "cards" / "demo-1.webp"
_WITH_WORKERS = (
    "from scanner.cli import main, workers; workers.WORKERS = workers.LONG_LIST = 2; raise SystemExit(main())"
)
_WAYS_IN = {
    "scan": ["-m", "scanner", "scan", _PHOTO],
    "workers": ["-c", _WITH_WORKERS, "scan", _PHOTO, _PHOTO],
    "set": ["-m", "scanner", "set", SAMPLE],
    "waldo": ["-m", "scanner", "waldo", _PHOTO],
    "logos": ["-m", "scanner", "logos", _PHOTO, "--exemplars", logos.SAMPLE_EXEMPLARS],
    "catalog": ["-m", "scanner", "catalog", "info"],
    "library": ["-c", "import sys, scanner; scanner.Scanner().scan(sys.argv[1])", _PHOTO],
    "benchmarks": ["-c", "import benchmarks, onnxruntime"],
    "training": ["-c", "import training, onnxruntime"],
    "script": [paths.ROOT / "benchmarks" / "processors.py", "cards.npy", "bits.npy"],
}


@pytest.mark.parametrize("way", _WAYS_IN)
def test_nothing_is_left_in_an_empty_home(way, tmp_path, new_user):
    np.save(tmp_path / "cards.npy", np.zeros((1, 128, 96, 3), np.uint8))
    command = [sys.executable, *_WAYS_IN[way]]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert new_user.files() == []


@pytest.mark.parametrize("package", ["deploy", "training"])
def test_the_hubs_client_reports_nothing(package, new_user):
    check = f"import {package}, huggingface_hub.constants as hub; assert hub.HF_HUB_DISABLE_TELEMETRY"
    subprocess.run([sys.executable, "-c", check], check=True)
