"""The order of play (BG-16, BG-81): who must choose, among what, and what follows.

The queue is resolved first. When it is empty, the turn goes on from its step. Every choice
belongs to the seat whose turn it is.
"""

from simkit.kernel import (
    CHANCE,
    NOBODY,
    ActionInfo,
    Moves,
    involve,
    note,
    offer,
    offer_each,
    rule,
    take_next,
    unpack,
    upcoming,
)

from . import board, buildings, choices, city, river, turn
from .components import FIRST_NIGHT, Rules
from .foresight import could_act
from .gains import gain, owe, raise_favour
from .holdings import (
    building_on_offer,
    buildings_ready,
    current_step,
    favour_due,
    has_bonus_action,
    line_at,
    tuition_due,
)
from .ledger import Ledger
from .state import NONE, State
from .vocabulary import Act, Gain, Group, Origin, Step, Tally


@rule
def mover(state: State, rules: Rules) -> int:
    step = current_step(state)
    if step == Step.OVER:
        return NOBODY
    return CHANCE if step >= Step.REFILL else state.seat


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    """Bonus actions are offered wherever one could pay for, or alter, what comes next."""
    step, player = current_step(state), state.players[state.seat]
    if step == Step.PLAY:
        turn.offer_hand(player, moves)
    elif step == Step.VIZIER:
        city.offer_locations(state, rules, moves)
    elif step == Gain.GOOD:
        choices.offer_goods(rules, moves)
    elif step == Gain.SKILL_TILE:
        offer_each(moves, Act.SKILL_TILE, state.skill_tiles)
    elif step == Step.ORDER:
        offer_each(moves, Act.ORDER, (1 << upcoming(state.pending).amount) - 1)
    elif step == Step.LIBRARY:
        offer_each(moves, Act.LIBRARY, board.open_rewards(state, rules, player))
    elif step == Step.PALACE_SPACE:
        part = upcoming(state.pending).amount
        offer_each(moves, Act.PALACE_SPACE, state.free_spaces & rules.spaces_for[part])
    else:
        if _offer_options(state, rules, step, moves):
            offer(moves, Act.GO_ON)
        choices.offer_bonus_actions(rules, player, moves)


@rule
def _offer_options(state: State, rules: Rules, step: int, moves: Moves) -> bool:
    """Says whether the player may go on without taking any."""
    player = state.players[state.seat]
    if step == Step.VISIT:
        return city.offer_visit(state, rules, moves)
    if step == Step.DRAW:
        turn.offer_display(state, rules, moves)
        return state.undrawn == 0
    if step == Step.BOATS or step == Gain.BOAT_MOVES:
        river.offer_voyages(rules, player, upcoming(state.pending), moves)
    elif step == Gain.TRADE:
        river.offer_trades(rules, player, moves)
    elif Gain.TILE <= step <= Gain.CHEAP_BUILDING:
        offer_each(moves, Act.TARGET, city.targets(state, rules, step))
    elif step == Step.EXTRA_ACTION:
        extra = upcoming(state.pending)
        city.offer_action(state, rules, extra.amount, extra.detail, moves)
    return True


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, _ = unpack(action)
    if act <= Act.PALACE_SPACE:
        city.apply_city(state, rules, ledger, action)
    elif act <= Act.SKILL_TILE:
        board.apply_effect(state, rules, ledger, act, first)
    elif act == Act.SAIL:
        river.sail(state, rules, ledger, first, second)
    elif act == Act.SELL:
        river.sell(state, rules, ledger, first)
    elif act == Act.BUY:
        river.buy(state, rules, ledger, first)
    elif act <= Act.FAVOUR_FOR_WILD:
        choices.apply_choice(state, rules, ledger, act, first)
    elif act == Act.PLAY:
        turn.play_card(state, rules, ledger, first)
    elif act == Act.DRAW:
        turn.draw_card(state, rules, ledger, first)
    run_on(state, rules, ledger, act == Act.GO_ON)


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    kind, _, place, _ = take_next(state.pending)
    if kind == Step.REVEAL:
        buildings.reveal(state, place, buildings.TOP)
    else:
        if place != NONE:
            turn.refill_display(state, rules, place)
        turn.refill_city(state, rules)
    run_on(state, rules, ledger, False)


@rule
def run_on(state: State, rules: Rules, ledger: Ledger, chose_to: bool) -> None:
    """Do all that needs neither a choice nor chance, and first what the player `chose_to` do."""
    while chose_to or not _must_wait(state, rules):
        if state.pending.count:
            _resolve_effect(state, rules, ledger, chose_to)
        else:
            _resolve_step(state, rules, ledger)
        chose_to = False


