"""For the step that heads the queue: whether it must wait for a choice, and the moves it offers.

Waiting depends only on what everyone knows, so that it gives no secret away.
"""

from simkit.kernel import Effect, Moves, bit_count, offer, offer_each, rule, upcoming

from . import battle, bishops, cards, cities, march, paying, planning, turn
from .choices import is_over_limit, offer_cards, offer_discards, spent_goods
from .components import HALVES, Rules
from .fights import barracks, has_stopped, refuges, side_of
from .piles import deck_size, tactics_of
from .state import State
from .vocabulary import STATE_BOARD, Act, Deck, Deed, Gain, Group, Moment, Step


@rule
def must_wait(state: State, rules: Rules, step: Effect) -> bool:
    """For chance, or for a choice that has anything to choose from."""
    if step.kind < Gain.RESTORE or step.kind >= Step.DEED:
        return False
    if step.kind < Gain.RESCRIPT:
        return _gain_has_choice(state, rules, step.kind, step.seat)
    if step.kind < Step.NEXT_RAID:
        return True
    if step.kind <= Step.SEND:
        return _round_has_choice(state, rules, step)
    return _card_has_choice(state, rules, step)


@rule
def _gain_has_choice(state: State, rules: Rules, kind: int, seat: int) -> bool:
    if kind == Gain.RESTORE:
        return spent_goods(state.players[seat]) != 0
    if kind == Gain.RECRUIT:
        return state.players[seat].reserve > 0 and bit_count(barracks(state, seat)) > 1
    if kind == Gain.UPGRADE:
        return cities.below_top_level(state, seat) != 0
    if kind == Gain.DISCARD_SPY:
        return cards.rival_spies(state, rules, seat) != 0
    if kind <= Gain.LOSE_BISHOP:
        return bishops.has_bishop_choice(state, rules, kind, seat)
    return battle.can_join(state, rules, kind, seat)


@rule
def _round_has_choice(state: State, rules: Rules, step: Effect) -> bool:
    if step.kind == Step.NEXT_RAID:
        return state.to_raid & state.held[step.seat] != 0
    if step.kind == Step.WINDOW:
        is_too_late = step.amount == Moment.BATTLE and has_stopped(state)
        return cards.is_window_open(state, step.seat, step.amount) and not is_too_late
    if step.kind == Step.BUILDINGS:
        if step.amount >= Deed.ATTACK and not step.detail and has_stopped(state):
            return False
        return cards.must_choose_building(state, rules, step.seat, step.amount, step.detail)
    if step.kind == Step.ORDER:
        return turn.has_parts_left(state)
    if step.kind == Step.PAY:
        return paying.has_ways_to_pay(state, step.seat)
    if step.kind == Step.SEND:
        _, fewest, most = march.next_origin(state, rules, step.seat, step.amount, step.detail)
        return fewest < most
    return True


@rule
def _card_has_choice(state: State, rules: Rules, step: Effect) -> bool:
    if step.kind == Step.OFFER_RESCRIPT:
        return deck_size(state, Deck.GREAT_RESCRIPTS) > 0
    if step.kind == Step.DISCARD:
        return is_over_limit(rules, state.players[step.seat], step.amount)
    if step.kind == Step.WITHDRAW:
        return refuges(state, rules, step.detail) != 0
    if step.kind == Step.SWAP_GOVERNOR:
        return state.piles[Deck.GOVERNORS].market != 0 and cities.governed(state, step.seat) != 0
    return True


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    step = upcoming(state.pending)
    if step.kind < Gain.RESCRIPT:
        _offer_for_gain(state, rules, step, moves)
    elif step.kind <= Step.SEND:
        _offer_for_round(state, rules, step, moves)
    else:
        _offer_for_card(state, rules, step, moves)


@rule
def _offer_for_gain(state: State, rules: Rules, step: Effect, moves: Moves) -> None:
    kind, seat = step.kind, step.seat
    if kind == Gain.RESTORE:
        offer_each(moves, Act.RESTORE, spent_goods(state.players[seat]))
    elif kind == Gain.RECRUIT:
        offer_each(moves, Act.STATION, barracks(state, seat))
    elif kind == Gain.UPGRADE:
        offer_each(moves, Act.UPGRADE, cities.below_top_level(state, seat))
    elif kind == Gain.DISCARD_SPY:
        offer_cards(moves, Act.DISCARD, Group.SPIES, cards.rival_spies(state, rules, seat))
    elif kind <= Gain.LOSE_BISHOP:
        bishops.offer_bishop_choices(state, rules, kind, seat, moves)
    else:
        battle.offer_joining(state, rules, kind, seat, step.amount, moves)


@rule
def _offer_for_round(state: State, rules: Rules, step: Effect, moves: Moves) -> None:
    kind, seat = step.kind, step.seat
    if kind == Step.STATE:
        offer_cards(moves, Act.TAKE, STATE_BOARD, state.free_realms)
    elif kind == Step.KEEP:
        deck = Deck.BULLS if step.amount == Group.BULLS else Deck.GOVERNORS
        offer_cards(moves, Act.TAKE, step.amount, state.players[seat].secret[deck])
    elif kind == Step.NEXT_RAID:
        offer_each(moves, Act.FACE_RAID, state.to_raid & state.held[seat])
    elif kind == Step.PLACE:
        planning.offer_placements(state, rules, seat, moves)
    elif kind == Step.WINDOW:
        cards.offer_window(state, rules, seat, step.amount, moves)
    elif kind == Step.BUILDINGS:
        cards.offer_buildings(state, rules, moves)
    elif kind == Step.ORDER:
        turn.offer_order(state, rules, seat, moves)
    elif kind == Step.PAY:
        paying.offer_payments(state, rules, seat, moves)
    else:
        march.offer_sendings(state, rules, seat, step.amount, step.detail, moves)


@rule
def _offer_for_card(state: State, rules: Rules, step: Effect, moves: Moves) -> None:
    kind, seat = step.kind, step.seat
    if kind == Step.OFFER_RESCRIPT:
        offer(moves, Act.DRAW_RESCRIPT)
        offer(moves, Act.PASS)
    elif kind == Step.DISCARD:
        offer_discards(state.players[seat], step.amount, step.detail, moves)
    elif kind == Step.PLAY_TACTIC:
        offer_each(moves, Act.PLAY_TACTIC, battle.playable(state, side_of(state, seat)))
    elif kind == Step.CANCEL:
        offer_each(moves, Act.CANCEL, (1 << HALVES) - 1)
    elif kind == Step.WITHDRAW:
        offer_each(moves, Act.WITHDRAW, refuges(state, rules, step.detail))
    elif kind == Step.RECOVER:
        pile = rules.decks[Deck.STARTING_TACTICS] & ~tactics_of(state.players[seat])
        offer_cards(moves, Act.TAKE, Group.TACTICS, pile)
    elif kind == Step.GOVERNOR:
        cities.offer_governors(state, 1 << step.amount, moves)
    else:
        cities.offer_governors(state, cities.governed(state, seat), moves)
