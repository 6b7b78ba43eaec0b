import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scanner import paths
from scanner.cli import main
from tests.ui import harness


def test_other_commands_do_not_import_streamlit():
    check = "import sys, scanner.cli; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_an_impossible_port_gets_one_line(capsys):
    assert main(["app", "--port", "70000"]) == 1
    assert capsys.readouterr().err == "The port must be from 1 to 65535, not 70000\n"


def test_listens_on_this_computer_only(server):
    assert f"started on {server.url.removeprefix('http://')}" in server.log.read_text()


@pytest.mark.parametrize(
    ("program", "port_option"),
    [
        (["scanner", "app", "--no-browser"], "--port"),
        (["streamlit", "run", paths.APP, "--server.headless=true"], "--server.port"),
    ],
    ids=["command", "streamlit"],
)
def test_the_app_leaves_nothing_in_an_empty_home(program, port_option, browser, clip, tmp_path, new_user):
    with harness.serve(tmp_path, [sys.executable, "-m", *program], port_option) as server:
        tab = harness.Tab(browser, server, clip)
        tab.open("photos")
        tab.upload({"fox.webp": (paths.DEMO / "cards" / "demo-1.webp").read_bytes()})
        expect(tab.card("Ember Fox")).to_be_visible()
        tab.context.close()
    assert new_user.files() == []
    assert all(url.endswith("/low.webp") for url in tab.outside_requests)
