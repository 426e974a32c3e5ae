"""What must hold of any state (NE-I1 to NE-I9). Counts are made again from each card's spot."""

from typing import Annotated

from simkit.kernel import NO_ROW, Int16, Record, bit_count, fresh, rule, total

from .census import Census, take_census
from .components import CARDS, Rules
from .decks import START_DECK, unseen_in
from .scoring import majority_points, variety_points
from .state import NONE, Player, State, Tray, round_in_era
from .vocabulary import (
    COLOURS,
    DIE_COLOURS,
    RESOURCES,
    Back,
    Banner,
    DieColour,
    Phase,
    Place,
    Reset,
)


class _Tally(Record):
    dice: Annotated[list[Int16], DieColour]
    colours: Annotated[list[Int16], Banner]
    discounts: Annotated[list[Int16], RESOURCES]


class _Listed(Record):
    times: Annotated[list[Int16], CARDS]


@rule
def invariants(state: State, rules: Rules) -> None:
    _check_dice(state, rules)
    _check_cards(state, rules)
    _check_start_cards(state, rules)
    _check_tracks(state, rules)
    _check_calendar(state, rules)
    _check_scoring(state, rules)
    for seat in range(rules.players):
        _check_player(state, rules, state.players[seat])
        _check_counts(state, rules, state.players[seat])


@rule
def _check_dice(state: State, rules: Rules) -> None:
    out = fresh(_Tally).dice
    for zone in range(rules.players + 1):
        _count_dice(rules, state.zones[zone], out)
    for seat in range(rules.players):
        _count_dice(rules, state.players[seat].dice, out)
    for colour in range(DIE_COLOURS):
        assert out[colour] + state.bag[colour] == rules.dice.bag[colour], "NE-I1: a die is astray"
    in_use = Phase.PICK <= state.phase <= Phase.SPEND
    assert in_use or total(out) == 0, "NE-I1: a die is out of the bag after the spend step"


@rule
def _count_dice(rules: Rules, tray: Tray, out: list[int]) -> None:
    assert 0 <= tray.size <= rules.dice.in_a_zone, "NE-I1: too many dice are held"
    for slot in range(tray.size):
        assert 1 <= tray.dice[slot].value <= rules.dice.sides, "NE-I1: a die has no such face"
        out[tray.dice[slot].colour] += 1


@rule
def _check_cards(state: State, rules: Rules) -> None:
    listed = fresh(_Listed).times
    for index in range(rules.table.columns):
        column = state.display[index]
        assert column.height <= rules.layout.column_height, "NE-I7: a column has grown"
        for level in range(column.height):
            _check_on_table(state, rules, column.cards[level], Place.DISPLAY, listed)
    assert state.offer.size <= rules.table.personalities, "NE-I7: the offer has grown"
    for index in range(state.offer.size):
        _check_on_table(state, rules, state.offer.cards[index], Place.OFFER, listed)
    for seat in range(rules.players):
        _check_owned(state, rules, seat, listed)
    astray = 0
    for card in range(rules.cards_count):
        astray += listed[card] != (Place.DISPLAY <= state.spots[card].place <= Place.DAMAGED)
    assert astray == 0, "NE-I2: a card is not in exactly one place"


@rule
def _check_on_table(state: State, rules: Rules, card: int, place: int, listed: list[int]) -> None:
    back = Back.TECHNOLOGIES if place == Place.DISPLAY else Back.PERSONALITIES
    assert state.spots[card].place == place, "NE-I2: a card on the table is elsewhere too"
    printed = rules.cards[card]
    assert printed.deck == back and printed.era == state.era + 1, "NE-I7: dealt from a wrong deck"
    listed[card] += 1


@rule
def _check_owned(state: State, rules: Rules, seat: int, listed: list[int]) -> None:
    player = state.players[seat]
    for index in range(player.hand.size):
        card = player.hand.cards[index]
        spot = state.spots[card]
        assert spot.place == Place.HAND and spot.seat == seat, "NE-I2: a hand card is elsewhere too"
        assert rules.cards[card].colour != Banner.NONE, "NE-I2: a personality is in a hand"
        listed[card] += 1
    for index in range(player.tableau.size):
        card = player.tableau.cards[index]
        spot, printed = state.spots[card], rules.cards[card]
        in_play = spot.place == Place.ACTIVE or spot.place == Place.DAMAGED
        assert in_play and spot.seat == seat, "NE-I2: a played card is elsewhere too"
        is_other = spot.colour == printed.or_colour and spot.colour != Banner.NONE
        assert spot.colour == printed.colour or is_other, "NE-I7: a card has a colour not its own"
        outlived = spot.colour == Banner.NONE and printed.era != state.era + 1
        assert not outlived, "NE-I7: a personality has outlived its era"
        listed[card] += 1


