"""Where the code has changed, a run's stored games decide whether it may go on."""

import json
import shutil

import pytest

import simkit
from tests.support import LUCKY_ROLL, edited_copy, same_rows, snapshot

PLAIN = {"bots": "random", "no_compile": True}
TRAIT = '    faction: Annotated[Int8, Trait("Faction", "factions")]\n'
OFFERED = '    offered: Annotated[Channel, Events("Offered", "charms", "offered")]\n'


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(LUCKY_ROLL, tmp_path / LUCKY_ROLL.name)


@pytest.fixture
def edit(game):
    def replace(old, new, file="__init__.py"):
        text = (game / file).read_text(encoding="utf-8")
        assert text.count(old) == 1, old
        (game / file).write_text(text.replace(old, new), encoding="utf-8")

    return replace


def manifest_of(folder):
    return json.loads((folder / "run.json").read_text(encoding="utf-8"))


def test_a_comment_strands_no_run_and_is_said_and_recorded_once(run, cli, game, edit):
    short, long = (run(game, games=games, **PLAIN) for games in (30, 90))
    edit("SEATS, CHARMS =", "# A comment.\nSEATS, CHARMS =")
    before = snapshot(short.path)
    told = cli("replay", short.path, "--game", 3, "--no-compile", "--json")
    assert "the rules of Lucky Roll have changed" in told.err and "30 of 30 games" in told.err
    assert json.loads(told.out)["upgrade"]["games_checked"] == 30
    assert snapshot(short.path) == before

    resumed = cli("resume", short.path, "--games", 60, "--no-compile")
    said = "The code changed after 30 games. All of them were played again, and came out the same."
    assert said in resumed.out and said in (short.path / "report.md").read_text(encoding="utf-8")
    again = cli("resume", short.path, "--games", 90, "--no-compile", "--no-report")
    assert again.code == 0 and "have changed" not in again.err
    stored = manifest_of(short.path)
    (upgrade,) = stored["upgrades"]
    assert (
        upgrade["rules"] != stored["hashes"]["rules"] == manifest_of(long.path)["hashes"]["rules"]
    )
    assert same_rows(simkit.open_run(short.path), long)


def test_another_simkit_goes_on(run, cli):
    short, long = (run("pig", games=games) for games in (10, 20))
    manifest = manifest_of(short.path)
    manifest["hashes"]["engine"] = "0"
    (short.path / "run.json").write_text(json.dumps(manifest))
    resumed = cli("resume", short.path, "--games", 20, "--no-report")
    assert "simkit's own code has changed" in resumed.err
    assert same_rows(simkit.open_run(short.path), long)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("scores[seat] += points", "scores[seat] += points + 1", "other rows"),
        # About one game in seventy differs, and only in a column that no ranking reads.
        (
            "players[seat].points += points",
            "players[seat].points += points + (state.seed % 70 == 0)",
            "other rows in the players table",
        ),
        ("    offer(moves, Act.PASS)", "    assert state.turns < 2", "crashed"),
        (TRAIT, "    faction: Annotated[Int8, Score('Faction')]\n", "faction"),
        (
            "points: Annotated[Int32, Score(",
            "points: Annotated[Int32, Counter(",
            "no longer records",
        ),
    ],
)
def test_a_rule_that_really_changed_is_refused(run, cli, game, edit, old, new, cause):
    played = run(game, games=400, **PLAIN)
    edit("    Channel,\n", "    Channel,\n    Counter,\n")
    edit(old, new)
    before = snapshot(played.path)
    for command in (("resume", played.path, "--games", 500), ("replay", played.path, "--game", 0)):
        refused = cli(*command, "--no-compile")
        assert (
            refused.code == 2 and "rules of Lucky Roll have changed, and it cannot" in refused.err
        )
        assert cause in refused.err
    assert snapshot(played.path) == before and cli("report", played.path).code == 0


def test_a_change_that_only_the_last_variant_shows_is_refused(ask, game, edit):
    played = ask("sweep", game, vary="pair_bonus=0..3", games=20, **PLAIN)
    edit(
        "    offer(moves, Act.PASS)",
        "    offer(moves, Act.PASS)\n    state.scores[0] += rules.pair_bonus == 3",
    )
    with pytest.raises(simkit.BadInput, match="Game 0 of pair_bonus=3"):
        simkit.resume(played.path, games=30, no_compile=True)


def test_a_game_may_gain_a_column_a_channel_and_a_value(run, game, edit):
    short, long = (run(game, games=games, **PLAIN) for games in (20, 40))
    edit(TRAIT, TRAIT + "    unused: Annotated[Int8, Score('Nothing')]\n")
    edit(OFFERED, '    begun: Annotated[Channel, Events("Begun", "charms")]\n' + OFFERED)
    edit(
        "        state.factions[seat] = seat\n",
        "        state.factions[seat] = seat + rules.shift\n        note(ledger.begun, seat, 0)\n",
    )
    edit("    sides: Int16\n", "    sides: Int16\n    shift: Int16\n")
    (game / "data" / "more.toml").write_text(
        '[shift]\nabout = "New"\nvalue = 0\nrange = [0, 1]\nprovenance = "stated"\n'
    )
    resumed = simkit.resume(short.path, games=40, no_compile=True, no_report=True)
    assert same_rows(resumed, long) and resumed.findings == long.findings


def test_every_part_is_tried_however_short_the_time(ask, game, edit, monkeypatch):
    played = ask("sweep", game, vary="sides=4..6", games=300, **PLAIN)
    edit("SEATS, CHARMS =", "# A comment.\nSEATS, CHARMS =")
    monkeypatch.setattr("simkit.studies.running._SECONDS_TO_CHECK", 0)
    resumed = simkit.resume(played.path, games=301, jobs=1, no_compile=True, no_report=True)
    (upgrade,) = manifest_of(played.path)["upgrades"]
    assert 12 <= upgrade["games_checked"] < upgrade["games_stored"] == 900
    assert f"{upgrade['games_checked']} of them were played again" in " ".join(
        resumed.answer["summary"]
    )


def test_a_designer_s_print_speaks_only_of_the_game_asked_for(run, cli, game, edit):
    played = run(game, games=30, **PLAIN)
    edit(
        "        state.factions[seat] = seat\n",
        "        state.factions[seat] = seat\n    print('Set up.')\n",
    )
    assert cli("replay", played.path, "--game", 3, "--no-compile").err.count("Set up.") == 1


@pytest.mark.parametrize("name", ["{folder}/inside", "~/inside"])
@pytest.mark.parametrize("in_a_set", [False, True])
def test_nothing_in_a_run_is_executed(tmp_path, ask, cli, monkeypatch, name, in_a_set):
    (tmp_path / "s.toml").write_text('game = "pig"\ngames = 4\n' + "[[question]]" * in_a_set)
    played = ask("study", tmp_path / "s.toml")
    own, mark = played.questions[0].path, tmp_path / "executed"
    edited_copy(
        played.path,
        LUCKY_ROLL,
        "__init__.py",
        "SEATS, CHARMS =",
        f"open({str(mark)!r}, 'w').close()\nSEATS, CHARMS =",
    ).rename(played.path / "inside")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(played.path))
    manifest = manifest_of(own)
    manifest["game"]["name"] = name.format(folder=played.path)
    (own / "run.json").write_text(json.dumps(manifest))
    for command in (("resume", played.path, "--games", 9), ("replay", own, "--game", 0)):
        assert "nothing in a run is executed" in cli(*command).err
    assert not mark.exists()
