"""The table, in the rulebook's words."""

from collections.abc import Iterator

from .card_text import card_text, dice_text
from .rules.components import Card, NovaEra, Player
from .rules.vocabulary import ERA_NAMES, DieColour


def describe(game: NovaEra) -> str:
    players = (line for player in game.players for line in _player(player))
    return "\n".join([*_table(game), *players])


def _card(card: Card) -> str:
    return f"{card} ({card_text(card).removesuffix('.')})"


def _table(game: NovaEra) -> Iterator[str]:
    era = ERA_NAMES[game.era - 1]
    yield f"Era {era}, round {game.round_in_era}. {game.first} is the first player."
    names = {one.colour: str(one) for one in game.disasters} | {DieColour.BLACK: "Dark Age"}
    tracks = (f"{names[it]} ({it.word}) {game.track[it]}/{game.last_spaces[it]}" for it in names)
    unrest = game.unrest
    yield f"Tracks: {', '.join(tracks)}."
    yield (
        f"A pick above {unrest.threshold} brings unrest. Dice drop from {unrest.zone_start} "
        f"unrest, and Civil War is at {unrest.last_space}."
    )
    yield from (f"Zone {n}: {dice_text(zone)}." for n, zone in enumerate(game.zones, 1) if zone)
    for number, column in enumerate(game.display, 1):
        if cards := list(column):
            above = f", then {', '.join(map(str, cards[1:]))}" * (len(cards) > 1)
            yield f"Display {number}: {_card(cards[0])}{above}."
    yield from (f"Offer: {_card(card)}." for card in game.offer)


def _player(player: Player) -> Iterator[str]:
    resources = ", ".join(f"{amount} {one.word}" for one, amount in player.resources.items())
    holdings = f"{player.score} VP, {resources}, {player.unrest} unrest"
    yield f"{player}: {holdings}. Dice: {dice_text(player.dice)}."
    for card in player.tableau:
        label = "personality" if card.played_as is None else card.played_as.word
        yield f"  {label.capitalize()}{', damaged' * card.is_damaged}: {_card(card)}."
    if player.copying:
        yield f"  Copying: {_card(player.copying)}."
    yield from (f"  In hand: {_card(card)}." for card in [*player.start_cards, *player.hand])
    if len(player.start_cards) < player.start_size:
        yield f"  In hand: {player.start_size} hidden."
