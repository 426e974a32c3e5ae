"""The main board: the temple, the altar, the map, the ring and the scrolls."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import simkit.flow as f
import simkit.kernel as k

from ..bot.worths import GATE, VP, worth_of
from . import values as v
from .phrases import POWERS, TRIGGERS, counts, for_each, gains, listed
from .vocabulary import (
    RESOURCES,
    ROW_WIDTHS,
    Back,
    Blessing,
    Colour,
    Column,
    Good,
    Job,
    OnProphet,
    Power,
    Reward,
    Tally,
    Trigger,
)

if TYPE_CHECKING:
    from .components import Ezra, Player

ROWS = len(ROW_WIDTHS)
TOP_ROW = ROWS - 1
Bookkeeping = f.Changing[f.Quiet[k.Int8]]


class TempleRow(f.Row, room=10):
    banners: k.Int8
    reward: Reward
    filled: f.Changing[k.Int8]

    def __str__(self) -> str:
        return f"temple row {self.number}"

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        return game.temple_rows.index(self) + 1

    def describe(self, game: "Ezra") -> str:
        reward = f", and also gives {gains(self.reward)}" * bool(self.reward)
        return f"A placement costs {self.banners} red{reward}."


class LeviteSpace(f.Row, room=11):
    food: k.Int8
    reward: Reward

    @f.derived
    def worth(self) -> k.Int16:
        return worth_of(self.reward)

    def __str__(self) -> str:
        return self.id.replace("_", " ").title()

    def describe(self, game: "Ezra") -> str:
        return f"It costs {self.food} food, and gives {gains(self.reward)}."


class AltarSide(f.Row, room=8):
    judgments: f.Referring["Judgment"]
    """Round by round."""

    def describe(self, game: "Ezra") -> str:
        return " ".join(f"Round {one.round}: {one.describe(game)}" for one in self.judgments)


class Judgment(f.Row, room=24):
    side: AltarSide
    round: k.Int8
    first_prophet: k.Int8
    second_prophet: k.Int8
    behind: Reward
    between: Reward
    beyond: Reward

    @f.derived
    def middle_from(self, game: "Ezra") -> k.Int8:
        return self.first_prophet + (game.altar.on_prophet == OnProphet.NOT_PASSED)

    @f.derived
    def right_from(self, game: "Ezra") -> k.Int8:
        return self.second_prophet + (game.altar.on_prophet != OnProphet.PASSED)

    @f.derived
    def worths(self) -> dict[Column, k.Int16]:
        return {column: worth_of(self.effect(column)) for column in Column}

    def column_at(self, space: int) -> Column:
        if space < self.middle_from:
            return Column.BEHIND
        return Column.BETWEEN if space < self.right_from else Column.BEYOND

    def effect(self, column: Column) -> Reward:
        if column == Column.BEHIND:
            return self.behind
        return self.between if column == Column.BETWEEN else self.beyond

    def __str__(self) -> str:
        return f"{self.side}, round {self.round}"

    def describe(self, game: "Ezra") -> str:
        effects = listed(f"{column.word} them {gains(self.effect(column))}" for column in Column)
        return f"prophets on {self.first_prophet} and {self.second_prophet}; {effects}."


class BlessingSet(f.Row, room=14):
    bonus: Reward

    def __str__(self) -> str:
        return f"blessing {self.id.replace('_', ' ')}"

    def describe(self, game: "Ezra") -> str:
        return f"Completing it gives {gains(self.bonus)}."


class TentMove(f.Row, room=8):
    spaces: k.Int8
    banners: k.Int8
    costs_basic: bool

    def __str__(self) -> str:
        return f"tent move of {self.spaces}"

    def describe(self, game: "Ezra") -> str:
        return f"It costs {self.banners} blue{' and 1 basic' * self.costs_basic}."


class Plot(f.Row):
    """What the spaces for gates and for walls have in common."""

    rubble: k.Int8
    neutral_up_to: k.Int8
    cubes: f.Changing[v.ByGood]
    toil: Bookkeeping
    """The banners that clearing all its cubes would take."""
    is_built: f.Changing[f.Quiet[bool]]
    owner: f.Changing["Player | None"]
    """None where it is built and neutral."""

    @property
    def is_clear(self) -> bool:
        return not sum(self.cubes[resource] for resource in RESOURCES)

    @f.derived
    def is_neutral(self, game: "Ezra") -> bool:
        return len(game.players) <= self.neutral_up_to

    def beside(self, game: "Ezra") -> list["Site"]:
        """Before it and after it, clockwise. This is plain Python."""
        ring = list(game.ring())
        place = next(place for place, site in enumerate(ring) if site is self)
        return [ring[place - 1], ring[(place + 1) % len(ring)]]

    @f.derived
    def walls_beside(self, game: "Ezra") -> Annotated[list["Wall"], f.Room(2)]:
        return [wall for site in self.beside(game) for wall in game.walls if wall is site]


class Gate(Plot, room=v.GATES):
    name: str
    corner: bool
    connection: Reward
    bonus: Reward
    points: k.Int8
    walls_after: f.Referring["Wall"]
    silver: f.Changing[k.Int16]

    @f.derived
    def banners(self, game: "Ezra") -> k.Int8:
        return game.city.gate_banners

    @f.derived
    def wood(self, game: "Ezra") -> k.Int8:
        return game.city.gate_wood

    @f.derived
    def stone(self, game: "Ezra") -> k.Int8:
        return game.city.gate_stone

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        """Among the sites, of which the gates come first."""
        return game.gates.index(self)

    @f.derived
    def worth(self) -> k.Int16:
        return GATE + VP * self.points + worth_of(self.bonus)

    @f.derived
    def connection_worth(self) -> k.Int16:
        return worth_of(self.connection)

    def has_piece(self, player: "Player") -> bool:
        return player.workers[Job.FREE] > 0

    def connections(self) -> Iterator[tuple["Gate", "Player"]]:
        """Those that building here makes: the gate that pays, and the neighbour's owner."""
        yield from ((self, wall.owner) for wall in self.walls_beside if wall.owner)

    def __str__(self) -> str:
        return f"the {self.name}"

    def describe(self, game: "Ezra") -> str:
        built = f"{_terms(self)} It gives {gains(self.bonus)}, and {self.points} VP at the end. "
        silver = f" {self.silver} silver lies here." * bool(self.silver)
        return f"{built * (not self.is_built)}A connection gives {gains(self.connection)}.{silver}"


