"""A quiet game of Nova Era to test one rule in: plain cards, an empty table and chosen dice."""

from dataclasses import replace

from simkit.games.nova_era.decks import START_DECK
from simkit.games.nova_era.piles import add
from simkit.games.nova_era.tableau import recount
from simkit.games.nova_era.vocabulary import (
    Banner,
    Colour,
    DieColour,
    Origin,
    Phase,
    Place,
    Resource,
)
from simkit.kernel import CHANCE, NOBODY, Grant, fresh, members
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
SPARE = "black 1, black 1"

PLAIN = {
    **{f"start_{n}": {"deck": "start", "colour": "green", "cost": 30} for n in range(1, 13)},
    **{f"{one}_{n}": {"colour": one, "cost": 3} for one in Colour.words()[:4] for n in (1, 2, 3)},
    **{f"purple_{n}": {"colour": "purple"} for n in (1, 2)},
    **{f"person_{n}": {"deck": "personalities", "cost": 3} for n in (1, 2)},
}
QUIET = {"start.resources": 0, "dice.bag.*": 20}


def tech(colour="red", cost=0, **cells):
    return {"colour": colour, "cost": cost, **cells}


def person(cost=0, **cells):
    return {"deck": "personalities", "cost": cost, **cells}


def with_cards(rows, keep=False):
    """The shipped data with these rows, as well as its own cards or in their place."""
    dataset = shipped("nova-era").dataset
    values = {k: v for k, v in dataset.values.items() if keep or not k.startswith("cards.")}
    for row, cells in rows.items():
        given = {"name": row, "deck": "technologies", "era": 1, **cells}
        for column, declared in dataset.tables["cards"].columns.items():
            key = f"cards.{row}.{column}"
            values[key] = replace(declared, key=key, value=given.get(column, declared.value))
    return dataset.with_values(values)


def printed(players=4, changes=(), seed=0):
    """The game with its shipped values, just set up."""
    return Game(players, changes, seed)


class Game(Position):
    """Reading a game, and moving it on."""

    def __init__(self, players, changes=(), seed=0, dataset=None):
        super().__init__(shipped("nova-era"), players, changes, seed, dataset)
        self.players, self.keys = self.state.players[:players], self.data.ids("cards")

    def spot(self, card):
        return self.state.spots[self.keys.index(card)]

    def places(self, *cards):
        return [Place(self.spot(card).place).word for card in cards]

    def named(self, pile):
        return [self.keys[card] for card in pile.cards[: pile.size]]

    def columns(self):
        columns = self.state.display[: self.rules.table.columns]
        return [[self.keys[card] for card in one.cards[: one.height]] for one in columns]

    def shown(self):
        return [card for column in self.columns() for card in column]

    def hand(self, seat=A):
        player, deck = self.players[seat], self.rules.decks[START_DECK]
        secret = [self.keys[deck.cards[number]] for number in members(player.start_cards)]
        return secret + self.named(player.hand)

    def dice(self, seat=A):
        return words_of(self.players[seat].dice)

    def resources(self, seat=A):
        pairs = zip(Resource.words(), self.players[seat].resources, strict=True)
        return {word: amount for word, amount in pairs if amount}

    def tracks(self):
        pairs = zip(DieColour.words(), self.state.tracks, strict=True)
        return {word: space for word, space in pairs if space}

    def vp(self):
        return [player.vp for player in self.players]

    def unrest(self):
        return [player.unrest for player in self.players]

    def points(self, origin):
        records = self.ledger.players[: len(self.players)]
        return [record.points[Origin[origin.upper()]] for record in records]

    def offered(self, *parts):
        return [words for words in self.moves() if all(part in words for part in parts)]

    def play_first(self, *parts):
        for part in parts or [""]:
            self.play(self.offered(part)[0], resolve_chance=False)

    def grant(self, card, seat=A):
        granted = fresh(Grant)
        granted.seat, granted.item.row = seat, self.keys.index(card)
        self.game.grant(self.state, self.rules, self.ledger, granted)

    def step(self):
        """One step of chance."""
        self.game.resolve_chance(self.state, self.rules, self.ledger)

    def idle(self):
        """Spend a die on nothing."""
        self.play_first("repair with")
        if self.state.pending.count and self.offered("repair no more"):
            self.play_first("repair no more")

    def play_out_dice(self):
        """Stop at the first choice after the spend step, or when the round is over."""
        while self.state.phase == Phase.SPEND:
            self.idle()


