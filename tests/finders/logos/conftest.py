import pytest

from scanner.finders.logos import SAMPLE, SAMPLE_EXEMPLARS, LogoFinder, read_exemplars
from scanner.vision.photos import read_photo


@pytest.fixture(scope="session")
def exemplars():
    return read_exemplars(SAMPLE_EXEMPLARS)


@pytest.fixture(scope="session")
def finder(exemplars):
    return LogoFinder(exemplars)


@pytest.fixture(scope="session")
def street():
    return read_photo(SAMPLE)
