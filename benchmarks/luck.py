"""Whether the learned value, as a control variate for luck, would save games. simkit has none.

A step's luck is each seat's value after it, less the mean of that value after the same step with
other dice. Its expectation is 0 whatever the network, so taking it from a win adds no bias.
"""

import time
from pathlib import Path
from typing import Annotated

import numpy as np

from simkit.bots.bot import Bot, SearchScratch
from simkit.bots.catalog import bot_catalog
from simkit.bots.neural.choosing import look
from simkit.bots.neural.extras import final_worth
from simkit.bots.neural.records import Mind, Network
from simkit.compiler import entries as game
from simkit.compiler.cache import compiled
from simkit.compiler.entries import Engine
from simkit.compiler.hashing import digest
from simkit.compiler.primitives import copy_bytes, out_of_line
from simkit.data.rules import build_setting
from simkit.engine.compiling import engine_hash, machine_code
from simkit.engine.driver import advance, begin
from simkit.engine.driver_records import OUTCOME_SIZE, GameSlot, Lineup, Series
from simkit.engine.match import Match
from simkit.engine.pool import GamePool, win_shares
from simkit.kernel import CHANCE, NOBODY, GameState, Int32, Int64, Record, rule
from simkit.kernel.primitives import mix, view
from simkit.kernel.records import MAX_PLAYERS, Address, shape_of
from simkit.registry.games import load_game

from .language import played
from .measure import pinned
from .tables import heading, row
from .workloads import GAMES

TRIES = (1, 8)
GAMES_PLAYED = 1000
_DRAWS_AT = shape_of(GameState).field("draws").offset


class Work(Record):
    tries: Int64
    sources: Int64
    before: Address
    other: Address
    luck: Address


class Luck(Record):
    of_seats: Annotated[list[Int64], MAX_PLAYERS]


class Count(Record):
    value: Int32


_LUCK_SIZE = shape_of(Luck).size


@rule
def draws(work: Work, state: int) -> int:
    total = 0
    for source in range(work.sources):
        total += view(Count, state + _DRAWS_AT + 4 * source).value
    return total


@out_of_line
@rule
def add_values(slot: GameSlot, scratch: SearchScratch, work: Work, weight: int) -> None:
    """Those of `work.other`, once any further chance is played."""
    engine, state = view(Engine, view(Lineup, slot.lineup).engine), work.other
    network, mind = view(Network, view(Bot, slot.bots[0]).network), view(Mind, scratch.mind)
    while game.mover(engine, state) == CHANCE:
        game.resolve_chance(engine, state, scratch.ledger)
    mover = game.mover(engine, state)
    for seat in range(engine.players):
        if mover < CHANCE:
            worth = final_worth(engine, network, state, seat, mover == NOBODY)
        else:
            look(engine, network, mind, mind.imagined, state, seat)
            worth = mind.imagined.thought.now.worth
        view(Luck, work.luck).of_seats[seat] += weight * worth


@rule
def play(series: Series, scratch: SearchScratch, work: Work) -> None:
    slot = view(GameSlot, series.slots)
    engine = view(Engine, view(Lineup, slot.lineup).engine)
    for index in range(series.count):
        slot.ledger, slot.outcome = series.ledgers, series.outcomes + index * OUTCOME_SIZE
        begin(slot, index)
        copy_bytes(work.other, slot.state, engine.state_size)
        add_values(slot, scratch, work, work.tries)
        for attempt in range(work.tries):
            game.set_up(engine, work.other, scratch.ledger, mix(index, attempt))
            add_values(slot, scratch, work, -1)
        while slot.playing:
            copy_bytes(work.before, slot.state, engine.state_size)
            advance(slot, scratch, scratch.work + 1)
            if slot.mover < 0:
                continue
            is_chance = game.mover(engine, slot.state) == CHANCE
            if is_chance or draws(work, slot.state) != draws(work, work.before):
                copy_bytes(work.other, slot.state, engine.state_size)
                add_values(slot, scratch, work, work.tries)
                for attempt in range(work.tries):
                    copy_bytes(work.other, work.before, engine.state_size)
                    view(GameState, work.other).seed = mix(mix(index, slot.steps), attempt)
                    game.apply(engine, work.other, scratch.ledger, slot.action)
                    add_values(slot, scratch, work, -1)
        work.luck += _LUCK_SIZE


class _Program:
    hash = digest([Path(__file__).read_bytes(), engine_hash()])

    def entries(self):
        return {"play": play}


def with_luck(match, tries):
    """Each game's win shares, and each seat's luck in it."""
    pool, (entries,) = GamePool(match, range(GAMES_PLAYED)), compiled([_Program()])
    luck, room = np.zeros((GAMES_PLAYED, MAX_PLAYERS), np.int64), pool.workspace.room
    work = view(Work, address := room(shape_of(Work).size))
    work.tries, work.luck = tries, luck.ctypes.data
    work.sources = shape_of(match.setting.game.state_type).field("draws").shape.size // 4
    work.before, work.other = (room(match.bound.engine.state_size) for _ in range(2))
    pool.call(entries["play"], address)
    return win_shares(pool.outcomes, match.players), luck[:, : match.players] / tries


def timed(work, *arguments):
    began = time.thread_time()
    return work(*arguments), time.thread_time() - began


def luck(_repeats):
    compiled([_Program()])
    heading("Game", "Other dice a step", "Variance removed", "Time a game", "Time for the same")
    for name in GAMES:
        loaded = load_game(name)
        bots = [bot_catalog(loaded, loaded.dataset).define("trained")] * 4
        setting = build_setting(loaded.game, loaded.dataset, len(bots))
        match = Match(setting, machine_code(loaded.package), bots, 0)
        with pinned(1):
            plain, seconds = timed(played, match, GAMES_PLAYED)
            for tries in TRIES:
                (wins, own), longer = timed(with_luck, match, tries)
                assert (wins == win_shares(plain, len(bots))).all(), "looking changed the games"
                wins, own = wins - wins.mean(axis=0), own - own.mean(axis=0)
                left = np.var(wins - own @ np.linalg.lstsq(own, wins)[0]) / np.var(wins)
                ratios = longer / seconds, left * longer / seconds
                row(name, str(tries), f"{1 - left:.0%}", *(f"{one:.2f} times" for one in ratios))
