"""A test game with secrets, a trait and a marked track, whose answers are easy to work out.

Each player holds one hidden card of 1 to 6. Twice, they stay, peek at the next player's card or
swap theirs blind. Their card and their faction's bonus are their score.
"""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    CHANCE,
    NOBODY,
    Channel,
    Counter,
    Events,
    Flag,
    Game,
    GameLedger,
    GameRules,
    GameState,
    Int8,
    Int16,
    Int32,
    Landmark,
    Moves,
    Record,
    Rows,
    Score,
    Seats,
    Secret,
    Standing,
    Track,
    Trait,
    TraitPlan,
    Wording,
    Words,
    draw_from,
    fresh,
    note,
    offer,
    rule,
    sample,
    seat_traits,
)

SEATS, CARDS, ROUNDS, HIGH = Seats(4), 6, 2, 4


class Source(Words):
    DECK = auto()
    FACTIONS = auto()


class Act(Words):
    STAY = auto()
    PEEK = auto()
    SWAP = auto()


class Zone(Words):
    LOW = auto()
    HIGH = auto()


class Faction(Record):
    bonus: Int8


class Traits(Record):
    faction: TraitPlan


class Rules(GameRules):
    factions: Annotated[list[Faction], Rows("factions", 4)]
    traits: Traits
    crash_on: Int8


class Player(Record):
    card: Annotated[Int8, Secret(owner_knows=True, shown_to="shown")]
    shown: Int8


class State(GameState):
    draws: Annotated[list[Int32], Source]
    swapping: Flag
    factions: Annotated[list[Int8], SEATS]
    players: Annotated[list[Player], SEATS]


class Deck(Record):
    cards: Annotated[list[Int8], CARDS + 1]


class Features(Record):
    card: Int16
    next_card: Int16
    swapping: Int16


class PlayerLedger(Record):
    card: Annotated[Int32, Score("Card")]
    bonus: Annotated[Int32, Score("Faction bonus")]
    faction: Annotated[Int8, Trait("Faction", "factions")]
    swaps: Annotated[Int32, Counter("Swaps")]


def landmarks(data):
    return [Landmark("High from here", HIGH)]


class Ledger(GameLedger):
    players: Annotated[list[PlayerLedger], SEATS]
    chose: Annotated[Channel, Events("Chosen", Act, "taken", group="orders")]
    held: Annotated[
        Channel,
        Track("Card held", shows_lead=True, zones=Zone, landmarks=landmarks, rewards=("card",)),
    ]


@rule
def draw(state: State, rules: Rules) -> int:
    deck = fresh(Deck).cards
    for card in range(1, CARDS + 1):
        deck[card] = 1
    for seat in range(rules.players):
        deck[state.players[seat].card] = 0
    return draw_from(state, Source.DECK, deck)


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    for seat in range(rules.players):
        state.factions[seat] = seat
        state.players[seat].card = draw(state, rules)
    seat_traits(state, rules.traits.faction, Source.FACTIONS, rules.players, state.factions)


@rule
def mover(state: State, rules: Rules) -> int:
    if state.turns == ROUNDS * rules.players:
        return NOBODY
    return CHANCE if state.swapping else state.turns % rules.players


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    for kind in (Act.STAY, Act.PEEK, Act.SWAP):
        offer(moves, kind)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    seat = state.turns % rules.players
    note(ledger.chose, seat, action)
    if action == Act.PEEK:
        state.players[(seat + 1) % rules.players].shown |= 1 << seat
    if action == Act.SWAP:
        state.swapping = True
        ledger.players[seat].swaps += 1
    else:
        end_turn(state, rules, ledger)


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    player = state.players[state.turns % rules.players]
    player.card, player.shown, state.swapping = draw(state, rules), 0, False
    end_turn(state, rules, ledger)


@rule
def end_turn(state: State, rules: Rules, ledger: Ledger) -> None:
    state.turns += 1
    if state.turns % rules.players == 0:
        for seat in range(rules.players):
            card, record = state.players[seat].card, ledger.players[seat]
            sample(ledger.held, seat, state.turns // rules.players, card, 0, card >= HIGH)
            record.card, record.faction = card, state.factions[seat]
            record.bonus = rules.factions[state.factions[seat]].bonus


@rule
def knows(state: State, seat: int, other: int) -> bool:
    return other == seat or state.players[other].shown >> seat & 1 == 1


@rule
def redeal(state: State, rules: Rules, seat: int) -> None:
    for other in range(len(state.players)):
        if not knows(state, seat, other):
            state.players[other].card = 0
    for other in range(rules.players):
        if state.players[other].card == 0:
            state.players[other].card = draw(state, rules)


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    following = (seat + 1) % rules.players
    seen.swapping = state.swapping
    seen.card = 0 if state.swapping else state.players[seat].card
    if knows(state, seat, following):
        seen.next_card = state.players[following].card


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    crashes = seat == 1 and 10 * state.players[0].card + state.players[1].card == rules.crash_on
    assert not crashes, "planted crash"
    result.score = state.players[seat].card + rules.factions[state.factions[seat]].bonus


@rule
def invariants(state: State, rules: Rules) -> None:
    held = 0
    for seat in range(rules.players):
        card = state.players[seat].card
        assert 1 <= card <= CARDS and not held >> card & 1, "each player has a card of their own"
        held |= 1 << card


GAME = Game(
    id="high-card",
    title="High Card",
    version=1,
    players=range(2, 5),
    about="A game for tests.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions=dict.fromkeys(Act, ()),
    set_up=set_up,
    mover=mover,
    legal=legal,
    apply=apply,
    resolve_chance=resolve_chance,
    features=features,
    redeal=redeal,
    standing=standing,
    invariants=invariants,
    wording=Wording(lambda *told: Act(told[-1]).word, lambda *_: "Cards are face down."),
)
