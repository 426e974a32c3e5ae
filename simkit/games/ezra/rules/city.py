"""The grey action: rubble, walls, gates and connections (EZ-47 to EZ-62), and the corner gates."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .board import Gate, Site, Wall
from .components import Ezra, Player
from .decks import draw_wall_cards, return_last_card
from .gains import gain, trigger_scrolls
from .phrases import counts, gains, listed, so_many_banners
from .values import CORNERS, GATES, WALLS
from .vocabulary import DUE_OF_BLESSING, RESOURCES, Colour, Due, Good, Job, Origin, Power, Trigger


def grey_options(game: Ezra, player: Player) -> Iterator[f.Move]:
    for site in game.turn.site():
        yield from work_at(game, player, site)
    if not (game.turn.wall or game.turn.gate):
        yield from (WorkOn(site.number) for site in game.sites() if not site.is_built)


class WorkOn(f.Move, kind="site"):
    """Choose the one wall or gate space that this grey action concerns."""

    site: Annotated[int, range(GATES + WALLS)]

    def make(self, game: Ezra, player: Player) -> None:
        if self.site < len(game.gates):
            game.turn.gate = game.gates[self.site]
        else:
            game.turn.wall = game.walls[self.site - len(game.gates)]

    def words(self, game: Ezra, player: Player) -> str:
        site = [*game.sites()][self.site]
        return f"work on {site}: {site.describe(game)}"


def work_at(game: Ezra, player: Player, site: Site) -> Iterator["Clear | Build"]:
    """Each stone or wood is paid as itself, as a gold, or in banners (EZ-52)."""
    banners, goods = player.banners_for(Colour.GREY), player.goods
    for cube in RESOURCES:
        if (site.cubes[cube] > 0) & (game.city.clearing[cube] <= banners):
            yield Clear(cube)
    if site.is_built or not site.is_clear or not site.has_piece(player):
        return
    stones = stone_needed(player, site)
    for wood in range(min(site.wood, goods[Good.WOOD]) + 1):
        for stone in range(min(stones, goods[Good.STONE]) + 1):
            for gold in range(min(site.wood - wood + stones - stone, goods[Good.GOLD]) + 1):
                if banners_to_build(game, player, site, wood + stone + gold) <= banners:
                    yield (BuildWall if isinstance(site, Wall) else BuildGate)(wood, stone, gold)


class Clear(f.Move, words="clear {}"):
    """Spend grey banners to clear a cube of rubble, and keep it."""

    cube: Annotated[Good, range(len(RESOURCES))]

    def make(self, game: Ezra, player: Player) -> None:
        for site in game.turn.site():
            player.spend_banners(Colour.GREY, game.city.clearing[self.cube])
            site.toil -= game.city.clearing[self.cube]
            site.cubes[self.cube] -= 1
            player.receive(self.cube, 1)
            if isinstance(site, Wall) and site.is_clear:
                game.owe(player, DUE_OF_BLESSING[site.blessing])


def stone_needed(player: Player, site: Site) -> int:
    return max(site.stone - player.powers[Power.STONE_DISCOUNT], 0)


def banners_to_build(game: Ezra, player: Player, site: Site, cubes: int) -> int:
    """With so many cubes paid, and banners in place of the rest."""
    lacking = site.wood + stone_needed(player, site) - cubes
    return site.banners + lacking * game.city.banners_per_material


class Build(f.Move):
    """Pay so many cubes for a building, and banners in place of the rest."""

    wood: Annotated[int, range(7)]
    stone: Annotated[int, range(7)]
    gold: Annotated[int, range(13)]

    def banners(self, game: Ezra, player: Player, site: Site) -> int:
        return banners_to_build(game, player, site, self.wood + self.stone + self.gold)

    def build(self, game: Ezra, player: Player, site: Site) -> None:
        player.spend_banners(Colour.GREY, self.banners(game, player, site))
        player.pay(Good.WOOD, self.wood)
        player.pay(Good.STONE, self.stone)
        player.pay(Good.GOLD, self.gold)
        site.is_built, site.owner = True, player
        game.open_sites -= 1
        k.note(game.ledger.built, player.seat, site.number, game.round)

    def words(self, game: Ezra, player: Player) -> str:
        (site,) = game.turn.site()
        cubes = (Good.WOOD, self.wood), (Good.STONE, self.stone), (Good.GOLD, self.gold)
        price = filter(None, [so_many_banners(self.banners(game, player, site)), counts(cubes, "")])
        if not (gate := game.turn.gate):
            return f"build the wall for {listed(price)}"
        return f"build the gate for {listed(price)}: {gains(gate.bonus)}, {gate.points} VP later"


class BuildGate(Build, kind="gate"):
    """Build the cleared gate and put a Gatekeeper on it, for its bonus and the silver there."""

    def make(self, game: Ezra, player: Player) -> None:
        gate = game.turn.gate
        assert gate
        self.build(game, player, gate)
        player.receive(Good.SILVER, gate.silver)
        gate.silver = 0
        player.employ(Job.GATEKEEPER)
        player.gates += 1
        player.gate_points += gate.points
        gain(game, player, gate.bonus, Origin.GATES)
        trigger_scrolls(game, player, Trigger.GATEKEEPER)
        game.owe(player, Due.CONNECTIONS)


class BuildWall(Build, kind="wall"):
    """Build the cleared wall, then draw three wall cards and lay one there."""

    def make(self, game: Ezra, player: Player) -> None:
        wall = game.turn.wall
        assert wall
        self.build(game, player, wall)
        player.walls += 1
        lay_wall_card(game, player, wall)
        if player.wall_cards.hand_size > 1:
            game.owe(player, Due.RETURN_WALLS)
        elif player.wall_cards.hand_size:  # EZ-R12
            return_last_card(player.wall_cards, True)
        if player.powers[Power.NEIGHBOUR_WALL] and any(one.owner for one in wall.walls_beside):
            game.owe(player, Due.NEIGHBOUR)
        game.owe(player, Due.CONNECTIONS)


def lay_wall_card(game: Ezra, player: Player, wall: Wall) -> None:
    draw_wall_cards(game, player)
    chosen = choose_drawn_card(player)
    k.play_from_hand(player.wall_cards, chosen)
    wall.card = card = game.wall_cards[chosen]
    player.wall_points += card.points
    f.note(player, "Laid", card)
    gain(game, player, card.benefit, Origin.WALL_BENEFITS)


def choose_drawn_card(player: Player) -> int:
    return f.choose(player, "{}", map(PickWallCard, k.members(player.wall_cards.hand))).number


def return_wall_cards(game: Ezra, player: Player) -> None:
    """One goes on top of the deck, and one underneath (EZ-54)."""
    k.put_on_top(player.wall_cards, choose_drawn_card(player))
    return_last_card(player.wall_cards, False)


def take_neighbours_benefit(game: Ezra, player: Player) -> None:
    """Of any player's wall in a directly adjacent space (EZ-W18, EZ-R18)."""
    assert game.turn.wall
    walls = (PickWallCard(one.number) for one in game.turn.wall.walls_beside if one.owner)
    card = game.walls[f.choose(player, "{}", walls).number - len(game.gates)].card
    assert card
    gain(game, player, card.benefit, Origin.WALL_BENEFITS)


