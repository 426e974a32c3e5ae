import ast
import json
import shutil
from collections import Counter
from random import Random

import pytest

import simkit
from simkit.bots.building import BuiltBot
from simkit.bots.catalog import bot_catalog
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.match import Match
from simkit.engine.stepping import SteppedGame
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.store.writer import BOT_JSON
from tests.support import ROOT, SMALL_DECK, changed_data, edited_copy, same_rows
from tests.test_docs import blocks

FIXTURES = ROOT / "tests" / "fixtures"
BY_KIND = FIXTURES / "priorities-1.toml"
HOLD = 'priorities = ["hold if at_stake >= 20 or to_go == 0"]'


@pytest.fixture
def bot(tmp_path):
    def write(text, name="mine"):
        text = text if isinstance(text, str) else f"priorities = {json.dumps(text)}"
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        return str(tmp_path / f"{name}.toml")

    return write


def define(typed, game=SMALL_DECK):
    loaded = load_game(game)
    return bot_catalog(loaded, loaded.dataset).define(str(typed))


def match_of(typed, game=SMALL_DECK, changes=(), rival="random:prefer=militia"):
    """The bot is in the first seat."""
    loaded = load_game(game)
    setting = build_setting(loaded.game, changed_data(loaded, changes, ())[0], 2)
    bots = [define(typed, game), define(rival, game)]
    return Match(setting, machine_code(loaded.package), bots, 0, fixed_seats=True)


def choices(typed, games=6, **options):
    """The legal moves, the features and the move made, at each of the bot's choices."""
    match = match_of(typed, **options)
    for index in range(games):
        for step in SteppedGame(match, index).steps():
            if step.mover == 0 and step.options > 1:
                told = {
                    one: match.setting.tell_action(step.before, one)
                    for one in match.legal(step.before)
                }
                yield {*told.values()}, match.features_of(step.before, 0), told[step.action]


def first_of(legal, *wanted):
    return next(({one} for one in wanted if one in legal), None)


def money(legal, seen, late=4):
    if not any(one.startswith("buy") for one in legal):
        return legal - {"pass"}
    duchy = "buy duchy" * (seen["supply.province"] <= late)
    smithy = "buy smithy" * (seen["owned.smithy"] < 1)
    return first_of(legal, "buy province", duchy, "buy gold", smithy, "buy silver", "pass")


def by_kind(legal, seen):
    duchy = "buy duchy" * (seen["supply.province"] <= 4)
    smithy = "buy smithy" * (seen["owned.smithy"] < 1 and seen["turns"] > 2)
    militia = "buy militia" * (seen["owned.militia"] < 2)
    buys = ("buy province", duchy, "buy gold", smithy, militia, "buy silver")
    others = ("play smithy", "play militia", "discard estate", "discard copper", "pass")
    return first_of(legal, *buys, *others) or legal


def made_as(expected, found):
    """Every move is one that was expected. Counts the moves."""
    found = list(found)
    assert [one for one in found if one[2] not in expected(*one[:2])] == []
    return Counter(made for *_, made in found)


def test_a_flat_list_buys_by_its_items_plays_its_actions_and_discards_at_random():
    made = made_as(money, choices("money"))
    assert all(made[one] for one in ("buy duchy", "play smithy", "pass"))
    assert all(made[f"discard {card}"] for card in ("copper", "silver", "province"))


def test_a_list_for_each_kind():
    made = made_as(by_kind, choices(BY_KIND))
    assert all(made[one] for one in ("buy militia", "play militia", "discard estate"))


def test_the_numbers_in_conditions_are_options():
    assert define("money").options == {"duchy": 4, "smithy": 1}
    assert define(BY_KIND).options == {"late": 4, "smithy": 1, "smithy_2": 2, "militia": 2}
    assert define("money:duchy=-2").options["duchy"] == -2
    made_as(lambda legal, seen: money(legal, seen, late=7), choices("money:duchy=7"))
    with pytest.raises(BadInput, match=r"Did you mean 'duchy'.*duchy, smithy"):
        define("money:dutchy=3")


