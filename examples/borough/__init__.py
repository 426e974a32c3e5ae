from collections.abc import Iterator

import simkit.flow as f


class Kind(f.Words):
    MONEY, LAND, TRADE = range(3)


class Card(f.Row, room=24):
    kind: Kind
    cost: int
    supply: int
    starting: int = 0
    points: int = 0
    cards: int = 0
    actions: int = 0
    buys: int = 0
    coins: int = 0

    def is_trade(self) -> bool:
        return self.kind == Kind.TRADE


class Player(f.Seat):
    deck: f.Deck[Card]
    hand: f.Hand[Card]
    in_play: f.Pile[Card]
    discard: f.Pile[Card]
    actions: int
    buys: int
    coins: int
    turns_taken: int

    def draw(self, cards: int) -> None:
        f.draw(self.deck, self.hand, cards, refill=self.discard)


class Borough(f.Game[Player]):
    """Buy cards that buy better cards, and end with the most land."""

    cards: f.Rows[Card]
    hand_size: f.Given[int]
    supply: f.Pile[Card]

    def is_over(self) -> bool:
        empty = sum(card not in self.supply for card in self.cards)
        return self.cards["county"] not in self.supply or empty >= 3


def set_up(game: Borough) -> None:
    for card in game.cards:
        f.add(card, game.supply, card.supply)
        for player in game.players:
            f.add(card, player.deck, card.starting)


def play(game: Borough) -> None:
    for player in game.players:
        player.draw(game.hand_size)
    for player in game.take_turns():
        turn(game, player)
        if game.is_over():
            return


def turn(game: Borough, player: Player) -> None:
    player.actions, player.buys, player.coins = 1, 1, 0
    while player.actions and (card := f.may_choose(player, "play {}", player.hand, Card.is_trade)):
        player.actions -= 1
        f.move(card, player.hand, player.in_play)
        resolve(game, player, card)
    player.coins += sum(card.coins for card in f.reveal(player.hand) if card.kind == Kind.MONEY)
    while player.buys and (
        card := f.may_choose(player, "buy {}", game.supply, lambda card: card.cost <= player.coins)
    ):
        player.buys, player.coins = player.buys - 1, player.coins - card.cost
        f.move(card, game.supply, player.discard)
    f.move_all(player.in_play, player.discard)
    f.move_all(player.hand, player.discard)
    player.draw(game.hand_size)
    player.turns_taken += 1


def resolve(game: Borough, player: Player, card: Card) -> None:
    player.draw(card.cards)
    player.actions += card.actions
    player.buys += card.buys
    player.coins += card.coins
    power(card, game, player)


def victims(player: Player) -> Iterator[Player]:
    for rival in player.rivals:
        if not f.may_choose(rival, "show {}", rival.hand, lambda card: card.id == "wall"):
            yield rival


@f.by_id
def power(card: Card, game: Borough, player: Player) -> None:
    """The Forge, the Inn, the Fair and the Wall need only their columns."""


@power.case
def bailiff(card: Card, game: Borough, player: Player) -> None:
    for rival in victims(player):
        lost = f.choose_many(rival, "discard {}", rival.hand, len(rival.hand) - 3)
        f.move(lost, rival.hand, rival.discard)


@power.case
def hag(card: Card, game: Borough, player: Player) -> None:
    for rival in victims(player):
        if game.cards["blight"] in game.supply:
            f.move(game.cards["blight"], game.supply, rival.discard)


@power.case
def kiln(card: Card, game: Borough, player: Player) -> None:
    for burned in f.choose_many(player, "burn {}", player.hand, 0, 4):
        f.remove(burned, player.hand)


@power.case
def cart(card: Card, game: Borough, player: Player) -> None:
    if taken := f.may_choose(player, "take {}", game.supply, lambda card: card.cost <= 4):
        f.move(taken, game.supply, player.discard)


@power.case
def pantry(card: Card, game: Borough, player: Player) -> None:
    swapped = f.choose_many(player, "swap {}", player.hand, 0, 16)
    f.move(swapped, player.hand, player.discard)
    player.draw(len(swapped))


@power.case
def echo(card: Card, game: Borough, player: Player) -> None:
    if doubled := f.may_choose(player, "double {}", player.hand, Card.is_trade):
        f.move(doubled, player.hand, player.in_play)
        for _ in range(2):
            resolve(game, player, doubled)


def points(game: Borough, player: Player) -> Iterator[tuple[str, int]]:
    yield "Land", sum(card.points for card in player.owned(Card))


fewest_turns = [lambda _game, player: -player.turns_taken]
GAME = f.make_game(play, players=range(1, 5), set_up=set_up, points=points, tie_breaks=fewest_turns)
