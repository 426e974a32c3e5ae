"""A quiet game of Ezra and Nehemiah to test one rule in: no goods, no bonuses, room for all."""

from simkit.games.ezra.rules.vocabulary import Colour, Good, Job, Origin, TileType
from simkit.kernel import Grant, fresh, members
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
ROOMY_MAP = 24
WHITE = "white"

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
        self.players = self.table.players
        while quiet and not self.table.on_turn:
            self.play_first()

    def moves(self):
        """Without the terms that follow a colon, which `test_wording.py` reads."""
        return {words.partition(": ")[0]: action for words, action in super().moves().items()}

    def grant(self, group, item, seat=A):
        """Before the first move. Play begins again, and so collects what the item gives."""
        granted, groups = fresh(Grant), [one.word for one in self.game.items]
        granted.seat, granted.item.group = seat, groups.index(group)
        granted.item.row, self.table.on_turn = self.row(group, item), None
        self.game.grant(self.state, self.rules, self.ledger, granted)
        self.call("play", self.table)
        self.resolve_chance()

    def give(self, seat=A, **goods):
        for good, amount in goods.items():
            self.players[seat].goods[Good[good.upper()]] = amount

    def goods(self, seat=A):
        return {good.word: count for good, count in self.players[seat].goods.items() if count}

    def employ(self, seat=A, **jobs):
        """Set numbers of workers. The reserve makes up the difference."""
        workers = self.players[seat].workers
        for job, count in jobs.items():
            workers[Job.RESERVE] += workers[Job[job.upper()]] - count
            workers[Job[job.upper()]] = count

    def workers(self, job, seat=A):
        return self.players[seat].workers[Job[job.upper()]]

    def blessings(self, seat=A):
        return self.players[seat].blessing_track.values()

    def develop(self, *kinds):
        """Turn seat A's tiles over, for no cost or reward."""
        for kind in kinds:
            self.players[A].tiles[TileType[kind.upper()]].is_developed = True
            self.players[A].flips += 1

    def developed(self, seat=A):
        return [kind.word for kind, own in self.players[seat].tiles.items() if own.is_developed]

    def vp(self):
        return [player.score for player in self.players]

    def points(self, origin, seat=A):
        return self.ledger.players[seat].points[Origin[origin.upper()]]

    def fill_temple(self, *filled):
        rows, width = self.table.temple_rows, self.table.temple_width
        for row, count in zip(rows, filled, strict=False):
            row.filled = count
        self.table.full_temple_rows = sum(row.filled == width for row in rows)

    def put_on_altar(self, *spaces):
        """In seat order, so that of two on one space the earlier seat is ahead."""
        for seat, space in enumerate(spaces):
            self.call("put_marker", self.table, seat, space)

    def altar_ranks(self):
        return [self.table.altar_rank(player) for player in self.players]

    def site(self, key):
        return (self.table.gates if key in self.data["gates"] else self.table.walls)[key]

    def rubble(self, key):
        return self.site(key).cubes.values()[:4]

    def heap(self, key, **rubble):
        site = self.site(key)
        site.cubes = [rubble.get(word, 0) for word in Good.words()]
        site.toil = sum(self.data["city"]["clearing"][word] * n for word, n in rubble.items())

    def erect(self, key, owner, card=0):
        self.heap(key)
        self.site(key).owner, self.site(key).is_built = owner, True
        self.table.open_sites -= 1
        if key in self.data["walls"]:
            self.site(key).card = card

    def work_on(self, key, banners, **rubble):
        self.heap(key, **rubble)
        self.act("grey", banners)
        self.play(f"work on {self.site(key)}")

    def build_wall(self, key, banners=30):
        """Pay in banners, and take the first of each choice of card."""
        self.work_on(key, banners)
        self.play_first("build the wall", "lay wall card", "leave wall card")

    def seat_scribes(self, *rows):
        """Owners from the left of each row, from the bottom. `None` leaves a scroll empty."""
        for row, owners in zip(self.table.scribe_rows, rows, strict=False):
            for scroll, owner in zip(row.scrolls, owners, strict=False):
                if owner is not None:
                    scroll.scribe, scroll.has_white_scribe = owner, False
                    self.players[owner].scribes[row.level] += 1
                    self.employ(owner, scribe=self.workers("scribe", owner) + 1)
        self.call("count_open_scrolls", self.table)

    def scroll_at(self, row, column):
        """By its row and column from 1."""
        return self.table.scribe_rows[row - 1].scrolls[column - 1]

    def scribes_in(self, row):
        scrolls = self.table.scribe_rows[row - 1].scrolls
        return [WHITE if scroll.has_white_scribe else scroll.scribe for scroll in scrolls]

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
        if not self.table.turn.card:
            self.play_first("play the")
        if banners is not None:
            self.table.on_turn.banners[Colour[colour.upper()]] = banners
        self.play(f"take the {colour} action")

    def banners(self):
        return tuple(self.table.on_turn.banners.values())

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
            if self.table.turn.colour is None:
                self.act("blue")
            self.play("end the turn")

    def go_to_prep(self):
        while not self.table.preparing:
            self.pass_turns()

    def go_to_tucking(self):
        """Whoever has not yet prepared sends every worker to the farm."""
        if self.table.on_turn:
            self.go_to_prep()
        while not self.offered("tuck"):
            self.play_first()

    def is_sabbath(self):
        return self.mover >= 0 and not (self.table.on_turn or self.table.preparing)

    def finish_round(self):
        self.go_to_tucking()
        while self.is_sabbath():
            self.play_first()

    def go_to_round(self, number):
        while self.table.round < number:
            self.finish_round()
