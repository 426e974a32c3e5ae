"""The order of play (NE-12): who must choose, among what, and what follows.

The queue is resolved first. When it is empty, the phase says who moves.
"""

from simkit.kernel import (
    CHANCE,
    NOBODY,
    ActionInfo,
    Moves,
    involve,
    queue,
    rule,
    take_next,
    upcoming,
)

from . import choices, dice, effects, eras, turn
from .components import Rules
from .decks import START_DECK, draw_number, note_offers, unseen_in
from .disasters import strike_next
from .ledger import From, Ledger
from .moves import NO_DIE, read
from .state import State, round_in_era
from .tableau import play_card
from .vocabulary import Act, Banner, Gain, Group, Phase, Place, Step


@rule
def mover(state: State, rules: Rules) -> int:
    if state.pending.count:
        return upcoming(state.pending).seat
    if state.phase == Phase.ROLL or state.phase == Phase.NEW_ERA:
        return CHANCE
    return NOBODY if state.phase == Phase.OVER else state.seat


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    if state.pending.count:
        choices.offer_choices(state, rules, upcoming(state.pending), moves)
    elif state.phase == Phase.PICK:
        dice.offer_zones(state, rules, moves)
    elif state.phase == Phase.SPEND:
        turn.offer_turn(state, rules, moves)
    else:
        effects.offer_production(state, rules, moves)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, subject, slot, _ = read(action)
    if state.pending.count:
        choices.apply_choice(state, rules, ledger, action)
    elif act <= Act.REPAIR:
        turn.take_action(state, rules, ledger, action)
    elif act == Act.PICK:
        dice.pick_zone(state, rules, ledger, subject)
    elif act == Act.FLIP:
        turn.flip_die(state, rules, ledger, subject, slot)
    elif act == Act.PRODUCE:
        effects.produce(state, rules, ledger, subject)
    else:
        effects.end_production(state, rules)
    run_on(state, rules, ledger)


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    if state.phase == Phase.NEW_ERA:
        eras.begin_new_era(state, rules, ledger)
        run_on(state, rules, ledger)
        return
    if round_in_era(state, rules) == 0:
        note_offers(state, rules, ledger)
    dice.roll_zones(state, rules, ledger)


@rule
def run_on(state: State, rules: Rules, ledger: Ledger) -> None:
    """Do all that needs neither a choice nor chance."""
    while True:
        if state.pending.count:
            if choices.needs_choice(state, rules, upcoming(state.pending)):
                return
            kind, seat, amount, card = take_next(state.pending)
            effects.resolve(state, rules, ledger, kind, seat, amount, card)
        elif not _step_on(state, rules, ledger):
            return


@rule
def _step_on(state: State, rules: Rules, ledger: Ledger) -> bool:
    """Take the round one step further, and say whether that was possible without a move."""
    if state.phase == Phase.OPENING:
        if not _keep_a_promise(state, rules, ledger):
            state.phase = Phase.ROLL
    elif state.phase == Phase.ADVANCE:
        dice.advance_tracks(state, rules)
        dice.check_dark_age(state, rules, ledger)
        turn.begin_spending(state, rules)
    elif state.phase == Phase.DISASTERS:
        if not strike_next(state, rules, ledger):
            state.phase, state.seat = Phase.PRODUCTION, state.first
    elif state.phase == Phase.PRODUCTION and not effects.can_produce(state, rules):
        effects.end_production(state, rules)
    elif state.phase == Phase.CLEANUP:
        eras.clean_up(state, rules, ledger)
    else:
        return False
    return True


@rule
def _keep_a_promise(state: State, rules: Rules, ledger: Ledger) -> bool:
    """Play a granted card whose round has come, and say whether there was one."""
    due = round_in_era(state, rules) + 1 == min(rules.grant_round, rules.rounds_per_era)
    for card in range(rules.cards_count if due and state.promises else 0):
        spot, printed = state.spots[card], rules.cards[card]
        if spot.place == Place.PROMISED and printed.era == state.era + 1:
            state.promises -= 1
            if printed.or_colour == Banner.NONE:
                play_card(state, rules, ledger, spot.seat, card, printed.colour, From.GRANT)
            else:
                queue(state.pending, Step.NAME_COLOUR, spot.seat, 1, card)
            return True
    return False


@rule
def settled(state: State, rules: Rules, seat: int) -> bool:
    """A move is unfinished while the seat has cards to choose. Features count resources owed."""
    if state.pending.count == 0:
        return True
    step = upcoming(state.pending)
    return step.seat != seat or step.kind == Gain.ANY or step.kind == Gain.PAY


@rule
def redeal(state: State, rules: Rules, seat: int) -> None:
    """Only starting cards are secret. Decks hold no order, so there is nothing else to invent."""
    own = state.players[seat].start_cards | state.players[seat].start_boxed
    left = unseen_in(state, rules.decks[START_DECK]) & ~own
    for other in range(len(state.players)):
        rival = state.players[other]
        if other != seat:
            rival.start_cards, rival.start_boxed = 0, 0
            for _ in range(rival.start_size):
                rival.start_cards |= 1 << draw_number(state, rules, START_DECK, left)
                left &= ~rival.start_cards


@rule
def action_info(state: State, rules: Rules, action: int, info: ActionInfo) -> None:
    """The card that an action takes or plays. Using, harming or repairing one names no item."""
    act, card, slot, _ = read(action)
    if act <= Act.ENLIST and slot != NO_DIE:
        involve(info, Group.CARDS, card)
