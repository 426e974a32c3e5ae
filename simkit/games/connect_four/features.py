"""What a player of Connect Four looks at."""

from simkit.kernel import Int16, Record, bit_count, rule

from .state import Rules, State


class Side(Record):
    centre: Int16
    """Discs in the middle column."""
    inner: Int16
    """Discs in the inner columns."""
    threats: Int16
    """Empty cells that would complete a line."""
    odd_threats: Int16
    """Those in odd rows, from the bottom."""
    playable_threats: Int16
    """Those that a disc could be dropped into now."""
    stacked_threats: Int16
    """Threats with another straight above them."""


class Features(Record):
    own: Side
    rival: Side
    to_move: Int16
    """1 in this seat's turn."""
    discs: Int16
    """Discs on the board."""


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    filled = state.discs[0] | state.discs[1]
    _describe(rules, state.discs[seat], filled, seen.own)
    _describe(rules, state.discs[1 - seat], filled, seen.rival)
    seen.to_move, seen.discs = seat == state.turns & 1, state.turns


@rule
def _describe(rules: Rules, discs: int, filled: int, side: Side) -> None:
    threats = _completing(discs, 1)
    for step in range(rules.rows, rules.rows + 3):  # One diagonal, the row, the other diagonal.
        threats |= _completing(discs, step)
    threats &= rules.grid & ~filled
    side.centre, side.inner = bit_count(discs & rules.centre), bit_count(discs & rules.inner)
    side.threats, side.odd_threats = bit_count(threats), bit_count(threats & rules.odd_rows)
    side.playable_threats = bit_count(threats & (filled + rules.bottom))
    side.stacked_threats = bit_count(threats & threats >> 1)


@rule
def _completing(discs: int, step: int) -> int:
    """The cells that make four with three of these discs, along one direction."""
    two_before = discs << step & discs << 2 * step
    two_after = discs >> step & discs >> 2 * step
    before = two_before & (discs << 3 * step | discs >> step)
    return before | two_after & (discs >> 3 * step | discs << step)
