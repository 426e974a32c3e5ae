from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k


class Suit(f.Words):
    GRAIN, CRAFT, ARMS, LORE = range(4)


class Power(f.Words):
    """What a faction counts."""

    GRAIN = 0
    """Grain cards"""
    SETS = 1
    """Sets of the four suits"""
    WARS = 2
    """Rounds that it ended with the most arms"""
    LORE_PAIRS = 3
    """Different pairs among its lore cards: three cards make three, and four make six"""


class Card(f.Row, room=24):
    suit: Suit
    points: int
    copies: int


class Faction(f.Row, room=8):
    power: Power
    amount: int
    head_start: int


class Player(f.Seat):
    faction: f.Trait[Faction]
    hand: f.Hand[Card]
    pick: f.Hand[Card]
    kept: f.Pile[Card]
    suits: dict[Suit, int]
    wars: int


class PlayerLedger(k.Record):
    faction: Annotated[k.Int8, k.Trait("Faction", "factions", mirrors=True)]
    cards: Annotated[k.Int32, k.Score("Cards")]
    sets: Annotated[k.Int32, k.Score("Sets")]
    wars: Annotated[k.Int32, k.Score("Wars")]
    power: Annotated[k.Int32, k.Score("Faction")]


class Ledger(k.GameLedger):
    """Without a ledger of its own, a game gets one that records more than this."""

    players: Annotated[list[PlayerLedger], k.Seats(4)]
    offered: Annotated[k.Channel, k.Events("In hand", "cards", "offered")]
    picked: Annotated[k.Channel, k.Events("Picked", "cards", "taken")]
    scores: Annotated[k.Channel, k.Track("Score", shows_lead=True)]


class Guilds(f.Game[Player]):
    """Draft cards for sets, wars and your faction's own way of scoring."""

    rounds: f.Given[int]
    hand_size: f.Given[int]
    set_points: f.Given[int]
    war_points: f.Given[int]
    factions: f.Rows[Faction]
    cards: f.Rows[Card]
    pile: f.Deck[Card]
    ledger: Ledger


def play(game: Guilds) -> None:
    for card in game.cards:
        f.add(card, game.pile, card.copies)
    for _ in range(game.rounds):
        for player in game.players:
            f.draw(game.pile, player.hand, game.hand_size)
        for _ in range(game.hand_size):
            draft(game)
        for player in game.players:
            player.wars += player.suits[Suit.ARMS] > rival_arms(player)
        f.track("Score", lambda player: total(game, player))


def draft(game: Guilds) -> None:
    for player in game.players:
        f.choose_secretly(player, "pick {}", player.hand, to=player.pick)
        for card in game.cards:
            if card in player.hand or card in player.pick:
                f.note(player, "In hand", card)
        for card in player.pick:
            f.note(player, "Picked", card)
        game.turns += 1
    for player in game.players:
        player.suits[f.turn_up(player.pick, player.kept).suit] += 1
    f.pass_on((player.hand for player in game.players), remembered=False)


def rival_arms(player: Player) -> int:
    return max(rival.suits[Suit.ARMS] for rival in player.rivals)


def points(game: Guilds, player: Player) -> Iterator[tuple[str, int]]:
    yield "Cards", sum(card.points for card in player.kept)
    yield from suit_points(game, player, list(player.suits.values()))


def suit_points(game: Guilds, player: Player, held: list[int]) -> Iterator[tuple[str, int]]:
    faction, lore = player.faction, held[Suit.LORE]
    counted = (held[Suit.GRAIN], min(held), player.wars, lore * (lore - 1) // 2)[faction.power]
    yield "Sets", game.set_points * min(held)
    yield "Wars", game.war_points * player.wars
    yield "Faction", faction.head_start + faction.amount * counted


def total(game: Guilds, player: Player) -> int:
    return sum(worth for _, worth in points(game, player))


# What a bot sees: its own cards as if its pick were shown, so that it can value the pick.


def suits(game: Guilds, player: Player, suit: Suit) -> int:
    return player.suits[suit] + sum(card.suit == suit for card in player.pick)


def score(game: Guilds, player: Player) -> int:
    held = [suits(game, player, suit) for suit in Suit]
    of_cards = sum(card.points for card in (*player.kept, *player.pick))
    return of_cards + sum(worth for _, worth in suit_points(game, player, held))


def lead(game: Guilds, player: Player) -> int:
    return score(game, player) - max(total(game, rival) for rival in player.rivals)


def towards_set(game: Guilds, player: Player) -> int:
    held = [suits(game, player, suit) for suit in Suit]
    return sum(count > min(held) for count in held)


def arms_lead(game: Guilds, player: Player) -> int:
    return max(-2, min(2, suits(game, player, Suit.ARMS) - rival_arms(player)))


def picks_left(game: Guilds, player: Player) -> int:
    return game.rounds * game.hand_size - len(player.kept) - len(player.pick)


def power(game: Guilds, player: Player, power: Power) -> int:
    return player.faction.power == power


def rival_powers(game: Guilds, player: Player, power: Power) -> int:
    return any(rival.faction.power == power for rival in player.rivals)


def keep(game: Guilds, player: Player, card: Card) -> None:
    """An extra copy, kept from the start."""
    f.add(card, player.kept)
    player.suits[card.suit] += 1


def redeal(game: Guilds, player: Player) -> None:
    """As likely as simkit's own guess, but in the order of draws that its stored runs have."""
    held, picked = len(player.hand) + len(player.pick), [len(one.pick) for one in game.players]
    for rival in player.rivals:
        f.imagine(rival.hand, game.pile)
        f.imagine(rival.pick, game.pile)
    for rival in game.players:
        if rival is not player:
            f.imagine(game.pile, rival.hand, held)
            f.imagine(rival.hand, rival.pick, picked[rival.seat])


def check(data: f.Data, players: int) -> Iterator[f.Problem]:
    needed = players * data["rounds"] * data["hand_size"]
    if sum(card["copies"] for card in data["cards"].values()) < needed:
        yield f.Problem("cards", f"{players} players need {needed} cards")


SEES = [score, lead, towards_set, arms_lead, picks_left, suits, power, rival_powers]
GAME = f.make_game(
    play, players=range(3, 5), points=points, sees=SEES, grant=keep, redeal=redeal, check=check
)
