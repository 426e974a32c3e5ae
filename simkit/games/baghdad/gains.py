"""Gaining and paying. A gain that needs a choice goes to the front of the queue."""

from simkit.kernel import Amounts, interrupt, rule, take_next

from .components import Rules
from .ledger import Ledger
from .state import Player, State
from .vocabulary import GOODS, ICONS, Gain, Tally


@rule
def gain(state: State, ledger: Ledger, reward: Amounts, origin: int) -> None:
    """For the mover. The parts that wait are resolved in the order written."""
    for index in range(reward.count - 1, -1, -1):
        kind, amount = reward.parts[index].kind, reward.parts[index].amount
        if kind == Gain.COINS:
            gain_coins(state, ledger, amount, origin)
        elif kind < Gain.FAVOUR:
            receive(state, ledger, kind, amount)
        elif kind == Gain.VP:
            state.players[state.seat].vp += amount
        else:
            owe(state, kind, amount)


@rule
def owe(state: State, kind: int, amount: int, detail: int = 0) -> None:
    interrupt(state.pending, kind, state.seat, amount, detail)


@rule
def receive(state: State, ledger: Ledger, kind: int, amount: int) -> None:
    state.players[state.seat].stock[kind] += amount
    ledger.players[state.seat].gained[supply_of(kind)] += amount


@rule
def pay(state: State, ledger: Ledger, kind: int, amount: int) -> None:
    state.players[state.seat].stock[kind] -= amount
    ledger.players[state.seat].spent[supply_of(kind)] += amount


@rule
def supply_of(kind: int) -> int:
    """The ledger counts all the goods together."""
    return max(kind - GOODS + 1, 0)


@rule
def gain_coins(state: State, ledger: Ledger, coins: int, origin: int) -> None:
    receive(state, ledger, Gain.COINS, coins)
    ledger.players[state.seat].coins_from[origin] += coins


@rule
def pay_coins(state: State, ledger: Ledger, coins: int, use: int) -> None:
    pay(state, ledger, Gain.COINS, coins)
    ledger.players[state.seat].coins_for[use] += coins


@rule
def raise_favour(state: State, rules: Rules, ledger: Ledger) -> None:
    """Gain the favour that heads the queue, as far as the track has room. The rest waits."""
    amount = take_next(state.pending)[2]
    fits = min(amount, rules.top_favour - state.players[state.seat].stock[Gain.FAVOUR])
    receive(state, ledger, Gain.FAVOUR, fits)
    if amount > fits:
        owe(state, Gain.FAVOUR, amount - fits)


@rule
def lose_favour(state: State, rules: Rules, ledger: Ledger, amount: int) -> None:
    """What cannot be lost at the bottom of the track is shame."""
    player = state.players[state.seat]
    lost = min(amount, player.stock[Gain.FAVOUR] + rules.top_favour)
    pay(state, ledger, Gain.FAVOUR, lost)
    player.shame += amount - lost


@rule
def flip_students(state: State, ledger: Ledger, icon: int, students: int) -> None:
    state.players[state.seat].students[icon] -= students
    ledger.players[state.seat].students_flipped += students


@rule
def count_icons(player: Player, icons: list[int], times: int) -> None:
    for icon in range(ICONS):
        player.counts[Tally.ANVIL + icon] += times * icons[icon]
