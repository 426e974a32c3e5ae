"""Played cards: entering play, damage, the past and obsolescence (NE-68, NE-78, NE-93 to NE-96)."""

from simkit.kernel import NO_ROW, note, queue, rule, total

from .census import is_active_for
from .components import Rules
from .decks import drop_start_card, start_card_holder
from .gains import add_points
from .ledger import Ledger
from .piles import add, remove
from .state import NONE, Player, State
from .vocabulary import COLOURS, RESOURCES, Banner, Cause, Origin, Place, Step


@rule
def play_card(
    state: State, rules: Rules, ledger: Ledger, seat: int, card: int, colour: int, origin: int
) -> None:
    """Place a card that is paid for, then its obsolescence, then its instant effect (NE-G11)."""
    spot, printed, record = state.spots[card], rules.cards[card], ledger.players[seat]
    spot.place, spot.seat, spot.colour = Place.ACTIVE, seat, colour
    add(state.players[seat].tableau, card)
    _count_in(state, rules, state.players[seat], card)
    note(ledger.card_played, seat, card, state.round + 1)
    record.played_from[origin] += 1
    if colour != Banner.NONE:
        record.played[colour] += 1
    if printed.makes_obsolete_count:
        queue(state.pending, Step.OBSOLESCENCE, seat, 1, card)
    if printed.instant.count:
        queue(state.pending, Step.INSTANT, seat, 1, card)


@rule
def make_obsolete(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    spot = state.spots[card]
    if is_active_for(state, seat, card):
        add_points(state, ledger, seat, rules.scoring.upgrade, Origin.UPGRADES)
    if spot.place == Place.ACTIVE or spot.place == Place.DAMAGED:
        retire(state, rules, ledger, card, Cause.OBSOLESCENCE)
    elif spot.place == Place.HAND:
        remove(state.players[spot.seat].hand, card)
        spot.place = Place.BOX
        _record_loss(ledger, spot.seat, card, Cause.OBSOLESCENCE)
    elif spot.place == Place.UNSEEN:
        # Its era has been dealt, so from now on everyone knows that it is in the box.
        holder, spot.place = start_card_holder(state, rules, card), Place.BOX
        if holder != NONE:
            drop_start_card(state.players[holder], rules.cards[card].number)
            _record_loss(ledger, holder, card, Cause.OBSOLESCENCE)


@rule
def damageable(rules: Rules, player: Player) -> int:
    """How many of a player's cards an effect could damage (NE-G27)."""
    personalities = player.personalities if rules.effects_damage_personalities else 0
    return total(player.counts) + personalities


@rule
def damage(state: State, rules: Rules, ledger: Ledger, card: int, cause: int) -> None:
    seat = state.spots[card].seat
    _move(state, rules, card, Place.DAMAGED)
    ledger.players[seat].damaged[cause] += 1
    note(ledger.card_damaged, seat, card)


@rule
def restore(state: State, rules: Rules, ledger: Ledger, card: int) -> None:
    _move(state, rules, card, Place.ACTIVE)
    ledger.players[state.spots[card].seat].repaired += 1


@rule
def retire(state: State, rules: Rules, ledger: Ledger, card: int, cause: int) -> None:
    send_to_past(state, rules, card)
    _record_loss(ledger, state.spots[card].seat, card, cause)


@rule
def send_to_past(state: State, rules: Rules, card: int) -> None:
    remove(state.players[state.spots[card].seat].tableau, card)
    _move(state, rules, card, Place.PAST)


@rule
def _record_loss(ledger: Ledger, seat: int, card: int, cause: int) -> None:
    ledger.players[seat].lost[cause] += 1
    note(ledger.card_lost, seat, card)


@rule
def _move(state: State, rules: Rules, card: int, place: int) -> None:
    """Whoever copies the card is affected as well as its owner."""
    state.spots[card].place = place
    for seat in range(rules.players):
        if seat == state.spots[card].seat or state.players[seat].token.target == card:
            recount(state, rules, seat)


@rule
def recount(state: State, rules: Rules, seat: int) -> None:
    """Work out again all that follows from a seat's tableau."""
    player = state.players[seat]
    player.personalities, player.damaged, player.immunities, player.evolutions = 0, 0, 0, 0
    player.working.size = 0
    for colour in range(COLOURS):
        player.counts[colour] = 0
    for colour in range(RESOURCES):
        player.discounts[colour] = 0
    for index in range(player.tableau.size):
        card = player.tableau.cards[index]
        if state.spots[card].place == Place.ACTIVE:
            _count_in(state, rules, player, card)
        else:
            player.damaged += 1
    if is_copying(state, player):
        _add_abilities(rules, player, player.token.target)


@rule
def is_copying(state: State, player: Player) -> bool:
    token = player.token
    if token.target == NONE:
        return False
    holder, target = state.spots[token.holder], state.spots[token.target]
    return holder.place == Place.ACTIVE and target.place == Place.ACTIVE


@rule
def _count_in(state: State, rules: Rules, player: Player, card: int) -> None:
    colour = state.spots[card].colour
    if colour == Banner.NONE:
        player.personalities += 1
    else:
        player.counts[colour] += 1
    player.evolutions += rules.cards[card].evolutions[state.era]
    _add_abilities(rules, player, card)


@rule
def _add_abilities(rules: Rules, player: Player, card: int) -> None:
    printed = rules.cards[card]
    if not printed.has_ability:
        return
    add(player.working, card)
    if printed.ignores != NO_ROW:
        player.immunities |= 1 << rules.disasters[printed.ignores].colour
    for colour in range(RESOURCES):
        player.discounts[colour] += printed.discount[colour]


@rule
def source_of(player: Player, card: int) -> int:
    """The player's own card that gives them an ability, which the ledger credits."""
    return player.token.holder if card == player.token.target else card


@rule
def is_used(state: State, seat: int, card: int, ability: int) -> bool:
    """A copied ability is used apart from its owner's."""
    token = state.players[seat].token
    return (token.used if card == token.target else state.spots[card].used) & ability != 0


@rule
def mark_used(state: State, seat: int, card: int, ability: int) -> None:
    token = state.players[seat].token
    if card == token.target:
        token.used |= ability
    else:
        state.spots[card].used |= ability


@rule
def refresh_abilities(state: State, player: Player) -> None:
    player.token.used = 0
    for index in range(player.tableau.size):
        state.spots[player.tableau.cards[index]].used = 0
