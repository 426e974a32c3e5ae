from simkit.bots.catalog import bot_catalog
from simkit.engine.choices import BESIDE, count_choices
from simkit.engine.driver_records import Purpose
from simkit.execution.match_spec import MatchSpec
from simkit.registry.games import load_game
from tests.support import BAZAAR


def test_the_first_bot_s_offers_and_moves_are_counted():
    loaded, games = load_game(BAZAAR), 2 * 50
    catalog = bot_catalog(loaded, loaded.dataset)
    bots = [catalog.define(one) for one in ("random:prefer=farm:forbid=jade", "random")]
    match = MatchSpec(loaded, loaded.dataset, bots, 0, Purpose.RUN).match(True)
    counted = count_choices(match, range(50), lambda: False)
    rounds = loaded.dataset.data["rounds"] * games
    assert counted["farm", "", "taken"] == counted["fish", "", "offered"] == rounds
    assert counted["farm", "fish", BESIDE] == rounds and not counted["farm", "buy", BESIDE]
    assert counted["buy", "wares.jade", "offered"] and not counted["buy", "wares.jade", "taken"]
    assert counted["buy", "wares.salt", "offered"] == counted["buy", "", "offered"]
    bought = sum(n for (_, item, key), n in counted.items() if item and key == "taken")
    assert bought == counted["buy", "", "taken"] < counted["buy", "", "moves"]
