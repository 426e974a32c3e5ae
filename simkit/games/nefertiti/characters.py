"""Recruiting a character (NF-15 to NF-18), and the seven powers (G-17, G-22, G-23).

A character and its target are one action. Only the Merchant needs a second, for the card given.
"""

from simkit.kernel import (
    NO_ROW,
    Moves,
    has,
    interrupt,
    is_recorded,
    note,
    offer,
    rule,
    total,
    unpack,
)

from .collection import discard, gain_card, give_up_card, take_from_market
from .ledger import Ledger
from .money import share, withdraw
from .scoring import gift_value, score
from .state import EMPTY, FIRST_LOWER, MARKETS, SLOTS, Act, Player, Power, Rules, State, Step

FOREMAN_SERVANTS = 2


@rule
def may_recruit(player: Player) -> bool:
    return player.seals > 0 or player.free_characters != 0


@rule
def offer_characters(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    player = state.players[seat]
    offer(moves, Act.NO_CHARACTER)
    for row in range(rules.characters_count):
        if (player.seals > 0 and state.characters[row] > 0) or has(player.free_characters, row):
            _offer_targets(state, rules, seat, row, moves)


@rule
def _offer_targets(state: State, rules: Rules, seat: int, row: int, moves: Moves) -> None:
    power, player = rules.characters[row].power, state.players[seat]
    if power == Power.SCRIBE or power == Power.ROYAL_SERVANT:
        for gift in range(rules.gifts_count):
            own = player.gifts[gift] > 0
            if own if power == Power.SCRIBE else state.holders[gift] > own:
                offer(moves, Act.RECRUIT, row, gift)
    elif power == Power.TREASURER or power == Power.THIEF:
        _offer_markets(state, power, row, moves)
    elif power == Power.MERCHANT:
        _offer_rivals_cards(state, rules, seat, row, moves)
    elif power == Power.VIZIER or player.servants >= FOREMAN_SERVANTS:
        offer(moves, Act.RECRUIT, row)


@rule
def _offer_markets(state: State, power: int, row: int, moves: Moves) -> None:
    for index in range(MARKETS):
        market = state.markets[index]
        if market.is_open and power == Power.TREASURER and market.reserve > 0:
            offer(moves, Act.RECRUIT, row, index)
        if market.is_open and power == Power.THIEF:
            for slot in range(FIRST_LOWER, SLOTS):
                if market.slots[slot] != EMPTY:
                    offer(moves, Act.RECRUIT, row, index, slot)


@rule
def _offer_rivals_cards(state: State, rules: Rules, seat: int, row: int, moves: Moves) -> None:
    if total(state.players[seat].cards) == 0:
        return
    for rival in range(rules.players):
        for card in range(rules.cards_count):
            if rival != seat and state.players[rival].cards[card]:
                offer(moves, Act.RECRUIT, row, card, rival)


@rule
def recruit(state: State, rules: Rules, ledger: Ledger, seat: int, action: int, given: int) -> None:
    """Carry out a RECRUIT action. `given` is the Merchant's own card."""
    _, row, target, detail = unpack(action)
    player, character = state.players[seat], rules.characters[row]
    _pay_for(state, ledger, seat, row)
    before = score(state, rules, seat) if is_recorded(ledger.character_recruited) else 0
    if character.power == Power.SCRIBE:
        _score_type(state, rules, seat, target, character.amount)
    elif character.power == Power.VIZIER:
        player.prestige += character.amount * types_held(rules, player)
    elif character.power == Power.ROYAL_SERVANT:
        _make_rivals_discard(state, rules, seat, target)
    elif character.power == Power.TREASURER:
        market = state.markets[target]
        taken = withdraw(state, seat, market, share(market.reserve, character.amount, True))
        ledger.players[seat].deben_taken += taken
    elif character.power == Power.THIEF:
        take_from_market(state, rules, ledger, seat, state.markets[target], detail, 0)
    elif character.power == Power.MERCHANT:
        _hand_over(state, rules, detail, seat, target)
        _hand_over(state, rules, seat, detail, given)
    else:
        interrupt(state.pending, Step.PLACEMENT, seat)
    if is_recorded(ledger.character_recruited):
        note(ledger.character_recruited, seat, row, score(state, rules, seat) - before)


@rule
def _pay_for(state: State, ledger: Ledger, seat: int, row: int) -> None:
    player = state.players[seat]
    if has(player.free_characters, row):
        player.free_characters ^= 1 << row
        return
    player.seals -= 1
    state.seal_supply += 1
    state.seals_spent += 1
    state.characters[row] -= 1
    ledger.players[seat].seals_spent += 1


@rule
def types_held(rules: Rules, player: Player) -> int:
    types = 0
    for gift in range(rules.gifts_count):
        types += player.gifts[gift] > 0
    return types


@rule
def _score_type(state: State, rules: Rules, seat: int, gift: int, bonus: int) -> None:
    player = state.players[seat]
    player.prestige += player.gifts[gift] * (gift_value(rules, gift, state.holders[gift]) + bonus)
    for card in range(rules.cards_count):
        while rules.cards[card].gift == gift and player.cards[card]:
            discard(state, rules, seat, card)


@rule
def _make_rivals_discard(state: State, rules: Rules, seat: int, gift: int) -> None:
    for rival in range(rules.players):
        if rival != seat and state.players[rival].gifts[gift]:
            discard(state, rules, rival, _smallest_card(rules, state.players[rival], gift))


@rule
def _smallest_card(rules: Rules, player: Player, gift: int) -> int:
    smallest = NO_ROW
    for card in range(rules.cards_count):
        if rules.cards[card].gift != gift or player.cards[card] == 0:
            continue
        if smallest == NO_ROW or rules.cards[card].counts_as < rules.cards[smallest].counts_as:
            smallest = card
    return smallest


@rule
def _hand_over(state: State, rules: Rules, giver: int, receiver: int, card: int) -> None:
    give_up_card(state, rules, giver, card)
    gain_card(state, rules, receiver, card)
