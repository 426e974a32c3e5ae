"""The effects of cards that need no choice, or that have nothing left to choose from."""

from simkit.kernel import pop_lowest, rule

from .battle import strike
from .bishops import check_holy_lands
from .cities import lower_level
from .components import Rules
from .fights import destroy, units_of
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
    if Gain.COINS_PER_HOLY_LAND <= kind <= Gain.STRENGTH_PER_HOLY_LAND:
        check_holy_lands(state, rules)
        amount *= player.holy_lands
    if kind == Gain.COINS or kind == Gain.COINS_PER_HOLY_LAND:
        player.coins += amount
    elif kind == Gain.INFLUENCE or kind == Gain.INFLUENCE_PER_HOLY_LAND:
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
    elif kind == Gain.RECRUIT and state.held[seat]:
        station(state, ledger, seat, pop_lowest(state.held[seat])[0], min(amount, player.reserve))


@rule
def _lose(state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int) -> None:
    """As far as possible. Units and levels are the raided city's, which keeps its last (OU-G6)."""
    if kind == Gain.LOSE_COINS:
        state.players[seat].coins = max(state.players[seat].coins - amount, 0)
    elif kind == Gain.LOSE_UNITS:
        destroy(state, ledger, DEFENDER, min(amount, units_of(state, DEFENDER) - 1))
    else:
        lower_level(state, rules, state.fight.city, amount)
