import polars as pl
import pytest

import simkit
from tests.support import HIGH_CARD, finding, is_near


def events(run, event, bot):
    own = run.items.filter(event=event).join(run.players.filter(bot=bot), on=["game", "seat"])
    return dict(own.group_by("item").len().collect().iter_rows())


@pytest.mark.parametrize("base", ["random", "greedy", "trained", "search:budget=8"])
def test_a_forbidden_item_is_never_taken_by_any_kind_of_bot(run, base):
    bot = f"{base}:forbid=thief+characters.vizier"
    played = run("nefertiti", bots=[bot, base], games=60)
    assert {"thief", "vizier"} <= events(played, "character_recruited", base).keys()
    assert not {"thief", "vizier"} & events(played, "character_recruited", bot).keys()


def test_preferring_and_forbidding_kinds(run):
    bots = ["random:prefer=swap", "random:forbid=Swap+peek"]
    played = run(HIGH_CARD, players=2, bots=bots, games=50)
    assert [events(played, "chose", bot) for bot in bots] == [{"swap": 100}, {"stay": 100}]
    assert finding(played, "gave_way", bot=bots[1])["estimate"] == 0


def test_a_restriction_that_leaves_no_move_gives_way_and_is_counted(run):
    """A turn of Pig must start with a roll, and this bot holds straight after it."""
    bot = "hold:forbid=roll"
    played = run("pig", bots=[bot, "hold"], games=100, fixed_seats=True)
    rows = played.players.join(played.games.select("game", "turns"), on="game").collect()
    first = rows.filter(seat=1)
    assert first["gave_way"].equals((first["turns"] + 1) // 2)
    assert rows.filter(seat=2)["gave_way"].sum() == 0
    assert finding(played, "gave_way", bot=bot)["estimate"] == pytest.approx(
        first["gave_way"].mean()
    )
    assert "gave way" in (played.path / "findings.json").read_text()


def test_mistakes_are_random_moves_at_the_given_rate(tmp_path, run):
    (tmp_path / "swapper.toml").write_text("[weights]\nswapping = 1")
    played = run(HIGH_CARD, players=2, bots=f"{tmp_path / 'swapper.toml'}:mistakes=0.3", games=5000)
    assert is_near(finding(played, "swaps"), 2 * (0.7 + 0.3 / 3))
    assert played.players.select(pl.col("gave_way").sum()).collect().item() == 0


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("greedy:forbid=theif", "Did you mean 'thief'"),
        ("greedy:prefer=", "Unknown kind of action or item"),
        ("greedy:mistakes=2", "from 0 to 1"),
        ("random:budget=5", "Unknown option 'budget'"),
        ("greedy:forbid=buy:forbid=place", "Join several names with"),
    ],
)
def test_bad_options_are_refused(run, bot, message):
    with pytest.raises(simkit.BadInput, match=message):
        run("nefertiti", bots=bot)
