"""Bishops and holy lands (OU-70, OU-71, OU-114 to OU-117, OU-G6, OU-G17)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .cards import react
from .components import MOST_BISHOPS, Bishops, City, Player
from .decks import chance_for
from .effects import take_effect
from .game import Outremer
from .progress import Effect
from .sets import among, bit
from .vocabulary import Deed, Gain

Piece = Annotated[int, range(MOST_BISHOPS)]


@take_effect.case
def bishop_action(gain: Gain, game: Outremer, effect: Effect) -> None:
    bishop_actions(game, effect, may_train=True, may_move=True)


@take_effect.case
def train_bishop(gain: Gain, game: Outremer, effect: Effect) -> None:
    bishop_actions(game, effect, may_train=True, may_move=False)


@take_effect.case
def move_bishop(gain: Gain, game: Outremer, effect: Effect) -> None:
    bishop_actions(game, effect, may_train=False, may_move=True)


def bishop_actions(game: Outremer, effect: Effect, may_train: bool, may_move: bool) -> None:
    player = effect.player

    def options() -> Iterator[TrainBishop | MoveBishop]:
        yield from trainings(game, player) if may_train else ()
        for piece in distinct(player.bishops, player.bishops.placed * may_move):
            ends = among(game.cities, player.bishops.at[piece].neighbours)
            yield from (MoveBishop(piece, city) for city in ends)

    while effect.amount and (
        (may_train and seminaries(game, player)) or (may_move and player.bishops.placed)
    ):
        move = f.may_choose(player, "{}", options(), passing="decline the bishop action")
        if not move:
            return
        effect.amount -= 1
        move.make(player)
        if isinstance(move, TrainBishop):
            react(game, player, Deed.GAIN_BISHOP, effect.origin)


def seminaries(game: Outremer, player: Player) -> int:
    """The cities in which a bishop can be trained."""
    if k.bit_count(player.bishops.placed) == sum(game.bishops):
        return 0
    return player.bishops.cities or player.cities


def trainings(game: Outremer, player: Player) -> Iterator["TrainBishop"]:
    seniors = k.bit_count(player.bishops.seniors)
    for city in among(game.cities, seminaries(game, player)):
        if k.bit_count(player.bishops.placed) - seniors < game.bishops[0]:
            yield TrainBishop(city, 1)
        if seniors < game.bishops[1]:
            yield TrainBishop(city, 2)


def distinct(bishops: Bishops, pieces: int) -> Iterator[int]:
    """One of each set of pieces that share a city and a level, and are equally well known."""
    while pieces:
        piece, pieces = k.pop_lowest(pieces)
        yield piece
        twins = bishops.pieces_in(bishops.at[piece])
        twins &= bishops.seniors if k.has(bishops.seniors, piece) else ~bishops.seniors
        twins &= bishops.revealed if k.has(bishops.revealed, piece) else ~bishops.revealed
        pieces &= ~twins


class TrainBishop(f.Move):
    """Put a bishop from your reserve, face down, in a city that has one of yours."""

    city: City
    level: Annotated[int, range(3)]

    @f.trusted
    def make(self, player: Player) -> None:
        ordain(player.bishops, self.city, self.level)
        f.count(player, "Bishops trained")

    def words(self, game: Outremer, player: Player) -> str:
        level = f"level-{self.level}" if player.is_reader else "face-down"
        return f"train a {level} bishop in {self.city}"


@f.trusted
def ordain(bishops: Bishops, city: City, level: int) -> None:
    piece = k.pop_lowest(bishops.placed + 1)[0]
    bishops.placed |= 1 << piece
    bishops.secret_seniors |= (level - 1) << piece
    bishops.at[piece] = city
    bishops.cities |= bit(city)


class MoveBishop(f.Move):
    """Move one of your bishops to an adjacent city, whoever controls it."""

    piece: Piece
    city: City

    def make(self, player: Player) -> None:
        _leave(player.bishops, self.piece)
        player.bishops.at[self.piece] = self.city
        player.bishops.cities |= bit(self.city)
        f.count(player, "Bishops moved")

    def words(self, game: Outremer, player: Player) -> str:
        return f"move {bishop_words(player, self.piece)} to {self.city}"


def _leave(bishops: Bishops, piece: int) -> None:
    if bishops.pieces_in(bishops.at[piece]) == 1 << piece:
        bishops.cities ^= bit(bishops.at[piece])


@take_effect.case
def lose_bishop(gain: Gain, game: Outremer, effect: Effect) -> None:
    player = effect.player
    while effect.amount and player.bishops.placed:
        pieces = player.bishops.pieces_in(game.fight.city) or player.bishops.placed
        f.choose(player, "{}", map(LoseBishop, distinct(player.bishops, pieces))).make(player)
        effect.amount -= 1


class LoseBishop(f.Move):
    """After a raid, return a bishop to your reserve, from the raided city if one is there."""

    piece: Piece

    @f.trusted
    def make(self, player: Player) -> None:
        bishops, others = player.bishops, ~(1 << self.piece)
        _leave(bishops, self.piece)
        bishops.placed &= others
        bishops.revealed &= others
        bishops.known_seniors &= others
        bishops.secret_seniors &= others
        f.count(player, "Bishops lost to raids")

    def words(self, game: Outremer, player: Player) -> str:
        return f"lose {bishop_words(player, self.piece)}"


def bishop_words(player: Player, piece: int) -> str:
    bishops, level = player.bishops, f"level-{1 + k.has(player.bishops.seniors, piece)}"
    if k.has(bishops.revealed, piece):
        return f"the revealed {level} bishop in {bishops.at[piece]}"
    return f"the {level if player.is_reader else 'face-down'} bishop in {bishops.at[piece]}"


def contested(game: Outremer) -> int:
    """The cities in which several players have bishops."""
    once = again = 0
    for player in game.players:
        again |= once & player.bishops.cities
        once |= player.bishops.cities
    return again


def check_holy_lands(game: Outremer) -> None:
    """Count every player's. Bishops are turned up where they are contested, and remembered."""
    cities = contested(game)
    lands: Annotated[list[int], f.Room(4)] = [
        k.bit_count(player.bishops.cities & ~cities) for player in game.players
    ]
    for city in among(game.cities, cities):
        best, holder = 0, None
        for player in (one for one in game.players if one.bishops.cities & bit(city)):
            levels = _turn_up(player.bishops, city)
            f.say("{}'s bishops in {} total {}.", player, city, levels)
            if levels >= best:
                best, holder = levels, player if levels > best else None
        if holder:
            lands[holder.seat] += 1
    for player in game.players:
        player.holy_lands = lands[player.seat]


@f.trusted
def _turn_up(bishops: Bishops, city: City) -> int:
    """Gives the total of their levels."""
    pieces = bishops.pieces_in(city)
    bishops.revealed |= pieces
    bishops.known_seniors |= bishops.secret_seniors & pieces
    bishops.secret_seniors &= ~pieces
    return k.bit_count(pieces) + k.bit_count(pieces & bishops.known_seniors)


def per_holy_land(game: Outremer, effect: Effect) -> int:
    """The whole amount. It is a step of chance, since it turns up bishops (OU-117)."""
    chance_for(game, effect.player)
    check_holy_lands(game)
    return effect.amount * effect.player.holy_lands


@take_effect.case
def coins_per_holy_land(gain: Gain, game: Outremer, effect: Effect) -> None:
    coins = per_holy_land(game, effect)
    effect.player.coins += coins


@take_effect.case
def influence_per_holy_land(gain: Gain, game: Outremer, effect: Effect) -> None:
    f.score(effect.player, "Influence: {}", per_holy_land(game, effect), effect.origin)
