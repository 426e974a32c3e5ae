"""Connect Four in words."""

from simkit.kernel import Data, Wording, unpack

from .rules import cell
from .state import Rules, State


def action(state: State, rules: Rules, data: Data, action: int) -> str:
    return f"drop a disc in column {unpack(action)[1] + 1}"


def state(state: State, rules: Rules, data: Data) -> str:
    def shown(place: int) -> str:
        return "1" if state.discs[0] & place else "2" if state.discs[1] & place else "."

    return "\n".join(
        " ".join(shown(cell(rules, column, row)) for column in range(rules.columns))
        for row in reversed(range(rules.rows))
    )


WORDING = Wording(action, state)
