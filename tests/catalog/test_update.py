import socket
import threading
import time

import numpy as np
import pytest

from scanner import Scanner, paths
from scanner.catalog import search, storage, update
from scanner.catalog.card import Card
from scanner.catalog.entries import make_entry
from scanner.catalog.planning import TRANSLATIONS
from scanner.catalog.update import Update, update_catalog
from scanner.errors import InputError
from scanner.vision.photos import read_photo
from tests.tcgdex import made_up_picture, webp

pytestmark = pytest.mark.usefixtures("small_release", "impatient")


@pytest.fixture
def server(tcgdex):
    """It has both shipped cards, with pictures."""
    tcgdex.add_card("old-1", made_up_picture(1))
    tcgdex.add_card("old-2", made_up_picture(2))
    return tcgdex


def hashes(hasher):
    return {entry.card.id: entry.hash for entry in storage.load_pokemon(hasher).entries()}


def kept_pictures(hasher):
    return {entry.card.id: entry.picture for entry in storage.load(paths.user_additions(), hasher).entries()}


def add_cards(server, count):
    picture = webp(made_up_picture(3))
    for number in range(count):
        server.add_card(f"new-{number}", picture)


def test_missing_and_new_cards_are_added_once(server, hasher):
    server.add_set("tk-new", name="Trainer Kit", abbreviation=None, tcgOnline="TK11")
    server.add_card("tk-new-%3F", made_up_picture(3), name="Unown", pricing={"tcgplayer": {"normal": {"productId": 7}}})
    server.add_set("A1", serie={"id": "tcgp", "name": "Pokémon TCG Pocket"})
    server.add_card("A1-001", made_up_picture(4))
    shipped, calls = paths.SHIPPED_CATALOG.read_bytes(), []

    assert update_catalog(hasher, progress=lambda *counts: calls.append(counts)) == Update(hashed=2, new=1)
    catalog = storage.load_pokemon(hasher)
    assert (len(catalog), catalog.missing, calls) == (3, 0, [(0, 2), (1, 2), (2, 2)])
    assert catalog.get("tk-new-%3F") == Card(
        *("tk-new-%3F", "Unown", "%3F", "tk-new", "Trainer Kit", "TK11", "Mega Evolution", "2026-11-06", "90"),
        *("Pokemon", "Common", "A. Painter", "normal|reverse", "7", server.cards["tk-new-%3F"]["image"]),
    )
    assert kept_pictures(hasher) == {card_id: server.pictures[card_id] for card_id in ("old-2", "tk-new-%3F")}
    assert paths.SHIPPED_CATALOG.read_bytes() == shipped

    server.requests.clear()
    assert update_catalog(hasher) == Update()
    assert server.requests == ["cards", "ja/cards", *(f"{one}/cards" for one in TRANSLATIONS), "sets/A1"]


def test_the_next_scanner_knows_the_added_card(server, hasher):
    update_catalog(hasher)
    catalog = Scanner().catalog
    query = np.frombuffer(make_entry(Card("", ""), made_up_picture(2), hasher).hash, np.uint64)
    assert catalog.card(catalog.hashed_rows[search.distances(query, catalog.hashes_by_word).argmin()]).id == "old-2"


def test_refresh_replaces_shipped_hashes_once_and_keeps_those_it_cannot(server, hasher):
    shipped, picture = hashes(hasher)["old-1"], server.pictures.pop("old-1")
    assert update_catalog(hasher, refresh=True) == Update(hashed=1, skipped={"old-1": update.NO_PICTURE})
    assert hashes(hasher)["old-1"] == shipped
    server.pictures["old-1"] = picture
    assert update_catalog(hasher, refresh=True) == Update(hashed=1)
    assert hashes(hasher)["old-1"] not in (shipped, None)
    assert update_catalog(hasher, refresh=True) == Update()


