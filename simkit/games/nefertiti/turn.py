"""The order of play (NF-14, NF-25, NF-48, NF-52): who must choose, among what, and what follows."""

from simkit.kernel import (
    CHANCE,
    NOBODY,
    STALLED,
    ActionInfo,
    Moves,
    interrupt,
    involve,
    rule,
    take_next,
    unpack,
    upcoming,
)

from . import characters, closing, placing
from .ledger import Ledger
from .reopening import refill
from .scoring import record_end
from .state import SLOTS, Act, Group, Power, Rules, State, Step


@rule
def begin_turn(state: State) -> None:
    interrupt(state.pending, Step.END_TURN, state.seat)
    interrupt(state.pending, Step.PLACEMENT, state.seat)
    if characters.may_recruit(state.players[state.seat]):
        interrupt(state.pending, Step.CHARACTER, state.seat)


@rule
def _end_turn(state: State, rules: Rules, ledger: Ledger) -> None:
    state.turns += 1
    state.seat = state.seat + 1 if state.seat + 1 < rules.players else 0
    if state.markets_open > 0 and state.turns < rules.turn_cap:
        begin_turn(state)
    elif ledger.kept:
        record_end(state, rules, ledger)


@rule
def mover(state: State, rules: Rules) -> int:
    if state.pending.count == 0:
        return STALLED if state.markets_open else NOBODY
    step = upcoming(state.pending)
    return CHANCE if step.kind >= Step.ROLL else step.seat


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    step = upcoming(state.pending)
    if step.kind == Step.PLACEMENT:
        placing.offer_placements(state, rules, step.seat, moves)
    elif step.kind == Step.LESSER_BID:
        closing.offer_lesser_choices(state, rules, step.seat, moves)
    elif step.kind == Step.TOP_BID:
        closing.offer_top_choices(state, rules, moves)
    elif step.kind == Step.CHARACTER:
        characters.offer_characters(state, rules, step.seat, moves)
    else:
        kind = Act.LOSE_CARD if step.kind == Step.DEFAULT else Act.GIVE
        closing.offer_own_cards(state, rules, step.seat, kind, moves)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    _, seat, owed, _ = take_next(state.pending)
    kind, first, second, _ = unpack(action)
    if kind == Act.PLACE:
        placing.place_servant(state, rules, ledger, seat, first, second)
    elif kind == Act.FORCE_CLOSE:
        placing.force_closing(state, ledger, seat, first)
    elif kind == Act.TAKE_GIFTS or kind == Act.BUY:
        closing.buy(state, rules, ledger, seat, slots_bought(action))
    elif kind == Act.TAKE_MONEY:
        closing.take_money(state, rules, ledger, seat)
    elif kind == Act.LOSE_CARD:
        closing.lose_card(state, rules, seat, first, owed)
    elif kind == Act.RECRUIT and rules.characters[first].power == Power.MERCHANT:
        state.swap = action
        interrupt(state.pending, Step.MERCHANT_GIFT, seat)
    elif kind != Act.NO_CHARACTER:
        characters.recruit(state, rules, ledger, seat, state.swap or action, first)
        state.swap = 0
    _run_on(state, rules, ledger)


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    kind, seat, market, _ = take_next(state.pending)
    if kind == Step.ROLL:
        placing.roll_for_closing(state, rules, ledger, seat, market)
    else:
        refill(state, rules, ledger, market)
    _run_on(state, rules, ledger)


@rule
def _run_on(state: State, rules: Rules, ledger: Ledger) -> None:
    """Do all that needs neither a choice nor chance. A placement lapses once no market is open."""
    while state.pending.count:
        if upcoming(state.pending).kind <= Step.REFILL and not _has_lapsed(state):
            return
        kind, seat, _, _ = take_next(state.pending)
        if kind == Step.END_TURN:
            _end_turn(state, rules, ledger)
        elif kind == Step.NEXT_SERVANT:
            closing.call_next_servant(state, rules, ledger)
        elif kind == Step.RETURN_SERVANT:
            closing.return_servant(state, seat)


@rule
def _has_lapsed(state: State) -> bool:
    return state.markets_open == 0 and upcoming(state.pending).kind == Step.PLACEMENT


@rule
def settled(state: State, rules: Rules, seat: int) -> bool:
    return state.swap == 0


@rule
def slots_bought(action: int) -> int:
    kind, first, _, _ = unpack(action)
    return first if kind == Act.TAKE_GIFTS else 1 << first


@rule
def action_info(state: State, rules: Rules, action: int, info: ActionInfo) -> None:
    """The items that an action would bring its player."""
    kind, first, second, third = unpack(action)
    if kind == Act.RECRUIT:
        involve(info, Group.CHARACTERS, first)
        if rules.characters[first].power == Power.THIEF:
            involve(info, Group.CARDS, state.markets[second].slots[third])
        elif rules.characters[first].power == Power.MERCHANT:
            involve(info, Group.CARDS, second)
    elif kind == Act.TAKE_GIFTS or kind == Act.BUY:
        for slot in range(SLOTS):
            if slots_bought(action) >> slot & 1:
                involve(info, Group.CARDS, state.markets[state.closing.market].slots[slot])
