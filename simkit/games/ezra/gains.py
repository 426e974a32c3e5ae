"""Gaining and paying. Whatever can lead to more is queued, and `tracks` or `choices` resolve it."""

from simkit.kernel import Amounts, fresh, note, pop_lowest, queue, rule

from .components import Rules
from .holdings import Tallies, silver_for_food, tally_up
from .ledger import AltarGift, Ledger
from .state import NEUTRAL, Player, State
from .vocabulary import ANY_COLOUR, Gain, Good, Job, Origin, Phase


@rule
def gain(
    state: State, ledger: Ledger, seat: int, reward: Amounts, origin: int, times: int = 1
) -> None:
    for index in range(reward.count):
        part = reward.parts[index]
        gain_some(state, ledger, seat, part.kind, part.amount * times, origin)


@rule
def gain_some(state: State, ledger: Ledger, seat: int, kind: int, amount: int, origin: int) -> None:
    if ledger.kept and origin <= Origin.ALTAR_LEAD:
        _record_altar_gift(ledger, seat, kind, amount)
    if kind <= Gain.FOOD:
        receive(state, ledger, seat, kind, amount)
    elif kind <= Gain.LOSE_VP:
        add_points(state, ledger, seat, amount if kind == Gain.VP else -amount, origin)
    elif kind <= Gain.ANY_BANNER:
        if state.phase == Phase.TURN and state.seat == seat:
            state.turn.banners[kind - Gain.RED_BANNER] += amount
    elif kind == Gain.WORKER:
        _gain_workers(state, ledger, seat, amount)
    elif amount:
        queue(state.pending, kind, seat, amount, origin)


@rule
def _gain_workers(state: State, ledger: Ledger, seat: int, amount: int) -> None:
    """Each that the reserve lacks is a tent step instead (EZ-45, EZ-46)."""
    player = state.players[seat]
    found = min(amount, player.workers[Job.RESERVE])
    move_workers(player, Job.RESERVE, Job.FREE, found)
    ledger.players[seat].workers_gained += found
    if amount > found:
        queue(state.pending, Gain.TENT, seat, amount - found, Origin.TENT)


@rule
def _record_altar_gift(ledger: Ledger, seat: int, kind: int, amount: int) -> None:
    gift: int = AltarGift.OTHER_EFFECTS
    if kind == Gain.VP or kind == Gain.LOSE_VP or kind == Gain.LOSE_FOOD:
        return
    if kind <= Gain.GOLD or kind == Gain.BASIC:
        gift = AltarGift.RESOURCES
    elif kind <= Gain.FOOD:
        gift = AltarGift.SILVER if kind == Gain.SILVER else AltarGift.FOOD
    elif Gain.ORANGE_BLESSING <= kind <= Gain.PURPLE_BLESSING or kind == Gain.WILD_BLESSING:
        gift = AltarGift.BLESSINGS
    elif kind == Gain.TENT or kind == Gain.WORKER:
        gift = AltarGift.TENT_STEPS if kind == Gain.TENT else AltarGift.WORKERS
    ledger.players[seat].altar_gave[gift] += amount


@rule
def move_workers(player: Player, job: int, new_job: int, count: int) -> None:
    player.workers[job] -= count
    player.workers[new_job] += count


@rule
def add_points(state: State, ledger: Ledger, seat: int, points: int, origin: int) -> None:
    state.players[seat].vp += points
    ledger.players[seat].points[origin] += points


@rule
def receive(state: State, ledger: Ledger, seat: int, good: int, amount: int) -> None:
    state.players[seat].goods[good] += amount
    ledger.players[seat].gained[good] += amount


@rule
def pay(state: State, ledger: Ledger, seat: int, good: int, amount: int) -> None:
    state.players[seat].goods[good] -= amount
    ledger.players[seat].paid[good] += amount


@rule
def pay_food(state: State, rules: Rules, ledger: Ledger, seat: int, food: int, bought: int) -> None:
    """Pay food, of which silver stands for the part `bought`."""
    pay(state, ledger, seat, Good.SILVER, bought * silver_for_food(rules, state.players[seat]))
    pay(state, ledger, seat, Good.FOOD, food - bought)


@rule
def pay_owner(state: State, ledger: Ledger, seat: int, owner: int, silver: int) -> None:
    """What is owed to a neutral piece goes to the bank."""
    pay(state, ledger, seat, Good.SILVER, silver)
    if owner != NEUTRAL:
        receive(state, ledger, owner, Good.SILVER, silver)


@rule
def spend_banners(state: State, ledger: Ledger, count: int) -> None:
    turn = state.turn
    coloured = min(count, turn.banners[turn.colour])
    turn.banners[turn.colour] -= coloured
    turn.banners[ANY_COLOUR] -= count - coloured
    ledger.players[state.seat].banners_spent[turn.colour] += count


@rule
def trigger_scrolls(state: State, rules: Rules, ledger: Ledger, seat: int, trigger: int) -> None:
    scrolls = state.players[seat].scrolls & rules.scrolls_with_trigger[trigger]
    while scrolls:
        row, scrolls = pop_lowest(scrolls)
        gain_scroll_reward(state, rules, ledger, seat, row)


@rule
def gain_scroll_reward(state: State, rules: Rules, ledger: Ledger, seat: int, row: int) -> None:
    scroll, tallies = rules.scrolls[row], fresh(Tallies)
    tally_up(state, rules, seat, tallies)
    times = tallies.of[scroll.counts] // scroll.per
    note(ledger.scroll_paid, seat, row, times)
    gain(state, ledger, seat, scroll.reward, Origin.SCROLLS, times)
