"""Baghdad in the rulebook's words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from simkit.kernel import Data, Wording, bit_count, has, members, unpack, upcoming

from .board import shortfall
from .components import FIRST_NIGHT, FIRST_PORT, FIRST_STARTING, PORTS, SPACES, START, Rules
from .holdings import (
    boat_price,
    building_on_offer,
    current_step,
    favour_due,
    is_night,
    next_port_slot,
    steps_to,
    tuition_due,
)
from .names import describe, icons, listed, so_many, spoken
from .scoring import score
from .state import NEUTRAL, NONE, Player, State
from .vocabulary import STOCKS, Act, Gain, Good, Ground, Icon, Line, Placing, Scored, Step, Tally

_GOING_ON: dict[int, str] = {
    Gain.FAVOUR: "forgo the favour beyond the top",
    Gain.TRADE: "take no port action",
    **dict.fromkeys((Gain.BOAT_MOVES, Step.BOATS), "stop moving boats"),
    **dict.fromkeys(range(Gain.TILE, Gain.CHEAP_BUILDING + 1), "forgo the extra action"),
    Step.EXTRA_ACTION: "forgo the extra action",
    Step.CHECK: "let the card slide off",
    Step.VISIT: "go on without acting",
    Step.DRAW: "end the turn",
}
_TRIGGERS: dict[int, Callable[[Data, int], str]] = {
    Step.LIBRARY: lambda _data, _row: "the library",
    Step.TILE_GIFT: lambda data, row: f"the gift of the {describe(data, 'tiles', row)}",
    Step.BOARD_REWARD: lambda data, row: f"board reward {describe(data, 'board_rewards', row)}",
}


def card_name(data: Data, card: int) -> str:
    table, row = "day_cards", card
    if card >= FIRST_STARTING:
        table, row = "starting_cards", card - FIRST_STARTING
    elif card >= FIRST_NIGHT:
        table, row = "night_cards", card - FIRST_NIGHT
    return f"{describe(data, table, row)} [{icons(data[table][data.ids(table)[row]])}]"


def _water(data: Data, water: int) -> str:
    if water >= FIRST_PORT:
        return "the start" if water == START else f"port {water - FIRST_PORT + 1}"
    return spoken(data.ids("river")[water])


def _location(state: State, rules: Rules, data: Data, location: int) -> str:
    name, holds = spoken(data.ids("locations")[location]), state.city[location]
    if holds == NONE:
        return name
    is_slot = rules.locations[location].ground == Ground.SLOT
    return (
        f"{name} ({describe(data, 'tiles', holds) if is_slot else data.name('buildings', holds)})"
    )


def _owner(owner: int) -> str:
    return {NONE: "free", NEUTRAL: "neutral"}.get(owner, f"seat {owner + 1}")


@dataclass(frozen=True)
class _Move:
    """One action in its position. Each method words the kinds that `_WORDS` sends to it."""

    state: State
    rules: Rules
    data: Data
    player: Player
    act: Act
    first: int
    second: int
    third: int

    def item(self, table: str) -> str:
        return describe(self.data, table, self.first)

    def space(self) -> tuple[int, str]:
        """Where the action is taken, and words for the space that it uses."""
        extra = upcoming(self.state.pending) if self.state.pending.count else None
        location, discount = (extra.amount, extra.detail) if extra else (self.player.vizier, 0)
        space = self.act * SPACES + self.first
        wilds = shortfall(self.rules, self.player, space, discount) - self.second
        needs = self.rules.boards[self.player.board].needs[space]
        words = f"{self.first + 1} (needs {needs})"
        if wilds or self.second:
            words += f", spending {listed({'students': self.second, 'wilds': wilds})}"
        return location, words

    def tile(self) -> str:
        location, space = self.space()
        return f"put the {describe(self.data, 'tiles', self.state.city[location])} on space {space}"

    def build(self) -> str:
        row = building_on_offer(self.state, self.player.counts[Tally.BUILDINGS], self.third)
        name, cost = describe(self.data, "buildings", row), self.rules.buildings[row].cost
        return f"build the {name} for {so_many('coins', cost)} with house {self.space()[1]}"

    def palace(self) -> str:
        piece, name = self.rules.pieces[self.third], describe(self.data, "pieces", self.third)
        spot = f"{piece.spot} x {self.scoring_tile(piece.place)}"
        return f"build {name}, worth {spot}, with architect {self.space()[1]}"

    def scoring_tile(self, place: int) -> str:
        return spoken(Scored(self.state.layout[place]).word)

    def location(self) -> str:
        return _location(self.state, self.rules, self.data, self.first)

    def vizier(self) -> str:
        steps = steps_to(self.rules, self.player, self.first)
        return f"move the vizier to {self.location()}" + f" for {so_many('steps', steps)}" * (
            steps > 0
        )

    def order(self) -> str:
        pending = self.state.pending
        effect = pending.waiting[pending.count - 2 - self.first]
        return f"resolve {_TRIGGERS[effect.kind](self.data, effect.amount)} next"

    def sail(self) -> str:
        here, there = self.player.boats[self.first], self.second
        words = f"sail from {_water(self.data, here)} to {_water(self.data, there)}"
        if there >= FIRST_PORT:
            slot = next_port_slot(self.state, self.rules, there - FIRST_PORT)
            worth = f"{self.rules.port_slots[max(slot, 0)].points} x "
            words += (
                " (full)" if slot == NONE else f" ({worth}{self.scoring_tile(there - FIRST_PORT)})"
            )
        distance = self.rules.distances[there] - self.rules.distances[here]
        students = distance - upcoming(self.state.pending).amount
        return words + f", flipping {so_many('students', students)}" * (students > 0)

    def sell(self) -> str:
        goods = " and ".join(Good(good).word for good in members(self.first)) or "nothing"
        coins = bit_count(self.first) + self.rules.trade.sale_bonus
        return f"sell {goods} for {so_many('coins', coins)}"

    def buy(self) -> str:
        price = self.rules.trade.prices[self.first]
        return f"buy {so_many('goods', self.first + 1)} for {so_many('coins', price)}"

    def go_on(self) -> str:
        step, place = current_step(self.state), (self.state, self.rules, self.player.vizier)
        if step == Step.SHAME:
            return f"lose {favour_due(*place)} favour for patients"
        if step == Step.TUITION:
            return f"settle tuition of {so_many('coins', tuition_due(*place))}"
        return _GOING_ON[step]


_WORDS: dict[Act, Callable[[_Move], str]] = {
    **dict.fromkeys((Act.ARTIFACT, Act.PATIENT, Act.STUDENT, Act.BOOK), _Move.tile),
    Act.BUILD: _Move.build,
    Act.PALACE: _Move.palace,
    Act.VIZIER: _Move.vizier,
    Act.TARGET: lambda move: f"take the extra action at {move.location()}",
    Act.USE_BUILDING: lambda move: (
        f"use the {move.data.name('buildings', move.player.buildings[move.first])}"
        + " that was granted" * (move.first >= len(move.state.levels))
    ),
    Act.PALACE_SPACE: lambda move: f"put the piece on {move.item('palace_spaces')}",
    Act.ORDER: _Move.order,
    Act.LIBRARY: lambda move: f"cover {move.item('library')}",
    Act.SKILL_TILE: lambda move: f"take {move.item('skill_tiles')}",
    Act.SAIL: _Move.sail,
    Act.SELL: _Move.sell,
    Act.BUY: _Move.buy,
    Act.GOOD: lambda move: f"take {Good(move.first).word}",
    Act.BUY_BOAT: lambda move: (
        f"buy a boat for {so_many('coins', boat_price(move.rules, move.player))}"
    ),
    Act.FAVOUR_FOR_COIN: lambda move: f"spend {move.rules.rates.coin} favour on a coin",
    Act.FAVOUR_FOR_GOOD: lambda move: f"spend {move.rules.rates.good} favour on a good",
    Act.FAVOUR_FOR_WILD: lambda move: f"spend {move.rules.rates.wild} favour on a wild token",
    Act.PLAY: lambda move: f"play {card_name(move.data, move.first)}",
    Act.DRAW: lambda move: (
        f"draw from slot {move.first + 1}: {card_name(move.data, move.state.display[move.first])}"
    ),
    Act.GO_ON: _Move.go_on,
}


def action(state: State, rules: Rules, data: Data, action: int) -> str:
    kind, *arguments = unpack(action)
    return _WORDS[Act(kind)](
        _Move(state, rules, data, state.players[state.seat], Act(kind), *arguments)
    )


def _holdings(player: Player) -> dict[str, int]:
    stock = dict(zip(Gain.words()[:STOCKS], player.stock, strict=True))
    return stock | {"vp": player.vp, "shame_tokens": player.shame}


def outcome(before: State, after: State, rules: Rules, data: Data) -> str:
    return "\n".join(_changes(before, after, rules, data))


def _changes(before: State, after: State, rules: Rules, data: Data) -> Iterator[str]:
    for seat in dict.fromkeys((before.seat, after.seat)):
        was, now = _holdings(before.players[seat]), _holdings(after.players[seat])
        if seat == after.seat:
            yield from _slid_off(before, after, rules, data)
        changed = [(key, now[key] - was[key]) for key in now if now[key] != was[key]]
        if changed:
            parts = ("+" * (change > 0) + so_many(key, change) for key, change in changed)
            yield f"Seat {seat + 1}: {', '.join(parts)}."
    for slot in range(rules.display_slots):
        if before.display[slot] == NONE != after.display[slot]:
            yield f"Slot {slot + 1} shows {card_name(data, after.display[slot])}."
    for row in range(rules.pieces_count):
        if before.architects[row] != after.architects[row] == NEUTRAL:
            yield f"A neutral architect builds {spoken(data.ids('pieces')[row])}."


def _slid_off(before: State, after: State, rules: Rules, data: Data) -> Iterator[str]:
    is_new_turn = after.turns > before.turns
    if not (is_new_turn or before.step == Step.CHECK) or after.step in (Step.CHECK, Step.OVER):
        return
    card = before.players[after.seat].row[rules.row_slots - is_new_turn]
    if card != NONE:
        is_missed = is_night(card) and before.discarded[card] == after.discarded[card]
        fate = "leaves the game" if is_missed else "slides off"
        yield f"Seat {after.seat + 1}: {card_name(data, card)} {fate}."


def _cards(data: Data, cards: list[int]) -> str:
    return "; ".join(card_name(data, card) for card in cards if card != NONE) or "none"


def _table(state: State, rules: Rules, data: Data) -> Iterator[str]:
    yield f"Round {state.round + 1}, with {so_many('cards', state.undrawn)} left to draw."
    yield f"Display: {_cards(data, state.display[: rules.display_slots])}."
    for place, tile in enumerate(state.layout):
        if place < PORTS:
            rows = [
                row for row in range(rules.port_slots_count) if rules.port_slots[row].port == place
            ]
            parts = [
                f"{rules.port_slots[row].points} {_owner(state.port_slots[row])}" for row in rows
            ]
        else:
            parts = [
                f"{describe(data, 'pieces', row)} {piece.spot} {_owner(state.architects[row])}"
                for row, piece in enumerate(rules.pieces[: rules.pieces_count])
                if piece.place == place and has(rules.pieces_of[piece.part], row)
            ]
        name = spoken(Placing(Placing.PORT_1 + place).word).capitalize()
        yield f"{name} scores {spoken(Scored(tile).word)}: {', '.join(parts)}."
    for number, locations in enumerate(rules.quadrants, start=1):
        names = (_location(state, rules, data, location) for location in members(locations))
        yield f"Quadrant {number}: {', '.join(names)}."
    for level in state.levels:
        offers = (
            f"{describe(data, 'buildings', row)} for {rules.buildings[row].cost}"
            for row in level.visible
            if row != NONE
        )
        yield f"On offer: {'; '.join(offers) or 'nothing'}."


def _player(state: State, rules: Rules, data: Data, seat: int) -> Iterator[str]:
    player = state.players[seat]
    vizier = "off the board"
    if player.vizier != NONE:
        vizier = f"on {spoken(data.ids('locations')[player.vizier])}"
    yield (
        f"Seat {seat + 1}, {data.name('boards', player.board)}: score {score(state, rules, seat)}, "
        f"vizier {vizier}; {listed(_holdings(player))}."
    )
    counts = listed(dict(zip(Scored.words(), player.counts, strict=False)))
    boats = (_water(data, water) for water in player.boats[: player.counts[Tally.RIVER_BOATS]])
    yield f"  Has {counts}. Boats: {', '.join(boats)}."
    skills = dict(zip(Icon.words(), player.counts[Tally.ANVIL :], strict=False))
    students = dict(zip(Icon.words(), player.students, strict=True))
    yield f"  Icons: {listed(skills)}. On students: {listed(students)}."
    board = rules.boards[player.board]
    free = (
        f"{line.word} {' '.join(str(board.needs[space]) for space in members(spaces)) or 'none'}"
        for line in Line
        for spaces in [board.lines[line] & ~player.used]
    )
    yield f"  Free spaces need: {', '.join(free)}."
    if built := [describe(data, "buildings", row) for row in player.buildings if row != NONE]:
        yield f"  Buildings: {'; '.join(built)}."
    yield f"  Row: {_cards(data, player.row[:])}."
    yield f"  Hand: {_cards(data, player.hand[:])}."


def state(state: State, rules: Rules, data: Data) -> str:
    players = (line for seat in range(rules.players) for line in _player(state, rules, data, seat))
    return "\n".join([*_table(state, rules, data), *players])


WORDING = Wording(action, state, outcome)
