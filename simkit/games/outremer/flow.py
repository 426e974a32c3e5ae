"""The order of play (OU-21). Everything waits in one queue, and its first step says who moves."""

from simkit.kernel import CHANCE, NOBODY, ActionInfo, involve, rule, take_next, unpack, upcoming

from . import aftermath, battle, bishops, cards, march, paying, planning, raids, turn
from .choices import apply_choice
from .components import FIRST_STARTER, Rules
from .effects import count_holy_lands, resolve_gain
from .fights import both_stand, destroy, side_of
from .income import income
from .ledger import Ledger
from .offers import must_wait
from .piles import refill
from .pray import draw_rescripts
from .shopping import take_unseen
from .state import SARACENS, State, push
from .vocabulary import GAINS, STATE_BOARD, Act, Deck, Gain, Group, Step


@rule
def mover(state: State, rules: Rules) -> int:
    if state.pending.count == 0:
        return NOBODY
    step = upcoming(state.pending)
    return CHANCE if Gain.RESCRIPT <= step.kind < Step.STATE else step.seat


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, _ = unpack(action)
    if act <= Act.ENHANCED_MARCH:
        planning.place(state, rules, ledger, act)
    elif act <= Act.TRANSFER:
        turn.apply_order(state, rules, ledger, action)
    elif act == Act.SEND:
        _, seat, due, _ = take_next(state.pending)
        march.send(state, seat, due, first, second)
    elif act <= Act.DISCOUNT:
        paying.apply_payment(state, rules, ledger, action)
    elif act <= Act.LOSE_BISHOP:
        bishops.apply_bishop_choice(state, ledger, action)
    elif act <= Act.WITHDRAW:
        battle.apply_battle(state, rules, ledger, action)
    elif act <= Act.ACTIVATE_SPY:
        cards.apply_card(state, rules, ledger, action)
    elif act == Act.FACE_RAID:
        raids.face_raid(state, rules, ledger, first)
    elif act == Act.PASS:
        take_next(state.pending)
    else:
        apply_choice(state, rules, ledger, action)
    run_on(state, rules, ledger)


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    kind, seat, amount, detail = take_next(state.pending)
    if Gain.COINS_PER_HOLY_LAND <= kind < GAINS:
        count_holy_lands(state, rules, kind, seat, amount, detail)
    elif kind <= Step.REFILL:
        _draw_card(state, rules, ledger, kind, seat, amount, detail)
    elif kind == Step.EVENT:
        raids.reveal_event(state, rules, ledger)
    elif kind == Step.RAID_TOKEN:
        raids.turn_up_token(state, rules)
    elif kind == Step.SARACEN_HAND:
        battle.draw_saracen_hand(state, rules)
    elif kind == Step.COVER:
        battle.cover(state, rules, seat)
    else:
        income(state, rules, ledger)
    run_on(state, rules, ledger)


@rule
def _draw_card(
    state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int, detail: int
) -> None:
    if kind == Gain.RESCRIPT:
        draw_rescripts(state, ledger, seat, Deck.RESCRIPTS, amount)
    elif kind == Step.GREAT_RESCRIPT:
        draw_rescripts(state, ledger, seat, Deck.GREAT_RESCRIPTS, 1)
    elif kind == Gain.SPY:
        cards.draw_spies(state, ledger, seat, amount)
    elif kind == Gain.DISCARD_TACTIC:
        if amount > 1:
            push(state, kind, seat, amount - 1, detail)
        aftermath.force_discard(state, rules, ledger, seat)
    elif kind == Step.REFILL:
        refill(state, rules, ledger, amount)
    elif amount == Deck.GOVERNORS:
        aftermath.appoint_unseen(state, ledger, detail)
    else:
        take_unseen(state, rules, ledger, seat, amount)