def test_unusable_pictures_are_reported_and_tried_again_later(server, hasher, demo_cards, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CARD_BACK_HASH", tmp_path / "back.npy")
    np.save(paths.CARD_BACK_HASH, np.frombuffer(make_entry(Card("", ""), demo_cards["demo-9"], hasher).hash, np.uint64))
    del server.cards["old-2"]
    server.add_card("new-1", illustrator=None)
    server.add_card("new-2", b"<html>")
    server.add_card("new-3", server.pictures["old-1"][:400])
    server.add_card("new-4", demo_cards["demo-9"])
    reasons = [update.NO_PICTURE, update.BROKEN_PICTURE, update.BROKEN_PICTURE, update.CARD_BACK]
    skipped = {"old-2": update.NOT_LISTED} | {f"new-{number}": reason for number, reason in enumerate(reasons, 1)}
    assert update_catalog(hasher) == Update(new=4, skipped=skipped)
    assert storage.load_pokemon(hasher).missing == 5

    for number in range(1, 5):
        server.add_card(f"new-{number}", made_up_picture(number), illustrator="Credited Late")
    assert update_catalog(hasher) == Update(hashed=4, skipped={"old-2": update.NOT_LISTED})
    assert storage.load_pokemon(hasher).get("new-1").illustrator == "Credited Late"


def test_the_real_card_back_is_rejected_and_real_cards_are_not(server, hasher, data):
    server.add_card("old-2", read_photo(data / "card-back.avif"))
    server.add_card("new-1", read_photo(data / "cards" / "base1" / "2.avif"))
    assert update_catalog(hasher) == Update(hashed=1, new=1, skipped={"old-2": update.CARD_BACK})


def test_missing_fields_are_left_blank(server, hasher):
    server.add_card("new-1", made_up_picture(3))
    server.sets["new"] = {"id": "new", "serie": None}
    server.cards["new-1"] = {"id": "new-1", "image": server.cards["new-1"]["image"], "pricing": {"tcgplayer": None}}
    server.cards["nameless"] = {"name": "No id"}
    assert update_catalog(hasher) == Update(hashed=2, new=1)
    card = Card("new-1", "new-1", set_id="new", image_base=server.cards["new-1"]["image"])
    assert storage.load_pokemon(hasher).get("new-1") == card


@pytest.mark.parametrize("fault", [500, 503, "cut", "hang up", "stall"])
def test_passing_faults_are_retried(server, hasher, fault):
    add_cards(server, 1)
    for path in (
        ("cards", "pictures/new-0/low.webp")
        if fault == "stall"
        else ("cards", "sets/new", "cards/new-0", "pictures/new-0/low.webp")
    ):
        server.faults[path] = [fault]
    assert update_catalog(hasher) == Update(hashed=2, new=1)
    assert not any(server.faults.values())
    assert kept_pictures(hasher)["new-0"] == server.pictures["new-0"]


def test_it_waits_as_long_as_a_429_asks(server, hasher):
    times = []
    server.faults["cards"] = [429]
    server.on_request = lambda path: times.append(time.monotonic())
    assert update_catalog(hasher) == Update(hashed=1)
    assert times[1] - times[0] >= 1


def test_a_card_that_keeps_failing_waits_for_the_next_update(server, hasher):
    add_cards(server, 1)
    server.faults["pictures/old-2/low.webp"] = [500] * 6
    assert update_catalog(hasher) == Update(hashed=1, new=1, failed={"old-2": "TCGdex answers with HTTP status 500"})
    assert update_catalog(hasher) == Update(hashed=1)


def test_a_set_that_keeps_failing_holds_up_no_other(server, hasher):
    add_cards(server, 2)
    server.faults["sets/new"] = [500] * 6
    failed = dict.fromkeys(["new-0", "new-1"], "TCGdex answers with HTTP status 500")
    assert update_catalog(hasher) == Update(hashed=1, failed=failed)
    assert update_catalog(hasher) == Update(hashed=2, new=2)


def test_an_outage_stops_it_and_what_came_before_is_kept(server, hasher):
    def fail_after_a_while(path):
        if len(server.requests) > 26:
            server.faults[path] = [502]

    add_cards(server, 100)
    server.on_request = fail_after_a_while
    with pytest.raises(InputError, match=r"Stopped after \d+ cards, which are kept: .* 502"):
        update_catalog(hasher)
    assert len(set(server.requests)) < 66
    assert 4 <= len(kept_pictures(hasher)) <= 10


def test_being_offline_is_one_line(hasher, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CARD_SCANNER_TCGDEX_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(InputError, match=r"^TCGdex can't be reached; is this computer online\?$"):
            update_catalog(hasher)
    assert not paths.user_additions().exists()


def test_a_sign_in_page_is_not_taken_for_tcgdex(server, hasher):
    server.faults["cards"] = [b"<html>Welcome to the hotel"]
    with pytest.raises(InputError, match="doesn't answer as TCGdex does"):
        update_catalog(hasher)


_SIGN_IN_PAGE = b"<!DOCTYPE html><title>Welcome to the hotel</title>"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b'[{"id": "old-2"}, {"id": 7, "localId": 7}]', "gave 7 as an id"),
        (b"[1, 2]", "lists no cards"),
        (511, "sign-in"),
    ],
)
def test_a_bad_list_of_cards_changes_nothing(server, hasher, reply, cause):
    server.faults["cards"] = [reply]
    with pytest.raises(InputError, match=cause):
        update_catalog(hasher)
    assert not paths.user_additions().exists()


