"""The wheel, built from only the files that a Space gets and installed far from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from deploy import space
from scanner import paths
from tests.ui import harness


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    source, home = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("venv")
    for name, file in space.files().items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, source / name)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "--target=wheel"], cwd=source, check=True)

    venv.create(home, symlinks=sys.platform != "win32", with_pip=True)
    folders = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    pip = shutil.which("pip", path=folders["scripts"])
    subprocess.run([pip, "install", "--quiet", "--no-deps", "--no-index", *source.glob("dist/*.whl")], check=True)
    shutil.rmtree(source)
    # Lends it our dependencies. Python reads no .pth file in a folder added this way, so the checkout stays out.
    Path(folders["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return shutil.which("card-scanner", path=folders["scripts"])


def test_scans_a_photo(command, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    shutil.copy(paths.DEMO / "cards" / "demo-1.webp", tmp_path)
    scan = json.loads(subprocess.check_output([command, "scan", "demo-1.webp", "--json"], cwd=tmp_path))
    (detection,) = scan["detections"]
    assert detection["id"] == "demo-1"
    assert any(not candidate["id"].startswith("demo-") for candidate in detection["candidates"])


def test_serves_the_app(command, tmp_path, browser, clip, fox):
    with harness.serve(tmp_path, [command, "app", "--no-browser"], PYTHONPATH="") as server:
        tab = harness.Tab(browser, server, clip)
        tab.open("?camera=websocket")
        tab.start_camera(fox)
        expect(tab.card("Ember Fox")).to_be_visible()
        tab.context.close()
    assert f"started on {server.url.removeprefix('http://')}" in server.log.read_text()  # so it found its settings
