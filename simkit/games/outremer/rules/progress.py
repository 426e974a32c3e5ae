"""What is under way: the planned orders, the order in hand, a fight, and a reward."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .components import City, Player
from .printed import Goods, Tactic
from .sets import Bits
from .vocabulary import Gain, Half, Order, Origin, Side, Stage

CommanderKnows = Annotated[Bits, k.Secret(shown_to="shown_to")]


class Quadrant(f.Part):
    """The slots for one order's tokens."""

    stack: Annotated[list[Player], f.Room(4)]
    """The inner slot, from the bottom."""
    outer: Player | None
    enhanced: Player | None
    """Whose token in the stack came from the outer slot."""


class OrderInHand(f.Part):
    player: Player | None
    kind: Order
    is_enhanced: bool
    is_begun: bool
    may_raise: bool
    """A city's level in a build order, or troops in a muster."""
    purchases: k.Int8
    """The basic ones left."""
    has_extra: bool
    """The further purchase of an enhanced order, or its rescript."""
    discount: k.Int8
    is_discounted: bool
    """Whether the discount applies to what is being paid for."""
    owed: Goods
    unsent: k.Int8

    @property
    def has_parts_left(self) -> bool:
        return self.may_raise or self.purchases > 0 or self.has_extra


class Army(f.Part):
    """One side of a fight. The Saracens' cards are numbered within their own deck."""

    owner: Player | None
    commander: Player | None
    """Who chooses for it. Nobody does for raiders."""
    strength: k.Int16
    """Beyond its units and walls."""
    withdrawing: k.Int16
    played: Bits
    forfeited: Bits
    """Played, and then drawn for a forced discard."""
    covers: CommanderKnows
    cover_count: k.Int8
    saracen_hand: CommanderKnows
    has_saracen_hand: bool
    shown_to: k.Int8


class Fight(f.Part):
    """The raid or battle in progress."""

    stage: Stage
    city: City
    armies: dict[Side, Army]
    attackers: k.Int16
    tactic: Tactic | None
    uncovered: Half | None
    """These two are of the manoeuvre in progress."""
    resolved: Annotated[list[tuple[Side, Tactic, Half]], f.Room(8)]
    winner: Side

    def units(self, side: Side) -> int:
        return self.attackers if side == Side.ATTACKER else self.city.units

    def add_units(self, side: Side, units: int) -> None:
        if side == Side.ATTACKER:
            self.attackers += units
        else:
            self.city.units += units

    def side_of(self, commander: Player) -> Side:
        is_attacker = self.armies[Side.ATTACKER].commander is commander
        return Side.ATTACKER if is_attacker else Side.DEFENDER

    @property
    def active_side(self) -> Side:
        """In the manoeuvre in progress (OU-90)."""
        return Side.ATTACKER if len(self.resolved) % 2 else Side.DEFENDER

    @property
    def is_battle(self) -> bool:
        return self.stage not in (Stage.PEACE, Stage.RAID)

    @property
    def both_stand(self) -> bool:
        return self.attackers > 0 and self.city.units > 0

    @property
    def has_stopped(self) -> bool:
        """Once a side is gone, only hourglass effects are left to act (OU-95)."""
        return self.stage == Stage.MANOEUVRES and not self.both_stand


class Effect(f.Part):
    """One part of a reward that has been earned."""

    player: Player
    gain: Gain
    amount: k.Int8
    """What is left of it."""
    origin: Origin | None
    is_begun: bool

    def take(self) -> int:
        amount, self.amount = self.amount, 0
        return amount
