"""Which value of a bot's option is best depends on what winning means."""

import pytest

from tests.results.exact import DICE_OFF, HARD, with_contest
from tests.support import edited_copy

BELL = "charms.bell.points=3"


@pytest.fixture
def sweep(ask, tmp_path):
    """The bot takes the bell at 1, and a charm that is worth nothing at 0."""
    bot = tmp_path / "picky.toml"
    bot.write_text('priorities = ["bell if keen", "acorn"]\nnumbers.keen = 0', encoding="utf-8")

    def first_sentence(game, players, rivals=(), changes=()):
        asked = {"bots": [str(bot), *rivals], "set": [BELL, *changes], "players": players}
        return ask("sweep", game, vary="picky:keen=0,1", games=1200, **asked).answer["summary"][0]

    return first_sentence


def test_teams(sweep):
    for rivals, subject in (((), "the team in which one"), (["random"], "a team with")):
        said = sweep(DICE_OFF, 4, rivals)
        assert f"The win share of {subject}" in said and "The best was keen=1" in said


def test_a_side_that_can_lose(sweep, together):
    for game, players in ((DICE_OFF, 1), (together, 2)):
        said = sweep(game, players, changes=[HARD])
        assert "The win rate with" in said and "The best was keen=1" in said
    assert "reaches 8" in said or "reaches 9" in said  # 8/9 where both seats change, 13/18 for one.


def test_a_score_that_should_be_low(sweep, lowest):
    said = sweep(lowest, 1)
    assert "The mean score with" in said and "rises from 3." in said
    assert "The best was keen=0" in said


def test_turns_where_there_is_no_score(sweep, tmp_path_factory):
    game = with_contest(tmp_path_factory.mktemp("solo"))
    old, new = "result.score = state.scores[seat]", "result.score = 0"
    game = edited_copy(tmp_path_factory.mktemp("unscored"), game, "__init__.py", old, new)
    assert "The length in turns with picky" in sweep(game, 1)
