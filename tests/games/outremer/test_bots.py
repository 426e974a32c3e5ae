import polars as pl
import pytest

from simkit.bots.catalog import bot_catalog
from simkit.kernel import fresh
from simkit.kernel.records import shape_of
from tests.games.outremer.table import A, C, Table
from tests.support import finding, shipped


def against(run, bot, others, games=200):
    played = run("outremer", bots=[bot, *[others] * 3], games=games, record="summary")
    return played, played.players.filter(bot=bot).collect()


def orders(rows, kind):
    return (
        rows.select(pl.col(f"basic_orders_{kind}") + pl.col(f"enhanced_orders_{kind}"))
        .mean()
        .item()
    )


def test_greedy_beats_random(run):
    played, _ = against(run, "greedy", "random")
    assert finding(played, "win_share", bot="greedy")["low"] > 0.8


@pytest.mark.parametrize(
    ("style", "kind"), [("conqueror", "muster"), ("saint", "pray"), ("builder", "build")]
)
def test_a_style_follows_its_plan(run, style, kind):
    played, own = against(run, style, "greedy")
    assert orders(own, kind) > orders(played.players.filter(bot="greedy").collect(), kind) + 0.3


@pytest.mark.parametrize("bot", ["trained", "trained-2", "trained-3"])
def test_trained_bots_attack_pray_and_enhance(run, bot):
    rows = run("outremer", bots=bot, games=50, record="summary").players.collect()
    enhanced = rows.select(pl.sum_horizontal("^enhanced_orders_.*$")).mean().item()
    assert rows["attacks_saracens"].mean() > 1 and orders(rows, "pray") > 0.5 and enhanced > 0.5


def test_a_forbidden_kind_or_card_is_avoided(run):
    bot = "greedy:forbid=attack+enhanced_pray+tactics.knights"
    played = run("outremer", bots=bot, games=40)
    totals = played.players.select("attacks_saracens", "enhanced_orders_pray").sum().collect()
    bought = set(played.items.filter(event="tactic_bought").collect()["item"])
    assert totals.row(0) == (0, 0) and len(bought) > 15 and "knights" not in bought


def worth_to(table, seat):
    """By greedy's weights."""
    seen, loaded = fresh(table.game.features_type), shipped("outremer")
    table.game.features(table.state, table.rules, seat, seen)
    weights = bot_catalog(loaded, loaded.dataset).define("greedy").weights
    values = memoryview(bytes(seen)).cast("h")
    numbers = shape_of(table.game.features_type).numbers(table.data.ids)
    return sum(weights.get(one.name, 0) * values[one.offset // 2] for one in numbers)


@pytest.mark.rules("OU-G21")
def test_whoever_plays_the_saracens_wants_the_rival_to_fail():
    worths = {}
    for half in ("upper", "lower"):
        table = Table(changes={"starting_tactics.*.upper": {"strength": 4}})
        table.own(A, jerusalem=9)
        table.attack("damascus", 3)
        table.manoeuvre()
        table.play_first()
        assert table.mover == C
        table.play(f"cancel the {half} half", resolve_chance=False)
        worths[half] = worth_to(table, C), worth_to(table, A)
    assert worths["upper"][0] > worths["lower"][0] and worths["upper"][1] < worths["lower"][1]


def test_a_cards_worth_is_that_of_its_effects_and_their_chances():
    """In tenths of a good: a coin or a strength is 10, a destroy 11, and an influence 20."""
    praying = {"trigger": "pray", "reward": {"coins": 2}}
    halves = {"upper": {"strength": 3}, "upper_hourglass": {"influence": 1}}
    halves |= {"lower": {"destroy": 2}, "lower_hourglass": {}}
    changes = {
        "buildings.smithy": praying | {"by_rival": False},
        "buildings.chapel": praying | {"by_rival": True},
        "spies.mason": praying,
        "rescripts.tithe.reward": {"coins": 3},
        "rescripts.synod.reward": {},
        "saracen_tactics.*.upper": {"strength": 2},
        "saracen_tactics.*.lower": {"strength": 1},
        "tactics.ram": halves,
    }
    table = Table(changes=changes)
    game = table.table
    ram = game.all_tactics[table.row("tactics", "ram")]
    # One player prays in a round with a chance of 0.55, and one of three with 0.91.
    assert [game.buildings[key].worth for key in ("smithy", "chapel")] == [11, 18]
    assert game.spies["mason"].worth == 11
    assert [game.rescripts[key].worth for key in ("tithe", "synod")] == [30, 10]
    assert (ram.shifts.values(), ram.worths.values(), ram.worth) == ([30, 20], [40, 22], 22)
    assert game.saracen_worth == 10


def test_a_seat_counts_the_tokens_that_it_has_still_to_place():
    table = Table(2)
    table.plan("build", "pray", "muster")
    assert [player.tokens_to_place for player in table.players] == [0, 1]
