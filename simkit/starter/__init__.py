"""The rules, top to bottom. RULES.md has them in words, and data/rules.toml has the numbers."""

import simkit.flow as f


class Card(f.Row, room=24):  # The columns of the table in the data.
    copies: int
    cost: int
    steps: int


class Player(f.Seat):
    starting_food: f.Given[int]  # Given: it comes from the data.
    hand: f.Hand[Card]  # Only its owner sees it.
    food: int
    height: int


class Climb(f.Game[Player]):
    """Climb, and get ahead."""

    rounds: f.Given[int]
    hand_size: f.Given[int]
    rest_food: f.Given[int]
    trail_points: f.Given[int]
    cards: f.Rows[Card]
    pile: f.Deck[Card]  # Shuffled, and face down.
    discard: f.Pile[Card]  # Face up.


def play(game: Climb) -> None:
    for card in game.cards:
        f.add(card, game.pile, card.copies)
    for player in game.players:
        player.food = player.starting_food
    for player in game.take_turns(rounds=game.rounds):
        f.draw(game.pile, player.hand, game.hand_size - len(player.hand), refill=game.discard)
        turn(game, player)


def turn(game: Climb, player: Player) -> None:
    highest = max(climber.height for climber in game.players)
    if card := f.may_choose(player, "play {}", player.hand, lambda card: card.cost <= player.food):
        player.food -= card.cost
        player.height += card.steps
        f.score(player, "Climbing", card.steps)
        f.score(player, "Breaking trail", game.trail_points * max(player.height - highest, 0))
    else:
        player.food += game.rest_food
        card = f.may_choose(player, "discard {}", player.hand)
    if card:
        f.move(card, player.hand, game.discard)


def food_left(game: Climb, player: Player) -> int:
    return player.food


def usable_food(game: Climb, player: Player) -> int:  # A hint for bots, which see the rest anyway.
    return min(player.food, 5 * (game.rounds - 1 - game.turns // len(game.players)))


GAME = f.make_game(play, players=range(2, 5), tie_breaks=[food_left], sees=[usable_food])
