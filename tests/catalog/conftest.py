import copy

import pytest
import urllib3

from scanner.catalog import tcgdex as client
from scanner.catalog.hashing import Hasher


@pytest.fixture(scope="session")
def hasher():
    return Hasher()


@pytest.fixture(scope="session")
def next_hasher(hasher):
    """A later release's, which agrees with this one on no bit."""
    other = copy.copy(hasher)
    other.version, other.hash = "next", lambda crop: ~hasher.hash(crop)
    return other


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(client, "RETRY", client.RETRY.new(backoff_factor=0, backoff_jitter=0))
    monkeypatch.setattr(client, "TIMEOUT", urllib3.Timeout(2))
