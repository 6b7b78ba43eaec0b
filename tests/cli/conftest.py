import json

import pytest

from scanner import paths
from scanner.cli import main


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
