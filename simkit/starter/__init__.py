"""Climbers play cards from a hidden hand to go up a mountain. RULES.md has the rules."""

from typing import Annotated

import simkit.kernel as k
from simkit.kernel import Int8, Int16, Int32, rule

SEATS, CARDS, PILE = k.Seats(4), k.Rows("cards", 24), 0  # The pile is the one source of chance.


class Act(k.Words):  # The kinds of move.
    PLAY, REST = 0, 1


class Group(k.Words):  # The tables whose rows `simkit cards` measures.
    CARDS = 0


class Card(k.Record):  # The columns of the table in data/rules.toml.
    copies: Int8
    cost: Int8
    steps: Int8


class Rules(k.GameRules):  # The values in data/rules.toml.
    rounds: Int8
    hand_size: Int8
    starting_food: Annotated[list[Int8], SEATS]
    rest_food: Int8
    trail_points: Int8
    cards: Annotated[list[Card], CARDS]
    cards_count: Int8


class Player(k.Record):
    hand: Annotated[list[Int8], CARDS, k.OWNER]  # Copies of each card, seen only by their owner.
    held: Int8
    food: Int16
    height: Int16
    score: Int16


class State(k.GameState):
    unplayed: Annotated[list[Int8], CARDS]  # In the pile or in a hand: anyone can count these.
    pile: Annotated[list[Int8], CARDS, k.HIDDEN]
    highest: Int16
    players: Annotated[list[Player], SEATS]


class PlayerLedger(k.Record):
    climbing: Annotated[Int32, k.Score("Climbing")]
    trail: Annotated[Int32, k.Score("Breaking trail")]


class Ledger(k.GameLedger):  # What the report shows.
    players: Annotated[list[PlayerLedger], SEATS]
    drawn: Annotated[k.Channel, k.Events("Drawn", "cards", "offered")]
    played: Annotated[k.Channel, k.Events("Played", "cards", "taken")]
    height: Annotated[k.Channel, k.Track("Height", shows_lead=True)]


class Features(k.Record):  # What a bot sees.
    score: Int16
    usable_food: Int16
    behind: Int16
    turns_left: Int16
    hand: Annotated[list[Int16], CARDS]


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    for card in range(rules.cards_count):
        state.pile[card] = state.unplayed[card] = rules.cards[card].copies
    for seat in range(rules.players):
        state.players[seat].food = rules.starting_food[seat]


@rule
def mover(state: State, rules: Rules) -> int:
    if state.turns == rules.rounds * rules.players:
        return k.NOBODY
    seat = state.turns % rules.players
    return k.CHANCE if state.players[seat].held < rules.hand_size else seat


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    seat, card = state.turns % rules.players, k.draw_from(state, PILE, state.pile)
    state.players[seat].hand[card] += 1
    state.players[seat].held += 1
    k.note(ledger.drawn, seat, card)


@rule
def legal(state: State, rules: Rules, moves: k.Moves) -> None:
    player = state.players[state.turns % rules.players]
    for card in range(rules.cards_count):
        if player.hand[card]:
            k.offer_if(moves, rules.cards[card].cost <= player.food, Act.PLAY, card)
            k.offer(moves, Act.REST, card)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    seat, (kind, card, _, _) = state.turns % rules.players, k.unpack(action)
    player, steps = state.players[seat], rules.cards[card].steps
    player.hand[card] -= 1
    player.held -= 1
    state.unplayed[card] -= 1
    if kind == Act.PLAY:
        player.food -= rules.cards[card].cost
        player.height += steps
        trail = rules.trail_points * max(player.height - state.highest, 0)
        state.highest = max(state.highest, player.height)
        player.score += steps + trail
        ledger.players[seat].climbing += steps
        ledger.players[seat].trail += trail
        k.note(ledger.played, seat, card)
    else:
        player.food += rules.rest_food
    k.sample(ledger.height, seat, state.turns // rules.players + 1, player.height)
    state.turns += 1


@rule
def standing(state: State, rules: Rules, seat: int, result: k.Standing) -> None:
    result.score, result.tie_breaks[0] = state.players[seat].score, state.players[seat].food


@rule
def redeal(state: State, rules: Rules, seat: int) -> None:  # Invents what a seat cannot see.
    for card in range(len(state.pile)):
        state.pile[card] = state.unplayed[card] - state.players[seat].hand[card]
    for other in range(len(state.players)):
        if other != seat:
            for card in range(len(state.pile)):
                state.players[other].hand[card] = 0
            for _ in range(state.players[other].held):
                state.players[other].hand[k.draw_from(state, PILE, state.pile)] += 1


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    player = state.players[seat]
    seen.score, seen.behind = player.score, state.highest - player.height
    seen.turns_left = rules.rounds - (state.turns + rules.players - 1 - seat) // rules.players
    seen.usable_food = min(player.food, 5 * seen.turns_left)
    for card in range(rules.cards_count):
        seen.hand[card] = player.hand[card]


@rule
def action_info(state: State, rules: Rules, action: int, info: k.ActionInfo) -> None:
    if info.kind == Act.PLAY:
        k.involve(info, Group.CARDS, k.unpack(action)[1])


@rule
def grant(state: State, rules: Rules, ledger: Ledger, gift: k.Grant) -> None:
    state.players[gift.seat].hand[gift.item.row] += 1
    state.players[gift.seat].held += 1
    state.unplayed[gift.item.row] += 1


@rule
def invariants(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        assert state.players[seat].food >= 0, "nobody owes food"
        assert k.total(state.players[seat].hand) == state.players[seat].held, "hands are counted"


def check(data: k.Data, players: int) -> list[k.Problem]:
    needed = players * (data["hand_size"] + data["rounds"] - 1)
    enough = sum(card["copies"] for card in data["cards"].values()) >= needed
    return [] if enough else [k.Problem("cards", f"{players} players need {needed} cards")]


def tell_action(state: State, rules: Rules, data: k.Data, action: int) -> str:
    kind, card, _, _ = k.unpack(action)
    return ("play " if kind == Act.PLAY else "rest, and discard ") + data.name("cards", card)


def tell_state(state: State, rules: Rules, data: k.Data) -> str:
    lines = ""
    for seat, one in enumerate(state.players[: rules.players], start=1):
        hand = "".join(f", {data.name('cards', card)}" * n for card, n in enumerate(one.hand) if n)
        lines += f"Seat {seat}: {one.score} points, height {one.height}, {one.food} food{hand}.\n"
    return lines


GAME = k.Game(
    id="starter", title="Starter", version=1, players=range(2, 5), about="Climb, and get ahead.",
    state_type=State, rules_type=Rules, ledger_type=Ledger, features_type=Features,
    actions={Act.PLAY: (CARDS.capacity,), Act.REST: (CARDS.capacity,)},
    items={Group.CARDS: "an extra copy, as one card of the opening hand"},
    set_up=set_up, mover=mover, resolve_chance=resolve_chance, legal=legal, apply=apply,
    standing=standing, redeal=redeal, features=features, action_info=action_info, grant=grant,
    invariants=invariants, check=check, wording=k.Wording(tell_action, tell_state),
)  # fmt: skip
