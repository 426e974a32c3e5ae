"""Buildings, spies and rescripts at work (OU-49, OU-50, OU-62, OU-69, OU-G12, OU-G29, OU-G32)."""

from simkit.kernel import (
    Moves,
    has,
    note,
    offer,
    offer_each,
    pop_lowest,
    rule,
    take_next,
    unpack,
    upcoming,
)

from .components import Rules
from .gains import give
from .ledger import Ledger
from .piles import (
    discard_rescript,
    draw_secretly,
    put_under,
    rescript_count,
    rescripts_of,
    reveal,
)
from .state import NONE, State, push
from .vocabulary import ORDER_PHASE_OPENS, SPY_DRAWN, Act, Deck, Moment, Origin, Step


@rule
def react(state: State, rules: Rules, doer: int, deed: int, origin: int) -> None:
    """The doer's buildings come first. Then, in turn order, each rival's buildings and spy."""
    for position in range(rules.players - 1, -1, -1):
        seat = state.turn_order[position]
        if seat == doer:
            continue
        player = state.players[seat]
        spy = player.spy_on[doer]
        if spy != NONE and rules.spies[spy].trigger == deed and origin != Origin.SPIES:
            push(state, Step.SPY_PAYS, seat, doer, spy)
        if player.buildings & rules.rival_buildings[deed]:
            push(state, Step.BUILDINGS, seat, deed, 1)
    if state.players[doer].buildings & rules.own_buildings[deed]:
        push(state, Step.BUILDINGS, doer, deed, 0)


@rule
def spy_pays(state: State, rules: Rules, ledger: Ledger, seat: int, target: int, spy: int) -> None:
    player = state.players[seat]
    if player.spy_on[target] == spy and not has(player.spent_spies, target):
        player.spent_spies |= 1 << target
        note(ledger.spy_paid, seat, spy)
        give(state, seat, rules.spies[spy].reward, Origin.SPIES)


@rule
def usable_buildings(state: State, rules: Rules, seat: int, deed: int, by_rival: int) -> int:
    player = state.players[seat]
    set_off = rules.rival_buildings[deed] if by_rival else rules.own_buildings[deed]
    return player.buildings & set_off & ~player.spent_buildings


@rule
def must_choose_building(state: State, rules: Rules, seat: int, deed: int, by_rival: int) -> bool:
    usable = usable_buildings(state, rules, seat, deed, by_rival)
    return usable != 0 and usable & rules.plain_buildings == 0


@rule
def use_plain_building(
    state: State, rules: Rules, ledger: Ledger, seat: int, deed: int, by_rival: int
) -> None:
    plain = usable_buildings(state, rules, seat, deed, by_rival) & rules.plain_buildings
    if plain:
        push(state, Step.BUILDINGS, seat, deed, by_rival)
        _use_building(state, rules, ledger, seat, pop_lowest(plain)[0])


@rule
def offer_buildings(state: State, rules: Rules, moves: Moves) -> None:
    step = upcoming(state.pending)
    usable = usable_buildings(state, rules, step.seat, step.amount, step.detail)
    offer_each(moves, Act.USE_BUILDING, usable)
    offer(moves, Act.PASS)


@rule
def _use_building(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    state.players[seat].spent_buildings |= 1 << card
    ledger.players[seat].building_uses += 1
    note(ledger.building_used, seat, card)
    give(state, seat, rules.buildings[card].reward, Origin.BUILDINGS)


@rule
def _admits_spies(moment: int) -> bool:
    return moment == Moment.ORDER or moment >= ORDER_PHASE_OPENS


@rule
def is_window_open(state: State, seat: int, moment: int) -> bool:
    """For anyone who holds a card of the right back, so that it gives no hand away."""
    player = state.players[seat]
    has_spies = _admits_spies(moment) and player.secret_count[Deck.SPIES] > 0
    return has_spies or (moment < ORDER_PHASE_OPENS and rescript_count(player) > 0)


@rule
def offer_window(state: State, rules: Rules, seat: int, moment: int, moves: Moves) -> None:
    rescripts = rescripts_of(state.players[seat])
    while rescripts:
        card, rescripts = pop_lowest(rescripts)
        if rules.rescripts[card].moment == moment:
            offer(moves, Act.PLAY_RESCRIPT, card)
    spies = state.players[seat].secret[Deck.SPIES] if _admits_spies(moment) else 0
    while spies:
        card, spies = pop_lowest(spies)
        for target in range(rules.players):
            if target != seat:
                offer(moves, Act.ACTIVATE_SPY, card, target)
    offer(moves, Act.PASS)


@rule
def apply_card(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    """The window stays open for another card, unless it came with a drawn spy."""
    act, card, target, _ = unpack(action)
    seat = upcoming(state.pending).seat
    if act == Act.USE_BUILDING:
        _use_building(state, rules, ledger, seat, card)
    elif act == Act.PLAY_RESCRIPT:
        discard_rescript(state, rules, seat, card)
        note(ledger.rescript_played, seat, card)
        give(state, seat, rules.rescripts[card].reward, Origin.RESCRIPTS)
    else:
        if upcoming(state.pending).amount == SPY_DRAWN:
            take_next(state.pending)
        reveal(state, seat, Deck.SPIES, card)
        recall_spy(state, seat, target)
        state.players[seat].spy_on[target] = card
        note(ledger.spy_activated, seat, card)


@rule
def recall_spy(state: State, seat: int, target: int) -> None:
    player = state.players[seat]
    if player.spy_on[target] != NONE:
        put_under(state, Deck.SPIES, player.spy_on[target])
    player.spy_on[target] = NONE
    player.spent_spies &= ~(1 << target)


@rule
def rival_spies(state: State, rules: Rules, seat: int) -> int:
    """The active spies of everyone else."""
    spies = 0
    for rival in range(rules.players):
        for target in range(rules.players):
            if rival != seat and state.players[rival].spy_on[target] != NONE:
                spies |= 1 << state.players[rival].spy_on[target]
    return spies


@rule
def draw_spies(state: State, ledger: Ledger, seat: int, amount: int) -> None:
    for _ in range(amount):
        card = draw_secretly(state, seat, Deck.SPIES)
        if card != NONE:
            note(ledger.spy_drawn, seat, card)
            push(state, Step.WINDOW, seat, SPY_DRAWN)
