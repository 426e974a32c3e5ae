import csv
from itertools import combinations, pairwise
from random import Random

import pytest

from simkit.bots.restrict import Selectable
from simkit.engine.stepping import SteppedGame
from simkit.registry.games import game_names
from simkit.verify.subject import Subject, play
from tests.exact import lucky_share
from tests.support import BAZAAR, LUCKY_ROLL, finding, is_near, shipped

LUCKY = {"players": 2, "bots": "random"}
GRANTED = {"experiment": "grant", "group": "charms"}


def sheet(played, name="cards.csv"):
    with (played.path / name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_a_grant_is_worth_exactly_its_points_in_every_seat(ask):
    changes = {"charms.acorn.points": 8, "charms.acorn.name": "=1+1", "head_start.2": 2}
    played = ask("cards", LUCKY_ROLL, set=changes, games=3000, no_report=False, **LUCKY)
    exact = (lucky_share(8 - 2) + lucky_share(8 + 2)) / 2 - 0.5
    assert is_near(finding(played, "worth", item="acorn", **GRANTED), exact)
    assert finding(played, "worth_points", item="acorn", **GRANTED)["estimate"] == pytest.approx(8)
    first, second, *_ = sheet(played)
    assert (first["name"], first["flag"], first["cost"]) == ("'=1+1", "strong", "1")
    assert (second["flag"], second["never_used"]) == ("typical", "true")
    assert "The bot never took" in " ".join(played.answer["summary"])


def test_a_gift_that_makes_the_bot_win_less_is_called_into_doubt(ask):
    changes = ["scrolls.w3.when_taken={lose_vp=6}", "scrolls.w12.when_taken={vp=6}"]
    played = ask("cards", "ezra", set=changes, items="w3,w12", games=2000, **LUCKY)
    (doubt,) = (line for line in played.answer["summary"] if "clearly wins less" in line)
    assert "W3 " in doubt and "W12" not in doubt
    assert {row["cost"] for row in sheet(played)} == {"5 banners and 3 silver"}  # EZ-66, row 2.


def test_forbidding_measures_what_a_seat_loses(ask, tmp_path):
    (tmp_path / "taker.toml").write_text("[weights]\nscore = 1")
    played = ask(
        *("cards", LUCKY_ROLL),
        set=["charms.*.on_offer=true", "charms.gem.points=7"],
        items="gem,egg",
        experiment="forbid",
        players=2,
        bots=tmp_path / "taker.toml",
        games=2000,
    )
    forbidden = {"experiment": "forbid", "group": "charms"}
    assert is_near(finding(played, "worth", item="gem", **forbidden), lucky_share(7 - 3) - 0.5)
    assert finding(played, "worth", item="egg", **forbidden)["estimate"] == 0
    assert [float(row["pick_rate"]) for row in sheet(played)] == [1, 0]


def test_only_the_planted_pair_is_worth_more_than_its_parts(ask):
    options = {"set": "pair_bonus=5", "items": "acorn,bell,coin,dice", "pairs": True}
    played = ask("cards", LUCKY_ROLL, games=1000, no_report=False, **options, **LUCKY)
    pairs = sheet(played, "pairs.csv")
    assert [round(float(row["synergy_points"]), 6) for row in pairs] == [5, 0, 0, 0, 0, 0]
    assert [row["verdict"] for row in pairs] == ["beyond", *["within"] * 5]
    assert "more than their parts. Of 6 tried: Acorn with Bell" in " ".join(
        played.answer["summary"]
    )


def test_a_granted_game_replays(ask, cli):
    played = ask("cards", "nefertiti", items="gold", bots="random", games=8)
    told = cli("replay", played.path, "--game", 1, "--variant", "grant cards.gold")
    assert told.code == 0 and "random (granted)" in told.out


@pytest.mark.parametrize("name", [one for one in game_names() if shipped(one).game.items])
def test_every_game_can_grant_two_items_at_once(name):
    subject = Subject(shipped(name), max(shipped(name).game.players))
    items = list(Selectable(subject.game, subject.dataset.data).items.values())
    neighbours = list(pairwise(items))
    random = Random(0)
    for pair in random.sample(neighbours, 15) + random.sample(list(combinations(items, 2)), 15):
        seat = random.randrange(subject.players)
        grants = [(seat, *item) for item in pair]
        play(subject.match(checked=True, grants=grants), range(3))
        starts = (SteppedGame(subject.match(grants=some), 0) for some in (grants, grants[:1]))
        assert len({bytes(one.state) for one in starts}) == 2


def test_an_item_is_flagged_for_its_price_and_not_for_its_worth(ask):
    """Each ware is worth a point for each coin of its cost, but Wool is 4 points better."""
    changes = {"wares.wool.points": 7, "wares.jade.points": 12, "wares.jade.cost": 12}
    options = {"bots": "random", "players": 2, "games": 4000, "tolerance": 6, "set": changes}
    played = ask("cards", BAZAAR, **options)
    assert played.answer["summary"][0].startswith("Wool is too strong for the price.")
    worths = {
        one["by"]["item"]: one["estimate"] for one in played.findings if one["metric"] == "worth"
    }
    assert worths["jade"] > worths["wool"]