def test_a_list_survives_added_and_reordered_rows(tmp_path):
    old = "rows.copper = {"
    new = f'rows.curse = {{ name = "Curse" }}\nrows.hut = {{ name = "Hut", cost = 1 }}\n{old}'
    game = edited_copy(tmp_path, SMALL_DECK, "data/rules.toml", old, new)
    assert made_as(money, choices("money", game=game))["buy province"]


@pytest.mark.parametrize("options", [("", ""), (":hold=25", ":at=25"), (":mistakes=0.1",) * 2])
def test_on_pig_a_list_plays_as_the_hold_policy(run, bot, options):
    """The policy's redeal draws from its stream as the list's does, so even mistakes agree."""
    bots = (bot(HOLD) + options[0], "hold" + options[1])
    listed, policy = (run("pig", bots=one, games=200).players.collect() for one in bots)
    assert listed.drop("bot").equals(policy.drop("bot"))


def test_a_condition_can_read_the_detail(bot):
    found = choices(bot(["hold if detail.race > 0"]), game="pig", rival="hold")
    made = {(seen["detail.race"] > 0, made.split()[0]) for _, seen, made in found}
    assert made == {(True, "hold"), (False, "roll")}


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (["buy smithy if owned.smithy < 2", "play pass"], {"buy smithy", "pass"}),
        (["cards.Smithy if owned.smithy < 2", "pass"], {"buy smithy", "pass"}),
        (["pass if turns < 0", "smithy"], {"buy smithy", "play smithy", "pass"}),
        ('[priorities]\nbuy = "smithy"\nplay = []', {"buy smithy", "pass"}),
        ('[priorities]\nbuy = ["pass", "smithy"]', {"pass"}),
        ([*["gold if turns < 0"] * 130, "estate"], {"buy estate", "pass"}),
    ],
)
def test_passing(bot, entries, expected):
    made = {made for *_, made in choices(bot(entries), games=2)}
    assert {one for one in made if not one.startswith("discard")} == expected


def test_an_entry_names_a_move_s_number(bot):
    def expected(legal, _seen):
        return first_of(legal, "drop a disc in column 4", "drop a disc in column 1") or legal

    for text in (["drop 6 if 1 > 2", "drop 3", "drop 0"], 'priorities.drop = ["3", "drop 0"]'):
        made = made_as(expected, choices(bot(text), games=20, game="connect-four", rival="random"))
        assert made["drop a disc in column 1"]


@pytest.mark.parametrize(
    ("game", "entry", "message"),
    [
        ("connect-four", "drop 300", "from 0 to"),
        ("connect-four", "drop -1", "from 0 to"),
        ("pig", "hold 3", "has no number"),
        (SMALL_DECK, "buy 3", "takes an item"),
    ],
)
def test_a_number_that_no_move_has_is_refused(bot, game, entry, message):
    with pytest.raises(BadInput, match=f"entry '{entry}'.*{message}"):
        define(bot([entry]), game)


def test_any_never_passes_and_chooses_evenly(bot):
    found = list(choices(bot(["any"]), games=12))
    assert "pass" not in {made for *_, made in found}
    among = [(1 / (len(legal) - 1), made) for legal, _, made in found if "buy copper" in legal]
    expected = sum(share for share, _ in among)
    assert abs(sum(made == "buy copper" for _, made in among) - expected) < 4 * expected**0.5


def test_a_forced_move_that_no_entry_fits_avoids_what_the_list_names(bot):
    def expected(legal, _seen):
        named = {"discard silver", "discard copper"}
        return first_of(legal, "buy silver", "pass") or legal - named or legal

    made = made_as(expected, choices(bot(["silver", "discard copper if turns < 0"])))
    assert made["discard estate"] and made["discard copper"]


