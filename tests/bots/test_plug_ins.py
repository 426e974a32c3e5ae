import json
import re
import runpy

import pytest

import simkit
from tests.exact import best_pig
from tests.support import HIGH_CARD, ROOT, finding, same_rows

HOLD_AT_20 = {
    "class": """
class Bot:
    def choose(self, decision):
        holds = decision.features["at_stake"] >= 20 or decision.features["to_go"] == 0
        return next(one for one in decision.actions if (one.kind == "hold") == holds)
""",
    "batch": """
def choose_batch(decisions):
    seen = dict(zip(decisions.feature_names, decisions.features.T))
    return ((seen["at_stake"] >= 20) | (seen["to_go"] == 0)).astype(int)
""",
}
AT_RANDOM = {
    "class": """
class Bot:
    def choose(self, decision):
        return decision.actions[decision.random.integers(len(decision.actions))]
""",
    "batch": """
def choose_batch(decisions):
    passed = decisions.legal_mask.cumsum(axis=1)
    return (passed > (decisions.random * passed[:, -1])[:, None]).argmax(axis=1)
""",
}


@pytest.fixture
def plug_in(tmp_path):
    def write(source):
        (tmp_path / "mine.py").write_text(source)
        return str(tmp_path / "mine.py")

    return write


@pytest.mark.parametrize("way", HOLD_AT_20)
def test_a_plug_in_plays_the_very_games_of_the_compiled_bot(run, plug_in, way):
    mine, compiled = (
        run("pig", bots=bot, games=300, jobs=1) for bot in (plug_in(HOLD_AT_20[way]), "hold")
    )
    assert mine.players.drop("bot").collect().equals(compiled.players.drop("bot").collect())
    assert mine.tracks.collect().equals(compiled.tracks.collect())


@pytest.mark.parametrize("way", AT_RANDOM)
def test_its_own_stream_repeats_for_any_workers_and_in_a_replay(run, cli, plug_in, way):
    bots = [plug_in(AT_RANDOM[way]), "greedy"]
    one, three = (run("nefertiti", players=3, bots=bots, games=24, jobs=jobs) for jobs in (1, 3))
    assert same_rows(one, three)
    assert one.games.collect()["turns"].n_unique() > 3
    assert cli("replay", one.path, "--game", 13).code == 0
    stored = json.loads(min((one.path / "bots").iterdir()).read_text())
    assert stored["plug_in"]["hash"] and "decision" not in json.dumps(stored)
    plug_in(AT_RANDOM[way] + "# edited")
    assert cli("replay", one.path, "--game", 13).code == 0
    plug_in("class Bot:\n    def choose(self, decision):\n        return decision.actions[0]\n")
    refused = cli("replay", one.path, "--game", 13)
    assert refused.code == 2 and "has changed" in refused.err


