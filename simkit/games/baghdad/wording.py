"""The table, in the rulebook's words."""

from collections.abc import Iterable, Iterator

import simkit.kernel as k

from .names import listed, so_many, spoken
from .rules.components import PORTS, SPACES, among
from .rules.player import Player
from .rules.scoring import score
from .rules.table import Baghdad
from .rules.vocabulary import Line, Step


def describe(game: Baghdad) -> str:
    players = (line for player in game.players for line in _player(game, player))
    return "\n".join([*_scoring_areas(game), *_table(game), *players])


def _joined(things: Iterable[object], between: str = "; ") -> str:
    return between.join(str(one) for one in things if one) or "none"


def _scoring_areas(game: Baghdad) -> Iterator[str]:
    left = f"Round {game.round}, with {so_many('cards', game.undrawn)} left to draw."
    yield "The game is over." if game.step == Step.OVER else left
    for port, tile in zip(game.ports, game.scoring_tiles, strict=False):
        slots = (
            f"{one.points}{f' with {listed(one.reward)}' * bool(one.reward)} "
            f"({one.boat or ('free' if one in port.open_slots else 'neutral')})"
            for one in port.slots
        )
        route = port.after.route()
        way = (str(one) + f" ({listed(one.gives)})" * bool(one.gives) for one in route)
        yield f"{str(port).capitalize()} scores {spoken(tile)}: {_joined(slots, ', ')}."
        yield f"  The way there: {', '.join(way)}."
    for place in range(PORTS, len(game.scoring_tiles)):
        pieces = (
            f"{one} worth {one.spot}{f' and {one.points} VP' * bool(one.points)} "
            f"({listed(one.cost) if k.has(game.unbuilt, number) else one.architect or 'neutral'})"
            for number, one in enumerate(game.pieces)
            if one.place == place and k.has(game.pieces_of[one.part], number)
        )
        tile = game.scoring_tiles[place]
        yield f"Column {place - PORTS + 1} scores {spoken(tile)}: {_joined(pieces, ', ')}."
    yield f"Palace spaces: {_joined(one for one in game.palace_spaces if not one.is_filled)}."


def _table(game: Baghdad) -> Iterator[str]:
    for number, locations in enumerate(game.quadrants, start=1):
        names = (one.label(game) for one in among(game.locations, locations))
        yield f"Quadrant {number}: {_joined(names)}."
    for stack in game.stacks:
        shown = filter(None, (stack.top, stack.lower))
        yield f"On offer: {_joined(f'{one.label()} for {one.cost}' for one in shown)}."
    yield f"Library: {_joined(one for one in game.library if one.covered < one.spaces)}."
    skills = (one.icon.word for one in game.skill_tiles if not one.is_taken)
    yield f"Skill tiles: {_joined(skills, ', ')}."
    yield f"Display: {_joined(game.display)}."


def _player(game: Baghdad, player: Player) -> Iterator[str]:
    board, vizier = player.board, f"on {player.vizier}" if player.vizier else "off the board"
    stock = {good.word: count for good, count in player.goods.items()}
    stock |= {"coins": player.coins, "wilds": player.wild_tokens, "steps": player.step_tokens}
    stock |= {"favour": player.favour, "shame_tokens": player.shame_tokens}
    yield f"{player}, {board}: score {score(game, player)}, vizier {vizier}; {listed(stock)}."
    price = f" The next costs {player.boat_price}." if player.has_boat_for_sale else ""
    yield f"  Has {listed(player.counts)}. Boats: {_joined(player.boats, ', ')}.{price}"
    times = (f"{worth} x {spoken(tile)}" for tile, worth in player.multipliers.items() if worth)
    yield f"  Scoring tiles: {_joined(times, ', ')}."
    yield f"  Icons: {listed(player.icons)}. On students: {listed(player.student_icons)}."
    yield f"  Tiles: {_joined(player.tiles, ', ')}."
    free = (f"{line.word} {_joined(_spaces(player, line), ' ')}" for line in Line)
    yield f"  Free spaces need: {', '.join(free)}."
    rewards = (one.describe(game) for one in board.rewards if one.spaces & ~player.used)
    yield f"  Rewards to come: {_joined(rewards)}."
    yield f"  Buildings: {_joined(_buildings(player))}."
    yield f"  Row: {_joined([*player.row, player.leaving])}."
    yield f"  Hand: {_joined(player.hand)}."


def _spaces(player: Player, line: Line) -> Iterator[str]:
    for space in k.members(player.free_spaces(line)):
        scores = line == Line.ARTIFACTS and f" ({player.board.artifact_points[space % SPACES]} VP)"
        yield f"{player.board.needs[space]}{scores or ''}"


def _buildings(player: Player) -> Iterator[str]:
    for place, building in enumerate(player.buildings):
        working = enumerate(player.working, start=1)
        where = "".join(f" in quadrant {number}" for number, bits in working if k.has(bits, place))
        yield building.label() + where if building else ""