def test_forbid_and_prefer_come_before_the_list():
    def expected(legal, seen):
        return first_of(legal, "buy militia") or money(legal - {"buy gold"}, seen)

    assert made_as(expected, choices("money:forbid=gold:prefer=militia"))["buy militia"]


def test_a_list_as_a_base(bot):
    path = bot('based_on = "money"\npriorities = ["duchy if turns == 20"]\n[numbers]\nduchy = 1')
    assert define(path).options == {"duchy": 1, "smithy": 1, "duchy_2": 20}

    def expected(legal, seen):
        return first_of(legal, "buy duchy" * (seen["turns"] == 20)) or money(legal, seen, late=1)

    made_as(expected, choices(path))


@pytest.mark.parametrize("base", ["greedy", "trained", "hold:at=30"])
def test_the_base_makes_the_choices_that_the_list_leaves(run, bot, base):
    def rows(one):
        return run("pig", bots=one, games=50).players.collect().drop("bot")

    assert rows(bot(f'based_on = "{base}"\npriorities = ["hold if 1 > 2"]')).equals(rows(base))
    assert rows(bot(f'based_on = "{base}"\npriorities = ["hold", "roll"]')).equals(
        rows("hold:at=1")
    )


def test_weights_in_the_same_file_make_the_other_choices(bot):
    def expected(legal, _seen):
        return legal if "buy copper" not in legal else first_of(legal, "buy smithy", "pass")

    made = made_as(expected, choices(bot('priorities = ["smithy"]\nweights.worth = 1')))
    assert made["play smithy"]


def test_a_condition_sees_only_a_redealt_world(bot):
    found = choices(bot(["copper if rival_coins >= 3"]))
    knew = [(seen["rival_coins"] >= 3) == (made == "buy copper") for legal, seen, made in found]
    assert not all(knew)


class _WholeNumbers(ast.NodeTransformer):
    """Python, but dividing by zero gives 0, and `and` and `or` give 0 or 1."""

    def visit_BoolOp(self, node):
        return ast.Call(ast.Name("bool"), [self.generic_visit(node)], [])

    def visit_BinOp(self, node):
        self.generic_visit(node)
        is_division = isinstance(node.op, ast.FloorDiv)
        return ast.Call(ast.Name("divide"), [node.left, node.right], []) if is_division else node


def random_condition(random, depth):
    if not depth or random.random() < 0.2:
        return random.choice(["turns", "players", "0", "1", "2", "-3", "7", "-turns"])
    a, b, c = (random_condition(random, depth - 1) for _ in range(3))
    sign = random.choice(["+", "-", "*", "//", "<", "<=", ">", ">=", "==", "!=", "and", "or"])
    return random.choice(
        [f"{a} {sign} {b}", f"({a} {sign} {b})", f"({a} < {b} <= {c})", f"(not {a})"]
    )


