"""Nefertiti, top to bottom: the rules of the shipped game, on its data without the traits."""

from collections.abc import Iterator
from enum import auto
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

UPPER, SLOTS = 0, 4


class Condition(f.Words):
    TOTAL, COLOURS, SERVANTS, ODD_BIDS, CONSECUTIVE, CHAIN, DIAGONAL, DICE = range(8)


class Symbol(f.Words):
    PLAIN, SINGLE, EXTRA = range(3)


class Power(f.Words):
    SCRIBE = auto()
    VIZIER = auto()
    ROYAL_SERVANT = auto()
    TREASURER = auto()
    THIEF = auto()
    MERCHANT = auto()
    FOREMAN = auto()


class Gift(f.Row, room=8):
    one_holder: int
    two_holders: int
    more_holders: int
    holders: f.Changing[int]

    @property
    def value(self) -> int:
        return (self.one_holder, self.two_holders, self.more_holders)[min(self.holders, 3) - 1]


class Card(f.Row, room=16):
    gift: Gift
    counts_as: int
    copies: int
    with_three: bool


class Character(f.Row, room=16):
    power: Power
    amount: int
    copies: int
    out_with_three: int


class Stall(f.Row, room=8):
    condition: Condition
    target: int
    or_servants: int
    squares: f.Referring["Square"]


class Square(f.Row, room=96):
    stall: Stall
    bid: int
    coin: bool
    symbol: Symbol
    row: int
    column: int
    servant: f.Changing["Player | None"]


class Market(f.Row, room=4):
    left: Stall
    right: Stall
    stall: f.Changing[Stall]
    is_open: f.Changing[bool]
    has_seal: f.Changing[bool]
    reserve: f.Changing[int]
    slots: f.Changing[Annotated[list[Card | None], SLOTS]]
    bids: f.Changing[Annotated[list[Square], f.Room(16)]]


class Player(f.Seat):
    deben: int
    seals: int
    servants: int
    cards: f.Pile[Card]
    gifts: dict[Gift, int]

    def tally(self, card: Card, change: int) -> None:
        card.gift.holders -= self.gifts[card.gift] > 0
        self.gifts[card.gift] += change * card.counts_as
        card.gift.holders += self.gifts[card.gift] > 0

    def gain(self, card: Card, source: f.Pile[Card]) -> None:
        f.move(card, source, self.cards)
        self.tally(card, 1)

    def discard(self, card: Card) -> None:
        f.remove(card, self.cards)
        self.tally(card, -1)


class Purses(k.Record):
    three: Annotated[list[k.Int16], 3]
    four: Annotated[list[k.Int16], 4]


class Nefertiti(f.Game[Player]):
    gifts: f.Rows[Gift]
    cards: f.Rows[Card]
    characters: f.Rows[Character]
    markets: f.Rows[Market]
    stalls: f.Rows[Stall]
    squares: f.Rows[Square]
    purses: f.Given[Purses]
    starting_reserve: f.Given[int]
    servants: f.Given[int]
    seals: f.Given[int]
    bottom_packet: f.Given[int]
    first_servant_bonus: f.Given[int]
    coin_square_bonus: f.Given[int]
    reserve_share: f.Given[int]
    round_share_up: f.Given[bool]
    default_penalty: f.Given[int]
    promote_after_default: f.Given[bool]
    deben_per_point: f.Given[int]
    seal_points: f.Given[int]
    turn_cap: f.Given[int]

    pile: f.Deck[Card]
    in_markets: f.Pile[Card]
    display: f.Pile[Character]
    seal_supply: int
    closed: Market | None

    def open_markets(self) -> Iterator[Market]:
        return (market for market in self.markets if market.is_open)


def set_up(game: Nefertiti) -> None:
    is_three = len(game.players) == 3
    for player in game.players:
        player.deben = game.purses.three[player.seat] if is_three else game.purses.four[player.seat]
        player.servants = game.servants
    for character in game.characters:
        f.add(character, game.display, character.copies - is_three * character.out_with_three)
    for card in game.cards:
        f.add(card, game.pile, card.copies if card.with_three or not is_three else 0)
    game.seal_supply, game.closed = game.seals, game.markets[-1]
    for market in game.markets:
        market.stall = f.pick((market.left, market.right))
        market.reserve = game.starting_reserve
        if market is not game.closed:
            reopen(game, market)


def play(game: Nefertiti) -> None:
    for player in game.take_turns():
        if player.seals:
            recruit(game, player)
        place_servant(game, player)
        if not any(game.open_markets()):
            return
        if game.turns + 1 >= game.turn_cap:
            f.stall()


