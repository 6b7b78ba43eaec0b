"""What a command loads is most of its time on one photo."""

import subprocess
import sys

import pytest

import scanner
from scanner import paths
from scanner.finders.set import SAMPLE

_LIST_MODULES = """
import sys
from scanner.cli import main
try:
    sys.exit(main())
finally:
    print(*sys.modules, file=sys.stderr)
"""
_SLOW = {"av", "concurrent.futures.process", "pandas", "pypdfium2", "scipy.fft", "scipy.optimize", "streamlit", "tqdm"}
_NETWORK = {"aiohttp", "http.client", "httpx", "requests", "scanner.catalog.update"}


@pytest.mark.parametrize(
    ("arguments", "also_spared"),
    [(["--help"], "numpy"), (["scan", paths.DEMO / "table.jpg"], "scanner.finders"), (["set", SAMPLE], "pyarrow")],
    ids=["help", "scan", "set"],
)
def test_a_command_loads_only_what_it_needs(arguments, also_spared):
    run = subprocess.run([sys.executable, "-c", _LIST_MODULES, *arguments], capture_output=True, text=True, check=True)
    loaded = set(run.stderr.split())
    assert "scanner.cli" in loaded and not loaded & {*_SLOW, *_NETWORK, also_spared}


def test_the_package_gives_each_public_name_and_no_other():
    assert [getattr(scanner, name).__name__ for name in dir(scanner)] == scanner.__all__
    assert not hasattr(scanner, "Pyramid")