def test_conditions_mean_what_they_do_in_python(bot):
    match, random = match_of("money"), Random(1)
    game = SteppedGame(match, 0)
    buying = [one for one in game.steps() if one.options > 1 and one.before.phase == 3][:6]
    for _ in range(150):
        text = random_condition(random, 3)
        built = BuiltBot(
            define(bot([f"copper if {text}"])), match.bound, match.setting.dataset.data
        )
        plain = ast.unparse(_WholeNumbers().visit(ast.parse(text)))
        for step in buying:
            names = {"turns": step.before.turns, "players": 2, "divide": lambda a, b: b and a // b}
            assert bool(game.would_play(step.before, built.record)) == bool(eval(plain, names)), (
                text
            )


@pytest.mark.parametrize(
    ("condition", "changes", "holds"),
    [
        ("cards.gold.cost == 6", [], True),
        ("cards.gold.cost == 6", ["cards.gold.cost=7"], False),
        ("NOT cards.militia.attacks == false AND Turns >= 0", [], True),
        ("1000000 * 1000000 * 1000000 * 1000000 * (turns + 1) > 0", [], True),
        ("-" * 280 + "1 > 0", [], True),
    ],
)
def test_data_and_extremes_in_conditions(bot, condition, changes, holds):
    found = choices(bot([f"copper if {condition}"]), games=1, changes=changes)
    assert ("buy copper" in {made for *_, made in found}) == holds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (["provnce"], "entry 'provnce'.*Did you mean 'province'"),
        (["buy gould if turns > 1"], "entry 'buy gould if turns > 1'.*Did you mean 'gold'"),
        (["gold if suply.province < 2"], "Did you mean 'supply.province'"),
        (["gold if turns = 2"], "Write =="),
        (["gold if turns / 2"], "Write //"),
        (["gold if turns ** 2"], r"\*\* has no place"),
        (["gold if turns > 1.5"], "1.5 is not a whole number"),
        (["gold if turns > 9999999"], "whole number from -1,000,000"),
        (["gold if (turns > 2"], "brackets"),
        *(
            ([f"gold if {one}"], "lacks a value")
            for one in ("turns >", "turns 2", "()", "turns(1)")
        ),
        (["gold if " + "(" * 140 + ")" * 140], "lacks a value"),
        (["gold if"], "a condition must follow"),
        (["if turns > 2"], "must begin with"),
        (["gold turns > 2"], "write if before"),
        (["gold if " + "1+" * 100_000], "an entry can have 300"),
        (["gold"] * 241, "a list can have 240"),
        (["gold if " + "1+" * 100 + "1"] * 41, "1,000 numbers"),
        (["gold if " + "-" * 280 + "turns"] * 15, "over 8,000"),
        ([], "is empty"),
        ([["gold"]], "must be a list of entries"),
        ('[priorities]\nby = ["gold"]', "Did you mean 'buy'"),
        ('[priorities]\nbuy = ["play smithy"]', "this list is for buy"),
        ('[priorities]\nbuy = ["gold"]\nabout = "Gold"', "Move it above"),
        ('[numbers]\nlate = 4\npriorities = ["gold"]', "Move it above"),
        ('priorities = ["gold if late"]\nnumbers.late = 0.5', "numbers.late must be a whole"),
        ('priorities = ["gold"]\nnumbers.turns = 1', "has the name of a feature"),
        ('priorities = ["gold"]\nnumbers.late-game = 1', "needs a name"),
        ('based_on = "money"\nnumbers.dutchy = 1', "no condition uses.*Did you mean 'duchy'"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(bot, text, message):
    with pytest.raises(BadInput, match=f"mine.toml.*{message}"):
        define(bot(text))


def test_a_run_resumes_and_replays_without_the_file(run, cli, tmp_path):
    file = shutil.copy(BY_KIND, tmp_path)
    whole, half = (run(SMALL_DECK, players=2, bots=[file, "money"], games=n) for n in (40, 20))
    (tmp_path / BY_KIND.name).unlink()
    assert same_rows(whole, simkit.resume(half.path, games=40, no_report=True))
    assert "buy province" in cli("replay", half.path, "--game", 30).out


def test_the_stored_form_still_plays_the_same():
    stored = BOT_JSON.validate_json((FIXTURES / "priorities-1.json").read_bytes())
    assert stored.priorities == define(BY_KIND).priorities
    assert stored.options == define(BY_KIND).options


@pytest.mark.parametrize(
    ("old", "new"),
    [("cards.gold", "cards.lead"), ('"late": 4', '"early": 4'), ("turns > 2", "turns > 2 > 1")],
)
def test_a_damaged_stored_list_is_refused(run, old, new):
    played = run(SMALL_DECK, players=2, bots=BY_KIND, games=2)
    (file,) = (played.path / "bots").iterdir()
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(BadInput, match="is damaged"):
        simkit.resume(played.path, games=4)


def test_the_manual_s_lists_play(run, bot):
    files = [bot(text, f"list{n}") for n, text in enumerate(blocks("priorities.md", "toml"))]
    assert run(SMALL_DECK, players=2, bots=files, games=2).players.collect()["bot"].n_unique() == 2
