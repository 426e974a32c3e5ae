"""Prep and the Sabbath (EZ-84 to EZ-95). Players act one by one from the shofar (EZ-R26)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .auxiliary import OnATile
from .cards import Character
from .components import Ezra, Player
from .decks import characters_in, take_off_board
from .gains import gain, gain_scroll_reward
from .phrases import for_each, gains
from .rewards import check_storage, collect, lose_food
from .scoring import score_tucked_cards
from .tracks import restart_tent_counts
from .values import SCROLLS
from .vocabulary import Job, Origin, TileType, Trigger


def keep_sabbath(game: Ezra) -> None:
    for player in game.clockwise_from(game.shofar):
        prepare(game, player)
    record_judgments(game)
    f.say("The Sabbath of round {}.", game.round)
    for player in game.clockwise_from(game.shofar):
        f.say("{} has {} to feed.", player, player.mouths)
        f.count(player, "Unfed workers", lose_food(game, player, player.mouths, Origin.HUNGER))
        player.times_fed += 1
    for player in game.clockwise_from(game.shofar):
        for _ in range(game.tucks[game.round - 1]):
            f.choose(player, "{}", map(Tuck, characters_in(game, player.board))).make(game, player)
    for player in game.players:
        score_tucked_cards(game, player)
    f.track("VP after the Sabbath", lambda player: player.score)
    game.sabbaths_scored += 1
    check_storage(game, game.shofar)


def prepare(game: Ezra, player: Player) -> None:
    """Everything must be done, in any order."""
    game.preparing = player
    game.unused_scrolls = [one for one in player.scrolls if one.trigger == Trigger.PREP]
    restart_tent_counts(game)
    while any(True for _ in tasks(game, player)):
        f.choose(player, "{}", tasks(game, player)).make(game, player)
        collect(game)
    game.preparing = None


def tasks(game: Ezra, player: Player) -> Iterator["Farmer | Labourer | FaceJudgment | PrepBonus"]:
    if player.workers[Job.FREE]:
        yield from map(Farmer, range(player.tiles[TileType.FARMERS].size))
        yield from map(Labourer, range(player.tiles[TileType.LABOURERS].size))
    if player.times_judged < game.round:
        yield FaceJudgment()
    yield from (PrepBonus(game.scrolls.index(one), False) for one in game.unused_scrolls)
    yield from (PrepBonus(kind, True) for kind, own in player.tiles.items() if own.has_bonus_due)


class Farmer(OnATile):
    """In prep, make a free worker a Farmer, for what your Farmers tile yields."""

    def make(self, game: Ezra, player: Player) -> None:
        player.employ(Job.FARMER)
        self.gain_from(game, player, TileType.FARMERS)

    def words(self, game: Ezra, player: Player) -> str:
        return f"send a Farmer for {self.yields(player, TileType.FARMERS)}"


class Labourer(OnATile):
    """In prep, make a free worker a Labourer, for one of the yields of your Labourers tile."""

    def make(self, game: Ezra, player: Player) -> None:
        player.employ(Job.LABOURER)
        self.gain_from(game, player, TileType.LABOURERS)

    def words(self, game: Ezra, player: Player) -> str:
        goods = self.yields(player, TileType.LABOURERS)
        return f"send a Labourer for {goods} (option {self.space + 1})"


class FaceJudgment(f.Move, kind="judgment"):
    """In prep, take this round's effect for being behind, between or beyond the two prophets."""

    def make(self, game: Ezra, player: Player) -> None:
        player.times_judged, player.judged_at = player.times_judged + 1, player.altar_space
        column = game.judgment.column_at(player.altar_space)
        f.say("On space {}, {} is {} the prophets.", player.altar_space, player, column)
        gain(game, player, game.judgment.effect(column), Origin.JUDGMENTS)

    def words(self, game: Ezra, player: Player) -> str:
        effect = game.judgment.effect(game.judgment.column_at(player.altar_space))
        return f"face the prophets' judgment: {gains(effect)}"


class PrepBonus(f.Move):
    """Take what a scroll or a developed tile gives once in each prep."""

    number: Annotated[int, range(SCROLLS)]
    """Of the scroll, or of the type of tile."""
    is_tile: bool

    def make(self, game: Ezra, player: Player) -> None:
        if self.is_tile:
            own = player.tiles[TileType(self.number)]
            own.has_given_bonus = True
            gain(game, player, own.tile.prep_bonus, Origin.TILES)
        else:
            game.unused_scrolls.remove(game.scrolls[self.number])
            gain_scroll_reward(game, player, game.scrolls[self.number])

    def words(self, game: Ezra, player: Player) -> str:
        if self.is_tile:
            tile = player.tiles[TileType(self.number)].tile
            return f"take the bonus of the {tile.type.word.title()} tile: {gains(tile.prep_bonus)}"
        scroll = game.scrolls[self.number]
        return f"use {scroll}: {gains(scroll.reward)}{for_each(scroll.counts, scroll.per)}"


class Tuck(f.Move):
    """Tuck a character from your board, for a permanent banner and its score at each Sabbath."""

    card: Character

    def make(self, game: Ezra, player: Player) -> None:
        for card in characters_in(game, player.board):
            f.note(player, "Could be tucked", card)
        f.note(player, "Tucked", self.card, game.round)
        take_off_board(game, player, self.card)
        tuck(player, self.card)

    def involves(self, game: Ezra, player: Player) -> Iterator[Character]:
        yield self.card

    def words(self, game: Ezra, player: Player) -> str:
        return f"tuck the {self.card}: {self.card.when_tucked(game)}"


def tuck(player: Player, card: Character) -> None:
    player.tucked.append(card)
    player.permanent_banners[card.permanent] += 1


def record_judgments(game: Ezra) -> None:
    """Seats are ranked by the space that each was judged on, and then by altar order."""
    for player in game.players if k.is_recorded(game.ledger.altar) else ():
        space, order = player.judged_at, player.altar_order
        rank = 1 + sum((one.judged_at, one.altar_order) > (space, order) for one in game.players)
        column = game.judgment.column_at(space)
        k.sample(game.ledger.altar, player.seat, game.round, space, rank, column)
