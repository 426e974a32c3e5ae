"""The small choices: where a recruit goes, which good is restored, which card is kept or lost."""

from simkit.kernel import (
    Moves,
    bit_count,
    offer,
    pop_lowest,
    rule,
    take_next,
    take_one,
    unpack,
    upcoming,
)

from .cards import recall_spy
from .cities import appoint
from .components import Rules
from .founding import found, keep_bull, keep_governor
from .ledger import Ledger
from .muster import station
from .piles import (
    discard_rescript,
    discard_tactic,
    put_under,
    rescript_count,
    rescripts_of,
    tactics_of,
)
from .starters import recover_starter
from .state import Player, State, push
from .vocabulary import GOODS, STATE_BOARD, Act, Deck, Group, Step


@rule
def offer_cards(moves: Moves, act: int, group: int, cards: int) -> None:
    while cards:
        card, cards = pop_lowest(cards)
        offer(moves, act, group, card)


@rule
def spent_goods(player: Player) -> int:
    """The types of which any is spent."""
    goods = 0
    for good in range(GOODS):
        if player.spent[good]:
            goods |= 1 << good
    return goods


@rule
def is_over_limit(rules: Rules, player: Player, group: int) -> bool:
    """A tactic gained always forces a discard (OU-58, OU-68, OU-76)."""
    if group == Group.BUILDINGS:
        return bit_count(player.buildings) > rules.build.limit
    return group == Group.TACTICS or rescript_count(player) > rules.pray.rescript_limit


@rule
def offer_discards(player: Player, group: int, newest: int, moves: Moves) -> None:
    if group == Group.BUILDINGS:
        offer_cards(moves, Act.DISCARD, group, player.buildings & ~(1 << newest))
    elif group == Group.TACTICS:
        offer_cards(moves, Act.DISCARD, group, tactics_of(player))
    else:
        offer_cards(moves, Act.DISCARD, group, rescripts_of(player))


@rule
def apply_choice(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, third = unpack(action)
    if act == Act.STATION:
        _, chooser, _ = take_one(state.pending)
        station(state, ledger, chooser, first, 1)
    elif act == Act.RESTORE:
        _, chooser, _ = take_one(state.pending)
        state.players[chooser].spent[first] -= 1
    elif act == Act.DRAW_RESCRIPT:
        push(state, Step.GREAT_RESCRIPT, take_next(state.pending)[1])
    elif act == Act.TAKE:
        _take(state, rules, ledger, first, second, third)
    elif first == Group.SPIES:
        take_one(state.pending)
        _discard_spy(state, rules, second)
    else:
        _discard(state, rules, first, second)


@rule
def _take(state: State, rules: Rules, ledger: Ledger, group: int, card: int, city: int) -> None:
    kind, seat, _, _ = take_next(state.pending)
    if group == STATE_BOARD:
        found(state, rules, ledger, seat, card)
    elif group == Group.BULLS:
        keep_bull(state, ledger, seat, card)
    elif group == Group.TACTICS:
        recover_starter(rules, state.players[seat], card)
    elif kind == Step.KEEP:
        keep_governor(state, ledger, seat, card)
    else:
        appoint(state, ledger, city, card)


@rule
def _discard(state: State, rules: Rules, group: int, card: int) -> None:
    seat = upcoming(state.pending).seat
    if group == Group.RESCRIPTS:
        discard_rescript(state, rules, seat, card)
        return
    take_next(state.pending)
    if group == Group.TACTICS:
        discard_tactic(state, rules, seat, card)
        return
    state.players[seat].buildings ^= 1 << card
    state.players[seat].spent_buildings &= ~(1 << card)
    put_under(state, rules.buildings[card].deck, card)
    if rules.buildings[card].deck == Deck.FREE_BUILDINGS:
        push(state, Step.REFILL, seat, Deck.FREE_BUILDINGS)


@rule
def _discard_spy(state: State, rules: Rules, card: int) -> None:
    for owner in range(rules.players):
        for target in range(rules.players):
            if state.players[owner].spy_on[target] == card:
                recall_spy(state, owner, target)