class Wall(Plot, room=v.WALLS):
    after: Gate
    banners: k.Int8
    wood: k.Int8
    stone: k.Int8
    blessing: Blessing
    card: f.Changing[f.Quiet["WallCard | None"]]

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        return len(game.gates) + game.walls.index(self)

    @f.derived
    def gates_beside(self, game: "Ezra") -> Annotated[list[Gate], f.Room(2)]:
        return [gate for site in self.beside(game) for gate in game.gates if gate is site]

    def has_piece(self, player: "Player") -> bool:
        return player.wall_cards.cards != 0

    def connections(self) -> Iterator[tuple[Gate, "Player"]]:
        yield from ((gate, gate.owner) for gate in self.gates_beside if gate.owner)

    def __str__(self) -> str:
        return f"wall {self.after.walls_after.index(self) + 1} after {self.after}"

    def describe(self, game: "Ezra") -> str:
        if self.is_built:
            return f"Built, with {self.card}." if self.card else "Built."
        blessing = f" The last cube gives 1 {self.blessing.word} blessing."
        return _terms(self) + blessing * (not self.is_clear)


Site = Gate | Wall


def _terms(site: Site) -> str:
    cubes = counts(site.cubes.items(), "")
    rubble = f"Clearing {cubes} costs {site.toil} grey. " * bool(cubes)
    cost = (Colour.GREY, site.banners), (Good.WOOD, site.wood), (Good.STONE, site.stone)
    return f"{rubble}Building costs {counts(cost, 'nothing')}."


class WallCard(f.Row, room=k.MAX_CARDS):
    benefit: Reward
    points: k.Int8

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        return game.wall_cards.index(self) + 1

    @f.derived
    def worth(self) -> k.Int16:
        return VP * self.points + worth_of(self.benefit)

    def __str__(self) -> str:
        return f"wall card {self.number} ({self.points} VP, {gains(self.benefit)})"

    def describe(self, game: "Ezra") -> str:
        return f"Laying it gives {gains(self.benefit)}. It scores {self.points} VP at the end."


class Hero(f.Row, room=6):
    banner: Colour
    round_1: Reward
    round_2: Reward
    round_3: Reward

    def __str__(self) -> str:
        return self.id.title()

    def describe(self, game: "Ezra") -> str:
        later = f"from round 2 also {gains(self.round_2)}, in round 3 also {gains(self.round_3)}"
        return f"Gives {gains(self.round_1)}, {later}, and a permanent {self.banner.word} banner."


class Scroll(f.Row, room=v.SCROLLS):
    back: Back
    hero: Hero | None
    when_taken: Reward
    trigger: Trigger
    reward: Reward
    counts: Tally
    per: k.Int8
    power: Power
    amount: k.Int8
    exempts: Annotated[list[Job], f.Room(len(Job))]
    banned: bool
    place: k.Int8
    scribe: f.Changing[f.Quiet["Player | None"]]
    has_white_scribe: f.Changing[bool]

    @property
    def is_link(self) -> bool:
        return self.scribe is not None or self.has_white_scribe

    def describe(self, game: "Ezra") -> str:
        said = [self.hero.describe(game)] if self.hero else []
        said += [f"Taking it gives {gains(self.when_taken)}."] * bool(self.when_taken)
        if self.trigger != Trigger.NEVER:
            reward = gains(self.reward) + for_each(self.counts, self.per)
            said.append(f"{TRIGGERS[self.trigger]}: {reward}.")
        said += [POWERS[self.power].format(self.amount)] if self.power in POWERS else []
        eaters = " and ".join(f"{job.word.title()}s" for job in self.exempts)
        return " ".join(said + [f"{eaters} need no food."] * bool(eaters))


class ScribeRow(f.Row, room=ROWS):
    banners: k.Int8
    silver: k.Int8
    gold: k.Int8
    food: k.Int8
    points: k.Int8
    scrolls: f.Changing[f.Quiet[Annotated[list[Scroll], f.Room(max(ROW_WIDTHS))]]]
    food_left: Bookkeeping
    open_scrolls: Bookkeeping
    """How many of them a Scribe could go on."""

    @f.derived
    def level(self, game: "Ezra") -> k.Int8:
        """The number of rows beneath it."""
        return game.scribe_rows.index(self)

    def __str__(self) -> str:
        return f"row {self.level + 1}"

    def describe(self, game: "Ezra") -> str:
        cost = (Colour.BLUE, self.banners), (Good.SILVER, self.silver), (Good.GOLD, self.gold)
        food = f" The first takes {self.food_left} food." * bool(self.food_left)
        return f"A Scribe costs {counts(cost)}, and scores {self.points} VP at the end.{food}"
