import base64
import io
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner import Candidate, Card, InputError
from scanner.collection import sources, storage
from scanner.collection.collection import Collection
from scanner.collection.entry import Details, Entry, Review
from scanner.vision.photos import read_photo
from tests.collection.made_up import FOX, KOI, OWL, cards, sight
from tests.filming import LEFT, RIGHT, shot


def holding(*held):
    collection = Collection()
    return collection, collection.add(map(Entry, held))


def reloaded(collection):
    other = Collection()
    other.merge(collection.to_json())
    return other


def sync(first, second):
    first.merge(second.to_json())
    second.merge(first.to_json())


def test_the_same_photo_or_the_slider_adds_nothing_until_asked(scanner, demo_cards):
    photo = shot((demo_cards["demo-1"], LEFT), (demo_cards["demo-1"], RIGHT))
    collection, scan, photo_id = Collection(), scanner.scan(photo), sources.photo_id(photo)
    assert collection.add_once(photo_id, scan.at(0).detections) == 0
    collection = reloaded(collection)
    assert collection.add_once(photo_id, scan.detections) == 0
    assert len(collection.missing(photo_id, scan.detections)) == 2
    assert [collection.add_missing(photo_id, scanner.scan(photo).detections) for _ in range(2)] == [2, 0]
    assert [card.id for card in cards(collection)] == ["demo-1", "demo-1"]


@pytest.mark.parametrize("forget", [Collection.undo, Collection.clear])
def test_a_photo_counts_afresh_once_it_is_taken_back(forget):
    collection = Collection()
    collection.add_once("photo", [sight(FOX)])
    forget(collection)
    assert collection.add_once("photo", [sight(FOX)]) == 1
    collection.edit(collection.entries[0].id, condition="Damaged", quantity=4)
    collection.clear()
    collection.add_once("photo", [sight(FOX)])
    assert [replace(entry, id="") for entry in collection.entries] == [Entry(FOX)]


def test_one_photo_in_two_tabs_counts_once():
    first, second = Collection(), Collection()
    for tab in (first, second):
        tab.add_once("photo", [sight(FOX), sight(FOX, x=400)])
    sync(first, second)
    assert cards(first) == cards(second) == [FOX, FOX]


def test_an_unsure_card_waits_with_its_crop_and_candidates():
    collection = Collection()
    collection.defaults = Details(finish="holo", language="German")
    collection.add_live({"a": sight(FOX, OWL)})
    [entry] = reloaded(collection).entries
    assert [one.card for one in entry.review.candidates] == [FOX, OWL]
    assert read_photo(io.BytesIO(base64.b64decode(entry.review.crop.split(",")[1]))).shape == (192, 144, 3)
    collection.correct("a", OWL)
    assert collection.entries == [Entry(OWL, 1, collection.defaults, None, "a")]


@pytest.mark.parametrize("in_another_tab", [False, True])
@pytest.mark.parametrize("touch", [lambda c: c.correct("a", KOI), lambda c: c.remove("a")])
def test_the_user_overrules_a_later_correction(touch, in_another_tab):
    camera = Collection()
    camera.add_live({"a": sight(FOX, OWL)})
    page = reloaded(camera) if in_another_tab else camera
    time.sleep(0.02)
    touch(page)
    expected = page.entries
    camera.add_live({"a": sight(OWL)})
    sync(camera, page)
    assert camera.entries == page.entries == expected


@pytest.mark.parametrize("change", [{"quantity": 0}, {"quantity": 1.5}, {"condition": "Shiny"}, {"edition": "2nd"}])
def test_a_bad_edit_changes_nothing(change):
    collection, [fox] = holding(FOX)
    with pytest.raises(InputError, match=next(iter(change))):
        collection.edit(fox, grade="PSA 9", **change)
    assert collection.entries == [Entry(FOX, id=fox)]


def test_two_tabs_keep_each_others_changes_even_to_one_entry():
    first, [fox, owl] = holding(FOX, OWL)
    second = reloaded(first)
    first.edit(fox, condition="lp")
    first.remove(owl)
    second.edit(fox, finish="Reverse Holo")
    second.add([Entry(KOI)])
    for tab in (first, second):
        tab.plus_one(fox)
    sync(first, second)
    assert first.entries == second.entries
    assert cards(first) == [FOX, KOI]
    assert first.entries[0] == Entry(FOX, 3, Details(finish="reverse", condition="Lightly Played"), id=fox)
    first.edit(fox, quantity=2)
    assert first.entries[0].quantity == 2


