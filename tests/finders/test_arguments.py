import pickle

import numpy as np
import pytest

from scanner.errors import InputError
from scanner.finders.logos import SAMPLE_EXEMPLARS, LogoFinder, read_exemplars
from scanner.finders.set import SetFinder
from scanner.finders.waldo import WaldoFinder


@pytest.fixture(scope="module", params=["set", "waldo", "logos"])
def finder(request):
    makers = {"set": SetFinder, "waldo": WaldoFinder, "logos": lambda: LogoFinder(read_exemplars(SAMPLE_EXEMPLARS))}
    return makers[request.param]()


@pytest.mark.parametrize("min_score", [-0.1, 50, float("nan")])
def test_a_score_out_of_range_is_refused(finder, min_score):
    with pytest.raises(InputError, match="from 0 to 1"):
        finder.find(np.zeros((64, 64, 3), np.uint8), min_score)


@pytest.mark.parametrize("shape", [(0, 0, 3), (0, 40, 3), (64, 64, 3)])
def test_a_pickled_finder_finds_nothing_in_an_empty_picture(finder, shape):
    assert pickle.loads(pickle.dumps(finder)).find(np.zeros(shape, np.uint8)).detections == ()
