import pytest

from tests.results.exact import with_contest


@pytest.fixture(scope="session")
def together(tmp_path_factory):
    return with_contest(tmp_path_factory.mktemp("together"), cooperative=True, can_be_lost=True)


@pytest.fixture(scope="session")
def lowest(tmp_path_factory):
    return with_contest(tmp_path_factory.mktemp("lowest"), lowest_wins=True)