@rule
def _must_wait(state: State, rules: Rules) -> bool:
    """Whether what comes next needs chance, or a choice that has anything to choose from."""
    player, step = state.players[state.seat], current_step(state)
    if state.pending.count:
        return _effect_must_wait(state, rules, step)
    if step == Step.VISIT:
        return not state.acted or buildings_ready(state, rules) != 0
    if step == Step.CHECK:
        return turn.lacks_what_can_be_bought(rules, player) and has_bonus_action(rules, player)
    if step == Step.SHAME:
        return favour_due(state, rules, player.vizier) > 0 and has_bonus_action(rules, player)
    if step == Step.TUITION:
        return tuition_due(state, rules, player.vizier) > 0 and has_bonus_action(rules, player)
    return step != Step.DISCARD and step != Step.NEXT_TURN


@rule
def _effect_must_wait(state: State, rules: Rules, step: int) -> bool:
    player = state.players[state.seat]
    if step == Gain.FAVOUR:
        return player.stock[Gain.FAVOUR] == rules.top_favour
    if step == Step.BOATS or step == Gain.BOAT_MOVES:
        return river.moves_available(player, upcoming(state.pending)) > 0
    if step == Gain.SKILL_TILE:
        return player.skill_tile == NONE and state.skill_tiles != 0
    if Gain.TILE <= step <= Gain.CHEAP_BUILDING:
        return city.targets(state, rules, step) != 0
    return step < Step.TILE_GIFT


@rule
def _resolve_effect(state: State, rules: Rules, ledger: Ledger, declined: bool) -> None:
    """An effect that is declined, or has nothing to work on, lapses."""
    if upcoming(state.pending).kind == Gain.FAVOUR and not declined:
        raise_favour(state, rules, ledger)
        return
    kind, _, amount, _ = take_next(state.pending)
    if kind == Step.TILE_GIFT:
        gain(state, ledger, rules.tiles[amount].gives, Origin.BOARD)
    elif kind == Step.BOARD_REWARD:
        note(ledger.board_rewarded, state.seat, amount)
        gain(state, ledger, rules.board_rewards[amount].reward, Origin.BOARD)
    elif kind == Gain.FAVOUR:
        ledger.players[state.seat].favour_wasted += amount


@rule
def _resolve_step(state: State, rules: Rules, ledger: Ledger) -> None:
    step = state.step
    state.step += 1
    if step == Step.CHECK:
        turn.check_card(state, rules, ledger)
    elif step == Step.DISCARD:
        turn.discard(rules, state.players[state.seat])
    elif step == Step.VISIT:
        city.end_visit(state, ledger)
    elif step == Step.SHAME:
        city.neglect_patients(state, rules, ledger)
    elif step == Step.TUITION:
        city.pay_tuition(state, rules, ledger)
    elif step == Step.DRAW:
        owe(state, Step.REFILL, NONE)
    else:
        turn.next_turn(state, rules, ledger)


@rule
def settled(state: State, rules: Rules, seat: int) -> bool:
    """A move is unfinished while a reward awaits its choice, or the vizier its action."""
    return state.seat != seat or (state.pending.count == 0 and state.step != Step.VISIT)


@rule
def action_info(state: State, rules: Rules, action: int, info: ActionInfo) -> None:
    """The item that an action takes. Going where an action could be taken counts as that action."""
    act, first, _, choice = unpack(action)
    player = state.players[state.seat]
    if act <= Act.BOOK:
        slot = upcoming(state.pending).amount if state.pending.count else player.vizier
        involve(info, Group.TILES, state.city[slot])
    elif act == Act.BUILD:
        involve(
            info, Group.BUILDINGS, building_on_offer(state, player.counts[Tally.BUILDINGS], choice)
        )
    elif (act == Act.VIZIER or act == Act.TARGET) and could_act(state, rules, first):
        info.kind = line_at(state, rules, first)
        if info.kind <= Act.BOOK:
            involve(info, Group.TILES, state.city[first])
    elif act == Act.LIBRARY:
        involve(info, Group.LIBRARY, first)
    elif act == Act.SKILL_TILE:
        involve(info, Group.SKILL_TILES, first)
    elif act == Act.DRAW and state.display[first] < FIRST_NIGHT:
        involve(info, Group.DAY_CARDS, state.display[first])
    elif act == Act.DRAW:
        involve(info, Group.NIGHT_CARDS, state.display[first] - FIRST_NIGHT)
