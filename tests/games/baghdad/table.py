"""A quiet game of Baghdad to test one rule in: blank cards, no holdings, no rewards, no dues."""

from simkit.games.baghdad.buildings import own_building
from simkit.games.baghdad.components import FIRST_NIGHT, FIRST_PORT, FIRST_STARTING, START
from simkit.games.baghdad.gains import count_icons
from simkit.games.baghdad.holdings import current_step
from simkit.games.baghdad.state import NONE
from simkit.games.baghdad.vocabulary import STOCKS, Act, Gain, Group, Icon, Scored, Step, Tally
from simkit.kernel import NOBODY, Grant, fresh, unpack
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
BONUS_ACTIONS = range(Act.BUY_BOAT, Act.FAVOUR_FOR_WILD + 1)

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
        self.players = self.state.players[:players]

    @property
    def step(self):
        return current_step(self.state)

    def grant(self, group, item, seat=A):
        granted = fresh(Grant)
        granted.seat, granted.item.group = seat, Group[group.upper()]
        granted.item.row = self.row(group, item)
        self.game.grant(self.state, self.rules, self.ledger, granted)

    def give(self, seat=A, **stock):
        for word, amount in stock.items():
            self.players[seat].stock[Gain[word.upper()]] = amount

    def stock(self, seat=A):
        held = zip(Gain.words()[:STOCKS], self.players[seat].stock, strict=True)
        return {word: amount for word, amount in held if amount}

    def have(self, seat=A, **counts):
        """Set counts, or icons as if the row showed them."""
        for word, count in counts.items():
            self.players[seat].counts[Tally[word.upper()]] = count

    def count(self, word, seat=A):
        return self.players[seat].counts[Tally[word.upper()]]

    def enrol(self, seat=A, **students):
        for icon, count in students.items():
            self.players[seat].students[Icon[icon.upper()]] = count

    def multiplier(self, tile, seat=A):
        return self.players[seat].multipliers[Scored[tile.upper()]]

    def card(self, key):
        firsts = {"day_cards": 0, "night_cards": FIRST_NIGHT, "starting_cards": FIRST_STARTING}
        (table,) = [table for table in firsts if key in self.data[table]]
        return firsts[table] + self.row(table, key)

    def lay_row(self, *keys, seat=A):
        """From the left, as the row stands between the seat's turns."""
        player = self.players[seat]
        for slot, key in enumerate(keys):
            if player.row[slot] != NONE:
                count_icons(player, self.rules.cards[player.row[slot]].icons, -1)
            player.row[slot] = self.card(key)
            count_icons(player, self.rules.cards[self.card(key)].icons, 1)

    def slide_off(self, key, *others):
        """Seat A's next turn begins, with this card leaving a row that holds the others."""
        self.pass_turns(len(self.players) - 1)
        self.lay_row(*[*others, "b1", "b2"][:2], key)
        self.pass_turns()

    def play_card(self, key=None):
        player = self.players[self.mover]
        if key:
            player.hand[0] = self.card(key)
        self.game.apply(self.state, self.rules, self.ledger, Act.PLAY | player.hand[0] << 8)

    def put_tile(self, slot, tile):
        location, row = self.row("locations", slot), self.row("tiles", tile) if tile else NONE
        for kind in range(len(self.state.tiles_of)):
            self.state.tiles_of[kind] &= ~(1 << location)
        self.state.city[location] = row
        if tile:
            self.state.tiles_of[self.rules.tiles[row].kind] |= 1 << location

    def holds(self, location):
        return self.state.city[self.row("locations", location)]

    def stand(self, location, seat=A):
        self.players[seat].vizier = self.row("locations", location) if location else NONE

    def visit(self, location, tile=None):
        """Play any card, and move the vizier here as if on a first turn."""
        if self.step == Step.PLAY:
            self.play_card()
        if tile:
            self.put_tile(location, tile)
        self.stand(None, self.mover)
        self.play(f"vizier to {location.replace('_', ' ')}")

    def place(self, tile, space):
        """Take a tile with whatever icons it needs, starting the mover's step 4 again."""
        self.have(self.mover, anvil=9, medical=9, abacus=9, quill=9)
        if self.step != Step.PLAY:
            self.state.step, self.state.acted = Step.VIZIER, False
        self.visit(f"slot_{self.mover + 1}a", tile)
        self.play(f"on space {space} ")

    def build_piece(self, piece, space=None):
        """With whatever goods and bricks it needs, starting the mover's step 4 again."""
        seat = self.mover
        self.have(seat, brick=9)
        self.give(seat, **self.data["pieces"][piece]["cost"])
        if self.step != Step.PLAY:
            self.state.step, self.state.acted = Step.VIZIER, False
        self.visit(f"palace_{seat + 1}")
        self.play_first(f"build {piece.replace('_', ' ')} (")
        if self.step == Step.PALACE_SPACE:
            self.play_first(f"space {space}" if space else "")

    def show(self, level, *buildings):
        """Put these on top of a level's stack and on its lower space."""
        stack = self.state.levels[level - 1]
        stack.visible[:] = [self.row("buildings", key) for key in buildings]
        stack.hidden = self.rules.levels[level - 1] & ~sum(1 << row for row in stack.visible)

    def own(self, building, quadrant, seat=A):
        player = self.players[seat]
        place = player.counts[Tally.BUILDINGS]
        own_building(self.rules, player, place, self.row("buildings", building), quadrant - 1)
        player.counts[Tally.BUILDINGS] += 1

    def water(self, key):
        if key in self.data["ports"]:
            return FIRST_PORT + self.row("ports", key)
        return START if key == "start" else self.row("river", key)

    def launch(self, *waters, seat=A):
        self.players[seat].boats[: len(waters)] = [self.water(key) for key in waters]
        self.have(seat, river_boats=len(waters))

    def boats(self, seat=A):
        names = {
            self.water(key): key for key in ["start", *self.data["river"], *self.data["ports"]]
        }
        return [
            names[water] for water in self.players[seat].boats[: self.count("river_boats", seat)]
        ]

    def set_sail(self, moves):
        """Play a card with this many boat icons."""
        self.rules.cards[self.players[self.mover].hand[0]].icons[Icon.BOAT] = moves
        self.play_card()

    def take_reward(self):
        self.play("use the Stables")

    def offered(self, *parts):
        return [words for words in self.moves() if all(part in words for part in parts)]

    def kinds(self):
        return {Act(unpack(action)[0]).word for action in self.moves().values()}

    def destinations(self):
        """The locations that the vizier or an extra action is offered."""
        ids = self.data.ids("locations")
        actions = [unpack(action) for action in self.moves().values()]
        return {ids[place] for act, place, _, _ in actions if act in (Act.VIZIER, Act.TARGET)}

    def play_first(self, *parts):
        for part in parts or [""]:
            self.play(self.offered(part)[0])

    def go_on(self):
        """Do the least that the position allows."""
        moves = self.moves().values()
        plain = [action for action in moves if unpack(action)[0] not in BONUS_ACTIONS]
        self.game.apply(
            self.state, self.rules, self.ledger, Act.GO_ON if Act.GO_ON in moves else plain[0]
        )
        self.resolve_chance()

    def go_to(self, step):
        while self.step != step:
            self.go_on()

    def pass_turns(self, count=1):
        """Finish the turn in progress, and more, doing nothing."""
        last = self.state.turns + count
        while self.state.turns < last and self.mover != NOBODY:
            self.go_on()
