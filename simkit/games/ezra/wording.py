"""The table, in the rulebook's words."""

from collections.abc import Iterator

from .rules.components import Ezra, Player
from .rules.decks import characters_in
from .rules.phrases import counts, gains, listed
from .rules.scoring import score
from .rules.vocabulary import Colour, Job

LOOK_AHEAD = 4


def describe(game: Ezra) -> str:
    players = (line for player in game.players for line in _player(game, player))
    turn = _turn(game, game.on_turn) if game.on_turn else ()
    return "\n".join([*_board(game), *players, *turn])


def _board(game: Ezra) -> Iterator[str]:
    yield f"Round {game.round}, shofar with {game.shofar}."
    altar = f"Altar of {game.altar.length} spaces, golden at {listed(game.altar.golden)}."
    yield f"{altar} {game.altar_side}: {game.judgment.describe(game)}"
    yield f"Temple, with sectors ending at columns {listed(game.sector_ends)}:"
    for one in game.temple_rows:
        yield f"  Row {one.number}, {one.filled}/{game.temple_width} filled. {one.describe(game)}"
    for row in reversed(game.scribe_rows):
        yield f"Scrolls, {row}. {row.describe(game)}"
        for scroll in row.scrolls:
            holder = f", held by {scroll.scribe or 'a white Scribe'}" * scroll.is_link
            yield f"  {scroll}{holder}. {scroll.describe(game)}"
    yield "The ring, clockwise:"
    for site in game.ring():
        name, owner = str(site), f" ({site.owner or 'no owner'})" * site.is_built
        yield f"  {name[0].upper()}{name[1:]}{owner}. {site.describe(game)}"


def _player(game: Ezra, player: Player) -> Iterator[str]:
    altar = f"altar {player.altar_space} (rank {game.altar_rank(player)})"
    goods = counts(player.goods.items(), "no goods")
    points = f"{player.score} VP ({score(game, player)} with final scoring)"
    yield f"{player}: {points}, {altar}, tent {player.tent_space}; {goods}."
    workers = f"{counts(player.workers.items())}; {player.mouths} to feed"
    yield f"  Workers: {workers}. Blessings: {counts(player.blessing_track.items())}."
    tiles = (f"{own.tile}{' (developed)' * own.is_developed}" for own in player.tiles.values())
    yield f"  Tiles: {listed(tiles)}. Scrolls: {listed(player.scrolls)}."
    deck = player.characters
    is_hidden = deck.hand_size and not deck.hand
    hand = f"{deck.hand_size} hidden" if is_hidden else listed(characters_in(game, deck.hand))
    untucked = [*characters_in(game, player.board)]
    tops = listed(f"{one.top} ({one.height} high)" for one in player.piles if one.top in untucked)
    yield f"  Hand: {hand}. Showing: {tops}. Tucked: {listed(player.tucked)}."
    on_top = counts((colour, sum(one.banners[colour] for one in player.piles)) for colour in Colour)
    yield f"  Banners on piles: {on_top}. Permanent: {counts(player.permanent_banners.items())}."


def _turn(game: Ezra, player: Player) -> Iterator[str]:
    """What the player on turn has to spend, and the terms of what only they can spend it on."""
    turn = game.turn
    colours = list(Colour) if turn.colour is None else [turn.colour]
    banners = listed(f"{player.banners_for(colour)} {colour.word}" for colour in colours)
    idle = f" Idle Levites: {turn.idle_levites}." * (turn.colour == Colour.RED)
    yield f"{player}'s turn. Banners to spend: {banners}.{idle}"
    cards = [turn.card] if turn.card else characters_in(game, player.characters.hand)
    yield from (f"  {card}. {card.describe(game)}" for card in cards)
    yield from (f"  {own.tile}. {own.tile.describe(game)}" for own in player.tiles.values())
    for levite in [*game.levites][player.workers[Job.LEVITE] - 1 :][:1]:
        yield f"  {levite}. {levite.describe(game)}"
    for one in [*game.blessing_sets][player.blessing_sets :][:1]:
        yield f"  The next set of blessings gives {gains(one.bonus)}."
    lap, space = game.tent.map, player.tent_space
    steps = (gains(lap[(space + step) % len(lap)]) for step in range(LOOK_AHEAD))
    yield f"  The tent's next steps give: {listed(steps)}."
    bonuses = game.altar.bonuses[player.altar_space : game.altar.length][:LOOK_AHEAD]
    yield f"  The altar's next spaces give: {listed(map(gains, bonuses))}."
