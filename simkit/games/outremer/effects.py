"""The effects of cards that need no choice, or that have nothing left to choose from."""

from simkit.kernel import pop_lowest, rule

from .battle import strike
from .bishops import check_holy_lands
from .cities import lower_level
from .components import Rules
from .fights import barracks, destroy, units_of
from .gains import add_influence
from .ledger import Ledger
from .muster import station
from .pray import advance
from .state import DEFENDER, State, push
from .vocabulary import Gain, Step


@rule
def resolve_gain(
    state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int, origin: int
) -> None:
    player = state.players[seat]
    if kind == Gain.COINS:
        player.coins += amount
    elif kind == Gain.INFLUENCE:
        add_influence(state, ledger, seat, amount, origin)
    elif kind == Gain.STEPS:
        advance(state, rules, ledger, seat, amount, origin)
    elif kind <= Gain.LOSE_LEVEL:
        _lose(state, rules, ledger, kind, seat, amount)
    elif kind <= Gain.ROUT:
        strike(state, ledger, kind, seat, amount)
    elif kind <= Gain.MARCH:
        for _ in range(amount):
            push(state, Step.BEGIN_ORDER, seat, kind - Gain.BUILD, 0)
    elif kind == Gain.RECRUIT and barracks(state, seat):
        only_city = pop_lowest(barracks(state, seat))[0]
        station(state, ledger, seat, only_city, min(amount, player.reserve))


@rule
def for_each_holy_land(kind: int) -> int:
    """The plain effect that one of the last three gives."""
    if kind == Gain.COINS_PER_HOLY_LAND:
        return Gain.COINS
    return Gain.INFLUENCE if kind == Gain.INFLUENCE_PER_HOLY_LAND else Gain.STRENGTH


@rule
def count_holy_lands(
    state: State, rules: Rules, kind: int, seat: int, each: int, origin: int
) -> None:
    """A step of chance, since it turns up bishops (OU-117)."""
    check_holy_lands(state, rules)
    push(state, for_each_holy_land(kind), seat, each * state.players[seat].holy_lands, origin)


@rule
def _lose(state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int) -> None:
    """As far as possible. Units and levels are the raided city's, which keeps its last (OU-G6)."""
    if kind == Gain.LOSE_COINS:
        state.players[seat].coins = max(state.players[seat].coins - amount, 0)
    elif kind == Gain.LOSE_UNITS:
        destroy(state, ledger, DEFENDER, min(amount, units_of(state, DEFENDER) - 1))
    else:
        lower_level(state, rules, state.fight.city, amount)
