"""A test game for what-ifs, whose every answer can be worked out exactly.

Each player in turn takes a charm that is on offer, or passes, and then rolls one die. The score is
the roll, the seat's head start, the faction's bonus and the charms, with a bonus for the first two
charms together.
"""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    CHANCE,
    NOBODY,
    ActionInfo,
    Channel,
    Events,
    Flag,
    Game,
    GameLedger,
    GameRules,
    GameState,
    Grant,
    Int8,
    Int16,
    Int32,
    Moves,
    Record,
    Rows,
    Score,
    Seats,
    Standing,
    Trait,
    TraitPlan,
    Wording,
    Words,
    has,
    involve,
    note,
    offer,
    roll_die,
    rule,
    seat_traits,
    unpack,
)

SEATS, CHARMS = Seats(3), Rows("charms", 12)


class Source(Words):
    DIE = auto()
    FACTIONS = auto()


class Act(Words):
    PASS = auto()
    TAKE = auto()


class Group(Words):
    CHARMS = auto()


class Charm(Record):
    points: Int16
    cost: Int16
    on_offer: Flag


class Faction(Record):
    bonus: Int16


class Traits(Record):
    faction: TraitPlan


class Rules(GameRules):
    sides: Int16
    pair_bonus: Int16
    decoration: Int16
    head_start: Annotated[list[Int16], 3]
    charms: Annotated[list[Charm], CHARMS]
    charms_count: Int8
    factions: Annotated[list[Faction], Rows("factions", 3)]
    traits: Traits


class State(GameState):
    draws: Annotated[list[Int32], Source]
    rolling: Flag
    factions: Annotated[list[Int8], SEATS]
    held: Annotated[list[Int16], SEATS]
    scores: Annotated[list[Int16], SEATS]


class Features(Record):
    score: Int16


class PlayerLedger(Record):
    points: Annotated[Int32, Score("Everything")]
    faction: Annotated[Int8, Trait("Faction", "factions")]


class Ledger(GameLedger):
    players: Annotated[list[PlayerLedger], SEATS]
    offered: Annotated[Channel, Events("Offered", "charms", "offered")]
    taken: Annotated[Channel, Events("Taken", "charms", "taken")]


@rule
def gain(state: State, ledger: Ledger, seat: int, points: int) -> None:
    state.scores[seat] += points
    ledger.players[seat].points += points


@rule
def take(state: State, rules: Rules, ledger: Ledger, seat: int, row: int) -> None:
    had_pair = state.held[seat] & 3 == 3
    state.held[seat] |= 1 << row
    completes = state.held[seat] & 3 == 3 and not had_pair
    gain(state, ledger, seat, rules.charms[row].points + rules.pair_bonus * completes)


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    for seat in range(rules.players):
        state.factions[seat] = seat
    seat_traits(state, rules.traits.faction, Source.FACTIONS, rules.players, state.factions)
    for seat in range(rules.players):
        faction = ledger.players[seat].faction = state.factions[seat]
        gain(state, ledger, seat, rules.head_start[seat] + rules.factions[faction].bonus)


@rule
def mover(state: State, rules: Rules) -> int:
    if state.turns == rules.players:
        return NOBODY
    return CHANCE if state.rolling else state.turns


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    offer(moves, Act.PASS)
    for row in range(rules.charms_count):
        if rules.charms[row].on_offer and not has(state.held[state.turns], row):
            offer(moves, Act.TAKE, row)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    kind, chosen, _, _ = unpack(action)
    for row in range(rules.charms_count):
        if rules.charms[row].on_offer:
            note(ledger.offered, state.turns, row)
    if kind == Act.TAKE:
        take(state, rules, ledger, state.turns, chosen)
        gain(state, ledger, state.turns, -rules.charms[chosen].cost)
        note(ledger.taken, state.turns, chosen)
    state.rolling = True


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    gain(state, ledger, state.turns, roll_die(state, Source.DIE, rules.sides))
    state.rolling = False
    state.turns += 1


@rule
def action_info(state: State, rules: Rules, action: int, info: ActionInfo) -> None:
    if info.kind == Act.TAKE:
        involve(info, Group.CHARMS, unpack(action)[1])


@rule
def grant(state: State, rules: Rules, ledger: Ledger, granted: Grant) -> None:
    take(state, rules, ledger, granted.seat, granted.item.row)


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    seen.score = state.scores[seat]


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    result.score = state.scores[seat]


@rule
def invariants(state: State, rules: Rules) -> None:
    assert state.turns <= rules.players, "each player has one turn"


def draw_stand_ins(data, random):
    data["sides"] = random.randint(30, 40)
    data["decoration"] = random.randint(1, 9)


GAME = Game(
    id="lucky-roll",
    title="Lucky Roll",
    version=1,
    players=range(2, 4),
    about="A game for tests.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={Act.PASS: (), Act.TAKE: (12,)},
    items={Group.CHARMS: "Held from set-up."},
    set_up=set_up,
    mover=mover,
    legal=legal,
    apply=apply,
    resolve_chance=resolve_chance,
    action_info=action_info,
    grant=grant,
    features=features,
    standing=standing,
    invariants=invariants,
    draw_stand_ins=draw_stand_ins,
    wording=Wording(lambda *told: Act(told[-1] & 255).word, lambda *_: "The die is ready."),
)
