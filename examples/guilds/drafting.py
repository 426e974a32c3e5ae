"""Dealing, picking in secret, and passing."""

import simkit.kernel as k
from simkit.kernel import rule

from .scoring import faction_points, keep, rival_arms, score, sets
from .state import Act, Group, Ledger, Rules, Source, State, Suit


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    for card in range(rules.cards_count):
        state.pile[card] = state.unseen[card] = rules.cards[card].copies
    for seat in range(rules.players):
        state.factions[seat] = seat
    k.seat_traits(state, rules.traits.faction, Source.FACTIONS, rules.players, state.factions)


@rule
def mover(state: State, rules: Rules) -> int:
    if state.rounds_over == rules.rounds:
        return k.NOBODY
    # Showing the picks is a step of chance, so the last seat's bot cannot look past it.
    return k.CHANCE if state.held == 0 or state.picked == rules.players else state.picked


@rule
def legal(state: State, rules: Rules, moves: k.Moves) -> None:
    for card in range(rules.cards_count):
        k.offer_if(moves, state.players[state.picked].hand[card] > 0, Act.PICK, card)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    seat, player = state.picked, state.players[state.picked]
    player.pick = k.unpack(action)[1]
    for card in range(rules.cards_count):
        if player.hand[card]:
            k.note(ledger.offered, seat, card)
    k.note(ledger.picked, seat, player.pick)
    state.picked += 1
    state.turns += 1


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    if state.held == 0:
        state.held = rules.hand_size
        for seat in range(rules.players):
            deal(state, seat)
        return
    show_and_pass(state, rules)
    if state.held == 0:
        end_round(state, rules, ledger)


@rule
def deal(state: State, seat: int) -> None:
    for _ in range(state.held):
        state.players[seat].hand[k.draw_from(state, Source.PILE, state.pile)] += 1


@rule
def show_and_pass(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        keep(player.kept, rules.cards[player.pick])
        player.hand[player.pick] -= 1
        state.unseen[player.pick] -= 1
        player.pick = 0
    for card in range(rules.cards_count):
        passed = state.players[rules.players - 1].hand[card]
        for seat in range(rules.players):
            passed, state.players[seat].hand[card] = state.players[seat].hand[card], passed
    state.held, state.picked = state.held - 1, 0


@rule
def end_round(state: State, rules: Rules, ledger: Ledger) -> None:
    state.rounds_over += 1
    for seat in range(rules.players):
        kept, entry = state.players[seat].kept, ledger.players[seat]
        kept.wars += kept.suits[Suit.ARMS] > rival_arms(state, rules, seat)
        entry.faction, entry.cards = state.factions[seat], kept.points
        entry.sets, entry.wars = rules.set_points * sets(kept), rules.war_points * kept.wars
        entry.power = faction_points(kept, rules.factions[state.factions[seat]])
        k.sample(ledger.scores, seat, state.rounds_over, score(state, rules, seat, kept))


@rule
def redeal(state: State, rules: Rules, seat: int) -> None:
    for card in range(len(state.pile)):
        state.pile[card] = state.unseen[card] - state.players[seat].hand[card]
    for other in range(len(state.players)):
        if other == seat:
            continue
        player = state.players[other]
        player.pick = 0
        for card in range(len(state.pile)):
            player.hand[card] = 0
        if other < rules.players:
            deal(state, other)
        if other < state.picked:
            player.pick = k.draw_from(state, Source.PILE, player.hand)
            player.hand[player.pick] += 1


@rule
def action_info(state: State, rules: Rules, action: int, info: k.ActionInfo) -> None:
    k.involve(info, Group.CARDS, k.unpack(action)[1])


@rule
def grant(state: State, rules: Rules, ledger: Ledger, gift: k.Grant) -> None:
    keep(state.players[gift.seat].kept, rules.cards[gift.item.row])


@rule
def invariants(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        assert k.total(player.hand) == state.held, "hands are of one size"
        assert seat >= state.picked or player.hand[player.pick] > 0, "a pick is in its hand"
    held = rules.players * state.held
    assert k.total(state.pile) + held == k.total(state.unseen), "no card is lost"
