"""A quiet game of Nova Era to test one rule in: plain cards, an empty table and chosen dice."""

from dataclasses import replace

from simkit.games.nova_era.ledger import Origin
from simkit.games.nova_era.rules.vocabulary import Colour, DieColour, Resource
from simkit.kernel import CHANCE, NOBODY, Grant, fresh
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


def ids(cards):
    return [card.id for card in cards]


class Game(Position):
    """Reading a game, and moving it on."""

    def __init__(self, players, changes=(), seed=0, dataset=None):
        super().__init__(shipped("nova-era"), players, changes, seed, dataset)
        self.board, self.keys = self.table, self.data.ids("cards")
        self.players, self.cards = (
            self.board.players,
            dict(zip(self.keys, self.board.cards, strict=True)),
        )

    def places(self, *cards):
        return [self._place(self.cards[card]) for card in cards]

    def _place(self, card):
        if card.promised_to:
            return "promised"
        for player in self.players:
            if card in player.tableau:
                return "damaged" if card.is_damaged else "active"
            if card in player.past or card.id in self.hand(player.seat):
                return "past" if card in player.past else "hand"
        if card.id in self.shown() + self.offer():
            return "table"
        return "box" if card.is_seen or card.era <= self.board.era else "deck"

    def columns(self):
        """Each from the top down."""
        return [ids(column)[::-1] for column in self.board.display[: self.board.columns]]

    def shown(self):
        return [card for column in self.columns() for card in column]

    def offer(self):
        return ids(self.board.offer)

    def hand(self, seat=A):
        return ids([*self.players[seat].start_cards, *self.players[seat].hand])

    def active(self, seat=A):
        return self.players[seat].active.values()

    def dice(self, seat=A):
        return ", ".join(f"{colour.word} {value}" for colour, value in self.players[seat].dice)

    def in_bag(self):
        return sum(self.board.bag.values())

    def resources(self, seat=A):
        return {one.word: amount for one, amount in self.players[seat].resources.items() if amount}

    def tracks(self):
        return {colour.word: space for colour, space in self.board.track.items() if space}

    def vp(self):
        return [player.score for player in self.players]

    def unrest(self):
        return [player.unrest for player in self.players]

    def points(self, origin):
        records = self.ledger.players[: len(self.players)]
        return [record.points[Origin[origin.upper()]] for record in records]

    def offered(self, *parts):
        return [words for words in self.moves() if all(part in words for part in parts)]

    def play_first(self, *parts):
        for part in parts or [""]:
            action = next(one for words, one in self.moves().items() if part in words)
            self.game.apply(self.state, self.rules, self.ledger, action)

    def told(self, part):
        action = self.moves()[self.offered(part)[0]]
        return self.game.translation.tell_step(self.state, self.rules, action, None).splitlines()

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
        if self.board.answering and self.offered("repair no more"):
            self.play_first("repair no more")

    def play_out_dice(self):
        """Stop at the first choice after the spend step, or when the round is over."""
        while self.board.to_act:
            self.idle()


class Table(Game):
    """Keyword arguments are more cards. Nothing is dealt but the starting hands, out of reach."""

    def __init__(self, players=2, changes=(), **cards):
        super().__init__(players, QUIET | dict(changes), dataset=with_cards(PLAIN | cards))
        self.clear_table()

    def clear_table(self):
        for card in self.shown() + self.offer():
            self.cards[card].is_seen = False
        self.board.offer, self.board.display = [], [[]] * self.board.columns

    def _seen(self, *keys):
        for key in keys:
            self.cards[key].is_seen = True
            yield self.cards[key]

    def show(self, *cards, column=0):
        """From the top down. Personalities go to the offer."""
        for card in self._seen(*cards):
            if card.is_personality:
                self.board.offer += [card]
            else:
                self.board.display[column] = [card, *self.board.display[column]]

    def hold(self, *cards, seat=A):
        self.players[seat].hand += self._seen(*cards)

    def own(self, *cards, seat=A, damaged=False):
        for card in self._seen(*cards):
            card.owner, card.played_as, card.is_damaged = seat, card.colour, damaged
            self.players[seat].tableau += [card]
        self.call("recount", self.board, seat)

    def give(self, seat=A, **resources):
        self.players[seat].resources = {Resource[k.upper()]: n for k, n in resources.items()}

    def set_tracks(self, **spaces):
        self.board.track = {DieColour[word.upper()]: space for word, space in spaces.items()}

    def _swap(self, old, words):
        """The dice that the words name, from the bag, for the old ones."""
        faces = [die.split() for die in words.split(",") if die]
        dice = [(DieColour[colour.upper()], int(value)) for colour, value in faces]
        for change, some in ((1, old), (-1, dice)):
            for colour, _ in some:
                self.board.bag[colour] += change
        return dice

    def roll(self, *zones, leftover=""):
        """Begin a round's pick. Zones that are not given have three green ones."""
        assert self.mover == CHANCE and not self.board.have_picked
        self.step()
        count = len(self.players)
        zones = [*zones, *["green 1, green 1, green 1"] * count][:count]
        for zone, dice in enumerate([*zones, leftover]):
            self.board.zones[zone] = self._swap(self.board.zones[zone], dice)

    def pick_all(self):
        """Each player, in order, takes the first zone left."""
        while not self.board.have_picked:
            self.play_first("pick zone")

    def spend(self, dice=SPARE, seat=A):
        """Give a seat the turn, with these dice. Any other seat that has none gets spare ones."""
        self.board.have_picked, self.board.to_act = True, seat
        for other, player in enumerate(self.players):
            player.has_produced = False
            if other == seat or not player.dice:
                player.dice = self._swap(player.dice, dice if other == seat else SPARE)
        self.call("spend_dice", self.board, goes_on=True)

    def put_into_play(self, card, seat=A):
        """By its own action, with a black 1. It must be free, or a cheap personality."""
        if self.cards[card].is_personality:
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
        self.board.round = 3 * self.board.era
        self.end_round()
        if self.mover == CHANCE:
            self.step()

    def end_game(self):
        """Jump to the last era, which alone is scored."""
        self.board.era, self.board.scorings = self.board.eras, self.board.eras - 1
        self.end_era()
        assert self.mover == NOBODY
