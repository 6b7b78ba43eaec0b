import subprocess
import sys

from scanner.cli import main


def test_other_commands_do_not_import_streamlit():
    check = "import sys, scanner.cli; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_an_impossible_port_gets_one_line(capsys):
    assert main(["app", "--port", "70000"]) == 1
    assert capsys.readouterr().err == "The port must be from 1 to 65535, not 70000\n"


def test_listens_on_this_computer_only(server):
    assert f"started on {server.url.removeprefix('http://')}" in server.log.read_text()
