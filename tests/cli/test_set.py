from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from scanner.cli.set import rows
from scanner.finders.set import SAMPLE, SetCard, SetFinder, sets_among
from scanner.vision.photos import read_photo
from tests.filming import film, save_video


@pytest.fixture(scope="module")
def table():
    return read_photo(SAMPLE)


@pytest.fixture(scope="module")
def with_cards(table):
    """The sample with only these of its cards, by their numbers, on a plain table."""
    crops = [one.crop for one in SetFinder().find(table).detections]

    def lay(*numbers):
        picture = np.full((480, 720, 3), (70, 90, 80), np.uint8)
        for place, number in enumerate(numbers):
            picture[150:326, 40 + 165 * place :][:, :112] = crops[number - 1]
        return picture

    return lay


def saved(picture):
    Image.fromarray(picture).save("table.png", compress_level=1)
    return "table.png"


def test_json_has_the_cards_and_their_sets(command):
    [line] = command("set", SAMPLE, "--json")
    assert list(line) == ["file", "ms", "detections", "sets"]
    assert list(line["detections"][0]) == ["id", "score", "corners", "doubtful", "duplicate"]
    cards = [SetCard.from_id(one["id"]) for one in line["detections"]]
    assert (len(cards), cards[0].id, len(line["sets"])) == (12, "2-red-striped-oval", 6)
    assert list(map(tuple, line["sets"])) == sets_among(cards)


def test_the_table_lists_every_card_and_set(command):
    lines = [line.split() for line in command("set", SAMPLE).out.splitlines()]
    assert lines[2] == ["1", "2", "red", "striped", "oval"]
    assert (" ".join(lines[14]), len(lines[15:])) == ("6 sets among 12 cards:", 6)
    assert lines[15] == ["1", "2", "3", "2-red-striped-oval", "1-green-solid-diamond", "3-purple-open-squiggle"]


def test_it_says_when_there_is_no_set(command, with_cards):
    assert command("set", saved(with_cards(1, 2, 4))).out.endswith("\nNo set among 3 cards.\n")


def test_it_says_when_there_is_no_card(command, with_cards):
    assert command("set", saved(with_cards())).out == "table.png: no SET cards\n"


def test_duplicates_are_marked_and_so_are_their_sets(command, with_cards):
    lines = command("set", saved(with_cards(1, 2, 3, 1))).out.splitlines()
    assert lines[2].endswith("read the same as card 4") and lines[5].endswith("read the same as card 1")
    assert [line.split()[:3] for line in lines[7:9]] == [["1?", "2", "3"], ["2", "3", "4?"]]
    assert lines[9].startswith("Check the cards marked ?")


def test_a_doubtful_attribute_is_named(table):
    first, second, third, *_ = SetFinder().find(table).detections
    lines = rows([first, replace(second, doubtful=("colour", "shading")), third])
    assert lines[1].split()[0] == "2?" and lines[1].endswith("doubtful colour and shading")
    assert lines[4].split()[:3] == ["1", "2?", "3"]


def test_a_weak_guess_is_marked(table):
    first, second, third, *_ = SetFinder().find(table).detections
    lines = rows([first, replace(second, score=0.12), third])
    assert lines[1].split()[0] == "2?" and lines[1].endswith("may be no SET card (0.12)")


def test_a_video_lists_each_table_that_stays(command, with_cards):
    takes = (0.7, with_cards(1, 2, 4)), (0.2, with_cards(1, 2)), (0.2, with_cards(1, 2, 3))
    lines = command("set", save_video("game.mp4", film(*takes))).out.splitlines()
    said = [line for line in lines[2:] if not line.startswith(" ")]
    assert said == ["At 0.0 s:", "No set among 3 cards.", "At 0.9 s:", "1 set among 3 cards:"]
