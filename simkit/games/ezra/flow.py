"""The order of play (EZ-17, EZ-R3, EZ-R4): who must choose, among what, and what follows.

The queue is resolved first. When it is empty, the seat whose turn or prep it is chooses.
"""

from simkit.kernel import (
    CHANCE,
    NOBODY,
    ActionInfo,
    Effect,
    Moves,
    bit_count,
    involve,
    offer_each,
    queue,
    redeal_deck,
    rule,
    take_next,
    unpack,
    upcoming,
)

from . import auxiliary, choices, city, sabbath, temple, torah, tracks, turn
from .components import ROW_STARTS, Rules
from .holdings import excess, food_from_silver, has_room_for_a_blessing, in_turn_order
from .ledger import Ledger
from .scoring import record_day
from .state import CHARACTER_DECKS, NEUTRAL, NONE, WALL_DECKS, State
from .vocabulary import TILE_TYPES, Act, Colour, Gain, Good, Group, Job, Origin, Phase, Power, Step


@rule
def mover(state: State, rules: Rules) -> int:
    if state.pending.count == 0:
        return NOBODY if state.phase == Phase.OVER else state.seat
    step = upcoming(state.pending)
    return CHANCE if step.kind >= Step.DRAW else step.seat


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    if state.pending.count == 0:
        if state.phase == Phase.TURN:
            turn.offer_turn(state, rules, moves)
        else:
            sabbath.offer_prep(state, rules, moves)
        return
    step = upcoming(state.pending)
    if step.kind <= Gain.RETRIEVE or step.kind == Step.STORE:
        choices.offer_choices(rules, state.players[step.seat], step.kind, step.amount, moves)
    elif Step.CORNER <= step.kind <= Step.NEIGHBOUR:
        city.offer_city_choices(state, rules, step.seat, step.kind, moves)
    elif step.kind == Step.TUCK:
        offer_each(moves, Act.TUCK, state.players[step.seat].board)
    else:
        auxiliary.offer_auxiliary_choices(state, rules, moves)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act = unpack(action)[0]
    if act <= Act.END_TURN:
        turn.apply_turn(state, rules, ledger, action)
    elif act <= Act.ALTAR:
        temple.apply_red(state, rules, ledger, action)
    elif act <= Act.WALL_CARD:
        city.apply_grey(state, rules, ledger, action)
    elif act <= Act.TENT:
        torah.apply_blue(state, rules, ledger, action)
    elif act <= Act.DECLINE:
        auxiliary.apply_extra(state, rules, ledger, action)
    elif act <= Act.TUCK:
        sabbath.apply_sabbath(state, rules, ledger, action)
    else:
        choices.apply_choice(state, rules, ledger, action)
    run_on(state, rules, ledger)


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    kind, seat, _, _ = take_next(state.pending)
    if kind == Step.DRAW:
        turn.draw_characters(state, rules, seat)
    else:
        city.draw_walls(state, ledger, seat)
    run_on(state, rules, ledger)


@rule
def run_on(state: State, rules: Rules, ledger: Ledger) -> None:
    """Do all that needs neither a choice nor chance."""
    while True:
        if state.pending.count:
            if _must_wait(state, rules, upcoming(state.pending)):
                return
            kind, seat, amount, origin = take_next(state.pending)
            if kind < Step.CORNER:
                _resolve_gain(state, rules, ledger, kind, seat, amount, origin)
            else:
                _resolve_step(state, rules, ledger, kind, seat)
        elif state.phase == Phase.PREP and sabbath.is_prepared(state, rules):
            sabbath.finish_prep(state, rules, ledger)
        else:
            return


