"""A test deck-builder: play one action or pass, then buy one card or pass.

A Smithy draws three cards, and a Militia makes the next player discard one of theirs.
"""

from enum import auto
from typing import Annotated

import simkit.kernel as k

SEATS, CARDS, HAND, LAST_TURN = k.Seats(3), k.Rows("cards", 12), 5, 120


class Act(k.Words):
    PASS = auto()
    PLAY = auto()
    DISCARD = auto()
    BUY = auto()


class Group(k.Words):
    CARDS = auto()


class Card(k.Record):
    cost: k.Int8
    coins: k.Int8
    points: k.Int8
    draws: k.Int8
    attacks: k.Flag
    pile: k.Int8
    start: k.Int8


class Rules(k.GameRules):
    cards: Annotated[list[Card], CARDS]
    cards_count: k.Int8
    last_pile: Annotated[k.Int8, k.RowOf("cards")]


class Player(k.Record):
    hand: Annotated[list[k.Int8], CARDS, k.OWNER]
    deck: Annotated[list[k.Int8], CARDS, k.OWNER]
    unseen: Annotated[list[k.Int8], CARDS]
    """The hand and the deck together."""
    spent: Annotated[list[k.Int8], CARDS]
    owned: Annotated[list[k.Int8], CARDS]
    held: k.Int8


class State(k.GameState):
    phase: Annotated[k.Int8, Act]
    due: k.Int8
    """Cards that `drawer` is to draw."""
    drawer: k.Int8
    supply: Annotated[list[k.Int8], CARDS]
    players: Annotated[list[Player], SEATS]


class Features(k.Record):
    turns: k.Int16
    worth: k.Int16
    rival_coins: k.Int16
    """In the next player's hand, which is a secret: only the redeal keeps it from a bot."""
    supply: Annotated[list[k.Int16], CARDS]
    owned: Annotated[list[k.Int16], CARDS]


class PlayerLedger(k.Record):
    points: Annotated[k.Int32, k.Score("Points")]


class Ledger(k.GameLedger):
    players: Annotated[list[PlayerLedger], SEATS]


@k.rule
def draw(state: State, rules: Rules, player: Player, count: int) -> None:
    for _ in range(count):
        for card in range(rules.cards_count if k.total(player.deck) == 0 else 0):
            player.deck[card], player.spent[card] = player.spent[card], 0
            player.unseen[card] += player.deck[card]
        if k.total(player.deck):
            player.hand[k.draw_from(state, 0, player.deck)] += 1
            player.held += 1


@k.rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    state.phase = Act.PLAY
    for seat in range(rules.players):
        for card in range(rules.cards_count):
            state.supply[card], start = rules.cards[card].pile, rules.cards[card].start
            state.players[seat].spent[card], state.players[seat].owned[card] = start, start
            ledger.players[seat].points += start * rules.cards[card].points
        draw(state, rules, state.players[seat], HAND)


@k.rule
def mover(state: State, rules: Rules) -> int:
    if state.supply[rules.last_pile] == 0 or state.turns == LAST_TURN:
        return k.NOBODY
    return k.CHANCE if state.due else (state.turns + (state.phase == Act.DISCARD)) % rules.players


@k.rule
def coins(rules: Rules, player: Player) -> int:
    added = 0
    for card in range(rules.cards_count):
        added += player.hand[card] * rules.cards[card].coins
    return added


@k.rule
def legal(state: State, rules: Rules, moves: k.Moves) -> None:
    player = state.players[mover(state, rules)]
    money = coins(rules, player)
    for card in range(rules.cards_count):
        printed, allowed = rules.cards[card], player.hand[card] > 0
        if state.phase == Act.BUY:
            allowed = state.supply[card] > 0 and printed.cost <= money
        elif state.phase == Act.PLAY:
            allowed = allowed and (printed.draws > 0 or printed.attacks)
        k.offer_if(moves, allowed, state.phase, card)
    k.offer_if(moves, state.phase != Act.DISCARD or moves.count == 0, Act.PASS)


@k.rule
def spend(player: Player, card: int, count: int) -> None:
    player.hand[card] -= count
    player.unseen[card] -= count
    player.spent[card] += count
    player.held -= count


@k.rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    kind, card, _, _ = k.unpack(action)
    seat, is_last = mover(state, rules), state.phase == Act.BUY
    player, state.phase, state.drawer = state.players[seat], Act.BUY, seat
    if kind == Act.BUY:
        state.supply[card] -= 1
        player.spent[card] += 1
        player.owned[card] += 1
        ledger.players[seat].points += rules.cards[card].points
    elif kind != Act.PASS:
        spend(player, card, 1)
    if kind == Act.PLAY:
        state.due = rules.cards[card].draws
        state.phase = Act.DISCARD if rules.cards[card].attacks else Act.BUY
    if is_last:
        for held in range(rules.cards_count):
            spend(player, held, player.hand[held])
        state.phase, state.due, state.turns = Act.PLAY, HAND, state.turns + 1


@k.rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    draw(state, rules, state.players[state.drawer], state.due)
    state.due = 0


@k.rule
def redeal(state: State, rules: Rules, seat: int) -> None:
    for other in range(len(state.players)):
        player = state.players[other]
        for card in range(len(player.hand) if other != seat else 0):
            player.hand[card], player.deck[card] = 0, player.unseen[card]
        for _ in range(player.held if other != seat else 0):
            player.hand[k.draw_from(state, 0, player.deck)] += 1


@k.rule
def action_info(state: State, rules: Rules, action: int, info: k.ActionInfo) -> None:
    if info.kind != Act.PASS:
        k.involve(info, Group.CARDS, k.unpack(action)[1])


@k.rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    seen.turns = state.turns
    seen.rival_coins = coins(rules, state.players[(seat + 1) % rules.players])
    for card in range(rules.cards_count):
        seen.supply[card], seen.owned[card] = state.supply[card], state.players[seat].owned[card]
        seen.worth += seen.owned[card] * rules.cards[card].cost


@k.rule
def standing(state: State, rules: Rules, seat: int, result: k.Standing) -> None:
    for card in range(rules.cards_count):
        result.score += state.players[seat].owned[card] * rules.cards[card].points


@k.rule
def invariants(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        assert state.players[seat].held == k.total(state.players[seat].hand), "hands are counted"


def tell(state, rules, data, action):
    kind, card, _, _ = k.unpack(action)
    return "pass" if kind == Act.PASS else f"{Act(kind).word} {data.ids('cards')[card]}"


GAME = k.Game(
    id="small-deck",
    title="Small Deck",
    version=1,
    players=range(1, 4),
    about="A game for tests.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={kind: (12,) * (kind != Act.PASS) for kind in Act},
    items={Group.CARDS: "It cannot be granted."},
    gains=[Act.BUY],
    set_up=set_up,
    mover=mover,
    legal=legal,
    apply=apply,
    resolve_chance=resolve_chance,
    action_info=action_info,
    features=features,
    redeal=redeal,
    standing=standing,
    invariants=invariants,
    wording=k.Wording(tell, lambda *_: "Hands are hidden."),
)
