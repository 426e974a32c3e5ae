"""Bishops and holy lands (OU-70, OU-71, OU-114 to OU-117, OU-G6, OU-G17)."""

from simkit.kernel import Moves, bit_count, has, offer, pop_lowest, rule, take_one, unpack

from .components import Rules
from .gains import announce
from .ledger import Ledger
from .state import NONE, Bishops, State
from .vocabulary import Act, Deed, Gain


@rule
def seniors(bishops: Bishops) -> int:
    """The pieces of level 2."""
    return bishops.known_seniors | bishops.secret_seniors


@rule
def pieces_in(bishops: Bishops, city: int) -> int:
    found, pieces = 0, bishops.placed
    while pieces:
        piece, pieces = pop_lowest(pieces)
        if bishops.at[piece] == city:
            found |= 1 << piece
    return found


@rule
def _training_places(state: State, rules: Rules, seat: int) -> int:
    bishops = state.players[seat].bishops
    if bit_count(bishops.placed) == rules.bishops[0] + rules.bishops[1]:
        return 0
    return bishops.cities if bishops.placed else state.held[seat]


@rule
def has_bishop_choice(state: State, rules: Rules, kind: int, seat: int) -> bool:
    may_train = kind <= Gain.TRAIN_BISHOP and _training_places(state, rules, seat) != 0
    return may_train or (kind != Gain.TRAIN_BISHOP and state.players[seat].bishops.placed != 0)


@rule
def offer_bishop_choices(state: State, rules: Rules, kind: int, seat: int, moves: Moves) -> None:
    bishops = state.players[seat].bishops
    if kind == Gain.LOSE_BISHOP:
        there = pieces_in(bishops, state.fight.city)
        pieces = _distinct(bishops, there if there else bishops.placed)
        while pieces:
            piece, pieces = pop_lowest(pieces)
            offer(moves, Act.LOSE_BISHOP, piece)
        return
    if kind != Gain.MOVE_BISHOP:
        _offer_training(rules, bishops, _training_places(state, rules, seat), moves)
    if kind != Gain.TRAIN_BISHOP:
        _offer_moves(rules, bishops, moves)
    offer(moves, Act.PASS)


@rule
def _offer_training(rules: Rules, bishops: Bishops, cities: int, moves: Moves) -> None:
    senior = bit_count(seniors(bishops))
    while cities:
        city, cities = pop_lowest(cities)
        if bit_count(bishops.placed) - senior < rules.bishops[0]:
            offer(moves, Act.TRAIN_BISHOP, city, 1)
        if senior < rules.bishops[1]:
            offer(moves, Act.TRAIN_BISHOP, city, 2)


@rule
def _offer_moves(rules: Rules, bishops: Bishops, moves: Moves) -> None:
    pieces = _distinct(bishops, bishops.placed)
    while pieces:
        piece, pieces = pop_lowest(pieces)
        cities = rules.neighbours[bishops.at[piece]]
        while cities:
            city, cities = pop_lowest(cities)
            offer(moves, Act.MOVE_BISHOP, piece, city)


@rule
def _distinct(bishops: Bishops, pieces: int) -> int:
    """One of each set of pieces that share a city and a level, and are equally well known."""
    found = 0
    while pieces:
        piece, pieces = pop_lowest(pieces)
        found |= 1 << piece
        twins = pieces_in(bishops, bishops.at[piece])
        twins &= seniors(bishops) if has(seniors(bishops), piece) else ~seniors(bishops)
        twins &= bishops.revealed if has(bishops.revealed, piece) else ~bishops.revealed
        pieces &= ~twins
    return found


@rule
def apply_bishop_choice(state: State, ledger: Ledger, action: int) -> None:
    act, first, second, _ = unpack(action)
    _, seat, origin = take_one(state.pending)
    bishops = state.players[seat].bishops
    if act == Act.TRAIN_BISHOP:
        train(bishops, first, second)
        ledger.players[seat].bishops_trained += 1
        announce(state, seat, Deed.GAIN_BISHOP, origin)
    elif act == Act.MOVE_BISHOP:
        _relocate(bishops, first, second)
        ledger.players[seat].bishops_moved += 1
    else:
        _remove(bishops, first)
        ledger.players[seat].bishops_lost += 1


@rule
def train(bishops: Bishops, city: int, level: int) -> None:
    piece = pop_lowest(bishops.placed + 1)[0]
    bishops.placed |= 1 << piece
    bishops.secret_seniors |= (level - 1) << piece
    bishops.at[piece] = city
    bishops.cities |= 1 << city


@rule
def _relocate(bishops: Bishops, piece: int, city: int) -> None:
    left, bishops.at[piece] = bishops.at[piece], city
    if pieces_in(bishops, left) == 0:
        bishops.cities ^= 1 << left
    if city != NONE:
        bishops.cities |= 1 << city


@rule
def _remove(bishops: Bishops, piece: int) -> None:
    _relocate(bishops, piece, NONE)
    others = ~(1 << piece)
    bishops.placed &= others
    bishops.revealed &= others
    bishops.known_seniors &= others
    bishops.secret_seniors &= others


@rule
def contested(state: State, rules: Rules) -> int:
    """The cities in which several players have bishops."""
    once, again = 0, 0
    for seat in range(rules.players):
        again |= once & state.players[seat].bishops.cities
        once |= state.players[seat].bishops.cities
    return again


@rule
def check_holy_lands(state: State, rules: Rules) -> None:
    """Count every player's. Bishops are turned up where they are contested, and remembered."""
    cities = contested(state, rules)
    for seat in range(rules.players):
        player = state.players[seat]
        player.holy_lands = bit_count(player.bishops.cities & ~cities)
    while cities:
        city, cities = pop_lowest(cities)
        best, holder = 0, NONE
        for seat in range(rules.players):
            levels = _turn_up(state.players[seat].bishops, city)
            if levels >= best:
                best, holder = levels, seat if levels > best else NONE
        if holder != NONE:
            state.players[holder].holy_lands += 1


@rule
def _turn_up(bishops: Bishops, city: int) -> int:
    """Gives the total of their levels."""
    pieces = pieces_in(bishops, city)
    bishops.revealed |= pieces
    bishops.known_seniors |= bishops.secret_seniors & pieces
    bishops.secret_seniors &= ~pieces
    return bit_count(pieces) + bit_count(pieces & bishops.known_seniors)
