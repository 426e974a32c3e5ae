"""The spend step: flipping a die, the seven actions, and whose turn is next (NE-24 to NE-59)."""

from simkit.kernel import Moves, fresh, note, offer, queue, rule

from .components import Card, Rules
from .decks import Reach, gather, lift, put_in_hand
from .dice import is_repeat, return_die
from .gains import pay, receive
from .ledger import From, Ledger
from .moves import offer_card, read
from .state import FLIPPED, Player, State, acting_place, in_order
from .tableau import is_used, mark_used, play_card
from .unrest import lower_unrest, raise_unrest
from .vocabulary import RESOURCES, Ability, Act, Banner, DieColour, Flips, Gain, Phase


@rule
def begin_spending(state: State, rules: Rules) -> None:
    place = rules.players - 1 if rules.order.spend_reversed else 0
    state.phase, state.seat = Phase.SPEND, in_order(state, rules, place)


@rule
def offer_turn(state: State, rules: Rules, moves: Moves) -> None:
    player, reach = state.players[state.seat], fresh(Reach)
    gather(state, rules, player, reach)
    for slot in range(player.dice.size):
        if is_repeat(player.dice, slot):
            continue
        _offer_flips(state, rules, slot, moves)
        for index in range(reach.size):
            _offer_plays(rules, player, reach.cards[index], slot, moves)
        for index in range(reach.available):
            offer_card(moves, Act.RESEARCH, reach.cards[index], slot)
        _offer_personalities(state, rules, player, slot, moves)
        is_black = player.dice.dice[slot].colour == DieColour.BLACK
        offer(moves, Act.REDUCE_UNREST if is_black else Act.GAIN_RESOURCES, 0, 0, slot)
        offer(moves, Act.REPAIR, 0, 0, slot)


@rule
def _offer_flips(state: State, rules: Rules, slot: int, moves: Moves) -> None:
    player = state.players[state.seat]
    for index in range(player.working.size):
        card = player.working.cards[index]
        flips = rules.cards[card].flips
        fits = flips == Flips.ANY or flips == player.dice.dice[slot].colour
        if fits and not is_used(state, state.seat, card, FLIPPED):
            offer_card(moves, Act.FLIP, card, slot)


@rule
def _offer_plays(rules: Rules, player: Player, card: int, slot: int, moves: Moves) -> None:
    printed, die = rules.cards[card], player.dice.dice[slot]
    if printed.colour == Banner.PURPLE:
        if technologies_lacking(player, printed) == 0:
            offer_card(moves, Act.EXPAND, card, slot)
        return
    for colour in (printed.colour, printed.or_colour):
        if colour == Banner.NONE:
            continue
        paid = die.value if die.colour == colour else 0
        if price(player, printed, colour) - paid <= player.resources[colour]:
            offer_card(moves, Act.DEVELOP, card, slot, colour)


@rule
def _offer_personalities(
    state: State, rules: Rules, player: Player, slot: int, moves: Moves
) -> None:
    die = player.dice.dice[slot]
    for index in range(state.offer.size):
        card = state.offer.cards[index]
        rise = unrest_to_enlist(rules.cards[card], die.colour, die.value)
        if player.unrest + rise <= rules.unrest.last_space:
            offer_card(moves, Act.ENLIST, card, slot)


@rule
def price(player: Player, card: Card, colour: int) -> int:
    return max(card.cost - player.discounts[colour], 0)


@rule
def technologies_lacking(player: Player, territory: Card) -> int:
    lacking = 0
    for colour in range(RESOURCES):
        lacking += max(territory.needs[colour] - player.counts[colour], 0)
    return lacking


@rule
def unrest_to_enlist(card: Card, colour: int, value: int) -> int:
    """Negative where a black die more than pays."""
    return card.cost - (value if colour == DieColour.BLACK else 0)


@rule
def flip_die(state: State, rules: Rules, ledger: Ledger, card: int, slot: int) -> None:
    die = state.players[state.seat].dice.dice[slot]
    die.value = rules.dice.sides + 1 - die.value
    mark_used(state, state.seat, card, FLIPPED)
    note(ledger.ability, state.seat, Ability.FLIP)


@rule
def take_action(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, card, slot, paid_in = read(action)
    seat, player = state.seat, state.players[state.seat]
    colour, value = return_die(state, player.dice, slot)
    used = 0
    if act == Act.DEVELOP:
        used = _develop(state, rules, ledger, card, paid_in, value if colour == paid_in else 0)
    elif act == Act.EXPAND:
        _take_and_play(state, rules, ledger, card, Banner.PURPLE)
    elif act == Act.RESEARCH:
        _take(state, rules, ledger, card)
        put_in_hand(state, seat, card)
        note(ledger.card_researched, seat, card, state.round + 1)
    elif act == Act.ENLIST:
        used = _enlist(state, rules, ledger, card, colour, value)
    elif act == Act.REDUCE_UNREST:
        lower_unrest(state, ledger, seat, rules.unrest.reduction)
    elif act == Act.GAIN_RESOURCES:
        receive(state, ledger, seat, colour, value)
        used = value
    elif rules.repairs:
        queue(state.pending, Gain.REPAIR, seat, rules.repairs)
    ledger.players[seat].actions[act] += 1
    ledger.players[seat].pips_wasted += value - used
    player.actions += 1
    state.turns += 1
    _pass_turn(state, rules)


@rule
def _develop(state: State, rules: Rules, ledger: Ledger, card: int, colour: int, paid: int) -> int:
    """Resources cover just what the die does not (NE-G6). Gives the pips that counted."""
    due = price(state.players[state.seat], rules.cards[card], colour)
    if due < rules.cards[card].cost:
        note(ledger.ability, state.seat, Ability.DISCOUNT)
    pay(state, ledger, state.seat, colour, max(due - paid, 0))
    _take_and_play(state, rules, ledger, card, colour)
    return min(paid, due)


@rule
def _enlist(state: State, rules: Rules, ledger: Ledger, card: int, colour: int, value: int) -> int:
    """Gives the pips that counted."""
    printed, before = rules.cards[card], state.players[state.seat].unrest
    rise = unrest_to_enlist(printed, colour, value)
    if rise > 0:
        raise_unrest(state, rules, ledger, state.seat, rise)
    else:
        lower_unrest(state, ledger, state.seat, -rise)
    _take_and_play(state, rules, ledger, card, Banner.NONE)
    return min(printed.cost - rise, printed.cost + before)


@rule
def _take_and_play(state: State, rules: Rules, ledger: Ledger, card: int, colour: int) -> None:
    play_card(state, rules, ledger, state.seat, card, colour, _take(state, rules, ledger, card))


@rule
def _take(state: State, rules: Rules, ledger: Ledger, card: int) -> int:
    seat = state.seat
    origin = lift(state, rules, seat, card)
    if origin != From.RESEARCH:
        note(ledger.card_taken, seat, card, state.round + 1)
    if origin <= From.OFFER:
        note(ledger.acting_card, seat, acting_place(state, rules, seat), rules.cards[card].cost)
    return origin


@rule
def _pass_turn(state: State, rules: Rules) -> None:
    step = rules.players - 1 if rules.order.spend_reversed else 1
    for _ in range(rules.players):
        state.seat = (state.seat + step) % rules.players
        if state.players[state.seat].dice.size:
            return
    state.phase = Phase.DISASTERS
