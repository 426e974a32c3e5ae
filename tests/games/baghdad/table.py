"""A quiet game of Baghdad to test one rule in: blank cards, no holdings, no rewards, no dues."""

from importlib import import_module

from simkit.compiler.hooks import GAME_MODULES
from simkit.games.baghdad.rules.vocabulary import Good, Icon, Line, Scored
from simkit.kernel import NOBODY, Grant, Moves, fresh, unpack
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
BONUS_ACTIONS = ("buy_boat", "favour_for_coin", "favour_for_good", "favour_for_wild")
TOKENS = {"coins": "coins", "wilds": "wild_tokens", "steps": "step_tokens", "favour": "favour"}

LAYOUT = {
    **{"books": "port_1", "students": "port_2", "port_boats": "port_3", "night_cards": "port_4"},
    **{"patients": "column_1", "artifact_types": "column_2"},
    **{"buildings": "column_3", "architects": "column_4"},
}
QUIET = {
    "traits.board": ["a", "b", "c", "d"],
    "layout": LAYOUT,
    "start.coins.*": 0,
    "start.favour.*": 0,
    "locations.*.connected": [],
    "river.*.gives": {},
    **{f"{cards}_cards.*.icons": {} for cards in ("starting", "day", "night")},
    **{f"{table}.*.reward": {} for table in ("starting_cards", "day_cards", "board_rewards")},
    **{f"{table}.*.reward": {} for table in ("port_slots", "palace_spaces")},
    "night_cards.*.needs": {"architects": 20},
}


def code(module):
    """A module of the game under test, which may be a mutated copy."""
    assert shipped("baghdad").game
    return import_module(f"{GAME_MODULES}{shipped('baghdad').package.hash}.{module}")


def ids(rows):
    return [row and row.id for row in rows]


def printed(players=4, changes=(), seed=0):
    """The game with its shipped values."""
    return Table(players, changes, seed, quiet=False)


def rewarding(reward, players=4, changes=()):
    """A table where `take_reward` gives seat A any reward, by way of a building."""
    table = Table(players, {"buildings.stables.effect": reward, **dict(changes)})
    table.own("stables", quadrant=1)
    table.visit("palace_1")
    return table