@rule
def _must_wait(state: State, rules: Rules, step: Effect) -> bool:
    """Whether an effect needs chance, or a choice that has anything to choose from."""
    player = state.players[step.seat]
    if step.kind == Gain.LOSE_FOOD:
        return min(step.amount, food_from_silver(rules, player)) > 0
    if step.kind == Gain.WILD_BLESSING:
        return has_room_for_a_blessing(rules, player)
    if step.kind == Gain.RETRIEVE:
        return player.workers[Job.TRADER] + player.workers[Job.ELDER] > 0
    if step.kind == Gain.FREE_FLIP:
        return bit_count(player.developed) < TILE_TYPES
    if step.kind == Step.SELL_MORE:
        return auxiliary.has_more_to_sell(rules, player, step.detail)
    if step.kind == Step.REPEAT_TRADER:
        return player.goods[Good.SILVER] >= player.powers[Power.REPEAT_TRADER]
    if step.kind == Step.STORE:
        return excess(rules, player) > 0
    return Gain.BASIC <= step.kind <= Step.DRAW_WALLS


@rule
def _resolve_gain(
    state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int, origin: int
) -> None:
    """With no target, a wild blessing is a tent step, and a retrieve or free flip is nothing."""
    if kind <= Gain.PURPLE_BLESSING:
        tracks.bless(state, rules, ledger, seat, kind - Gain.ORANGE_BLESSING, amount)
    elif kind == Gain.ALTAR:
        tracks.advance_altar(state, rules, ledger, seat, amount)
    elif kind == Gain.TENT:
        tracks.advance_tent(state, rules, ledger, seat, amount)
    elif kind == Gain.LOSE_FOOD:
        choices.lose_food(state, rules, ledger, seat, amount, 0, origin)
    elif kind == Gain.WILD_BLESSING:
        queue(state.pending, Gain.TENT, seat, amount, Origin.TENT)


@rule
def _resolve_step(state: State, rules: Rules, ledger: Ledger, kind: int, seat: int) -> None:
    if kind == Step.SECTOR:
        temple.complete_sector(state, rules, ledger, seat)
    elif kind == Step.CONNECT:
        city.connect(state, rules, ledger, seat)
    elif kind == Step.FIRST_TURN:
        _first_turn(state, rules)
    elif kind == Step.NEXT_TURN:
        _next_turn(state, rules, ledger)
    elif kind == Step.SCORE_TUCKS:
        sabbath.score_tucks(state, rules, ledger)
    elif kind == Step.NEXT_ROUND:
        sabbath.next_round(state, rules, ledger)


@rule
def _first_turn(state: State, rules: Rules) -> None:
    """A round starts once all else is resolved. A corner that nobody chose is neutral."""
    if state.pending.count:
        queue(state.pending, Step.FIRST_TURN, state.shofar)
        return
    for gate in rules.corners:
        if state.sites[gate].owner == NONE:
            state.sites[gate].owner = NEUTRAL
    turn.begin_turn(state, state.shofar)


@rule
def _next_turn(state: State, rules: Rules, ledger: Ledger) -> None:
    state.turns += 1
    if state.turns == (state.round + 1) * rules.days * rules.players:
        sabbath.begin_prep(state, state.shofar)
        return
    following = in_turn_order(rules, state.seat, 1)
    if following == state.shofar:
        record_day(state, rules, ledger)
    turn.begin_turn(state, following)


@rule
def settled(state: State, rules: Rules, seat: int) -> bool:
    """A move is unfinished while a reward awaits its choice, or a grey action its site."""
    if state.pending.count:
        return upcoming(state.pending).seat != seat
    return state.turn.colour != Colour.GREY or state.turn.site != NONE


@rule
def redeal(state: State, rules: Rules, seat: int) -> None:
    for rival in range(len(state.players)):
        if rival != seat:
            redeal_deck(state, CHARACTER_DECKS + rival, state.players[rival].characters)
            redeal_deck(state, WALL_DECKS + rival, state.players[rival].wall_cards)


@rule
def action_info(state: State, rules: Rules, action: int, info: ActionInfo) -> None:
    """The item that an action takes for good: a scroll, a tucked character, a developed tile."""
    act, first, second, _ = unpack(action)
    if act == Act.SCRIBE:
        involve(info, Group.SCROLLS, state.scrolls[ROW_STARTS[first] + second])
    elif act == Act.TUCK:
        involve(info, Group.CHARACTERS, first)
    elif act == Act.FLIP:
        involve(info, Group.TILES, state.players[mover(state, rules)].tiles[first])
