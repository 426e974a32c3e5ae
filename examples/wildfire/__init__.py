from collections.abc import Iterator

import simkit.flow as f


class Terrain(f.Words):
    FOREST, VILLAGE, LAKE = range(3)


class Land(f.Hex):
    terrain: Terrain
    is_burning: f.Changing[bool]

    def can_catch(self) -> bool:
        return self.terrain != Terrain.LAKE and not self.is_burning


class Level(f.Row, room=8):
    first_fires: int
    sparks: int


class Player(f.Seat):
    land: Land
    water: int


class Wildfire(f.Game[Player]):
    """Together, keep the fire from the village until the rain comes."""

    lands: f.Rows[Land]
    levels: f.Rows[Level]
    difficulty: f.Trait[Level]
    turns_to_rain: f.Given[int]
    actions: f.Given[int]
    tank: f.Given[int]
    firestorm: f.Given[int]

    def fires(self) -> Iterator[Land]:
        return (land for land in self.lands if land.is_burning)

    def of(self, terrain: Terrain) -> Iterator[Land]:
        return (land for land in self.lands if land.terrain == terrain)


class Walk(f.Move, words="walk to {}"):
    land: Land


class Douse(f.Move, words="douse {}"):
    land: Land


def play(game: Wildfire) -> None:
    for player in game.players:
        player.land, player.water = next(game.of(Terrain.VILLAGE)), game.tank
    for _ in range(game.difficulty.first_fires):
        f.pick(game.of(Terrain.FOREST)).is_burning = True
    for player in game.take_turns():
        for _ in range(game.actions):
            act(game, player)
        for _ in range(game.difficulty.sparks):
            spark(game)
        if game.turns + 1 >= game.turns_to_rain:
            f.win(game.players, "The rain came")


def options(player: Player) -> Iterator[Walk | Douse]:
    for land in (player.land, *player.land.neighbours):
        if land.is_burning and player.water:
            yield Douse(land)
        elif land.can_catch() and land is not player.land:
            yield Walk(land)


def act(game: Wildfire, player: Player) -> None:
    match f.may_choose(player, "{}", options(player)):
        case Walk(land):
            player.land = land
        case Douse(land):
            land.is_burning = False
            player.water -= 1
            f.score(player, "Fires put out", 1)
    if any(land.terrain == Terrain.LAKE for land in player.land.neighbours):
        player.water = game.tank


def spark(game: Wildfire) -> None:
    """It lights a forest, or spreads from one that is burning already."""
    land = f.pick(game.of(Terrain.FOREST))
    for other in land.neighbours if land.is_burning else (land,):
        other.is_burning |= other.can_catch()
    if any(village.is_burning for village in game.of(Terrain.VILLAGE)):
        f.lose("The village burned")
    if len(land.region(lambda other: other.is_burning)) >= game.firestorm:
        f.lose("A firestorm")


def fires(game: Wildfire, player: Player) -> int:
    return sum(1 for _ in game.fires())


def way_to_work(game: Wildfire, player: Player) -> int:
    """Steps to the nearest fire, or with an empty tank, to the nearest lake."""
    if player.water:
        return min((player.land.distance(land) for land in game.fires()), default=0)
    return min(player.land.distance(land) for land in game.of(Terrain.LAKE))


GAME = f.make_game(play, players=range(1, 5), cooperative=True, sees=[fires, way_to_work])
