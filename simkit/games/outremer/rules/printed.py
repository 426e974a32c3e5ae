"""The cards, as they are printed. The files in `data` describe each column."""

from typing import Any, ClassVar

import simkit.flow as f
import simkit.kernel as k

from ..data.measures import CHANCES, SHIFTS, WORTH, worth
from .phrases import BOOSTS, DEEDS, effects, goods, rate
from .vocabulary import Boost, Deck, Deed, Gain, Good, Half, Moment, Tally

Reward = f.Amounts[Gain]
Goods = dict[Good, k.Int8]
AnyGame = f.Game[Any]

GREAT = 4
"""The cost from which a building or tactic belongs to the level-4 deck."""
MOST_STARTERS = 8
FIRST_STARTER, FIRST_SARACEN = k.MAX_BITS - MOST_STARTERS, k.MAX_BITS
"""Where those tactics begin among all the tactics."""


def _worth(reward: Reward) -> int:
    return worth({gain.word: amount for gain, amount in reward})


class Event(f.Row, room=30):
    at_once: Reward
    all_round: dict[Boost, k.Int8]
    narrow_up_to: k.Int8
    narrow: Reward
    wide: Reward

    def describe(self, game: AnyGame) -> str:
        boosts = [f"{BOOSTS[one]} +{more}" for one, more in self.all_round.items() if more]
        return (
            f"Each player gets {effects(self.at_once)}. " * bool(self.at_once)
            + f"For this round: {', '.join(boosts)}. " * bool(boosts)
            + f"After a raid that is held off by up to {self.narrow_up_to}: "
            f"{effects(self.narrow)}. By more: {effects(self.wide)}."
        )


class Card(f.Row):
    """Its `worth` is for bots, in tenths of a good. No rule depends on it."""

    def text(self) -> str:
        raise NotImplementedError

    def in_full(self) -> str:
        return f"{self} ({self.text()})"


class Building(Card, room=k.MAX_BITS):
    cost: Goods
    trigger: Deed
    by_rival: bool
    reward: Reward

    @f.derived
    def deck(self) -> Deck:
        level = sum(self.cost.values())
        paid = Deck.GREAT_BUILDINGS if level >= GREAT else Deck.BUILDINGS
        return paid if level else Deck.FREE_BUILDINGS

    @f.derived
    def is_plain(self) -> bool:
        """It gives only coins and influence, which nobody would decline."""
        return all(gain in (Gain.COINS, Gain.INFLUENCE) for gain, _ in self.reward)

    @f.derived
    def worth(self, game: AnyGame) -> k.Int16:
        """In a round."""
        doers = len(game.players) - 1 if self.by_rival else 1
        return round(_worth(self.reward) * (1 - (1 - CHANCES[self.trigger.word]) ** doers))

    def text(self) -> str:
        doer = "a rival" if self.by_rival else "its owner"
        return f"when {doer} {DEEDS[self.trigger]}: {effects(self.reward)}"

    def describe(self, game: AnyGame) -> str:
        return f"Costs {goods(self.cost)}. Once a round, {self.text()}."


class TwoHalves(Card):
    upper: Reward
    upper_hourglass: Reward
    lower: Reward
    lower_hourglass: Reward

    def at_once(self, half: Half) -> Reward:
        return self.upper if half == Half.UPPER else self.lower

    def hourglass(self, half: Half) -> Reward:
        return self.upper_hourglass if half == Half.UPPER else self.lower_hourglass

    def half_text(self, half: Half) -> str:
        now, later = self.at_once(half), self.hourglass(half)
        parts = [effects(now)] * bool(now or not later)
        return ", ".join(parts + [f"after the battle {effects(later)}"] * bool(later))

    def text(self) -> str:
        return " / ".join(map(self.half_text, Half))

    def describe(self, game: AnyGame) -> str:
        cost = f"Costs {goods(self.cost)}. " if hasattr(self, "cost") else ""
        upper, lower = map(self.half_text, Half)
        return f"{cost}Upper half: {upper}. Lower half: {lower}."


class TacticForSale(TwoHalves, room=FIRST_STARTER):
    cost: Goods

    @f.derived
    def deck(self) -> Deck:
        return Deck.GREAT_TACTICS if sum(self.cost.values()) >= GREAT else Deck.TACTICS


class StartingTactic(TwoHalves, room=MOST_STARTERS):
    pass


class SaracenTactic(TwoHalves, room=30):
    pass


class Tactic(TwoHalves, room=FIRST_SARACEN + 30):
    """One of any of those three kinds, as a hand or a battle sees it."""

    for_sale: TacticForSale | None
    starter: StartingTactic | None
    saracen: SaracenTactic | None

    @f.derived
    def deck(self) -> Deck:
        return self.for_sale.deck if self.for_sale else Deck.STARTING_TACTICS

    @f.derived
    def shifts(self) -> dict[Half, k.Int16]:
        """Roughly how far each half moves the marker, without the units that it moves in."""
        return {
            half: sum(SHIFTS.get(gain.word, 0) * amount for gain, amount in self.at_once(half))
            for half in Half
        }

    @f.derived
    def worths(self) -> dict[Half, k.Int16]:
        return {
            half: _worth(self.at_once(half)) + _worth(self.hourglass(half)) // 2 for half in Half
        }

    @f.derived
    def worth(self) -> k.Int16:
        """Of the weaker half, which is what an opponent leaves."""
        return min(self.worths.values())


class Spy(Card, room=40):
    deck: ClassVar[Deck] = Deck.SPIES
    trigger: Deed
    reward: Reward

    @f.derived
    def worth(self) -> k.Int16:
        """In a round."""
        return round(_worth(self.reward) * CHANCES[self.trigger.word])

    def text(self) -> str:
        return f"when its target {DEEDS[self.trigger]}: {effects(self.reward)}"

    def describe(self, game: AnyGame) -> str:
        return f"Once a round, {self.text()}."


class Rescript(Card, room=k.MAX_BITS):
    level: k.Int8
    good: Good
    moment: Moment
    reward: Reward

    @f.derived
    def deck(self) -> Deck:
        return Deck.RESCRIPTS if self.level == 1 else Deck.GREAT_RESCRIPTS

    @f.derived
    def worth(self) -> k.Int16:
        return max(_worth(self.reward), WORTH["coins"])

    def text(self) -> str:
        when = "before an order" if self.moment == Moment.ORDER else f"in a {self.moment.word}"
        return f"1 {self.good.word}, or {when}: {effects(self.reward)}"

    def describe(self, game: AnyGame) -> str:
        return f"Level {self.level}. Discard it to pay {self.text()}."


class Governor(Card, room=48):
    deck: ClassVar[Deck] = Deck.GOVERNORS
    counts: Tally
    per: k.Int8
    influence: k.Int8

    def text(self) -> str:
        return rate(self.influence, self.per, self.counts)

    def describe(self, game: AnyGame) -> str:
        return f"At each income: {self.text()}."


class Bull(Card, room=20):
    deck: ClassVar[Deck] = Deck.BULLS
    upper_counts: Tally
    upper_per: k.Int8
    upper_influence: k.Int8
    lower_counts: Tally
    lower_per: k.Int8
    lower_influence: k.Int8
    most: k.Int8

    def text(self) -> str:
        upper = rate(self.upper_influence, self.upper_per, self.upper_counts)
        return f"{upper} / {rate(self.lower_influence, self.lower_per, self.lower_counts)}"

    def describe(self, game: AnyGame) -> str:
        return f"At the end, the better half, up to {self.most}: {self.text()}."


DeckCard = Building | TacticForSale | Tactic | Spy | Rescript | Governor | Bull
