import ctypes
from enum import auto
from typing import Annotated

import pytest

from simkit.compiler.secrets import secret_spans
from simkit.kernel import (
    HIDDEN,
    OWNER,
    Flag,
    GameState,
    Int8,
    Int16,
    Int64,
    Record,
    Rows,
    Seats,
    Words,
    fresh,
)
from simkit.kernel.records import shape_of


class Colour(Words):
    RED = auto()
    DEEP_BLUE = auto()


class Player(Record):
    passed: Flag
    cubes: Annotated[list[Int16], Colour]
    hand: Annotated[Int8, OWNER]


class State(GameState):
    trump: Annotated[Int8, HIDDEN]
    bank: Int64
    grid: Annotated[list[Annotated[list[Int8], 3]], Rows("cards", 2)]
    players: Annotated[list[Player], Seats(2)]


def test_fields_are_aligned_as_in_c_and_both_views_agree():
    offsets = {field.name: field.offset for field in shape_of(State).fields}
    assert offsets == {
        **{"seed": 0, "turns": 8, "draws": 12, "trump": 16},
        **{"bank": 24, "grid": 32, "players": 38},
    }
    view = type(fresh(State))
    assert {name: getattr(view, name).offset for name in offsets} == offsets
    assert ctypes.sizeof(view) == shape_of(State).size == 56


def test_numbers_are_named_by_words_rows_and_positions():
    names = [number.name for number in shape_of(State).numbers(lambda _: ["ace"])]
    assert {"grid.ace.3", "players.2.cubes.deep_blue", "players.1.passed"} <= set(names)
    assert sum(name.startswith("grid") for name in names) == 3


def test_plain_views_refuse_overflow_negative_indexes_and_misspelt_fields():
    state = fresh(State)
    with pytest.raises(OverflowError, match="trump"):
        state.trump = 128
    with pytest.raises(OverflowError):
        state.players[0].cubes[1] = -32_769
    with pytest.raises(IndexError):
        state.grid[0][-1] = 1
    with pytest.raises(IndexError):
        _ = state.players[-1]
    with pytest.raises(AttributeError, match="bnak"):
        state.bnak = 1


def test_a_bare_annotation_is_refused_by_name():
    class Loose(Record):
        coins: int

    with pytest.raises(TypeError, match=r"Loose\.coins"):
        shape_of(Loose)


def test_secrets_come_from_the_marks_and_always_include_the_future():
    spans = {span.name: span.owner for span in secret_spans(State)}
    assert spans == {"seed": -1, "draws": -1, "trump": -1, "players.1.hand": 0, "players.2.hand": 1}


def test_an_owners_secret_needs_an_owner():
    class Ownerless(GameState):
        hand: Annotated[Int8, OWNER]

    with pytest.raises(TypeError, match="Seats"):
        secret_spans(Ownerless)
