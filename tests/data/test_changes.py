from contextlib import suppress
from random import Random

import numpy as np
import pytest

from simkit.data import rules
from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.schema.changes import Change, parse_changes
from simkit.schema.errors import BadInput
from simkit.studies.stand_in_sets import draw_stand_ins
from simkit.translator import deriving
from tests.released.cases import HEAVY
from tests.support import games_with, shipped

NEFERTITI = shipped("nefertiti")


def changed(changes, players=4):
    dataset = apply_changes(NEFERTITI.dataset, parse_changes(changes))
    return build_setting(NEFERTITI.game, dataset, players)


@pytest.mark.parametrize(
    ("changes", "purses"),
    [
        ("purses.four=[1,2,3,4]", [1, 2, 3, 4]),
        (" purses.four.1 = 9 ", [9, 9, 9, 10]),
        ("purses.four.4+=-2", [8, 9, 9, 8]),
        ("purses.four.*=7", [7, 7, 7, 7]),
        ("purses.*+=1", [9, 10, 10, 11]),
        (["purses.four.2=0", "purses.four.2+=5"], [8, 5, 9, 10]),
        ("purses.four.1=3.0", [3, 9, 9, 10]),
        ({"purses.four": np.array([4, 3, 2, 1])}, [4, 3, 2, 1]),
        ({"purses": {"four": (5, 5, 5, 5)}}, [5, 5, 5, 5]),
        ({"purses.four.1+": 1}, [9, 9, 9, 10]),
    ],
)
def test_every_form_of_key_reaches_the_rules(changes, purses):
    assert changed(changes).rules.purses.four[:] == purses


def test_rows_columns_words_and_switches():
    setting = changed(
        ["cards.*.copies+=1", "gifts.gold.one_holder=20", "promote_after_default=True"]
    )
    assert [card.copies for card in setting.rules.cards[:8]] == [6, 6, 7, 7, 9, 9, 6, 4]
    assert (setting.rules.gifts[0].one_holder, setting.rules.promote_after_default) == (20, True)
    bare, quoted = (changed(f"stalls.gizeh_left.condition={word}") for word in ("dice", '"dice"'))
    assert bytes(bare.rules) == bytes(quoted.rules) != bytes(changed(()).rules)
    assert NEFERTITI.dataset.data["gifts"]["gold"]["one_holder"] == 14


def test_a_set_value_is_the_users_but_a_shifted_stand_in_is_still_invented():
    values = changed(
        ["gifts.harp.one_holder=9", "gifts.chair.one_holder+=1", "seals+=1"]
    ).dataset.values
    assert values["gifts.harp.one_holder"].provenance == "user"
    assert values["gifts.chair.one_holder"].provenance == "stand-in"
    assert values["seals"].provenance == "user"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("seal_point=4", "Did you mean 'seal_points'"),
        ("gifts.gould.one_holder=4", "Did you mean 'gifts.gold'"),
        ("gifts.*.one_holdr=4", r"Did you mean 'gifts\.\*\.one_holder'"),
        ("seal_points", "write KEY=VALUE"),
        ("seal_points=", "write KEY=VALUE"),
        ("seal_points=many", 'whole number from 0 to 50, not "many"'),
        ("seal_points=true", "whole number"),
        ("seal_points=2.5", "whole number"),
        ("seal_points=nan", "whole number"),
        ("seal_points=51", "from 0 to 50, not 51"),
        ("seal_points+=-4", "from 0 to 50, not -1"),
        ("seal_points+=x", "takes a number"),
        ("seal_points.1=4", "single value"),
        ("seal_points=3\nseals=2", "as in TOML"),
        ("purses=4", "group of values"),
        ("purses.four=[1,2", "as in TOML"),
        ("purses.four=[1,2,3]", "list of 4"),
        ("purses.four=9", "list of 4"),
        ("purses.four.0=9", "positions 1 to 4"),
        ("purses.four.2=101", "each entry of purses.four"),
        ("round_share_up=1", "true or false"),
        ("round_share_up+=1", "not a number"),
        ("stalls.gizeh_left.condition=dise", "Did you mean 'dice'"),
        ("cards.gold.gift=silver", "Choose from: gold"),
        ("cards.gold.name=3", "text"),
        ("traits.layout=llllr", "Did you mean"),
        ("cards.*.copies=1", "cards: 4 players have 8 cards"),
    ],
)
def test_bad_changes_name_the_key_and_what_would_be_right(change, message):
    with pytest.raises(BadInput, match=message):
        changed(change)


@pytest.mark.parametrize("name", games_with("outremer"))
def test_a_record_does_not_depend_on_the_one_built_before_it(name):
    """Each is refilled from the last, so shortened lists and emptied amounts must leave nothing."""
    loaded = shipped(name)
    lists = {key: one.value for key, one in loaded.dataset.values.items() if one.value}
    changes = [Change(key, one[:-1]) for key, one in lists.items() if isinstance(one, list)][:8]
    changes += [Change(key, {}) for key, one in lists.items() if isinstance(one, dict)][:8]
    changes += [Change(key, 1, True) for key, one in lists.items() if type(one) is int][:8]

    def built(change):
        try:
            dataset = apply_changes(loaded.dataset, [change])
            return bytes(build_setting(loaded.game, dataset, max(loaded.game.players)).rules)
        except BadInput as error:
            return str(error)

    for change, in_turn in zip(changes, [built(change) for change in changes], strict=True):
        rules._last_filled.clear()
        assert built(change) == in_turn, change


@pytest.mark.parametrize("name", games_with("nova-era", among=HEAVY))
def test_derived_fields_do_not_depend_on_those_derived_before(name, monkeypatch):
    loaded, random = shipped(name), Random(0)
    columns = {loaded.dataset.column_key(key): one for key, one in loaded.dataset.values.items()}
    numbers = [one for one in columns.values() if type(one.value) is int]
    changes = [Change(one.key, one.value + 1) for one in random.sample(numbers, 12)]
    datasets = [draw_stand_ins(loaded.game, loaded.dataset, 0), loaded.dataset]
    datasets += [apply_changes(loaded.dataset, [change]) for change in changes]

    def built(dataset):
        with suppress(BadInput):
            return bytes(build_setting(loaded.game, dataset, 4).rules)

    in_turn = [*map(built, datasets)]
    monkeypatch.setattr(deriving, "_unchanged", lambda *_: set())
    assert [*map(built, datasets)] == in_turn and len(set(in_turn)) > 5
