"""A test game for results, whose every answer can be worked out by counting.

Each player in turn takes a charm, and scores its points and one die. Whoever is below the level's
target has lost. In a duel, a hand that beats the next seat's is placed ahead of any score. Tests
replace the line that says who plays against whom.
"""

from enum import auto
from typing import Annotated

from simkit import kernel as k

SEATS = k.Seats(4)
CONTEST = {"teams": {3: [(2, 3), (1,)], 4: [(1, 2), (3, 4)]}, "can_be_lost": True}


class Source(k.Words):
    DIE = auto()
    TRAITS = auto()


class Act(k.Words):
    TAKE = auto()


class Group(k.Words):
    CHARMS = auto()


class Hand(k.Words):
    ROCK = auto()
    SCISSORS = auto()
    PAPER = auto()


class Charm(k.Record):
    points: k.Int16


class Level(k.Record):
    target: k.Int16


class Traits(k.Record):
    hand: k.TraitPlan
    difficulty: k.TraitPlan


class Rules(k.GameRules):
    duel: k.Flag
    head_start: k.Int16
    charms: Annotated[list[Charm], k.Rows("charms", 3)]
    levels: Annotated[list[Level], k.Rows("levels", 3)]
    traits: Traits


class State(k.GameState):
    draws: Annotated[list[k.Int32], Source]
    rolling: k.Flag
    level: k.Int8
    hands: Annotated[list[k.Int8], SEATS]
    scores: Annotated[list[k.Int16], SEATS]


class Features(k.Record):
    score: k.Int16
    is_first: k.Int16
    has_chosen: k.Int16
    has_rolled: k.Int16


class PlayerLedger(k.Record):
    points: Annotated[k.Int32, k.Score("Everything")]
    hand: Annotated[k.Int8, k.Trait("Hand", Hand, mirrors=True)]
    luck: Annotated[k.Int8, k.Measure("Pips above four")]


class Ledger(k.GameLedger):
    difficulty: Annotated[k.Int8, k.Trait("Difficulty", "levels")]
    pips: Annotated[k.Int16, k.Peak("Pips on the table")]
    players: Annotated[list[PlayerLedger], SEATS]
    taken: Annotated[k.Channel, k.Events("Taken", "charms", "taken")]
    standing: Annotated[k.Channel, k.Track("Score", shows_lead=True)]


@k.rule
def gain(state: State, ledger: Ledger, seat: int, points: int) -> None:
    state.scores[seat] += points
    ledger.players[seat].points += points


@k.rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    state.level = ledger.difficulty = k.game_trait(state, rules.traits.difficulty, Source.TRAITS, 0)
    k.seat_traits(state, rules.traits.hand, Source.TRAITS, rules.players, state.hands)
    for seat in range(rules.players):
        ledger.players[seat].hand = state.hands[seat]
    gain(state, ledger, 0, rules.head_start)


@k.rule
def mover(state: State, rules: Rules) -> int:
    if state.turns == rules.players:
        return k.NOBODY
    return k.CHANCE if state.rolling else state.turns


@k.rule
def legal(state: State, rules: Rules, moves: k.Moves) -> None:
    for row in range(len(rules.charms)):
        k.offer(moves, Act.TAKE, row)


@k.rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    row = k.unpack(action)[1]
    gain(state, ledger, state.turns, rules.charms[row].points)
    k.note(ledger.taken, state.turns, row)
    state.rolling = True


@k.rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    pips = k.roll_die(state, Source.DIE, 6)
    gain(state, ledger, state.turns, pips)
    ledger.players[state.turns].luck = pips - 4
    ledger.pips += pips
    state.rolling = False
    state.turns += 1
    for seat in range(rules.players if state.turns == rules.players else 0):
        k.sample(ledger.standing, seat, 1, state.scores[seat])


@k.rule
def action_info(state: State, rules: Rules, action: int, info: k.ActionInfo) -> None:
    k.involve(info, Group.CHARMS, k.unpack(action)[1])


@k.rule
def grant(state: State, rules: Rules, ledger: Ledger, granted: k.Grant) -> None:
    gain(state, ledger, granted.seat, 1 + rules.charms[granted.item.row].points)


@k.rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    seen.score, seen.is_first = state.scores[seat], seat == 0
    seen.has_chosen, seen.has_rolled = seat < state.turns + state.rolling, seat < state.turns


@k.rule
def standing(state: State, rules: Rules, seat: int, result: k.Standing) -> None:
    result.score = state.scores[seat]
    result.lost = result.score < rules.levels[state.level].target
    if rules.duel and (state.hands[seat] + 1) % 3 == state.hands[(seat + 1) % rules.players]:
        result.placing = 1


@k.rule
def invariants(state: State, rules: Rules) -> None:
    assert state.turns <= rules.players, "each player has one turn"


GAME = k.Game(
    id="dice-off",
    title="Dice-off",
    version=1,
    players=range(1, 5),
    about="A game for tests.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={Act.TAKE: (3,)},
    items={Group.CHARMS: "Its points and one more, at set-up."},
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
    wording=k.Wording(
        lambda _state, _rules, data, action: f"take {data.name('charms', k.unpack(action)[1])}",
        lambda *_: "The die is ready.",
    ),
    **CONTEST,
)