@pytest.mark.parametrize(
    ("path", "reply", "cause"),
    [
        ("pictures/new-0/low.webp", _SIGN_IN_PAGE, "sign-in"),
        ("cards/new-0", b'{"captive": true}', "sign-in"),
        ("cards/new-0", b'{"id": 0}', "gave 0 as an id"),
        ("sets/new", b'{"id": 151}', "gave 151 as an id"),
    ],
)
def test_a_bad_reply_leaves_its_card_for_the_next_update(server, hasher, path, reply, cause):
    add_cards(server, 1)
    server.faults[path] = [reply]
    assert cause in update_catalog(hasher).failed["new-0"]
    assert not storage.load_pokemon(hasher).get("new-0")
    assert update_catalog(hasher) == Update(hashed=1, new=1)


@pytest.mark.parametrize(
    ("gallery", "parent"),
    [(f"swsh{number}tg", f"swsh{number}") for number in range(9, 13)]
    + [("swsh12.5gg", "swsh12.5"), ("swsh4.5sv", "swsh4.5")],
)
def test_a_gallerys_pictures_lie_under_its_parent_set(server, hasher, gallery, parent):
    folder = f"{server.url}/assets/{parent}"
    server.add_card(f"{parent}-1", image=f"{folder}/1")
    server.add_card(f"{gallery}-TG01")
    server.pictures[f"{parent}/TG01"] = webp(made_up_picture(3))
    update_catalog(hasher)
    assert hashes(hasher)[f"{gallery}-TG01"]
    fetched = storage.load_pokemon(hasher).get(f"{gallery}-TG01")
    stored = Card("", "", set_id=gallery, image_base=f"{server.url}/assets/{gallery}/TG01")
    assert fetched.picture_url == stored.picture_url == f"{folder}/TG01/low.webp"


def test_an_interruption_keeps_every_finished_card(server, hasher):
    def interrupt(done, _):
        if done == 7:
            raise KeyboardInterrupt

    add_cards(server, 20)
    with pytest.raises(KeyboardInterrupt):
        update_catalog(hasher, progress=interrupt)
    assert len(kept_pictures(hasher)) == 7
    assert update_catalog(hasher).hashed == 14


def test_a_second_update_at_once_is_turned_away(server, hasher):
    refusals = []

    def second_update():
        with pytest.raises(InputError, match="Another update") as refusal:
            update_catalog(hasher)
        refusals.append(refusal)

    def meanwhile(*_):
        thread = threading.Thread(target=second_update)
        thread.start()
        thread.join()

    assert update_catalog(hasher, progress=meanwhile) == Update(hashed=1)
    assert (len(refusals), storage.load_pokemon(hasher).missing) == (2, 0)


@pytest.mark.parametrize("keep_pictures", [True, False])
def test_after_a_change_of_hasher_only_cards_without_pictures_are_fetched(server, hasher, next_hasher, keep_pictures):
    update_catalog(hasher, keep_pictures=keep_pictures)
    before = hashes(hasher)["old-2"]
    shipped = storage.load(paths.SHIPPED_CATALOG, hasher)
    shipped.hasher_version = next_hasher.version
    storage.save(shipped, paths.SHIPPED_CATALOG)
    add_cards(server, 1)

    assert update_catalog(next_hasher).hashed == (1 if keep_pictures else 2)
    assert hashes(next_hasher)["old-2"] == bytes(byte ^ 255 for byte in before)
    assert kept_pictures(next_hasher)["old-2"] == server.pictures["old-2"]
