"""Building the palace (BG-64 to BG-70, BG-106, BG-108)."""

from collections.abc import Iterator

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin, Points
from ..names import listed, spoken
from .board import Placement, use_space, ways_to_place
from .components import Piece, PieceSpace, among
from .player import Player
from .rewards import gain_reward
from .table import Action, Baghdad
from .vocabulary import Gain, Line, Scored, Section


def palace_actions(game: Baghdad, player: Player) -> Iterator["Palace"]:
    for piece in game.open_pieces(game.unbuilt):
        if all(player.goods[good] >= cost for good, cost in piece.cost.items()):
            yield from (Palace(*way, piece) for way in ways_to_place(game, player, Line.ARCHITECTS))


class Palace(Placement):
    """Pay goods for a piece of the palace, and put an architect on its spot."""

    line = Line.ARCHITECTS
    piece: Piece

    def make(self, game: Baghdad, player: Player) -> None:
        piece = self.piece
        use_space(game, player, self.line, self.space, self.students)
        for good, cost in piece.cost.items():
            player.pay(Gain(good), cost)
        game.unbuilt ^= 1 << game.pieces.index(piece)
        piece.architect = player
        player.counts[Scored.ARCHITECTS] += 1
        player.multipliers[game.scoring_tiles[piece.place]] += piece.spot
        f.score(player, "Points: {}", piece.points, Points.BASE_AND_DOME)
        f.note(player, "Built", piece, game.round)
        if piece.part.has_spaces:
            game.is_placing_piece = True
            spaces = map(PalaceSpace, free_spaces(game, piece.part))
            f.choose(player, "{}", spaces).make(game, player)

    def words(self, game: Baghdad, player: Player) -> str:
        piece, architect = self.piece, self.space_words(game, player)
        spot = f"{piece.spot} x {spoken(game.scoring_tiles[piece.place])}"
        return f"build {piece} ({listed(piece.cost)}), worth {spot}, with architect {architect}"


def free_spaces(game: Baghdad, part: Section) -> Iterator[PieceSpace]:
    return (space for space in game.palace_spaces if space.part == part and not space.is_filled)


class PalaceSpace(Action, words="put the piece on {}"):
    """Put the new piece on a free space of its type, and gain the reward there."""

    space: PieceSpace

    def make(self, game: Baghdad, player: Player) -> None:
        self.space.is_filled, game.is_placing_piece = True, False
        f.note(player, "Filled", self.space)
        left = game.unbuilt & game.pieces_of[self.space.part]
        if game.has_neutrals and k.bit_count(left) == 1:  # BG-108, BG-G18
            f.say("A neutral architect builds {}.", next(among(game.pieces, left)))
            game.unbuilt ^= left
            next(free_spaces(game, self.space.part)).is_filled = True
        gain_reward(game, player, self.space.reward, Origin.PALACE)
