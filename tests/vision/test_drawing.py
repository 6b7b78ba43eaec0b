import numpy as np

from scanner.vision import quads
from scanner.vision.drawing import SURE_RGB, Marking, draw


def drawn(caption):
    picture = np.zeros((200, 300, 3), np.uint8)
    draw(picture, [Marking(quads.box(50, 50, 250, 150), caption, SURE_RGB)])
    return picture


def test_a_byte_of_a_file_name_that_is_no_utf_8_is_drawn_as_a_question_mark():
    assert np.array_equal(drawn("caf\udce9"), drawn("caf?"))
    assert not np.array_equal(drawn("café"), drawn("caf?"))
