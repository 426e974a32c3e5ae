"""What characters and scrolls count, and final scoring (EZ-95, EZ-102 to EZ-108, EZ-120)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .board import ROWS, TOP_ROW, Scroll
from .components import Ezra, Player
from .decks import characters_in
from .vocabulary import Blessing, Job, Origin, Power, Tally, Trigger


class Tallies(k.Record):
    of: Annotated[list[k.Int16], Tally]


def count_up(game: Ezra, player: Player, of: list[int]) -> None:
    """Everything at once, which is quicker than picking out what each card asks for."""
    of[Tally.ONCE] = 1
    of[Tally.WALLS] = player.walls
    of[Tally.BUILDINGS] = player.walls + player.gates
    of[Tally.LEVITES] = player.workers[Job.LEVITE]
    of[Tally.GATEKEEPERS] = player.workers[Job.GATEKEEPER]
    of[Tally.SCRIBES] = player.workers[Job.SCRIBE]
    of[Tally.BOARD_WORKERS] = of[Tally.LEVITES] + of[Tally.GATEKEEPERS] + of[Tally.SCRIBES]
    of[Tally.TOP_SCRIBES] = player.scribes[TOP_ROW]
    of[Tally.LOWER_SCRIBES] = of[Tally.SCRIBES] - of[Tally.TOP_SCRIBES]
    of[Tally.TWO_HIGHEST_SCRIBES] = two_highest_scribes(game, player)
    of[Tally.ORANGE_BLESSINGS] = player.blessing_track[Blessing.ORANGE]
    of[Tally.RED_BLESSINGS] = player.blessing_track[Blessing.RED]
    of[Tally.PURPLE_BLESSINGS] = player.blessing_track[Blessing.PURPLE]
    of[Tally.BLESSING_SETS] = player.blessing_sets
    of[Tally.GOLDEN_SPACES] = game.golden_reached[player.altar_space]
    of[Tally.DEVELOPED_TILES] = player.flips
    of[Tally.FULL_TEMPLE_ROWS] = game.full_temple_rows


def two_highest_scribes(game: Ezra, player: Player) -> int:
    points, wanted = 0, 2
    for level in reversed(range(ROWS)):
        counted = min(player.scribes[level], wanted)
        points, wanted = points + counted * game.scribe_rows[level].points, wanted - counted
    return points


def score_tucked_cards(game: Ezra, player: Player) -> None:
    tallies = k.fresh(Tallies).of
    count_up(game, player, tallies)
    for card in player.tucked:
        f.score(player, "Tucked: {}", card.points(tallies), card)


def times_over(game: Ezra, player: Player, scroll: Scroll) -> int:
    tallies = k.fresh(Tallies).of
    count_up(game, player, tallies)
    return tallies[scroll.counts] // scroll.per


def goods_in_silver(game: Ezra, player: Player) -> int:
    return sum(held * game.final.silver_values[good] for good, held in player.goods.items())


def silver_per_point(game: Ezra, player: Player) -> int:
    return player.powers[Power.SILVER_RATE] or game.final.silver_per_point


def gold_scroll_points(game: Ezra, player: Player, tallies: list[int]) -> int:
    """The character left in hand is the best of those never played in the round (EZ-R24)."""
    points = 0
    for scroll in player.scrolls:
        if scroll.trigger == Trigger.END:
            points += tallies[scroll.counts] // scroll.per * sum(vp for _, vp in scroll.reward)
    if times := player.powers[Power.HAND_SCORES]:
        cards = characters_in(game, player.characters.cards)
        points += times * max((one.points(tallies) for one in cards), default=0)
    return points


def lasting_points(game: Ezra, player: Player, tallies: list[int]) -> Iterator[tuple[Origin, int]]:
    """Those of final scoring that cannot be spent or overtaken."""
    yield Origin.TILES, player.flips * game.final.tile_points
    yield Origin.WALLS, player.wall_points
    yield Origin.GATES, player.gate_points
    yield Origin.SCRIBES, sum(game.scribe_rows[n].points * player.scribes[n] for n in range(ROWS))
    yield Origin.GOLD_SCROLLS, gold_scroll_points(game, player, tallies)


def points(game: Ezra, player: Player) -> Iterator[tuple[str, int, Origin]]:
    tallies = k.fresh(Tallies).of
    count_up(game, player, tallies)
    silver = goods_in_silver(game, player)
    yield "Points: {}", silver // silver_per_point(game, player), Origin.SILVER
    yield "Points: {}", game.altar.leader_points * (player is game.altar_leader), Origin.ALTAR_LEAD
    yield from (("Points: {}", vp, origin) for origin, vp in lasting_points(game, player, tallies))


def altar_order(game: Ezra, player: Player) -> int:
    return player.altar_order


def score(game: Ezra, player: Player) -> int:
    """If final scoring came now."""
    return player.score + sum(source[1] for source in points(game, player))


def record_day(game: Ezra) -> None:
    """The last day of a round is recorded after its Sabbath."""
    f.track("Score if the game ended", lambda player: score(game, player))


def record_end(game: Ezra) -> None:
    for player in game.players if game.ledger.kept else ():
        for scroll in player.scrolls:
            if scroll.trigger == Trigger.END:
                f.note(player, "Gave its reward", scroll, times_over(game, player, scroll))
        f.count(player, "Levites", player.workers[Job.LEVITE])
        f.count(player, "Scribes", player.workers[Job.SCRIBE])
        f.count(player, "Walls built", player.walls)
        f.count(player, "Gates built", player.gates)
        f.count(player, "Tiles flipped", player.flips)
        f.count(player, "Blessings", sum(player.blessing_track.values()))
        f.count(player, "Final altar space", player.altar_space)
    filled = sum(row.filled for row in game.temple_rows)
    built = sum(player.walls + player.gates for player in game.players)
    game.ledger.temple_fill = 100 * filled // (game.temple_width * len(game.temple_rows))
    game.ledger.ring_fill = 100 * built // max(built + game.open_sites, 1)
