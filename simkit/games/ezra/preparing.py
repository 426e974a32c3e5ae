"""Works out the rules record's derived fields from checked data. This is plain Python."""

from itertools import accumulate

from simkit.kernel import Amounts, Data

from .components import Rules, Side
from .prospects import rate_rewards
from .vocabulary import Colour, Gain, OnProphet


def prepare(rules: Rules, data: Data) -> None:
    rules.all_characters = (1 << rules.characters_count) - 1
    _prepare_temple(rules, data)
    _prepare_altar(rules)
    _prepare_ring(rules)
    _prepare_tiles(rules)
    for row, scroll in enumerate(rules.scrolls[: rules.scrolls_count]):
        rules.scrolls_with_trigger[scroll.trigger] |= 1 << row
        if not scroll.banned and not scroll.place:
            rules.scrolls_to_deal[scroll.back] |= 1 << row
    rate_rewards(rules)


def sector_widths(data: Data, players: int) -> list[int]:
    widths: list[int] = data["temple"]["sectors"][("two", "three", "four")[players - 2]]
    return widths


def _prepare_temple(rules: Rules, data: Data) -> None:
    widths = sector_widths(data, rules.players)
    rules.temple.width = sum(widths)
    rules.temple.sector_ends = sum(1 << end for end in accumulate(widths))


def _prepare_altar(rules: Rules) -> None:
    altar = rules.altar
    golden = set(altar.golden[: altar.golden_count])
    for space in range(1, altar.length + 1):
        altar.golden_reached[space] = altar.golden_reached[space - 1] + (space in golden)
    for judgment in rules.judgments[: rules.judgments_count]:
        judgment.middle_from = judgment.first_prophet + (altar.on_prophet == OnProphet.NOT_PASSED)
        judgment.right_from = judgment.second_prophet + (altar.on_prophet != OnProphet.PASSED)


def _prepare_ring(rules: Rules) -> None:
    city, gates, ring = rules.city, rules.gates[: rules.gates_count], []
    rules.corners[:] = [row for row, gate in enumerate(gates) if gate.corner]
    for row, gate in enumerate(gates):
        plot = rules.plots[row]
        plot.banners, plot.wood, plot.stone = city.gate_banners, city.gate_wood, city.gate_stone
        plot.rubble, plot.neutral = gate.rubble, rules.players <= gate.neutral_up_to
        ring.append(row)
        for site, wall in enumerate(rules.walls[: rules.walls_count], start=len(gates)):
            if wall.after == row:
                plot = rules.plots[site]
                plot.banners, plot.wood, plot.stone = wall.banners, wall.wood, wall.stone
                plot.rubble, plot.neutral = wall.rubble, rules.players <= wall.neutral_up_to
                ring.append(site)
    for place, site in enumerate(ring):
        rules.plots[site].neighbours[:] = [ring[place - 1], ring[(place + 1) % len(ring)]]


def _prepare_tiles(rules: Rules) -> None:
    for row, tile in enumerate(rules.tiles[: rules.tiles_count]):
        rules.tiles_of_type[tile.type] |= 1 << row
    for row, space in enumerate(rules.tile_spaces[: rules.tile_spaces_count]):
        for side, reward in zip(
            rules.tiles[space.tile].sides, (space.front, space.back), strict=True
        ):
            if reward.count:
                _add_space(side, row, reward)


def _add_space(side: Side, row: int, reward: Amounts) -> None:
    given = {part.kind: part.amount for part in reward.parts[: reward.count]}
    side.rows[side.size], side.spaces[side.size] = row, reward
    side.food = max(side.food, given.get(Gain.FOOD, 0))
    for colour in Colour:
        banners = given.get(Gain.RED_BANNER + colour, 0) + given.get(Gain.ANY_BANNER, 0)
        side.banners[side.size][colour] = banners
    side.size += 1