def place_servant(game: Nefertiti, player: Player) -> None:
    if not any(game.open_markets()):
        return
    if not player.servants:
        own = (one for one in game.open_markets() if any(at.servant is player for at in one.bids))
        f.count(player, "Closings forced with an empty hand")
        close(game, player, f.choose(player, "close {}", own))
        return
    market, square = f.choose(player, "place in {} on {}", vacancies(game))
    bonus = game.first_servant_bonus * (not market.bids) + game.coin_square_bonus * square.coin
    f.count(player, "Deben from placement bonuses", withdraw(player, market, bonus))
    player.servants -= 1
    square.servant = player
    market.bids.insert(sum(other.bid >= square.bid for other in market.bids), square)
    if closes(market, square):
        close(game, player, market)


def vacancies(game: Nefertiti) -> Iterator[tuple[Market, Square]]:
    for market in game.open_markets():
        for square in market.stall.squares:
            if square.servant is None:
                yield market, square


def closes(market: Market, placed: Square) -> bool:
    stall, bids = market.stall, market.bids
    if 0 < stall.or_servants <= len(bids) or len(bids) == len(stall.squares):
        return True
    match stall.condition:
        case Condition.DICE:
            total = f.roll() + f.roll()
            return any(square.bid == total for square in bids)
        case Condition.TOTAL:
            reached = sum(square.bid for square in bids)
        case Condition.COLOURS:
            reached = len({square.servant for square in bids})
        case Condition.SERVANTS:
            reached = len(bids)
        case Condition.ODD_BIDS:
            reached = sum(square.bid % 2 for square in bids)
        case Condition.CONSECUTIVE:
            reached = linked(market, placed, lambda down, right: not down and abs(right) == 1)
        case Condition.CHAIN:
            reached = linked(market, placed, lambda down, right: abs(down) + abs(right) == 1)
        case Condition.DIAGONAL:
            falling = linked(market, placed, lambda down, right: down == right and abs(down) == 1)
            rising = linked(market, placed, lambda down, right: down == -right and abs(down) == 1)
            reached = max(falling, rising)
    return reached >= stall.target


def linked(market: Market, placed: Square, touch) -> int:
    found = [placed]
    for one in found:
        for other in market.bids:
            if touch(other.row - one.row, other.column - one.column) and other not in found:
                found.append(other)
    return len(found)


def withdraw(player: Player, market: Market, deben: int) -> int:
    taken = min(deben, market.reserve)
    market.reserve -= taken
    player.deben += taken
    return taken


def share(deben: int, percent: int, round_up: bool) -> int:
    return (deben * percent + 99 * round_up) // 100


class Buy(f.Move, words="buy the gift in slot {}"):
    slot: int


class TakeMoney(f.Move, words="take money"):
    pass


def close(game: Nefertiti, closer: Player, market: Market) -> None:
    f.count(closer, "Closings caused")
    is_top = True
    for square in market.bids:
        player = square.servant
        if not is_top:
            lesser_bid(game, player, market, square)
        elif player.deben >= square.bid:
            f.count(player, "Top bids")
            slots = f.choose(player, "take the gifts in {}", top_choices(market, square.symbol))
            buy(game, player, market, square.bid, slots)
            is_top = False
        else:
            f.count(player, "Top bids that could not be paid")
            for _ in range(min(game.default_penalty, len(player.cards))):
                player.discard(f.choose(player, "lose {}", player.cards))
            is_top = game.promote_after_default
        player.servants += 1
        square.servant = None
    market.bids.clear()
    market.is_open, market.stall = (
        False,
        market.right if market.stall is market.left else market.left,
    )
    f.count(None, "Closings")
    if opening := game.closed:
        game.closed = market
        reopen(game, opening)


def top_choices(market: Market, symbol: Symbol) -> Iterator[int]:
    filled = sum((card is not None) << slot for slot, card in enumerate(market.slots))
    for slots in range(1, 1 << SLOTS):
        due = 0 if slots & 1 else 1 if symbol == Symbol.SINGLE else 2
        due = min(due + (symbol == Symbol.EXTRA), k.bit_count(filled >> 1))
        if (k.bit_count(slots >> 1) == due) & (slots & filled == slots):
            yield slots


def lesser_choices(player: Player, market: Market, bid: int) -> Iterator[Buy | TakeMoney]:
    yield TakeMoney()
    if player.deben >= bid:
        yield from (Buy(slot) for slot in range(SLOTS) if market.slots[slot])


def lesser_bid(game: Nefertiti, player: Player, market: Market, square: Square) -> None:
    match f.choose(player, "{}", lesser_choices(player, market, square.bid)):
        case Buy(slot):
            buy(game, player, market, square.bid, 1 << slot)
        case TakeMoney():
            due = share(market.reserve, game.reserve_share, game.round_share_up)
            f.count(player, "Deben taken from Reserves", withdraw(player, market, due))


def buy(game: Nefertiti, player: Player, market: Market, bid: int, slots: int) -> None:
    player.deben -= bid
    market.reserve += bid
    f.count(player, "Deben paid", bid)
    for slot in range(SLOTS):
        if slots >> slot & 1:
            take(game, player, market, slot)