_ACTIONS = st.sampled_from(
    [
        lambda c, _: c.add([Entry(FOX, 2), Entry(Card(FOX.id, "Of another catalogue \N{EM DASH} é", rarity="Rare"))]),
        lambda c, _: c.add_once("photo", [sight(KOI), sight(OWL, FOX, x=300)]),
        lambda c, key: c.plus_one(key),
        lambda c, key: c.edit(key, quantity=5),
        lambda c, key: c.edit(key, grade="PSA 9", edition="1st"),
        lambda c, key: c.correct(key, OWL),
        lambda c, key: c.remove(key),
        lambda c, _: c.clear(),
    ]
)


def act(collection, action, pick):
    keys = [entry.id for entry in collection.entries] or ["gone"]
    action(collection, keys[pick % len(keys)])


@given(st.lists(st.tuples(_ACTIONS, st.integers(0, 9))))
def test_undo_retraces_every_step_and_each_state_survives_storage(steps):
    collection, states = Collection(), []
    for action, pick in steps[:30]:
        before, revision = collection.entries, collection.revision
        act(collection, action, pick)
        states += [before] * (collection.revision > revision)
    for state in reversed(states):
        collection.undo()
        assert collection.entries == reloaded(collection).entries == state
    assert not collection.can_undo


@given(
    st.lists(
        st.tuples(st.booleans(), _ACTIONS | st.sampled_from([None, lambda c, _: c.undo()]), st.integers(0, 9)),
        min_size=8,
    )
)
def test_tabs_agree_once_they_have_met_and_then_fall_quiet(steps):
    tabs = Collection(), Collection()
    for side, action, pick in steps:
        if action:
            act(tabs[side], action, pick)
        else:
            tabs[side].merge(tabs[not side].to_json())
    sync(*tabs)
    revisions = [tab.revision for tab in tabs]
    sync(*tabs)
    assert tabs[0].entries == tabs[1].entries == reloaded(tabs[0]).entries
    assert [tab.revision for tab in tabs] == revisions


def test_threads_lose_nothing():
    collection, [fox] = holding(FOX)

    def work(number):
        collection.plus_one(fox)
        collection.add_live({str(number): sight(OWL)})
        collection.to_json()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(100)))
    assert [entry.quantity for entry in collection.entries] == [101] + [1] * 100


VERSION_1 = """{"version":1,"sets":[["wild","","","","",""]],
"cards":[[0,"wild-1","Fox","1","","","","","",""],[0,"wild-2","Owl","2","","","","","",""]],
"changes":[[10,{"a":{"added":0,"card":0,"quantity":2,"review":[[0,50],[1,null]]},"photo":{"removed":false}}],
[20,{"a":{"+tab":1,"edited":true,"finish":"holo"},"b":{"removed":true}}]],"crops":{"a":"data:image/webp;base64,AA"}}"""


def test_format_1_opens_whole():
    collection = Collection()
    collection.merge(VERSION_1)
    review = Review((Candidate(FOX, 50), Candidate(OWL, None)), "data:image/webp;base64,AA")
    assert collection.entries == [Entry(FOX, 3, Details("holo"), review, "a")]
    assert collection.entries[0].effective == Details("holo", "", "English", "Near Mint", "")
    assert collection.add_once("photo", [sight(KOI)]) == 0
    assert '"b"' not in collection.to_json(), "an old removal is forgotten"


@pytest.mark.parametrize(
    ("text", "cause"),
    [(text, "damaged") for text in ("", "null", "[]", "{}", VERSION_1[:150], '{"version":1}')]
    + [
        (VERSION_1.replace(*change), "damaged")
        for change in [('"card":0', '"card":9'), ('"card":0,', ""), (":2,", ':"2",'), ("data:", "x"), ("finish", "f")]
    ]
    + [('{"version":3}', "newer")],
)
def test_an_unreadable_list_is_an_error_and_changes_nothing(text, cause):
    collection, _ = holding(KOI)
    with pytest.raises(InputError, match=cause):
        collection.merge(text)
    assert cards(collection) == [KOI]


def test_ten_thousand_different_cards_fit_with_a_long_review_queue(scanner):
    rng, catalog, collection = random.Random(0), list(scanner.catalog), Collection()
    collection.defaults = Details(finish="reverse", condition="Lightly Played")
    for number, card in enumerate(rng.sample(catalog, 10_000)):
        if number % 7:
            collection.add_once(
                f"photo-{number:06}", [sight(card, finish="normal", edition="unlimited", language="en")]
            )
        else:
            review = Review(tuple(Candidate(one, 100) for one in [card, *rng.sample(catalog, 4)]))
            collection.add([Entry(card, review=replace(review, crop=storage.CROP_PREFIX + "A" * 6000))])
    text = collection.to_json()
    assert text.isascii()
    assert len(text) <= storage.ROOM_CHARACTERS
    assert len(json.loads(text)["crops"]) > 20
    assert cards(reloaded(collection)) == cards(collection)
