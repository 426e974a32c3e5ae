import simkit.flow as f


class Card(f.Row):
    rank: int


class Player(f.Seat):
    hand: f.Hand[Card]


class Kuhn(f.Game[Player]):
    """The smallest poker: three cards, an ante of 1, and one bet of 1."""

    cards: f.Rows[Card]
    deck: f.Deck[Card]


def play(game: Kuhn) -> None:
    for card in game.cards:
        f.add(card, game.deck)
    first, second = game.players
    f.draw(game.deck, first.hand)
    f.draw(game.deck, second.hand)
    bettor = next((one for one in game.players if f.may(one, "bet")), None)
    is_called = bettor is not None and f.may(bettor.left, "call")
    if bettor is None or is_called:
        bettor = max(game.players, key=lambda one: max(card.rank for card in f.reveal(one.hand)))
    f.score(bettor, "Chips", 1 + is_called)
    f.score(bettor.left, "Chips", -1 - is_called)


GAME = f.make_game(play, players=2)
