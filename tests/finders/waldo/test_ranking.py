import numpy as np

from scanner.finders.waldo import DEFAULT_MIN_SCORE, SURE_SCORE
from scanner.finders.waldo.ranking import scores
from scanner.vision.pyramid import Pyramid
from tests.finders.waldo.puzzles import crowd

NO = -8
PAGE = crowd({})


def ranked(places, logits, sizes=20, page=PAGE):
    heads, logits = np.c_[places, np.broadcast_to(sizes, len(places))].astype(float), np.array(logits, float)
    return scores(Pyramid(page), heads, logits, usual_size=20)


def test_a_large_head_in_a_crowd_is_a_close_up():
    assert ranked([(400, 200)], [[6]], sizes=60)[0, 0] > SURE_SCORE


def test_a_large_head_needs_more_to_be_sure():
    assert ranked([(400, 200)], [[2]], sizes=60)[0, 0] < SURE_SCORE < ranked([(400, 200)], [[2]])[0, 0]


def test_a_large_head_above_a_caption_is_a_portrait():
    page = PAGE.copy()
    page[250:420, 150:450] = 245
    page[260:410:12, 160:440] = 20
    assert DEFAULT_MIN_SCORE < ranked([(400, 200)], [[6]], sizes=60, page=page)[0, 0] < SURE_SCORE


def test_a_head_that_dwarfs_another_character_is_a_portrait():
    large, small = ranked([(400, 200), (700, 500)], [[9, NO], [NO, 3]], sizes=[60, 20]).max(1)
    assert large < SURE_SCORE < small


def test_a_line_up_yields_to_the_figure_in_the_crowd():
    places = [(100, 500), (160, 502), (220, 498), (900, 300)]
    result = ranked(places, [[9, NO, NO], [NO, 9, NO], [NO, NO, 9], [3, NO, NO]])
    assert result[:3].max() < SURE_SCORE < result[3, 0]


def test_two_characters_may_hide_side_by_side():
    assert ranked([(100, 500), (160, 500)], [[6, NO, NO], [NO, 6, NO]]).max(1).min() > SURE_SCORE


def test_a_head_is_not_surely_two_characters():
    assert ranked([(100, 100)], [[6, 6]]).max() < SURE_SCORE


def test_a_look_alike_fades_beside_the_real_one_but_a_twin_does_not():
    assert ranked([(100, 100)], [[1]])[0, 0] > DEFAULT_MIN_SCORE
    real, twin, look_alike = ranked([(100, 100), (500, 300), (900, 700)], [[7], [6], [1]])[:, 0]
    assert real > twin > SURE_SCORE and look_alike < DEFAULT_MIN_SCORE
