"""Rolling and picking the dice, and the tracks that the leftover zone moves (NE-14 to NE-23)."""

from simkit.kernel import NO_SEAT, Moves, draw_from, note, offer, queue, roll_die, rule

from .components import Rules
from .ledger import Ledger
from .state import Source, State, Tray, in_order, pick_place
from .unrest import drop_dice, raise_unrest
from .vocabulary import DIE_COLOURS, Act, DieColour, Phase, Reset, Step


@rule
def roll_zones(state: State, rules: Rules, ledger: Ledger) -> None:
    for zone in range(rules.players + 1):
        tray = state.zones[zone]
        tray.size = rules.dice.in_a_zone
        for slot in range(tray.size):
            die = tray.dice[slot]
            die.colour = draw_from(state, Source.BAG, state.bag)
            die.value = roll_die(state, Source.FACES, rules.dice.sides)
            note(ledger.die_rolled, NO_SEAT, die.colour, die.value)
    for seat in range(rules.players):
        state.players[seat].dropped, state.players[seat].picked = False, 0
    state.phase, state.seat = Phase.PICK, state.first


@rule
def offer_zones(state: State, rules: Rules, moves: Moves) -> None:
    for zone in range(rules.players + 1):
        if state.zones[zone].size:
            offer(moves, Act.PICK, zone)


@rule
def pick_zone(state: State, rules: Rules, ledger: Ledger, zone: int) -> None:
    seat, tray = state.seat, state.zones[zone]
    player, place = state.players[seat], pick_place(state, rules, seat)
    if place + 1 == rules.players and _aims_disasters(state, rules, zone):
        ledger.disaster_choices += 1
    player.dice.size, player.picked = tray.size, pips(tray)
    for slot in range(tray.size):
        die, held = tray.dice[slot], player.dice.dice[slot]
        held.colour, held.value = die.colour, die.value
        ledger.players[seat].dice[die.colour] += 1
        note(ledger.die_picked, seat, die.colour, die.value)
    tray.size = 0
    excess = max(player.picked - rules.unrest.threshold, 0)
    ledger.players[seat].pips_picked += player.picked
    note(ledger.pick_total, seat, place, player.picked)
    if excess:
        note(ledger.pick_unrest, seat, place, excess)
    raise_unrest(state, rules, ledger, seat, excess)
    if place + 1 < rules.players:
        state.seat = in_order(state, rules, place + 1)
    else:
        state.phase = Phase.ADVANCE


@rule
def _aims_disasters(state: State, rules: Rules, last_pick: int) -> bool:
    """Whether the other zone, if it were picked, would leave different disasters to strike."""
    for zone in range(rules.players + 1):
        if zone != last_pick and state.zones[zone].size:
            left, picked = state.zones[zone], state.zones[last_pick]
            return _disasters_from(state, rules, left) != _disasters_from(state, rules, picked)
    return False


@rule
def _disasters_from(state: State, rules: Rules, leftover: Tray) -> int:
    """The colours that would strike, as bits."""
    striking = 0
    for colour in range(DIE_COLOURS):
        space = int(state.tracks[colour])
        for slot in range(leftover.size):
            if leftover.dice[slot].colour == colour:
                space += leftover.dice[slot].value
        if colour != DieColour.BLACK and space >= rules.last_spaces[colour]:
            striking |= 1 << colour
    return striking


@rule
def advance_tracks(state: State, rules: Rules) -> None:
    for zone in range(rules.players + 1):
        while state.zones[zone].size:
            colour, value = return_die(state, state.zones[zone], 0)
            state.tracks[colour] = min(state.tracks[colour] + value, rules.last_spaces[colour])


@rule
def check_dark_age(state: State, rules: Rules, ledger: Ledger) -> None:
    if state.tracks[DieColour.BLACK] < rules.dark_age.last_space:
        return
    state.dark_ages += 1
    ledger.dark_age_rounds += 1
    note(ledger.dark_age, NO_SEAT, state.round)
    for place in range(rules.players):
        seat = in_order(state, rules, place)
        if rules.dark_age.dice_lost:
            queue(state.pending, Step.LOSE_DIE, seat, rules.dark_age.dice_lost)
        else:
            drop_dice(state.players[seat].dice, rules.dark_age.drop)
    if rules.dark_age.resets == Reset.AFTER_STRIKING:
        state.tracks[DieColour.BLACK] = 0


@rule
def return_die(state: State, tray: Tray, slot: int) -> tuple[int, int]:
    """Put a die back in the bag, and give its colour and value."""
    colour, value = tray.dice[slot].colour, tray.dice[slot].value
    tray.size -= 1
    for later in range(slot, tray.size):
        die, following = tray.dice[later], tray.dice[later + 1]
        die.colour, die.value = following.colour, following.value
    state.bag[colour] += 1
    return colour, value


@rule
def pips(tray: Tray) -> int:
    added = 0
    for slot in range(tray.size):
        added += tray.dice[slot].value
    return added


@rule
def is_repeat(tray: Tray, slot: int) -> bool:
    """Of two dice that are alike, only the first is offered."""
    die = tray.dice[slot]
    for earlier in range(slot):
        if tray.dice[earlier].colour == die.colour and tray.dice[earlier].value == die.value:
            return True
    return False
