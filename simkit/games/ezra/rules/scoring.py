"""What characters and scrolls count, and final scoring (EZ-95, EZ-102 to EZ-108, EZ-120)."""

from collections.abc import Iterator

import simkit.flow as f

from .components import ROWS, TOP_ROW, Character, Ezra, Player, Scroll
from .decks import characters_in
from .vocabulary import Blessing, Job, Origin, Power, Tally, Trigger


@f.trusted
def tally(game: Ezra, player: Player, counts: Tally) -> int:  # noqa: C901
    workers = player.workers
    match counts:
        case Tally.ONCE:
            return 1
        case Tally.WALLS:
            return player.walls
        case Tally.BUILDINGS:
            return player.walls + player.gates
        case Tally.LEVITES:
            return workers[Job.LEVITE]
        case Tally.GATEKEEPERS:
            return workers[Job.GATEKEEPER]
        case Tally.SCRIBES:
            return workers[Job.SCRIBE]
        case Tally.BOARD_WORKERS:
            return workers[Job.LEVITE] + workers[Job.GATEKEEPER] + workers[Job.SCRIBE]
        case Tally.TOP_SCRIBES:
            return player.scribes[game.scribe_rows[TOP_ROW]]
        case Tally.LOWER_SCRIBES:
            return workers[Job.SCRIBE] - player.scribes[game.scribe_rows[TOP_ROW]]
        case Tally.TWO_HIGHEST_SCRIBES:
            return two_highest_scribes(game, player)
        case Tally.ORANGE_BLESSINGS:
            return player.blessings[Blessing.ORANGE]
        case Tally.RED_BLESSINGS:
            return player.blessings[Blessing.RED]
        case Tally.PURPLE_BLESSINGS:
            return player.blessings[Blessing.PURPLE]
        case Tally.BLESSING_SETS:
            return player.blessing_sets
        case Tally.GOLDEN_SPACES:
            return game.golden_reached[player.altar_space]
        case Tally.DEVELOPED_TILES:
            return player.flips
        case Tally.FULL_TEMPLE_ROWS:
            return sum(row.filled == game.temple_width for row in game.temple_rows)


@f.trusted
def two_highest_scribes(game: Ezra, player: Player) -> int:
    points, wanted = 0, 2
    for level in reversed(range(ROWS)):
        row = game.scribe_rows[level]
        counted = min(player.scribes[row], wanted)
        points, wanted = points + counted * row.points, wanted - counted
    return points


@f.trusted
def character_points(game: Ezra, player: Player, card: Character) -> int:
    return card.scoring.base + card.scoring.each * tally(game, player, card.scoring.counts)


def times_over(game: Ezra, player: Player, scroll: Scroll) -> int:
    return tally(game, player, scroll.counts) // scroll.per


@f.trusted
def goods_in_silver(game: Ezra, player: Player) -> int:
    return sum(held * game.final.silver_values[good] for good, held in player.goods.items())


def silver_per_point(game: Ezra, player: Player) -> int:
    return player.powers[Power.SILVER_RATE] or game.final.silver_per_point


def gold_scroll_points(game: Ezra, player: Player) -> int:
    """The character left in hand is the best of those never played in the round (EZ-R24)."""
    points = 0
    for scroll in player.scrolls:
        if scroll.trigger == Trigger.END:
            points += times_over(game, player, scroll) * sum(vp for _, vp in scroll.reward)
    if times := player.powers[Power.HAND_SCORES]:
        cards = characters_in(game, player.characters.cards)
        points += times * max((character_points(game, player, one) for one in cards), default=0)
    return points


def lasting_points(game: Ezra, player: Player) -> Iterator[tuple[Origin, int]]:
    """Those of final scoring that cannot be spent or overtaken."""
    yield Origin.TILES, player.flips * game.final.tile_points
    yield Origin.WALLS, player.wall_points
    yield Origin.GATES, player.gate_points
    yield Origin.SCRIBES, sum(row.points * count for row, count in player.scribes.items())
    yield Origin.GOLD_SCROLLS, gold_scroll_points(game, player)


def points(game: Ezra, player: Player) -> Iterator[tuple[str, int, Origin]]:
    silver = goods_in_silver(game, player)
    yield "Points: {}", silver // silver_per_point(game, player), Origin.SILVER
    yield "Points: {}", game.altar.leader_points * (player is game.altar_leader), Origin.ALTAR_LEAD
    yield from (("Points: {}", vp, origin) for origin, vp in lasting_points(game, player))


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
        f.count(player, "Blessings", sum(player.blessings.values()))
        f.count(player, "Final altar space", player.altar_space)
    filled = sum(row.filled for row in game.temple_rows)
    built = sum(player.walls + player.gates for player in game.players)
    game.ledger.temple_fill = 100 * filled // (game.temple_width * len(game.temple_rows))
    game.ledger.ring_fill = 100 * built // max(built + game.open_sites, 1)
