import numpy as np

from scanner.finders.waldo import DEFAULT_MIN_SCORE, SURE_SCORE
from scanner.finders.waldo.ranking import scores

NO = -8


def ranked(places, logits):
    return scores(np.array([(x, y, 20) for x, y in places], float), np.array(logits, float), crowd_size=20)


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
