"""The table, in the rulebook's words."""

from collections.abc import Iterator

from .rules.components import Ezra, Player, Site
from .rules.decks import characters_in
from .rules.phrases import counts, gains, listed
from .rules.scoring import score
from .rules.temple import levite_cost, next_levite
from .rules.vocabulary import Colour, Job

LOOK_AHEAD = 4


def describe(game: Ezra, usual: str) -> str:
    lines = [
        f"Round {game.round}, shofar with {game.shofar}.",
        f"Altar of {game.altar.length} spaces, golden at {listed(game.altar.golden)}. "
        f"{game.altar_side}: {game.judgment.describe(game)}",
        *_temple(game),
        *_torah(game),
        "The ring, clockwise:",
        *(f"  {str(site)[0].upper()}{str(site)[1:]}: {_site(game, site)}" for site in game.ring()),
        *(line for player in game.players for line in _player(game, player)),
    ]
    return "\n".join([*lines, *(_turn(game, game.on_turn) if game.on_turn else ())])


def _temple(game: Ezra) -> Iterator[str]:
    yield f"Temple, with sectors ending at columns {listed(game.sector_ends)}:"
    for row in game.temple_rows:
        terms = f"{row.banners} red for {gains(row.reward)}"
        yield f"  Row {row.number}: {row.filled} of {game.temple_width} filled; {terms}."


def _torah(game: Ezra) -> Iterator[str]:
    for row in reversed(game.scribe_rows):
        cost = [f"{row.banners} blue"] + [f"{row.silver} silver"] * bool(row.silver)
        cost += [f"{row.gold} gold"] * bool(row.gold)
        food = f", {row.food_left} food for the first Scribe" * bool(row.food_left)
        yield f"Scrolls, {row} ({listed(cost)}; {row.points} VP{food}):"
        for scroll in row.scrolls:
            holder = scroll.scribe or "a white Scribe"
            yield f"  {scroll}{f', held by {holder}' * scroll.is_link}. {scroll.describe(game)}"


def _site(game: Ezra, site: Site) -> str:
    if site.is_built:
        return f"{site.owner or 'no owner'}."
    rubble = f"{counts(site.cubes.items())} ({site.toil} grey)" if site.toil else "clear"
    cost = f"{site.banners} grey, {site.wood} wood, {site.stone} stone"
    silver = f" {lying} silver lies here." if (lying := getattr(site, "silver", 0)) else ""
    return f"{rubble}; costs {cost}. {site.describe(game)}{silver}"


def _player(game: Ezra, player: Player) -> Iterator[str]:
    yield (
        f"{player}: VP {player.score} (score {score(game, player)} if the game ended), altar "
        f"{player.altar_space} (rank {game.altar_rank(player)}), tent {player.tent_space}; "
        f"{counts(player.goods.items(), 'no goods')}."
    )
    yield (
        f"  Workers: {counts(player.workers.items())}; {player.mouths} to feed. "
        f"Blessings: {counts(player.blessings.items())}."
    )
    showing = counts((colour, player.banners_showing(colour)) for colour in Colour)
    yield (
        f"  Piles: {listed(f'{one.top} ({one.height} high)' for one in player.piles if one.top)}. "
        f"Tucked: {listed(player.tucked)}. Banners showing: {showing}."
    )
    tiles = (f"{own.tile}{' (developed)' * own.is_developed}" for own in player.tiles.values())
    yield f"  Tiles: {listed(tiles)}. Scrolls: {listed(player.scrolls)}."
    deck = player.characters
    hand = listed(characters_in(game, deck.hand)) if deck.hand else f"{deck.hand_size} cards"
    yield f"  Hand: {hand}."


def _turn(game: Ezra, player: Player) -> Iterator[str]:
    """What the player on turn has to spend, and the terms of what only they can spend it on."""
    turn = game.turn
    colours = list(Colour) if turn.colour is None else [turn.colour]
    banners = listed(f"{player.banners_for(colour)} {colour.word}" for colour in colours)
    idle = f" Idle Levites: {turn.idle_levites}." * (turn.colour == Colour.RED)
    yield f"{player}'s turn. Banners to spend: {banners}.{idle}"
    for card in [turn.card] if turn.card else characters_in(game, player.characters.hand):
        yield f"  {card}. {card.describe(game)}"
    for own in player.tiles.values():
        yield from [f"  {own.tile}. {own.tile.describe(game)}"] * (not own.is_developed)
    if player.workers[Job.LEVITE] <= len(game.levites):
        reward = gains(next_levite(game, player).reward)
        yield f"  The next Levite costs {levite_cost(game, player)} food and gives {reward}."
    lap, space = game.tent.map, player.tent_space
    steps = (gains(lap[(space + step) % len(lap)]) for step in range(LOOK_AHEAD))
    yield f"  The tent's next steps give: {listed(steps)}."
    bonuses = game.altar.bonuses[player.altar_space : game.altar.length][:LOOK_AHEAD]
    yield f"  The altar's next spaces give: {listed(map(gains, bonuses))}."
