"""Setting up (NF-1 to NF-12, NF-58 to NF-60)."""

from simkit.kernel import NO_SEAT, Data, Grant, game_trait, interrupt, note, roll, rule

from .collection import gain_card
from .ledger import Ledger
from .reopening import refill
from .stalls import PATTERN_STEPS
from .state import EMPTY, MARKETS, SLOTS, Group, Rules, Source, Stall, State, Step
from .turn import begin_turn

LOUQSOR = MARKETS - 1


def prepare(rules: Rules, data: Data) -> None:
    for gift in rules.gifts:
        gift.by_holders[1:] = gift.one_holder, gift.two_holders, *[gift.more_holders] * 2
    for card in rules.cards[: rules.cards_count]:
        card.in_play = card.copies if rules.players == 4 or card.with_three else 0
        rules.deck_size += card.in_play
    for character in rules.characters[: rules.characters_count]:
        left_out = character.out_with_three if rules.players == 3 else 0
        character.in_play = max(character.copies - left_out, 0)
    for row in range(rules.squares_count):
        stall = rules.stalls[rules.squares[row].stall]
        stall.squares[stall.size] = row
        stall.size += 1
    for stall in rules.stalls:
        _link_squares(rules, stall)


def _link_squares(rules: Rules, stall: Stall) -> None:
    squares = [rules.squares[row] for row in stall.squares[: stall.size]]
    for square in squares:
        higher = [other.bid for other in squares if other.bid > square.bid]
        square.higher_bids, square.next_bid = len(higher), min(higher, default=0)
    for direction, steps in enumerate(PATTERN_STEPS.get(stall.condition, [])):
        for square in squares:
            square.links[direction] = sum(
                1 << place
                for place, other in enumerate(squares)
                if (other.row - square.row, other.column - square.column) in steps
            )


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    """Whoever wins the roll for the start is called seat 1 (G-14)."""
    for seat in range(rules.players):
        player = state.players[seat]
        player.deben = rules.purses.four[seat] if rules.players == 4 else rules.purses.three[seat]
        player.servants = rules.servants
        ledger.players[seat].deben_lowest = player.deben
    for row in range(rules.characters_count):
        state.characters[row] = rules.characters[row].in_play
        for _ in range(state.characters[row]):
            note(ledger.character_offered, NO_SEAT, row)
    for card in range(rules.cards_count):
        state.pile[card] = rules.cards[card].in_play
    state.pile_size, state.seal_supply = rules.deck_size, rules.seals
    state.closing.market = EMPTY
    _set_up_markets(state, rules, ledger)
    begin_turn(state)


@rule
def _set_up_markets(state: State, rules: Rules, ledger: Ledger) -> None:
    at_random = roll(state, Source.LAYOUT, 1 << MARKETS)
    state.layout = game_trait(state, rules.traits.layout, Source.LAYOUT, at_random)
    state.closed_market = game_trait(state, rules.traits.first_closed, Source.FIRST_CLOSED, LOUQSOR)
    ledger.layout, ledger.first_closed = state.layout, state.closed_market
    for index in range(MARKETS):
        market, board = state.markets[index], rules.markets[index]
        market.stall = board.right if state.layout >> index & 1 else board.left
        market.reserve = rules.starting_reserve
        for slot in range(SLOTS):
            market.slots[slot] = EMPTY
        if index != state.closed_market:
            refill(state, rules, ledger, index)


@rule
def grant(state: State, rules: Rules, ledger: Ledger, granted: Grant) -> None:
    """Each is an extra copy, so that the rest of the deal stays as it was."""
    if granted.item.group == Group.CARDS:
        state.granted_cards |= 1 << granted.item.row
        gain_card(state, rules, granted.seat, granted.item.row)
        return
    player = state.players[granted.seat]
    if granted.seat == state.seat and not player.free_characters:
        interrupt(state.pending, Step.CHARACTER, state.seat)
    player.free_characters |= 1 << granted.item.row
    state.granted_characters |= 1 << granted.item.row
