"""A quiet game of Ezra and Nehemiah to test one rule in: no goods, no bonuses, room for all."""

from simkit.games.ezra.components import ROW_STARTS
from simkit.games.ezra.ledger import sites
from simkit.games.ezra.state import NONE
from simkit.games.ezra.torah import seat_scribe
from simkit.games.ezra.vocabulary import (
    Colour,
    Good,
    Group,
    Job,
    Origin,
    Phase,
    TileType,
)
from simkit.kernel import Grant, fresh, members, put_marker
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
ROOMY_MAP = 24

QUIET = {
    "traits.altar_side": "a",
    "traits.corner": ["horse", "sheep", "fountain", "old"],
    **{f"traits.{kind}": [f"{kind}_{n}" for n in (1, 2, 3, 4)] for kind in TileType.words()},
    "start.food": 0,
    "start.silver.*": 0,
    "tiles.*.starts_with": {},
    "tiles.*.storage": 30,
    "altar.bonuses": [],
    "tent.map": [{}] * ROOMY_MAP,
    "blessing_sets.*.bonus": {},
    "gates.*.bonus": {},
    "wall_cards.*.benefit": {},
    **{f"heroes.*.round_{n}": {} for n in (1, 2, 3)},
    **{f"judgments.*.{column}": {} for column in ("behind", "between", "beyond")},
}


def printed(players=4, changes=(), seed=0):
    """The game with its shipped values, before any corner is chosen."""
    return Table(players, changes, seed, quiet=False)


def rewarding(reward, players=4, changes=()):
    """A table where `take_reward` gives seat A any reward, by way of a Trader."""
    return Table(players, {"tile_spaces.traders_1_1.front": reward, **dict(changes)})


def with_scroll(scroll, changes=(), players=4):
    table = Table(players, changes)
    table.grant("scrolls", scroll)
    return table


class Table(Position):
    def __init__(self, players=4, changes=(), seed=0, quiet=True):
        quieting = {key: value for key, value in QUIET.items() if quiet and key not in changes}
        super().__init__(shipped("ezra"), players, quieting | dict(changes), seed)
        self.players = self.state.players[:players]
        while quiet and self.state.phase == Phase.SET_UP:
            self.play_first()

    def grant(self, group, item, seat=A):
        granted = fresh(Grant)
        granted.seat, granted.item.group = seat, Group[group.upper()]
        granted.item.row = self.row(group, item)
        self.game.grant(self.state, self.rules, self.ledger, granted)
        self.resolve_chance()

    def give(self, seat=A, **goods):
        for good, amount in goods.items():
            self.players[seat].goods[Good[good.upper()]] = amount

    def goods(self, seat=A):
        return {
            word: n for word, n in zip(Good.words(), self.players[seat].goods, strict=True) if n
        }

    def employ(self, seat=A, **jobs):
        """Set numbers of workers. The reserve makes up the difference."""
        workers = self.players[seat].workers
        for job, count in jobs.items():
            workers[Job.RESERVE] += workers[Job[job.upper()]] - count
            workers[Job[job.upper()]] = count

    def workers(self, job, seat=A):
        return self.players[seat].workers[Job[job.upper()]]

    def vp(self):
        return [player.vp for player in self.players]

    def points(self, origin, seat=A):
        return self.ledger.players[seat].points[Origin[origin.upper()]]

    def put_on_altar(self, *spaces):
        """In seat order, so that of two on one space the earlier seat is ahead."""
        for seat, space in enumerate(spaces):
            put_marker(self.state.altar, seat, space)

    def site(self, key):
        return self.state.sites[list(sites(self.data)).index(key)]

    def heap(self, key, **rubble):
        site = self.site(key)
        site.rubble[:] = [rubble.get(word, 0) for word in Good.words()[:4]]
        site.toil = sum(self.data["city"]["clearing"][word] * n for word, n in rubble.items())

    def erect(self, key, owner, card=0):
        self.heap(key)
        self.site(key).owner, self.site(key).card = owner, card
        self.state.open_sites &= ~(1 << list(sites(self.data)).index(key))

    def work_on(self, key, banners, **rubble):
        self.heap(key, **rubble)
        self.act("grey", banners)
        name = sites(self.data)[key]
        self.play(f"work on {name}" if name.startswith("wall") else f"work on the {name}")

    def build_wall(self, key, banners=30):
        """Pay in banners, and take the first of each choice of card."""
        self.work_on(key, banners)
        self.play_first("build the wall", "lay wall card", "leave wall card")

    def seat_scribes(self, *rows):
        """Owners from the left of each row, from the bottom. `None` leaves a scroll empty."""
        for row, owners in enumerate(rows):
            for column, owner in enumerate(owners):
                if owner is not None:
                    seat_scribe(self.state, owner, row, column)
                    self.players[owner].scribes[row] += 1
                    self.employ(owner, scribe=self.workers("scribe", owner) + 1)

    def scroll_at(self, row, column):
        """The name of a scroll, by its row and column from 1."""
        return self.data.name("scrolls", self.state.scrolls[ROW_STARTS[row - 1] + column - 1])

    def scribes_in(self, row):
        owners = self.state.scribes[ROW_STARTS[row - 1] : ROW_STARTS[row]]
        return [None if owner == NONE else owner for owner in owners]

    def cards(self, bits):
        return {self.data.ids("characters")[card] for card in members(bits)}

    def hold(self, card, seat=None):
        """Swap a character into a hand, from its deck."""
        deck = self.players[self.mover if seat is None else seat].characters
        wanted = 1 << self.row("characters", card)
        if not deck.hand & wanted:
            deck.hand = deck.hand & (deck.hand - 1) | wanted

    def play_card(self, card, over=None):
        self.hold(card)
        pile = f"over the {over.title()}" if over else "on an empty pile"
        self.play(f"play the {card.title()} {pile}")

    def act(self, colour, banners=None):
        """Take a main action, after any card if none is played yet, with just these banners."""
        if self.state.turn.card == NONE:
            self.play_first("play the")
        if banners is not None:
            self.state.turn.banners[Colour[colour.upper()]] = banners
        self.play(f"take the {colour} action")

    def banners(self):
        return tuple(self.state.turn.banners[:3])

    def offered(self, *parts):
        return [words for words in self.moves() if all(part in words for part in parts)]

    def play_first(self, *parts):
        for part in parts or [""]:
            self.play(self.offered(part)[0])

    def take_reward(self):
        self.play("use Trader 1")

    def pass_turns(self, count=1):
        """Finish the turn in progress, and more, spending nothing."""
        for _ in range(count):
            if self.state.turn.colour == NONE:
                self.act("blue")
            self.play("end the turn")

    def go_to_prep(self):
        while self.state.phase != Phase.PREP:
            self.pass_turns()

    def go_to_tucking(self):
        """Whoever has not yet prepared sends every worker to the farm."""
        if self.state.phase == Phase.TURN:
            self.go_to_prep()
        while not self.offered("tuck"):
            self.play_first()

    def finish_round(self):
        self.go_to_tucking()
        while self.state.phase == Phase.SABBATH:
            self.play_first()

    def go_to_round(self, number):
        while self.state.round + 1 < number:
            self.finish_round()
