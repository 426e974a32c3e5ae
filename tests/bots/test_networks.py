import base64
import ctypes
import json
import shutil
import zlib

import numpy as np
import pytest

import simkit
from simkit.bots.catalog import bot_catalog
from simkit.bots.neural.fields import View
from simkit.bots.neural.inputs import Facts, Inputs
from simkit.bots.neural.packing import unpacked
from simkit.compiler.binding import copy_of
from simkit.compiler.primitives import address_of
from simkit.compiler.secrets import is_known
from simkit.engine.driver_records import Purpose
from simkit.engine.stepping import SteppedGame
from simkit.execution.match_spec import MatchSpec
from simkit.registry.games import load_game
from simkit.schema.networks import ONE, UNIT
from tests.support import HIGH_CARD, ROOT, finding, in_fresh_process, rows_of, same_rows

BOROUGH = ROOT / "examples" / "borough"
OF_BOROUGH = ROOT / "tests" / "fixtures" / "network-2-borough.json"
"""Any network would do. This one judges results, and was quick to make."""
TWO = {"players": 2, "record": "summary"}


def stepped(game, bot, deal, players=2):
    loaded = load_game(game)
    bots = [bot_catalog(loaded, loaded.dataset).define(str(bot))] * players
    return SteppedGame(MatchSpec(loaded, loaded.dataset, bots, 0, Purpose.RUN).match(True), deal)


def notices(run, bot):
    return " ".join(json.loads((run.path / "run.json").read_text())["bots"][str(bot)]["notices"])


def restyled(tmp_path, **style):
    weights = json.loads(OF_BOROUGH.read_text())
    weights["style"] |= style
    (tmp_path / "restyled.json").write_text(json.dumps(weights))
    return tmp_path / "restyled.json"


def values_in(view, seen):
    def number(at, size):
        return int.from_bytes(view[at : at + size], "little", signed=True)

    if not (listed := seen.listed):
        return [number(seen.at, seen.size)]
    length = number(listed.length_at, listed.length_size)
    every = [number(seen.at + place * listed.stride, seen.size) for place in range(length)]
    return every if listed.place is None else every[listed.place :][:1]


def test_whole_numbers_give_the_value_that_the_named_weights_do():
    """The compiled sums follow only what changes. These are made anew each time, in fractions."""
    game = stepped(BOROUGH, OF_BOROUGH, 0)
    match, mind = game.match, game._pool.workspace.mind
    weights = unpacked(match.bots[0].definition.trained.numbers)
    layout, data = weights.layout, match.setting.dataset.data
    view = View(match.setting.game, data, 2, False)
    inputs, rows = (
        Inputs(view, Facts(data, layout.scales)),
        dict(zip(layout.inputs, weights.first, strict=True)),
    )
    fields, checked = [view.seen_by(seat) for seat in range(2)], 0
    for step in (
        one for number, one in enumerate(game.steps()) if one.options > 1 and number % 5 == 0
    ):
        seen = ctypes.string_at(mind.real.recalls[step.mover].seen, view.size)
        sums = np.zeros(weights.first.shape[1])
        for one in fields[step.mover]:
            reading = layout.readings.get(one.name.pattern)
            for value in values_in(seen, one) if reading else ():
                levels = inputs.levels(one, reading)
                level = int(np.clip(value >> reading.shift, levels[0], levels[-1]))
                for name, amount in inputs.terms(one, reading, level, step.mover):
                    sums += amount * rows.get(name, 0) / UNIT
        units = np.maximum(np.maximum(sums, 0) @ weights.second / (2 * UNIT), 0)
        scores = np.frombuffer(seen, np.int16, 2, view.extras_at + 8)
        lead = match.bots[0].network.point * int(scores[step.mover] - scores[1 - step.mover])
        exact = units @ weights.heads[0] / UNIT + lead / ONE
        assert mind.real.thought.now.worth / ONE == pytest.approx(exact, abs=0.02)
        checked += 1
    assert checked > 5


@pytest.mark.parametrize("name", ["nefertiti", "outremer"])
def test_following_what_changes_gives_the_sums_of_a_first_look(name):
    """Between them, these have every form of input, and numbers of every size."""
    game = stepped(name, "trained", 0, 4)
    recalls = game._pool.workspace.mind.real.recalls
    choices = [(copy_of(one.before), one.mover) for one in game.steps() if one.options > 1]
    for state, seat in choices:
        game.would_play(state)
        followed, recalls[seat].edition = list(recalls[seat].sums), 0
        game.would_play(state)
        assert recalls[seat].edition and list(recalls[seat].sums) == followed
    assert len(choices) > 50


