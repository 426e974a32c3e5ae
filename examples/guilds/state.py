"""The words and records of Guilds."""

from enum import auto
from typing import Annotated

import simkit.kernel as k
from simkit.kernel import Int8, Int16, Int32

SEATS, CARDS, FACTIONS = k.Seats(4), k.Rows("cards", 24), k.Rows("factions", 8)


class Source(k.Words):
    PILE = auto()
    FACTIONS = auto()


class Act(k.Words):
    PICK = auto()


class Group(k.Words):
    CARDS = auto()


class Suit(k.Words):
    GRAIN = auto()
    CRAFT = auto()
    ARMS = auto()
    LORE = auto()


class Power(k.Words):
    """What a faction counts."""

    GRAIN = auto()
    """Grain cards"""
    SETS = auto()
    """Sets of the four suits"""
    WARS = auto()
    """Rounds that it ended with the most arms"""
    LORE_PAIRS = auto()
    """Different pairs among its lore cards: three cards make three, and four make six"""


class Card(k.Record):
    suit: Annotated[Int8, Suit]
    points: Int8
    copies: Int8


class Faction(k.Record):
    power: Annotated[Int8, Power]
    amount: Int8
    head_start: Int8


class Traits(k.Record):
    faction: k.TraitPlan


class Rules(k.GameRules):
    rounds: Int8
    hand_size: Int8
    set_points: Int8
    war_points: Int8
    traits: Traits
    factions: Annotated[list[Faction], FACTIONS]
    factions_count: Int8
    cards: Annotated[list[Card], CARDS]
    cards_count: Int8


class Kept(k.Record):
    suits: Annotated[list[Int16], Suit]
    points: Int16
    wars: Int16


class Player(k.Record):
    hand: Annotated[list[Int8], CARDS, k.OWNER]
    pick: Annotated[Int8, k.OWNER]
    """It counts once the player has had their turn, and stays in the hand until it is shown."""
    kept: Kept


class State(k.GameState):
    draws: Annotated[list[Int32], Source]
    unseen: Annotated[list[Int8], CARDS]
    pile: Annotated[list[Int8], CARDS, k.HIDDEN]
    held: Int8
    picked: Int8
    rounds_over: Int8
    factions: Annotated[list[Int8], SEATS]
    players: Annotated[list[Player], SEATS]


class PlayerLedger(k.Record):
    faction: Annotated[Int8, k.Trait("Faction", "factions")]
    cards: Annotated[Int32, k.Score("Cards")]
    sets: Annotated[Int32, k.Score("Sets")]
    wars: Annotated[Int32, k.Score("Wars")]
    power: Annotated[Int32, k.Score("Faction")]


class Ledger(k.GameLedger):
    players: Annotated[list[PlayerLedger], SEATS]
    offered: Annotated[k.Channel, k.Events("In hand", "cards", "offered")]
    picked: Annotated[k.Channel, k.Events("Picked", "cards", "taken")]
    scores: Annotated[k.Channel, k.Track("Score", shows_lead=True)]
