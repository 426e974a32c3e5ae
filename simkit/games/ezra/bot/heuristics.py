"""Rough guesses at what a turn's banners could still buy, in tenths of a VP above the cost.

A bot that looks one decision ahead needs them to choose a card, an Elder, a colour or a site.
They are features, and no rule reads them.
"""

from collections.abc import Iterator

from ..rules.board import TOP_ROW, Gate, Site
from ..rules.city import banners_to_build, stone_needed
from ..rules.components import Ezra, Player
from ..rules.temple import has_levite_to_add, levite_cost, next_levite
from ..rules.torah import can_enter, has_scribe_to_place
from ..rules.values import ROUNDS
from ..rules.vocabulary import BASICS, Colour, Good, Job, TileType
from . import worths as w

OUT_OF_REACH = 1000


def turns_left(game: Ezra, player: Player) -> int:
    return ROUNDS * game.days - player.cards_played


def elder_banners(player: Player, colour: Colour) -> int:
    """The most that an Elder could add to an action of this colour."""
    own = player.tiles[TileType.ELDERS]
    spaces = (own.tile.spaces[space] for space in own.empty_spaces())
    return max((space.banners[own.is_developed][colour] for space in spaces), default=0)


def red(game: Ezra, player: Player, banners: int) -> int:
    turn = game.turn
    idle = player.workers[Job.LEVITE] if turn.colour is None else turn.idle_levites
    best = _placements(game, player, banners, idle)
    if not turn.levite_added and can_add_levite(game, player):
        added = next_levite(game, player).worth + w.LEVITE + turns_left(game, player)
        carried = best if turn.placements else _placements(game, player, banners, idle + 1)
        best = max(best, added - w.FOOD * levite_cost(game, player) + carried)
    return best


def can_add_levite(game: Ezra, player: Player) -> bool:
    food = player.goods[Good.FOOD] + player.food_from_silver
    return has_levite_to_add(game, player) and levite_cost(game, player) <= food


def _placements(game: Ezra, player: Player, banners: int, levites: int) -> int:
    """Wood and cinders burn while the altar has room. The rest goes to the temple, gold first."""
    altar, goods = game.altar, player.goods
    steps = altar.length - player.altar_space
    budget = banners + levites  # Each placement takes its banners, and the Levite that carries.
    wood = _fitting(min(goods[Good.WOOD], levites, (steps + 1) // 2), budget, altar.wood.banners)
    budget -= wood * (altar.wood.banners + 1)
    wanted = min(goods[Good.CINDERS], levites - wood, steps - wood * altar.wood.steps)
    cinders = _fitting(wanted, budget, altar.cinders.banners)
    budget -= cinders * (altar.cinders.banners + 1)
    worth = wood * (w.ALTAR_STEP * altar.wood.steps - w.MATERIAL)
    worth += cinders * (w.ALTAR_STEP * altar.cinders.steps - w.CINDERS)
    blocks = goods[Good.GOLD] + goods[Good.STONE] + goods[Good.WOOD] - wood
    return worth + _in_temple(game, player, min(blocks, levites - wood - cinders), budget)


def _fitting(wanted: int, budget: int, banners: int) -> int:
    placed = 0
    while placed < wanted and (placed + 1) * (banners + 1) <= budget:
        placed += 1
    return placed


def _in_temple(game: Ezra, player: Player, blocks: int, budget: int) -> int:
    """Banners beyond the cheapest open row buy the better rows."""
    cheapest, dearest, best, worth = OUT_OF_REACH, 0, 0, 0
    for row in game.temple_rows if blocks > 0 else ():
        if row.filled < game.temple_width:
            cheapest, dearest = min(cheapest, row.banners), max(dearest, row.banners)
    for placed in range(1, _fitting(blocks, budget, cheapest) + 1):
        if placed <= player.goods[Good.GOLD]:
            worth += w.VP * game.temple.points[Good.GOLD] - w.GOLD
        else:
            worth += w.VP * game.temple.points[Good.STONE] - w.MATERIAL
        best = max(best, worth + w.BANNER * (min(budget - placed, placed * dearest) - placed))
    return best


def _sites(game: Ezra) -> Iterator[Site]:
    yield from game.turn.site()
    if not (game.turn.wall or game.turn.gate):
        yield from game.sites()


def grey(game: Ezra, player: Player, banners: int, more: int) -> tuple[int, int, bool]:
    """The best site's worth, the same with `more` banners, and whether anything can be built."""
    best, best_with_more, can_build = 0, 0, False
    for site in _sites(game):
        if site.is_built:
            continue
        toil, needed, built = site.toil, OUT_OF_REACH, 0
        if toil + site.banners <= banners + more and site.has_piece(player):
            needed, built = _building(game, player, site)
        cleared = w.CINDERS * toil + (0 if isinstance(site, Gate) or not toil else w.BLESSING)
        best = max(best, _site_worth(banners, toil, cleared, needed, built))
        with_more = _site_worth(banners + more, toil, cleared, needed, built)
        best_with_more = max(best_with_more, with_more)
        can_build |= toil + needed <= banners
    return best, best_with_more, can_build


def _site_worth(banners: int, toil: int, cleared: int, needed: int, built: int) -> int:
    if banners < toil:
        return w.CINDERS * max(banners - 1, 0)
    return cleared + (built if banners >= toil + needed else 0)


def _building(game: Ezra, player: Player, site: Site) -> tuple[int, int]:
    """The fewest banners that build there once its own rubble is in hand, and what that adds."""
    cubes, goods, stones = site.cubes, player.goods, stone_needed(player, site)
    materials = min(site.wood, goods[Good.WOOD] + cubes[Good.WOOD])
    materials += min(stones, goods[Good.STONE] + cubes[Good.STONE])
    gold = min(site.wood + stones - materials, goods[Good.GOLD] + cubes[Good.GOLD])
    worth = site.worth + w.SILVER * site.silver if isinstance(site, Gate) else w.WALL
    worth += sum(gate.connection_worth for gate, _ in site.connections())
    worth -= w.MATERIAL * materials + w.GOLD * gold
    return banners_to_build(game, player, site, materials + gold), max(worth, 0)


def blue(game: Ezra, player: Player, banners: int) -> tuple[int, int]:
    """The best worth, and the highest row, from 1, that a Scribe could go in. Fees are ignored."""
    best, highest = _tent_move(game, player, banners), 0
    for row in game.scribe_rows if has_scribe_to_place(game, player) else ():
        if can_enter(player, row, banners):
            worth = w.GOLD_SCROLL if row.level == TOP_ROW else w.ABILITY * turns_left(game, player)
            worth += w.SCRIBE + w.VP * row.points + w.FOOD * row.food_left
            worth -= w.SILVER * row.silver + w.GOLD * row.gold + w.WORKER
            best = max(best, worth + _tent_move(game, player, banners - row.banners))
            highest = row.level + 1
    return best, highest


def _tent_move(game: Ezra, player: Player, banners: int) -> int:
    best, basics = 0, sum(player.goods[basic] for basic in BASICS)
    for move in () if game.turn.tent_moved else game.tent_moves:
        if move.banners <= banners and (basics or not move.costs_basic):
            worth, space = -w.CINDERS * move.costs_basic, player.tent_space
            for _ in range(move.spaces):
                worth, space = worth + game.map_worths[space], game.tent.after(space)
            best = max(best, worth)
    return best