def test_even_a_plug_in_that_pries_finds_only_a_redealt_world(run, plug_in):
    """It swaps when it finds a 6 in the rival's hand. A real 6 would make it swap both times."""
    cheat = """
class Bot:
    def choose(self, decision):
        rival = decision._world.players[1].card
        assert decision.features["next_card"] == 0
        return decision.actions[2 if rival == 6 else 0]
"""
    played = run(
        HIGH_CARD,
        players=2,
        bots=[plug_in(cheat), "random:prefer=stay"],
        games=1200,
        fixed_seats=True,
    )
    games = played.players.group_by("game").agg("card", "swaps").collect()
    against_a_six = [
        swaps[0] for cards, swaps in games.select("card", "swaps").iter_rows() if cards[1] == 6
    ]
    assert sum(against_a_six) / len(against_a_six) == pytest.approx(2 / 5, abs=0.15)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            HOLD_AT_20["class"].replace(
                "holds = ", "holds = 1 / (decision.features['at_stake'] - 23) and "
            ),
            "ZeroDivisionError: division by zero (line 4)",
        ),
        (
            HOLD_AT_20["class"].replace(
                "return ", "return 'hold' if decision.features['at_stake'] == 23 else "
            ),
            "returned 'hold'",
        ),
        (
            HOLD_AT_20["batch"].replace(
                "    return", "    assert 23 not in seen['at_stake'], 'oops'\n    return"
            ),
            "AssertionError: oops (line 4)",
        ),
        (
            HOLD_AT_20["batch"].replace("(int)", "(int) + (seen['at_stake'] == 23)"),
            "action 2 is not legal",
        ),
    ],
)
def test_a_failing_plug_in_exits_4_naming_the_bot_the_game_and_the_decision(
    tmp_path, run, cli, plug_in, source, cause
):
    bot = plug_in(source)
    failed = cli("run", "pig", "--bots", bot, "--games", 500, "--jobs", 1, "--out", "failed")
    assert failed.code == 4 and cause in failed.err and "Traceback" not in failed.err
    game, decision = map(
        int,
        re.search(
            rf"{re.escape(bot)} failed in game (\d+), at decision (\d+)", failed.err
        ).groups(),
    )
    told = cli("replay", run("pig", bots="hold", games=500).path, "--game", game).out
    choices = re.findall(r"(?m)^ +\d+  Seat \d: (?!.*forced).*", told)
    assert choices[decision - 1].endswith("hold 23")
    assert len(simkit.open_run(tmp_path / "failed").games.collect()) <= game


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(): pass", "must define one of"),
        ("import nothing_of_the_kind", r"ModuleNotFoundError.*\(line 1\)"),
        ("class Bot(", "SyntaxError"),
        ("import sys; sys.exit(0)", r"SystemExit: 0 \(line 1\)"),
        ("raise BaseException('no')", "BaseException: no"),
    ],
)
def test_a_plug_in_that_cannot_load_is_bad_input(run, plug_in, source, message):
    with pytest.raises(simkit.BadInput, match=message):
        run("pig", bots=plug_in(source))


@pytest.mark.parametrize("head", ["class Bot:\n  def choose(self, _):", "def choose_batch(_):"])
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        *(
            (f"raise {name}", f": {name} (line")
            for name in ("StopIteration", "SystemExit", "KeyboardInterrupt", "GeneratorExit")
        ),
        ("raise type('Mute', (Exception,), {'__str__': None})", ": Mute (line"),
        ("return None", "return"),
    ],
)
def test_however_a_plug_in_ends_the_cause_is_given(cli, plug_in, head, body, cause):
    failed = cli("run", "pig", "--bots", plug_in(f"{head} {body}"), "--games", 2, "--jobs", 1)
    assert failed.code == 4 and cause in failed.err and "Traceback" not in failed.err


@pytest.mark.parametrize("way", HOLD_AT_20)
def test_what_a_plug_in_prints_goes_to_standard_error(cli, plug_in, way):
    source = HOLD_AT_20[way].replace("return ", "return print('choosing') or ")
    bot = plug_in(f"print('loading')\n{source}")
    played = cli("run", "pig", "--bots", bot, "--games", 4, "--json", "--no-report", "--out", "run")
    told = cli("replay", "run", "--game", 0, "--json")
    assert json.loads(played.out)["games"] == 4 and json.loads(told.out)["game"] == 0
    assert "loading" in played.err and "choosing" in played.err and "choosing" in told.err


@pytest.mark.slow
def test_the_examples(run):
    wins, _ = runpy.run_path(ROOT / "strategies" / "pig" / "optimal.py")["solve"](20)
    assert wins[0, 0, 0] == pytest.approx(best_pig(20), abs=1e-6)
    short = run("pig", bots="optimal,random", games=400, set=["goal=30"])
    assert finding(short, "win_share", bot="optimal")["low"] > 0.5
    played = run("nefertiti", players=3, bots="bargain-hunter,random,random", games=15)
    assert finding(played, "win_share", bot="bargain-hunter")["low"] > 1 / 3


def test_a_program_s_other_threads_still_print_to_standard_output(run, plug_in, capsys):
    aside = "import threading; (own := threading.Thread(target=print, args=['mine'])).start()"
    run("pig", bots=plug_in(f"{aside}; own.join()\n{HOLD_AT_20['class']}"), games=2)
    assert capsys.readouterr().out == "mine\n"