class Table(Position):
    def __init__(self, players=4, changes=(), seed=0, quiet=True):
        quieting = {key: value for key, value in QUIET.items() if quiet and key not in changes}
        super().__init__(shipped("baghdad"), players, quieting | dict(changes), seed)

    def deals(self, count):
        """The same table, set up from each of so many seeds."""
        for seed in range(count):
            self.state, self.ledger = fresh(self.game.state_type), fresh(self.game.ledger_type)
            self.state.seed = seed
            self.game.set_up(self.state, self.rules, self.ledger)
            self.resolve_chance()
            yield self

    @property
    def players(self):
        return self.table.players

    @property
    def step(self):
        return self.table.step.word

    def grant(self, group, item, seat=A):
        granted, groups = fresh(Grant), {one.word: one for one in self.game.items}
        granted.seat, granted.item.group = seat, groups[group]
        granted.item.row = self.row(group, item)
        self.game.grant(self.state, self.rules, self.ledger, granted)

    def give(self, seat=A, **stock):
        for word, amount in stock.items():
            if word in TOKENS:
                setattr(self.players[seat], TOKENS[word], amount)
            else:
                self.players[seat].goods[Good[word.upper()]] = amount

    def stock(self, seat=A):
        player = self.players[seat]
        held = {good.word: amount for good, amount in player.goods.items()}
        held |= {word: getattr(player, field) for word, field in TOKENS.items()}
        return {word: amount for word, amount in held.items() if amount}

    def _counts(self, word, seat):
        if word in Icon.words():
            return self.players[seat].icons, Icon[word.upper()]
        return self.players[seat].counts, Scored[word.upper()]

    def have(self, seat=A, **counts):
        """Set counts, or icons as if the row showed them."""
        for word, count in counts.items():
            held, key = self._counts(word, seat)
            held[key] = count

    def count(self, word, seat=A):
        held, key = self._counts(word, seat)
        return held[key]

    def enrol(self, seat=A, **students):
        for icon, count in students.items():
            self.players[seat].student_icons[Icon[icon.upper()]] = count

    def students(self, seat=A):
        return {icon.word: n for icon, n in self.players[seat].student_icons.items() if n}

    def multiplier(self, tile, seat=A):
        return self.players[seat].multipliers[Scored[tile.upper()]]

    def lay_row(self, *keys, seat=A):
        """From the left, as the row stands between the seat's turns."""
        player = self.players[seat]
        for card in player.row:
            self.call("Player.count_icons", player, card, -1)
        player.row = keys
        for card in player.row:
            self.call("Player.count_icons", player, card, 1)

    def slide_off(self, key, *others):
        """Seat A's next turn begins, with this card leaving a row that holds the others."""
        self.pass_turns(len(self.players) - 1)
        self.lay_row(*[*others, "b1", "b2"][:2], key)
        self.pass_turns()

    def play_card(self, key=None):
        player = self.players[self.mover]
        if key:
            player.hand = [key, *player.hand[1:]]
        self.play(f"play {player.hand[0]}")

    def put_tile(self, slot, tile):
        game, location = self.table, self.table.locations[slot]
        location.tile = tile
        for line in Line:
            game.offering[line] &= ~location.bit
        if tile:
            game.offering[location.tile.kind] |= location.bit
        game.city = [one.tile for one in game.locations if one.tile]

    def holds(self, key):
        location = self.table.locations[key]
        return ids([location.tile or location.building])[0]

    def stand(self, location, seat=A):
        self.players[seat].vizier = location

    def visit(self, location, tile=None):
        """Play any card, and move the vizier here as if on a first turn."""
        if self.step == "play":
            self.play_card()
        if tile:
            self.put_tile(location, tile)
        self.stand(None, self.mover)
        self.play(f"vizier to {location.replace('_', ' ')}")

    def start_step_4_again(self):
        """The mover takes back their card, and plays it once more."""
        if self.step != "play":
            player = self.players[self.mover]
            player.hand, player.played = [player.row[0], *player.hand], player.played - 1
            self.lay_row(*player.row[1:], seat=self.mover)
            self.call("play", self.table)
            self.play_card()
            self.go_to("vizier")

    def place(self, tile, space):
        """Take a tile with whatever icons it needs."""
        self.have(self.mover, anvil=9, medical=9, abacus=9, quill=9)
        self.start_step_4_again()
        self.visit(f"slot_{self.mover + 1}a", tile)
        self.play(f"on space {space} ")

    def build_piece(self, piece, space=None):
        """With whatever goods and bricks it needs."""
        seat = self.mover
        self.have(seat, brick=9)
        self.give(seat, **self.data["pieces"][piece]["cost"])
        self.start_step_4_again()
        self.visit(f"palace_{seat + 1}")
        self.play_first(f"build {piece.replace('_', ' ')} (")
        if "palace_space" in self.kinds():
            self.play_first(f"space {space}" if space else "")

    def show(self, level, top, lower, hidden=None):
        """Arrange a level's stack. Unless others are named, the rest lie face down."""
        stack = self.table.stacks[level - 1]
        stack.top, stack.lower = top, lower
        own = {key for key, one in self.data["buildings"].items() if one["level"] == level}
        hidden = own - {top, lower} if hidden is None else hidden
        stack.face_down = sum(1 << self.row("buildings", key) for key in hidden)

    def own(self, building, quadrant, seat=A):
        built = self.count("buildings", seat)
        self.call("own_building", seat, building, built, quadrant)
        self.have(seat, buildings=built + 1)

    def launch(self, *waters, seat=A):
        start = self.table.start_space
        self.players[seat].boats = [start if key == "start" else key for key in waters]

    def boats(self, seat=A):
        start = self.table.start_space
        return ["start" if water == start else water.id for water in self.players[seat].boats]

    def set_sail(self, moves):
        """Play a card with this many boat icons."""
        self.players[self.mover].hand[0].icons[Icon.BOAT] = moves
        self.play_card()

    def take_reward(self):
        self.play("use the Stables")

    def offered(self, *parts):
        return [words for words in self.moves() if all(part in words for part in parts)]

    def _actions(self):
        """Each with the name of its kind. They are not worded, which would take longer."""
        moves, kinds = fresh(Moves), {int(kind): kind.word for kind in self.game.actions}
        self.game.legal(self.state, self.rules, moves)
        return [(kinds[unpack(one)[0]], one) for one in moves.actions[: moves.count]]

    def kinds(self):
        return {kind for kind, _ in self._actions()}

    def destinations(self):
        """The locations that the vizier or an extra action is offered."""
        going = (one for kind, one in self._actions() if kind in ("vizier", "target"))
        return {self.data.ids("locations")[unpack(one)[1]] for one in going}

    def play_first(self, *parts):
        for part in parts or [""]:
            self.play(self.offered(part)[0])

    def go_on(self):
        """Do the least that the position allows."""
        plain = [pair for pair in self._actions() if pair[0] not in BONUS_ACTIONS]
        self.game.apply(self.state, self.rules, self.ledger, dict(plain).get("go_on", plain[0][1]))
        self.resolve_chance()

    def go_to(self, step):
        while self.step != step:
            self.go_on()

    def pass_turns(self, count=1):
        """Finish the turn in progress, and more, doing nothing."""
        last = self.state.turns + count
        while self.state.turns < last and self.mover != NOBODY:
            self.go_on()
