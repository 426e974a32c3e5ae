import json

import polars as pl
import pytest

import simkit
from tests.exact import exact_pig, lucky_share
from tests.support import LUCKY_ROLL, edited_copy, finding, is_near, same_rows

LUCKY = {"players": 2, "bots": "random"}


def summary(run):
    return " ".join(run.answer["summary"])


def test_the_three_verdicts(ask):
    played = ask("compare", LUCKY_ROLL, set="head_start.1=3", games=4000, **LUCKY)
    seat = finding(played, "win_share", "changed", "base", seat=1)
    assert is_near(seat, lucky_share(3) - 0.5) and seat["verdict"] == "beyond"
    assert finding(played, "score", against="base")["estimate"] == pytest.approx(1.5)
    assert finding(played, "turns", against="base")["verdict"] == "within"
    few = ask("compare", LUCKY_ROLL, set="head_start.1=3", games=20, **LUCKY)
    unclear = finding(few, "win_share", against="base", seat=1)
    assert unclear["verdict"] == "unclear" and unclear["games_needed"] > 0
    assert "more games" in summary(few)
    assert set(played.games.collect()["variant"]) == {"base", "changed"}


def test_the_largest_effect_comes_first(ask):
    played = ask("compare", LUCKY_ROLL, set="factions.*.bonus=40", games=2000, **LUCKY)
    first = next(one for one in played.findings if "against" in one)
    assert first["metric"] in ("score", "points") and first["estimate"] == 40


def test_a_change_that_no_rule_reads_changes_nothing(ask):
    played = ask("compare", LUCKY_ROLL, set="decoration=5", games=3000, **LUCKY)
    assert {one["estimate"] for one in played.findings if "against" in one} == {0}
    assert "The change makes no difference that matters." in summary(played)


def test_bots_and_data_files_and_a_shared_base(ask, tmp_path):
    played = ask("compare", "pig", bots="hold", changed_bots="hold:at=5", base_set="goal=40")
    exact = exact_pig(40, (5, 5))[1] - exact_pig(40, (20, 20))[1]
    assert is_near(finding(played, "turns", against="base"), exact)
    (tmp_path / "longer.toml").write_text('"goal+" = 10')
    played = ask("compare", "pig", bots="hold", data=tmp_path / "longer.toml", base_set="goal=40")
    exact = exact_pig(50, (20, 20))[1] - exact_pig(40, (20, 20))[1]
    assert is_near(finding(played, "turns", against="base"), exact)


def test_two_stored_runs_give_the_findings_of_one_comparison(ask, run, cli):
    options = {"bots": "hold", "games": 600}
    one, other = run("pig", **options), run("pig", set="goal=60", **options)
    joined, direct = (
        ask("compare", one, other.path),
        ask("compare", "pig", set="goal=60", **options),
    )
    assert joined.findings == direct.findings and same_rows(joined, direct)
    assert "becomes 60" in summary(joined)
    assert "are copies" in cli("replay", joined.path, "--game", 0, "--variant", "base").err
    with pytest.raises(simkit.BadInput, match="One run is of Pig"):
        ask("compare", one, run(LUCKY_ROLL, games=5))


def test_runs_of_other_rules_are_compared_in_what_they_share(ask, run, tmp_path):
    spare = '    spare: Annotated[Int32, Score("Spare")]\n    faction: Annotated[Int8, Trait'
    old = "    faction: Annotated[Int8, Trait"
    wider = edited_copy(tmp_path, LUCKY_ROLL, "__init__.py", old, spare)
    options = {"games": 50, "no_compile": True, **LUCKY}
    joined = ask("compare", run(wider, **options), run(LUCKY_ROLL, seed=1, **options))
    assert "spare" not in joined.players.collect_schema()
    assert finding(joined, "score", against="base")["games"] == 50


def test_until_stops_at_the_precision_whatever_the_workers(ask):
    options = {"set": "goal=50", "bots": "hold", "until": 1.5, "record": "summary"}
    one, other = (ask("compare", "pig", jobs=jobs, **options) for jobs in (1, 3))
    assert same_rows(one, other) and one.findings == other.findings
    found = finding(one, "win_share", against="base", seat=1)
    assert 0.015 / 1.3 < (found["high"] - found["low"]) / 2 <= 0.015
    assert "as asked" in summary(one)
    short = ask("compare", "pig", games=1200, **options)
    assert short.games.select(pl.len()).collect().item() == 2400
    assert "the games ran out" in summary(short)


def test_until_can_wait_for_another_metric(run):
    found = finding(run("pig", bots="hold", until="turns=0.3"), "turns")
    assert 0.3 / 1.3 < (found["high"] - found["low"]) / 2 <= 0.3


@pytest.mark.parametrize(("bot", "weights"), [("trained", "numbers"), ("trained-v1", "output")])
def test_retraining_gives_every_variant_the_same_budget_and_replays(ask, cli, bot, weights):
    options = {"bots": bot, "set": "goal=30", "games": 200, "retrain_games": 300, "trainings": 2}
    played, again = (ask("compare", "pig", jobs=jobs, **options) for jobs in (1, 2))
    assert same_rows(played, again)
    files = sorted((played.path / "bots" / "relearned").iterdir())
    learned = [json.loads(file.read_text())["trained"] for file in files]
    if bot == "trained-v1":  # It has weights for each count.
        learned = [one["players"]["2"] for one in learned]
    assert [one["made"]["games"] for one in learned] == [300] * 4
    assert len({str(one[weights]) for one in learned}) == 4
    assert "relearned each variant, the base too" in summary(played)
    assert cli("replay", played.path, "--game", 7, "--variant", "changed").code == 0
    once = ask("compare", "pig", **options | {"trainings": 1})
    for turn, is_same in ((0, True), (1, False)):
        rows = (one.players.filter(pl.col("deal") % 2 == turn).collect() for one in (played, once))
        assert pl.DataFrame.equals(*rows) == is_same
    assert "did not relearn" in summary(ask("compare", "pig", set="goal=30", games=10))


def test_the_ladder_repeats_the_answer_with_each_bot(ask):
    played = ask("compare", "pig", set="goal=20", games=400, ladder=True, no_report=False)
    assert finding(played, "turns", "changed (search)", "base (search)")["verdict"] == "beyond"
    (turns,) = (one for one in played.answer["ladder"] if one["metric"] == "turns")
    assert turns["agreement"] == "holds" and len(turns["estimates"]) == 3
    assert "Across bots" in (played.path / "report.md").read_text()
