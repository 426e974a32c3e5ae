"""Buying buildings and tactics (OU-56 to OU-61, OU-75 to OU-79, OU-G13, OU-G14, OU-G31)."""

from simkit.kernel import NO_SEAT, Moves, note, offer, pop_lowest, rule

from .components import Rules
from .gains import announce
from .ledger import Ledger
from .paying import can_pay_unseen, charge, lacking, substitutes
from .piles import deck_size, draw_openly, draw_secretly
from .state import Progress, State, push
from .vocabulary import BY_ORDER, Act, Deck, Deed, Group, Step


@rule
def is_basic_purchase(order: Progress, deck: int) -> bool:
    """Any other is the further purchase of an enhanced order, which is never discounted."""
    return order.purchases > 0 and deck != Deck.GREAT_BUILDINGS and deck != Deck.GREAT_TACTICS


@rule
def offer_purchases(state: State, rules: Rules, seat: int, deck: int, moves: Moves) -> None:
    is_basic, player = is_basic_purchase(state.order, deck), state.players[seat]
    if not (is_basic or state.order.extra_purchase):
        return
    market, funds = state.piles[deck].market, substitutes(state, rules, seat, is_basic)
    while market:
        card, market = pop_lowest(market)
        if deck <= Deck.GREAT_BUILDINGS:
            if lacking(rules, player, rules.buildings[card].cost) <= funds:
                offer(moves, Act.CONSTRUCT, card)
        elif lacking(rules, player, rules.tactics[card].cost) <= funds:
            offer(moves, Act.BUY_TACTIC, card)
    has_unseen = deck != Deck.FREE_BUILDINGS and deck_size(state, deck) > 0
    if has_unseen and can_pay_unseen(state, rules, seat, deck, is_basic):
        offer(moves, Act.BUY_UNSEEN, deck)


@rule
def use_purchase(order: Progress, deck: int) -> None:
    order.discountable = is_basic_purchase(order, deck)
    if order.discountable:
        order.purchases -= 1
    else:
        order.extra_purchase = False


@rule
def buy_building(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    deck = rules.buildings[card].deck
    use_purchase(state.order, deck)
    state.piles[deck].market ^= 1 << card
    _construct(state, rules, ledger, seat, card)


@rule
def buy_tactic(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    deck = rules.cards[card].deck
    use_purchase(state.order, deck)
    state.piles[deck].market ^= 1 << card
    state.players[seat].shown_tactics |= 1 << card
    _pay_for_tactic(state, rules, ledger, seat, card)


@rule
def take_unseen(state: State, rules: Rules, ledger: Ledger, seat: int, deck: int) -> None:
    ledger.players[seat].unseen_purchases += 1
    if deck <= Deck.GREAT_BUILDINGS:
        card = draw_openly(state, deck)
        note(ledger.building_offered, NO_SEAT, card)
        _construct(state, rules, ledger, seat, card)
    else:
        card = draw_secretly(state, seat, deck)
        note(ledger.tactic_offered, NO_SEAT, card)
        _pay_for_tactic(state, rules, ledger, seat, card)


@rule
def _construct(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    ledger.players[seat].buildings_built += 1
    note(ledger.building_built, seat, card, state.round)
    announce(state, seat, Deed.CONSTRUCT, BY_ORDER)
    gain_building(state, rules, seat, card)
    charge(state, seat, rules.buildings[card].cost)


@rule
def gain_building(state: State, rules: Rules, seat: int, card: int) -> None:
    state.players[seat].buildings |= 1 << card
    push(state, Step.DISCARD, seat, Group.BUILDINGS, card)
    if rules.buildings[card].deck == Deck.FREE_BUILDINGS:
        push(state, Step.REFILL, seat, Deck.FREE_BUILDINGS)


@rule
def _pay_for_tactic(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    ledger.players[seat].tactics_bought += 1
    note(ledger.tactic_bought, seat, card, state.round)
    announce(state, seat, Deed.BUY_TACTIC, BY_ORDER)
    push(state, Step.DISCARD, seat, Group.TACTICS)
    charge(state, seat, rules.tactics[card].cost)
