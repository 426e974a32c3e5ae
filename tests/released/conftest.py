import pytest

from tests.released.cases import RELEASE


@pytest.fixture
def released_bots(monkeypatch):
    monkeypatch.chdir(RELEASE)
