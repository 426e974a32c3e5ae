import json
import shlex
import shutil

import pytest
from typer.main import get_command

import simkit
from simkit.cli.app import app
from tests.support import KERNEL_PIG, edited_copy, games_with, in_fresh_process, snapshot


def test_a_bare_run_uses_the_defaults_and_says_where_the_report_is(tmp_path, cli):
    done = cli("run", "connect-four")
    (folder,) = (tmp_path / "runs").iterdir()
    assert done.code == 0 and "The seats" in done.out
    assert f"Report: {folder.relative_to(tmp_path) / 'report.html'}" in done.out
    assert "games/s" in done.err
    assert len(simkit.open_run(folder).games.collect()) == 10_000


def test_json_is_one_object_and_the_same_as_the_stored_findings(tmp_path, cli):
    options = "--bots", "hold:at=20", "--games", "1e5", "--record", "summary"
    done = cli("run", "pig", *options, "--json", "--out", "r")
    printed = json.loads(done.out)
    assert printed == json.loads((tmp_path / "r" / "findings.json").read_text())
    seats = [one for one in printed["findings"] if one["metric"] == "win_share"]
    assert [one["by"] for one in seats] == [{"players": 2, "seat": 1}, {"players": 2, "seat": 2}]
    assert (seats[0]["variant"], seats[0]["games"], seats[0]["verdict"]) == (
        "base",
        100_000,
        "beyond",
    )
    assert json.loads(cli("report", "r", "--json").out) == printed
    lenient = json.loads(cli("report", "r", "--json", "--tolerance", 5).out)
    assert lenient["findings"][0]["verdict"] == "within"


@pytest.mark.parametrize("game", games_with("outremer"))
def test_games_and_show(cli, game):
    assert game in [one["id"] for one in json.loads(cli("games", "--json").out)["games"]]
    assert game in cli("games").out
    described, printed = json.loads(cli("show", game, "--json").out), cli("show", game).out
    assert all(value["about"] and value["provenance"] for value in described["values"])
    assert {"random", "greedy"} <= {bot["name"] for bot in described["bots"]}
    assert described["values"][0]["key"].split(".")[0] in printed and "win_share" in printed


def test_replay_tells_the_stored_game(run, cli):
    played = run("nefertiti", players="3-4", bots="greedy,random", games=30, set="seal_points=7")
    games = played.games.collect()
    told = json.loads(cli("replay", played.path, "--game", 17, "--players", 4, "--json").out)
    stored = played.players.filter(players=4, game=17).collect()
    assert (told["scores"], told["bots"]) == (stored["score"].to_list(), stored["bot"].to_list())
    assert any("Akhenaton appears" in line for line in told["lines"])
    longest = json.loads(cli("replay", played.path, "--longest", "--json").out)
    assert longest["turns"] == games["turns"].max()
    widest = json.loads(cli("replay", played.path, "--widest-margin", "--players", 3, "--json").out)
    *_, second, first = sorted(widest["scores"])
    assert first - second == games.filter(players=3)["margin"].max()
    for arguments, message in [
        (("--game", 1), "Add --players 3 or 4"),
        (("--game", 30, "--players", 4), "from 0 to 29"),
        (("--game", -1, "--players", 4), "whole number"),
        (("--game", 1, "--players", 2), "3 and 4 players"),
        (("--game", 1, "--variant", "bass"), "Did you mean 'base'"),
        (("--game", 1, "--longest"), "one of"),
        ((), "one of"),
    ]:
        refused = cli("replay", played.path, *arguments)
        assert refused.code == 2 and message in refused.err