def take(game: Nefertiti, player: Player, market: Market, slot: int) -> None:
    player.gain(market.slots[slot], game.in_markets)
    market.slots[slot] = None
    f.count(player, "Gift cards gained from markets")
    if slot == UPPER and market.has_seal:
        market.has_seal = False
        player.seals += 1
        f.count(player, "Seals won")


def reopen(game: Nefertiti, market: Market) -> None:
    left = [card for card in market.slots if card]
    market.slots = left + [None] * (SLOTS - len(left))
    for slot in range(len(left), SLOTS):
        if len(game.pile) <= game.bottom_packet and f.roll(len(game.pile) + 1) == 1:
            f.say("Akhenaton appears.")
            game.closed = None
            return
        market.slots[slot] = f.turn_up(game.pile, game.in_markets)
    if not market.has_seal and game.seal_supply:
        market.has_seal = True
        game.seal_supply -= 1
    market.is_open = True


class Recruit(f.Move, words="recruit {} for target {}, {}"):
    character: Character
    target: int
    detail: int


def recruits(game: Nefertiti, player: Player) -> Iterator[Recruit]:
    for one in game.characters:
        if one in game.display:
            yield from (Recruit(one, *target) for target in targets(game, player, one.power))


def targets(game: Nefertiti, player: Player, power: Power) -> Iterator[tuple[int, int]]:
    match power:
        case Power.SCRIBE | Power.ROYAL_SERVANT:
            for place, gift in enumerate(game.gifts):
                own = player.gifts[gift] > 0
                if own if power == Power.SCRIBE else gift.holders > own:
                    yield place, 0
        case Power.TREASURER | Power.THIEF:
            yield from market_targets(game, power)
        case Power.MERCHANT if player.cards:
            for rival in player.rivals:
                yield from (
                    (n, rival.seat) for n, card in enumerate(game.cards) if card in rival.cards
                )
        case Power.VIZIER | Power.FOREMAN if power == Power.VIZIER or player.servants >= 2:
            yield 0, 0


def market_targets(game: Nefertiti, power: Power) -> Iterator[tuple[int, int]]:
    for place, market in enumerate(game.markets):
        if market.is_open and power == Power.THIEF:
            yield from ((place, slot) for slot in range(1, SLOTS) if market.slots[slot])
        elif market.is_open and market.reserve:
            yield place, 0


def recruit(game: Nefertiti, player: Player) -> None:
    if chosen := f.may_choose(player, "{}", recruits(game, player)):
        player.seals -= 1
        game.seal_supply += 1
        f.remove(chosen.character, game.display)
        power(chosen.character.power, game, player, chosen)


@f.by_id
def power(word: Power, game: Nefertiti, player: Player, chosen: Recruit) -> None:
    """The Foreman's."""
    place_servant(game, player)


@power.case
def scribe(word: Power, game: Nefertiti, player: Player, chosen: Recruit) -> None:
    gift = game.gifts[chosen.target]
    f.score(player, "Characters", player.gifts[gift] * (gift.value + chosen.character.amount))
    for card in player.cards:
        if card.gift is gift:
            player.discard(card)


@power.case
def vizier(word: Power, game: Nefertiti, player: Player, chosen: Recruit) -> None:
    types = sum(player.gifts[gift] > 0 for gift in game.gifts)
    f.score(player, "Characters", chosen.character.amount * types)


@power.case
def royal_servant(word: Power, game: Nefertiti, player: Player, chosen: Recruit) -> None:
    for rival in player.rivals:
        held = (card for card in rival.cards if card.gift is game.gifts[chosen.target])
        if card := min(held, key=lambda card: card.counts_as, default=None):
            rival.discard(card)


@power.case
def treasurer(word: Power, game: Nefertiti, player: Player, chosen: Recruit) -> None:
    market = game.markets[chosen.target]
    taken = withdraw(player, market, share(market.reserve, chosen.character.amount, True))
    f.count(player, "Deben taken from Reserves", taken)


@power.case
def thief(word: Power, game: Nefertiti, player: Player, chosen: Recruit) -> None:
    take(game, player, game.markets[chosen.target], chosen.detail)


@power.case
def merchant(word: Power, game: Nefertiti, player: Player, chosen: Recruit) -> None:
    rival, given = game.players[chosen.detail], f.choose(player, "give {}", player.cards)
    for card, giver, taker in ((game.cards[chosen.target], rival, player), (given, player, rival)):
        giver.tally(card, -1)
        taker.gain(card, giver.cards)


def points(game: Nefertiti, player: Player) -> Iterator[tuple[str, int]]:
    yield "Gifts", sum(held * gift.value for gift, held in player.gifts.items())
    yield "Deben", player.deben // game.deben_per_point
    yield "Unspent seals", player.seals * game.seal_points


def deben(game: Nefertiti, player: Player) -> int:
    return player.deben


GAME = f.make_game(
    play, id="nefertiti-twin", players=range(3, 5), set_up=set_up, points=points, tie_breaks=[deben]
)