class Table(Game):
    """Keyword arguments are more cards. Nothing is dealt but the starting hands, out of reach."""

    def __init__(self, players=2, changes=(), **cards):
        super().__init__(players, QUIET | dict(changes), dataset=with_cards(PLAIN | cards))
        self.clear_table()

    def clear_table(self):
        for spot in self.state.spots[: len(self.keys)]:
            if spot.place in (Place.DISPLAY, Place.OFFER):
                spot.place = Place.UNSEEN
        self.state.offer.size = 0
        for column in self.state.display:
            column.height = 0

    def show(self, *cards, column=0):
        """From the top down. Personalities go to the offer."""
        for card in cards:
            row, shown = self.keys.index(card), self.state.display[column]
            if self.data["cards"][card]["deck"] == "personalities":
                self.spot(card).place = Place.OFFER
                add(self.state.offer, row)
            else:
                self.spot(card).place = Place.DISPLAY
                shown.cards[shown.height] = row
                shown.height += 1

    def hold(self, *cards, seat=A):
        for card in cards:
            self.spot(card).place, self.spot(card).seat = Place.HAND, seat
            add(self.players[seat].hand, self.keys.index(card))

    def own(self, *cards, seat=A, damaged=False):
        for card in cards:
            spot = self.spot(card)
            spot.place, spot.seat = Place.DAMAGED if damaged else Place.ACTIVE, seat
            spot.colour = Banner[self.data["cards"][card]["colour"].upper()]
            add(self.players[seat].tableau, self.keys.index(card))
        recount(self.state, self.rules, seat)

    def give(self, seat=A, **resources):
        for word, amount in resources.items():
            self.players[seat].resources[Resource[word.upper()]] = amount

    def set_tracks(self, **spaces):
        for word, space in spaces.items():
            self.state.tracks[DieColour[word.upper()]] = space

    def _fill(self, tray, dice):
        for die in tray.dice[: tray.size]:
            self.state.bag[die.colour] += 1
        faces = [die.split() for die in dice.split(",") if die]
        tray.size = len(faces)
        for die, (colour, value) in zip(tray.dice, faces, strict=False):
            die.colour, die.value = DieColour[colour.upper()], int(value)
            self.state.bag[die.colour] -= 1

    def roll(self, *zones, leftover=""):
        """Begin a round's pick. Zones that are not given have three green ones."""
        assert self.state.phase == Phase.ROLL
        self.step()
        count = len(self.players)
        zones = [*zones, *["green 1, green 1, green 1"] * count][:count]
        for tray, dice in zip(self.state.zones, [*zones, leftover], strict=False):
            self._fill(tray, dice)

    def pick_all(self):
        """Each player, in order, takes the first zone left."""
        while self.state.phase == Phase.PICK:
            self.play_first("pick zone")

    def spend(self, dice=SPARE, seat=A):
        """Give a seat the turn, with these dice. Any other seat that has none gets spare ones."""
        self.state.phase, self.state.seat = Phase.SPEND, seat
        for other, player in enumerate(self.players):
            if other == seat or not player.dice.size:
                self._fill(player.dice, dice if other == seat else SPARE)

    def put_into_play(self, card, seat=A):
        """By its own action, with a black 1. It must be free, or a cheap personality."""
        if self.data["cards"][card]["deck"] == "personalities":
            self.show(card)
        else:
            self.hold(card, seat=seat)
        self.spend(seat=seat)
        self.play_first(f"{card} with")

    def end_spending(self):
        self.spend()
        self.play_out_dice()

    def end_round(self):
        """Nobody produces, and whoever must lose a card loses the first."""
        self.end_spending()
        while self.mover >= 0:
            self.play_first("end production" if self.offered("end production") else "")

    def end_era(self):
        """Jump to the era's last round, and play through its scoring."""
        self.state.round = 3 * self.state.era + 2
        self.end_round()
        if self.mover == CHANCE:
            self.step()

    def end_game(self):
        """Jump to the last era, which alone is scored."""
        self.state.era = self.state.scorings = self.rules.eras - 1
        self.end_era()
        assert self.mover == NOBODY


def words_of(tray):
    return ", ".join(f"{DieColour(die.colour).word} {die.value}" for die in tray.dice[: tray.size])