class PickWallCard(f.Move, kind="wall_card"):
    """Choose the wall card to lay, the one to leave on top, or a neighbour's for its benefit."""

    number: Annotated[int, range(GATES + WALLS)]
    """Of the card, or of the neighbour's site."""

    def words(self, game: Ezra, player: Player) -> str:
        if game.is_collecting(Due.NEIGHBOUR):
            wall = game.walls[self.number - len(game.gates)]
            return f"take the benefit of {wall}: {wall.card}"
        card = game.wall_cards[self.number]
        return f"leave {card} on top" if game.is_collecting(Due.RETURN_WALLS) else f"lay {card}"


def new_connections(game: Ezra) -> Iterator[tuple[Gate, Player]]:
    for site in game.turn.site():
        yield from site.connections()


def reward_connections(game: Ezra, builder: Player) -> None:
    """Each rewards the builder, and the neighbour's owner if that is another (EZ-60 to EZ-62)."""
    for player in game.clockwise_from(builder):
        for gate, neighbour in new_connections(game):
            if player in (builder, neighbour):
                f.say("{} is rewarded for a connection at {}.", player, gate)
                f.count(player, "Connection rewards")
                gain(game, player, gate.connection, Origin.CONNECTIONS)


def choose_corners(game: Ezra) -> None:
    """In reverse turn order, and twice with 2 players, but for any that were dealt (EZ-R28)."""
    for claim in range(2 if len(game.players) == 2 else 1):
        for seat in reversed(range(len(game.players))):
            player = game.players[seat]
            if player.workers[Job.GATEKEEPER] == claim:
                empty = (Corner(place) for place, gate in enumerate(game.corners) if not gate.owner)
                f.choose(player, "{}", empty).make(game, player)


class Corner(f.Move):
    """At set-up, put a Gatekeeper on an empty corner gate, and so own it."""

    place: Annotated[int, range(CORNERS)]

    def make(self, game: Ezra, player: Player) -> None:
        if player.workers[Job.GATEKEEPER]:
            game.ledger.players[player.seat].second_corner = 1 + self.place
        else:
            game.ledger.players[player.seat].corner = self.place
        game.corners[self.place].owner = player
        player.employ(Job.GATEKEEPER, Job.RESERVE)

    def words(self, game: Ezra, player: Player) -> str:
        return f"keep {game.corners[self.place]}: {game.corners[self.place].describe(game)}"