@rule
def _check_start_cards(state: State, rules: Rules) -> None:
    left = unseen_in(state, rules.decks[START_DECK])
    for seat in range(rules.players):
        player = state.players[seat]
        assert player.start_cards & ~left == 0, "NE-I2: a starting card is in two places"
        assert bit_count(player.start_cards) == player.start_size, "NE-I2: a hand is miscounted"
        left ^= player.start_cards


@rule
def _check_tracks(state: State, rules: Rules) -> None:
    for colour in range(DIE_COLOURS):
        space, last = state.tracks[colour], rules.last_spaces[colour]
        assert 0 <= space <= last, "NE-I5: a marker is off its track"
        may_be_due = colour == DieColour.BLACK or Phase.SPEND <= state.phase <= Phase.DISASTERS
        assert space < last or may_be_due, "NE-I5: a disaster was left unresolved"
    is_fresh = round_in_era(state, rules) == 0 and state.phase <= Phase.ADVANCE
    if is_fresh and rules.dark_age.resets != Reset.NEVER:
        assert state.tracks[DieColour.BLACK] == 0, "NE-I5: the black marker was not reset"


@rule
def _check_calendar(state: State, rules: Rules) -> None:
    assert 0 <= round_in_era(state, rules) < rules.rounds_per_era, "NE-I9: no such round"
    is_over = state.phase == Phase.OVER
    assert state.scorings == state.era + is_over, "NE-I9: an era was not scored once"
    assert not is_over or state.round + 1 == rules.eras * rules.rounds_per_era, "NE-I9: too short"
    passes = (state.round - state.era) * rules.order.passes_each_round
    passes += state.era * rules.order.passes_each_era
    assert state.first == passes % rules.players, "NE-I9: the wrong seat leads the round"


@rule
def _check_scoring(state: State, rules: Rules) -> None:
    census, majorities, scoring = fresh(Census), 0, rules.scoring
    take_census(state, rules, census)
    for seat in range(rules.players):
        variety = variety_points(rules, census, seat)
        majority = majority_points(rules, census, seat)
        assert variety <= COLOURS * scoring.variety, "NE-I8: too many points for variety"
        assert majority * scoring.variety <= variety * scoring.majority, "NE-I8: an empty majority"
        majorities += majority
    assert majorities <= COLOURS * scoring.majority, "NE-I8: a majority is shared"


@rule
def _check_player(state: State, rules: Rules, player: Player) -> None:
    assert player.vp >= 0, "NE-I3: a score is negative"
    for resource in range(RESOURCES):
        assert player.resources[resource] >= 0, "NE-I3: a resource is owed"
    assert 0 <= player.unrest < rules.unrest.last_space, "NE-I4: unrest is off its track"
    if state.phase > Phase.SPEND:
        dice = (state.round + 1) * rules.dice.in_a_zone - state.dark_ages * rules.dark_age.dice_lost
        assert player.actions == dice, "NE-I6: a player has not had one action for each die"


@rule
def _check_counts(state: State, rules: Rules, player: Player) -> None:
    """What `tableau` keeps up to date as cards come and go."""
    tally, token = fresh(_Tally), player.token
    working, immunities, damaged = 0, 0, 0
    for index in range(player.tableau.size + 1):
        is_copy = index == player.tableau.size
        card = token.target if is_copy else player.tableau.cards[index]
        if card == NONE or (is_copy and state.spots[token.holder].place != Place.ACTIVE):
            continue
        if state.spots[card].place != Place.ACTIVE:
            damaged += not is_copy
            continue
        printed = rules.cards[card]
        tally.colours[state.spots[card].colour] += not is_copy
        working += printed.has_ability
        if printed.ignores != NO_ROW:
            immunities |= 1 << rules.disasters[printed.ignores].colour
        for colour in range(RESOURCES):
            tally.discounts[colour] += printed.discount[colour]
    stale = working != player.working.size or immunities != player.immunities
    stale |= damaged != player.damaged or tally.colours[Banner.NONE] != player.personalities
    for colour in range(COLOURS):
        stale |= tally.colours[colour] != player.counts[colour]
    for colour in range(RESOURCES):
        stale |= tally.discounts[colour] != player.discounts[colour]
    assert not stale, "NE-I2: a tableau is miscounted"
