import json
from functools import partial

import pytest
from PIL import Image

from scanner import paths
from scanner.cli import main
from tests.cli.scanning import COMMAND
from tests.filming import LEFT, RIGHT, shot


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(paths.ROOT))


@pytest.fixture
def command(capsys):
    """Runs the command line, and gives its output, or with --json its lines."""

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        output = capsys.readouterr()
        return [json.loads(line) for line in output.out.splitlines()] if "--json" in arguments else output

    return run


@pytest.fixture
def photo(tmp_path, demo_cards):
    def save(name, *numbers):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        cards = [demo_cards[f"demo-{number}"] for number in numbers]
        Image.fromarray(shot(*zip(cards, (LEFT, RIGHT), strict=False))).save(tmp_path / name, "PNG", compress_level=1)
        return name

    return save


@pytest.fixture
def scan(command):
    return partial(command, *COMMAND[3:])