def test_changed_rules_refuse_a_replay_but_not_a_report(tmp_path, run, cli):
    source = KERNEL_PIG
    game = shutil.copytree(source, tmp_path / "pig")
    (tmp_path / "mine.toml").write_text("[weights]\nscore = 1\n")
    played = run(game, bots=tmp_path / "mine.toml", games=5)
    (tmp_path / "mine.toml").unlink()
    assert "wins" in cli("replay", played.path, "--game", 4).out
    edited_copy(tmp_path, source, "rules.py", "LOSING_ROLL = 1", "LOSING_ROLL = 2")
    refused = cli("replay", played.path, "--game", 4)
    assert refused.code == 2 and "have changed" in refused.err
    shutil.rmtree(game)
    assert cli("report", played.path).code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nefertity", "Did you mean 'nefertiti'"),
        ("./nowhere", "not a game"),
        ("nefertiti --bots gredy", "Did you mean 'greedy'"),
        ("nefertiti --bots greedy,", "a name for each bot"),
        ("nefertiti --bots missing.toml", "Cannot read missing.toml"),
        ("pig --bots random,random,random", "3 bots for 2 seats"),
        ("pig --bots hold:at=0", "from 1 to 10,000"),
        ("pig --bots hold:et=5", "Did you mean 'at'"),
        ("pig --bots hold:20", ":NAME=VALUE"),
        ("nefertiti --players 2-4", "3 or 4 players, not 2"),
        ("nefertiti --players 4-3", "--players must be"),
        ("nefertiti --players four", "--players must be"),
        ("nefertiti --set seal_point=1", "Did you mean 'seal_points'"),
        ("connect-four --set rows=10 --set columns=12", "room for 5 columns"),
        *(
            (f"pig --games {n}", "--games must be")
            for n in ("0", "-5", "1.5", "1e99", "nan", "inf", "x")
        ),
        *((f"pig --seed {n}", "--seed must be") for n in ("-1", "0.5", 2**64)),
        ("connect-four --set columns=wide", "columns must be a whole number"),
        ("pig --jobs 0", "--jobs must be"),
        ("pig --record all", "Choose from: full, summary"),
        *(
            (f"pig --tolerance {n}", "--tolerance must be")
            for n in ("0", "-1", "100", "nan", "turns=")
        ),
        ("pig --tolerance turn=1", "Did you mean 'turns'"),
        ("pig --out taken", "already holds something"),
        ("pig --out taken/notes.txt", "is a file"),
        ("pig --out taken/notes.txt/deeper", "is a file"),
        ("pig --gmes 5", "--games"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_writes_nothing(tmp_path, cli, arguments, message):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "notes.txt").write_text("mine")
    before = snapshot(tmp_path)
    refused = cli("run", *arguments.split())
    assert (refused.code, refused.out) == (2, "")
    assert message in refused.err and "Traceback" not in refused.err
    assert snapshot(tmp_path) == before


def test_help_imports_nothing_heavy():
    shown = in_fresh_process("--help", environment={"PYTHONPROFILEIMPORTTIME": "1"})
    assert shown.returncode == 0 and "replay" in shown.stdout and "typer" in shown.stderr
    assert not any(heavy in shown.stderr for heavy in ("numpy", "polars", "matplotlib"))


@pytest.mark.parametrize("name", get_command(app).commands)
def test_each_command_s_help_has_an_example_that_it_accepts(cli, name):
    example = " ".join(cli(name, "--help").out.partition("Example: ")[2].split())
    program, typed, *arguments = shlex.split(example)
    assert (program, typed) == ("simkit", name)
    get_command(app).commands[name].make_context(name, arguments)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("com", "compare"), ("run n", "nefertiti nova-era"), ("sweep pig --va", "--vary")],
)
def test_the_shell_completes_commands_games_and_options(typed, offered):
    asked = {
        "_SIMKIT_COMPLETE": "complete_bash",
        "COMP_WORDS": f"simkit {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert in_fresh_process(environment=asked).stdout.split() == offered.split()


def test_a_whole_number_may_be_written_with_a_point(cli):
    assert cli("run", "connect-four", "--set", "columns=5.0", "--games", 5, "--no-report").code == 0


def test_the_public_names():
    assert all(getattr(simkit, name) for name in simkit.__all__)
    assert {"run", "open_run", "Batch", "Run", "BadInput", "WorkFailed"} <= set(dir(simkit))


def test_two_stored_runs_are_compared_as_json(cli, run):
    first, second = (run("pig", bots="hold", games=100, seed=seed).path for seed in (1, 2))
    compared = json.loads(cli("compare", first, second, "--json", "--no-report", "--out", "c").out)
    assert compared["kind"] == "compare"
    assert json.loads(cli("study", "c/study.toml", "--json", "--no-report").out) == compared
