"""A player's turn: a card, one main action, and the draw (EZ-18 to EZ-25)."""

from simkit.kernel import (
    Moves,
    draw_up_to,
    fresh,
    note,
    offer,
    pile_size,
    play_from_hand,
    pop_lowest,
    queue,
    rule,
    unpack,
)

from .auxiliary import offer_extras
from .city import offer_grey
from .components import PILES, Rules
from .holdings import banners_for, excess, hand_limit, in_turn_order
from .ledger import Ledger
from .state import CHARACTER_DECKS, NONE, Player, State, Turn
from .temple import offer_red
from .torah import offer_blue
from .tracks import restart_tent_counts
from .vocabulary import COLOURS, Act, Colour, Job, Phase, Power, Step


@rule
def begin_turn(state: State, seat: int) -> None:
    state.phase, state.seat = Phase.TURN, seat
    _clear_turn(state)
    restart_tent_counts(state)


@rule
def _clear_turn(state: State) -> None:
    state.turn = fresh(Turn)
    state.turn.card, state.turn.colour, state.turn.site = NONE, NONE, NONE


@rule
def offer_turn(state: State, rules: Rules, moves: Moves) -> None:
    turn = state.turn
    if turn.card == NONE:
        _offer_cards(rules, state.players[state.seat], moves)
    elif turn.colour == NONE:
        for colour in range(COLOURS):
            offer(moves, Act.RED + colour)
    else:
        if turn.colour == Colour.RED:
            offer_red(state, rules, moves)
        elif turn.colour == Colour.GREY:
            offer_grey(state, rules, moves)
        else:
            offer_blue(state, rules, moves)
        offer(moves, Act.END_TURN)
    offer_extras(state, rules, moves)


@rule
def _offer_cards(rules: Rules, player: Player, moves: Moves) -> None:
    """Empty piles are all alike, so only the first is offered."""
    for pile in range(PILES):
        height, hand = player.piles[pile].height, player.characters.hand
        if height >= rules.pile_height and not player.powers[Power.LARGER_HAND]:
            continue
        while hand:
            card, hand = pop_lowest(hand)
            offer(moves, Act.PLAY, card, pile)
        if height == 0:
            return


@rule
def apply_turn(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, card, pile, _ = unpack(action)
    if act == Act.PLAY:
        _play_card(state, rules, ledger, card, pile)
    elif act == Act.END_TURN:
        _end_turn(state, rules, ledger)
    else:
        player, colour = state.players[state.seat], act - Act.RED
        state.turn.colour = colour
        state.turn.idle_levites = player.workers[Job.LEVITE] if colour == Colour.RED else 0
        player.actions[colour] += 1
        note(ledger.action_taken, state.seat, colour, banners_for(state, colour))


@rule
def _play_card(state: State, rules: Rules, ledger: Ledger, card: int, pile: int) -> None:
    player = state.players[state.seat]
    play_from_hand(player.characters, card)
    player.board |= 1 << card
    player.piles[pile].top = state.turn.card = card
    player.piles[pile].height += 1
    player.cards_played += 1
    note(ledger.character_played, state.seat, card)
    for colour in range(COLOURS):
        state.turn.banners[colour] += banners_showing(rules, player, colour)


@rule
def banners_showing(rules: Rules, player: Player, colour: int) -> int:
    """On the top card of each pile, and on tucked characters and heroes."""
    banners = player.permanent[colour]
    for pile in player.piles:
        if pile.height:
            banners += rules.characters[pile.top].banners[colour]
    return banners


@rule
def _end_turn(state: State, rules: Rules, ledger: Ledger) -> None:
    colour = state.turn.colour
    ledger.players[state.seat].banners_wasted[colour] += banners_for(state, colour)
    state.phase = Phase.AFTER_TURN
    _clear_turn(state)
    queue_draw(state, rules, state.seat)
    queue_storage(state, rules, state.seat)
    queue(state.pending, Step.NEXT_TURN, state.seat)


@rule
def queue_draw(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    if player.characters.hand_size < hand_limit(rules, player) and pile_size(player.characters):
        queue(state.pending, Step.DRAW, seat)


@rule
def draw_characters(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    draw_up_to(state, CHARACTER_DECKS + seat, player.characters, hand_limit(rules, player))


@rule
def queue_storage(state: State, rules: Rules, first: int) -> None:
    for later in range(rules.players):
        seat = in_turn_order(rules, first, later)
        if excess(rules, state.players[seat]):
            queue(state.pending, Step.STORE, seat)