def test_no_move_depends_on_a_secret(ask, tmp_path):
    of_kernel = ask("train", HIGH_CARD, players=2, games=300, width=1).bot
    random, decisions = np.random.default_rng(0), 0
    each = [
        (BOROUGH, restyled(tmp_path, width=1)),
        (BOROUGH, OF_BOROUGH),
        *[(HIGH_CARD, of_kernel)] * 8,
    ]
    for deal, (name, bot) in enumerate(each):
        game = stepped(name, bot, deal)
        secrets = game.match.bound.engine.secrets
        for step in (one for one in game.steps() if one.options > 1):
            garbled = copy_of(step.before)
            for span in secrets.spans[: secrets.count]:
                if not is_known(span, address_of(garbled), step.mover):
                    np.frombuffer(garbled, np.uint8)[span.offset :][: span.size] = random.integers(
                        2, size=span.size
                    )
            assert game.would_play(garbled) == game.would_play(step.before)
            decisions += 1
    assert decisions > 100


def test_its_games_are_the_same_however_they_are_shared_out(run):
    bots = [OF_BOROUGH, f"{OF_BOROUGH}:budget=8"]
    played = [run(BOROUGH, bots=bots, games=12, players=2, jobs=jobs) for jobs in (1, 3)]
    assert same_rows(*played)


def changed_borough(tmp_path, change):
    copy = shutil.copytree(BOROUGH, tmp_path / "borough")
    file = copy / "data" / "rules.toml"
    file.write_text("\n".join(change(file.read_text().splitlines())))
    return copy


def test_it_knows_a_card_by_its_id_and_not_by_its_place(run, tmp_path):
    turned = changed_borough(tmp_path, lambda lines: [*lines[:3], *reversed(lines[3:])])
    for game in (BOROUGH, turned):
        played = run(game, bots=[OF_BOROUGH, "money"], games=400, **TWO)
        assert finding(played, "win_share", bot=str(OF_BOROUGH))["low"] > 0.6


def test_it_buys_a_new_card_by_its_data_and_says_what_has_changed(run):
    """The new card is a Crown in all but its id."""
    changes = ["cards.crown=remove", 'cards.guinea={kind="money",cost=6,supply=30,coins=3}']
    played = run(BOROUGH, bots=OF_BOROUGH, games=40, players=2, set=changes)
    said = notices(played, OF_BOROUGH)
    assert "new: cards.guinea" in said and "gone: cards.crown" in said
    rows = played.items.collect().filter(item="guinea")
    assert rows.filter(rows["event"].cast(str).str.contains("taken|buy|bought")).height > 40


def test_every_option_changes_how_it_plays(run, tmp_path):
    (tmp_path / "meek.toml").write_text(f"based_on = '{OF_BOROUGH}'\nforbid = 'crown'")
    options = ("", ":mistakes=0.2", ":forbid=crown", ":budget=20", ":prefer=pantry")
    options += (":prefer=pantry:finish=0",)
    bots = [*(f"{OF_BOROUGH}{one}" for one in options), tmp_path / "meek.toml"]
    games = [rows_of(run(BOROUGH, bots=bot, games=6, **TWO))[0].rows() for bot in bots]
    assert len({*map(tuple, games)}) == len(options) and games[-1] == games[2]


def repacked(change):
    def edit(weights):
        content = zlib.decompress(base64.b64decode(weights["numbers"]))
        weights["numbers"] = base64.b64encode(zlib.compress(change(content))).decode()

    return edit


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda weights: weights.update(numbers=weights["numbers"][:-40]), "numbers are damaged"),
        (lambda weights: weights.update(numbers="é"), "numbers are damaged"),
        (repacked(lambda content: content[:-1]), "numbers are damaged"),
        (repacked(lambda content: content.replace(b'"high":', b'"high":99', 1)), "damaged"),
        (repacked(lambda content: content + bytes(50_000_000)), "numbers are damaged"),
        (lambda weights: weights["style"].update(width=99), r"style\.width"),
        (lambda weights: weights.update(game="pig"), "weights for pig"),
    ],
)
def test_unfit_networks_are_refused(tmp_path, run, change, message):
    weights = json.loads(OF_BOROUGH.read_text())
    change(weights)
    (tmp_path / "edited.json").write_text(json.dumps(weights))
    with pytest.raises(simkit.BadInput, match=message):
        run(BOROUGH, bots=tmp_path / "edited.json")


@pytest.mark.slow
def test_a_processor_with_no_wide_vectors_plays_the_same_games(run, tmp_path):
    bot = ROOT / "tests" / "fixtures" / "bot-2.json"
    words = (
        "run",
        "connect-four",
        "--bots",
        bot,
        "--games",
        200,
        "--no-report",
        "--out",
        tmp_path / "plain",
    )
    assert not in_fresh_process(*words, environment={"NUMBA_CPU_NAME": "generic"}).returncode
    assert same_rows(simkit.open_run(tmp_path / "plain"), run("connect-four", bots=bot, games=200))