@rule
def run_on(state: State, rules: Rules, ledger: Ledger) -> None:
    """Do all that needs neither a choice nor chance."""
    while state.pending.count and not must_wait(state, rules, upcoming(state.pending)):
        kind, seat, amount, detail = take_next(state.pending)
        if kind < GAINS:
            resolve_gain(state, rules, ledger, kind, seat, amount, detail)
        elif kind <= Step.NEW_GOOD:
            _resolve_small_step(state, rules, ledger, kind, seat, amount, detail)
        elif kind <= Step.BEGIN_ORDER:
            _resolve_round_step(state, rules, ledger, kind, seat, amount, detail)
        else:
            _resolve_battle_step(state, rules, ledger, kind, seat)


@rule
def _resolve_small_step(
    state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int, detail: int
) -> None:
    """A choice that had only one way to go is made here. Those that had none lapse."""
    if kind == Step.PAY:
        paying.pay_the_rest(state, rules, ledger, seat)
    elif kind == Step.SEND:
        origin, units, _ = march.next_origin(state, rules, seat, amount, detail)
        march.send(state, seat, amount, origin, units)
    elif kind == Step.BUILDINGS:
        cards.use_plain_building(state, rules, ledger, seat, amount, detail)
    elif kind == Step.WITHDRAW:
        destroy(state, ledger, detail, amount)
    elif kind == Step.DEED:
        cards.react(state, rules, seat, amount, detail)
    elif kind == Step.SPY_PAYS:
        cards.spy_pays(state, rules, ledger, seat, amount, detail)
    elif kind == Step.NEW_GOOD:
        state.players[seat].spent[amount] -= 1


@rule
def _resolve_round_step(
    state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int, detail: int
) -> None:
    if kind == Step.RAIDS:
        raids.begin_raids(state, rules)
    elif kind == Step.RAID_OUTCOME:
        raids.raid_outcome(state, rules, ledger, seat)
    elif kind == Step.RAID_ENDS:
        raids.end_raid(state, rules, ledger, seat, amount != 0)
    elif kind == Step.PLANNING:
        planning.begin_planning(state, rules, ledger)
    elif kind == Step.ORDER_PHASE:
        turn.begin_order_phase(state, rules)
    elif kind == Step.NEXT_ORDER:
        turn.next_order(state, rules)
    elif kind == Step.ORDER_ENDS:
        turn.end_order(state, rules, seat)
    else:
        turn.begin_order(state, rules, seat, amount, detail != 0)


@rule
def _resolve_battle_step(state: State, rules: Rules, ledger: Ledger, kind: int, seat: int) -> None:
    if kind == Step.BATTLE:
        battle.open_battle(state, rules, ledger, seat)
    elif kind == Step.RETREAT:
        aftermath.retreat(state, rules, ledger)
    elif kind == Step.BATTLE_ENDS:
        aftermath.end_battle(state, rules, ledger)
    elif both_stand(state) and state.fight.count < 2 * rules.battle.manoeuvres:
        battle.begin_manoeuvre(state)
    else:
        aftermath.decide(state, rules, ledger)


@rule
def settled(state: State, rules: Rules, seat: int) -> bool:
    """A move is unfinished while it awaits its payment, its units' origins, or a discard."""
    if state.pending.count == 0:
        return True
    step = upcoming(state.pending)
    is_part = step.kind == Step.PAY or step.kind == Step.SEND or step.kind == Step.DISCARD
    return step.seat != seat or not is_part


@rule
def action_info(state: State, rules: Rules, action: int, info: ActionInfo) -> None:
    """The card that an action takes or puts to use. Discarding one does not involve it."""
    act, first, second, _ = unpack(action)
    if act == Act.CONSTRUCT or act == Act.USE_BUILDING:
        involve(info, Group.BUILDINGS, first)
    elif act == Act.BUY_TACTIC:
        involve(info, Group.TACTICS, first)
    elif act == Act.PLAY_TACTIC and first < FIRST_STARTER:
        if state.fight.sides[side_of(state, mover(state, rules))].owner != SARACENS:
            involve(info, Group.TACTICS, first)
    elif act == Act.PLAY_RESCRIPT or act == Act.PAY_RESCRIPT:
        involve(info, Group.RESCRIPTS, first)
    elif act == Act.ACTIVATE_SPY:
        involve(info, Group.SPIES, first)
    elif act == Act.TAKE and first != STATE_BOARD and first != Group.TACTICS:
        involve(info, first, second)
