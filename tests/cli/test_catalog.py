import os
import shutil
import subprocess
import sys
import threading
import time

import pytest

from scanner import paths
from scanner.catalog import additions, storage
from scanner.catalog.hashing import Hasher
from scanner.catalog.tcgdex import CONNECTIONS
from scanner.cli import main
from tests.tcgdex import made_up_picture, webp

KILLED_UPDATE_CARDS = int(os.environ.get("CARD_SCANNER_KILLED_UPDATE_CARDS", "200"))


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(["catalog", *map(str, arguments)]), *capsys.readouterr())


@pytest.fixture
def server(request):
    return request.getfixturevalue("tcgdex")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(paths.DEMO / "cards", tmp_path / "cards")


def test_build_and_info(run, folder):
    output = folder / "new" / "deck.parquet"
    assert run("build", folder, "--output", output) == (0, f"{output}: 9 cards\n", "")
    (folder / "demo-2.webp").write_bytes(b"")
    status, out, err = run("build", folder, "--output", output)
    assert (status, out) == (1, f"{output}: 9 cards, 1 of them without a picture\n")
    assert err.startswith(f"{folder / 'demo-2.webp'}: ")
    assert run("info", "--catalog", output) == (0, f"{out}Sets: 1\nHasher: {Hasher().version}\n", "")


def test_build_overwrites_nothing_but_a_catalogue(run, folder):
    before = (folder / "cards.csv").read_bytes()
    status, _, err = run("build", folder, "--output", folder / "cards.csv")
    assert (status, (folder / "cards.csv").read_bytes()) == (1, before)
    assert "is not a catalogue" in err


def test_build_names_a_missing_folder(run, tmp_path):
    assert run("build", tmp_path / "x", "--output", tmp_path / "o") == (1, "", f"{tmp_path / 'x'}: no such folder\n")


@pytest.mark.usefixtures("small_release")
def test_update_and_info(run, server):
    info = run("info")[1]
    assert "2 cards, 1 of them without a picture" in info and "named by its print" in info
    server.add_card("old-2", made_up_picture(2))
    server.add_card("new-1")
    status, out, err = run("update", "--no-pictures")
    assert (status, err) == (0, "Skipped 1. TCGdex has no picture: new-1\n")
    assert out.startswith("Pictures hashed: 1. Newly listed cards: 1.\nPokémon: 3 cards, 1 of them without")
    assert not any(entry.picture for entry in storage.load(paths.user_additions(), Hasher()).entries())
    assert "Sets: 2; the newest is Set new (2026-11-06)" in run("info")[1]

    server.add_card("old-1", made_up_picture(1))
    server.faults["pictures/old-1/low.webp"] = [403]
    status, _, err = run("update", "--refresh")
    assert status == 1
    assert "Skipped 1. TCGdex answers with HTTP status 403: old-1" in err


@pytest.mark.usefixtures("small_release")
def test_a_language_that_fails_is_reported_and_the_rest_is_kept(run, server):
    server.add_card("old-2", made_up_picture(2))
    server.faults["ja/cards"] = [403]
    status, out, err = run("update")
    assert (status, out.startswith("Pictures hashed: 1.")) == (1, True)
    assert err.startswith("Skipped the language ja. TCGdex answers with HTTP status 403\nRun the update again")


def test_an_update_that_is_killed_halfway_ends_complete_when_run_again(server, home):
    hasher = Hasher()
    shipped = storage.load_pokemon(hasher)
    missing = [entry.card.id for entry in shipped.entries() if not entry.hash][: KILLED_UPDATE_CARDS * 9 // 10]
    wanted = missing + [f"new-{number}" for number in range(KILLED_UPDATE_CARDS - len(missing))]
    pictures = [webp(made_up_picture(seed)) for seed in range(23)]
    for index, card_id in enumerate(wanted):
        server.add_card(card_id, pictures[index % len(pictures)])
    command, halfway = [sys.executable, "-m", "scanner", "catalog", "update"], len(wanted) // 2
    is_halfway, is_killed = threading.Event(), threading.Event()

    def hold_halfway(_):
        if len(server.pictures_requested()) > halfway:
            is_halfway.set()
            is_killed.wait()

    def saved():
        return len(list(home.glob("parts/*.parquet"))) * additions.PART_SIZE

    server.on_request = hold_halfway
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (is_halfway.is_set() and saved() >= halfway - additions.PART_SIZE):
            time.sleep(0.1)
        process.kill()
    is_killed.set()
    assert storage.load_pokemon(hasher).missing == shipped.missing
    left = len(wanted) - saved()
    assert halfway <= left <= halfway + additions.PART_SIZE

    server.on_request = lambda path: None
    server.requests.clear()
    subprocess.run(command, check=True, capture_output=True)
    assert len(server.pictures_requested()) <= left + CONNECTIONS  # the killed process's last requests may arrive late
    added = {entry.card.id: entry.picture for entry in storage.load(paths.user_additions(), hasher).entries()}
    assert added == server.pictures
    assert len(storage.load_pokemon(hasher).hashed_rows) == len(shipped.hashed_rows) + len(wanted)
    assert not any((home / "parts").iterdir())


def test_the_command_line_starts_without_the_network_code():
    check = "import sys, scanner.cli.catalog; sys.exit(any(name in sys.modules for name in ('urllib3', 'filelock')))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
