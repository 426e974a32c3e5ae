import polars as pl
import pytest

import simkit
from simkit.schema.question import Reading
from simkit.studies.answers import open_answers, report
from simkit.studies.options import ReportOptions
from tests.support import finding, snapshot


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sliced") / "run"
    return simkit.run(
        "nefertiti", players=3, bots="greedy,random", games=240, out=folder, no_report=True
    )


def sliced(run, **options):
    return simkit.Run(open_answers(run.path, Reading(**options)))


def test_by_the_bot_in_the_seat_before(stored):
    rows = stored.players.collect()
    before = rows.select("game", bot_before="bot", seat=pl.col("seat") % 3 + 1)
    exact = rows.join(before, on=["game", "seat"]).filter(bot_before="random")["win"].mean()
    found = finding(sliced(stored, by="bot_before"), "win_share", bot_before="random")
    assert found["estimate"] == pytest.approx(exact) and found["verdict"] is None


def test_by_the_round_in_which_a_card_was_bought(stored):
    bought = stored.items.filter(event="card_taken", item="gold").group_by("game", "seat")
    rows = stored.players.join(bought.agg(pl.col("round").min()), on=["game", "seat"], how="left")
    read, column = sliced(stored, by="card_taken_gold_round"), "card_taken_gold_round"
    for value, exact in rows.group_by("round").agg(pl.col("win").mean()).collect().iter_rows():
        found = finding(read, "win_share", **{column: value or "none"})
        assert found["estimate"] == pytest.approx(exact)


def test_an_event_s_round_is_the_game_s_own(stored):
    """In Nefertiti a round is a closing."""
    closings = stored.items.filter(event="closed").group_by("game").agg("round").collect()
    assert all(list(rounds) == list(range(1, len(rounds) + 1)) for rounds in closings["round"])


def test_a_game_s_column_slices_every_finding(stored):
    long = stored.games.filter(pl.col("turns") > 45).select("game").collect()
    taken = stored.items.filter(event="card_taken", item="harp").collect().join(long, on="game")
    read = sliced(stored, where="turns > 45")
    found = finding(read, "item_rate", where="turns > 45", event="card_taken", item="harp")
    assert (found["estimate"], found["games"]) == (pytest.approx(len(taken) / len(long)), len(long))
    assert [one for one in read.findings if "where" not in one["by"]] == stored.findings


def test_own_metrics_divide_exactly_and_skip_what_has_no_value(stored):
    metrics = {"price": "deben_paid / cards_gained", "rich": "deben_2 > 9 AND seat IN (1, 2)"}
    read, rows = sliced(stored, metrics=metrics), stored.players.collect()
    buyers = rows.filter(pl.col("cards_gained") > 0)
    exact = (buyers["deben_paid"] / buyers["cards_gained"]).mean()
    assert finding(read, "price")["estimate"] == pytest.approx(exact, abs=1e-4)
    rich = stored.tracks.filter(pl.col("value") > 9, pl.col("seat") < 3, track="deben", round=2)
    assert finding(read, "rich")["estimate"] == pytest.approx(len(rich.collect()) / len(rows))


def test_slices_are_the_same_live_and_stored_and_are_reported(run):
    options = {
        "by": ["floor(turns / 5)", "seat"],
        "where": "score >= 20",
        "metrics": "big=score>60",
    }
    live, plain = (run("pig", bots="hold", games=300, **own) for own in (options, {}))
    assert list(report(ReportOptions(plain.path, **options)).findings()) == live.findings
    assert "Slices with 2 players" in (plain.path / "report.md").read_text()


def test_too_many_slices_are_named_and_lose_nothing(run):
    played = run("pig", bots="hold", games=500, by="score * 100 + turns")
    assert "more than 100 values" in played.answer["summary"][0]


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("--by", "turn", "Did you mean 'turns'"),
        ("--by", "1 + 1", "must name a column"),
        ("--where", "turns", "must be a condition"),
        ("--where", "turns >", "--where 'turns >'"),
        ("--where", "turns IN (SELECT a FROM read_csv('rows.csv'))", "makes a query"),
        ("--where", "turns > avg(turns)", "Unknown function 'avg'"),
        ("--where", '"avg"(turns) > 3', "Unknown function"),
        ("--where", "turns > 3; drop", "; has no place"),
        ("--metrics", "x=bot", "must give a number"),
        ("--metrics", "turns=margin", "needs a new name"),
        ("--metrics", "margin", "NAME=EXPRESSION"),
    ],
)
def test_a_bad_expression_is_refused(stored, cli, option, text, message):
    before = snapshot(stored.path)
    refused = cli("report", stored.path, option, text)
    assert refused.code == 2 and message in refused.err
    assert snapshot(stored.path) == before
