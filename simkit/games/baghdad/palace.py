"""Building the palace (BG-64 to BG-70, BG-106, BG-108)."""

from simkit.kernel import Moves, bit_count, note, pop_lowest, rule, take_next

from .board import offer_spaces
from .components import Piece, Rules
from .gains import gain, owe, pay
from .holdings import open_pieces
from .ledger import Ledger
from .state import NEUTRAL, Player, State
from .vocabulary import GOODS, Line, Origin, Part, Step, Tally


@rule
def offer_pieces(state: State, rules: Rules, moves: Moves) -> None:
    player, pieces = state.players[state.seat], open_pieces(rules, state.unbuilt)
    while pieces:
        row, pieces = pop_lowest(pieces)
        if _affords(player, rules.pieces[row]):
            offer_spaces(rules, player, Line.ARCHITECTS, 0, row, moves)


@rule
def _affords(player: Player, piece: Piece) -> bool:
    for good in range(GOODS):
        if player.stock[good] < piece.cost[good]:
            return False
    return True


@rule
def build_piece(state: State, rules: Rules, ledger: Ledger, row: int) -> None:
    player, piece = state.players[state.seat], rules.pieces[row]
    for good in range(GOODS):
        pay(state, ledger, good, piece.cost[good])
    state.unbuilt ^= 1 << row
    state.architects[row] = state.seat
    player.counts[Tally.ARCHITECTS] += 1
    player.multipliers[state.layout[piece.place]] += piece.spot
    player.palace_points += piece.points
    note(ledger.piece_built, state.seat, row, state.round + 1)
    if piece.part <= Part.TOWER:
        owe(state, Step.PALACE_SPACE, piece.part)


@rule
def fill_space(state: State, rules: Rules, ledger: Ledger, space: int) -> None:
    part = take_next(state.pending)[2]
    state.free_spaces ^= 1 << space
    note(ledger.space_filled, state.seat, space)
    left = state.unbuilt & rules.pieces_of[part]
    if rules.players <= rules.neutral_up_to and bit_count(left) == 1:
        state.architects[pop_lowest(left)[0]] = NEUTRAL
        state.unbuilt ^= left
        state.free_spaces &= ~rules.spaces_for[part]
    gain(state, ledger, rules.palace_spaces[space].reward, Origin.PALACE)
