"""What Nefertiti records for analysis."""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    Channel,
    Counter,
    Data,
    Events,
    GameLedger,
    Int8,
    Int32,
    Record,
    Rows,
    Score,
    Seats,
    Track,
    Trait,
    Words,
)

_MARKETS = 4


class Ending(Words):
    LAST_MARKET_CLOSED_BY_A_BID = auto()
    LAST_MARKET_CLOSED_BY_FORCE = auto()


def layouts(data: Data) -> dict[str, str]:
    """A letter for each market, saying which stall it shows."""
    sides = ["".join("lr"[n >> market & 1] for market in range(_MARKETS)) for n in range(16)]
    return {layout: layout.upper() for layout in sides}


def squares(data: Data) -> dict[str, str]:
    """Labels are made before the data is checked, so a square may name no real stall."""
    stalls, rows = data.names("stalls"), data["squares"].items()
    return {key: f"{stalls.get(str(row['stall']))}, {row['bid']}" for key, row in rows}


class PlayerLedger(Record):
    gift_points: Annotated[list[Int32], Rows("gifts", 14), Score("Gifts: {}")]
    character_points: Annotated[Int32, Score("Characters")]
    deben_points: Annotated[Int32, Score("Deben")]
    seal_points: Annotated[Int32, Score("Unspent seals")]
    cards_gained: Annotated[Int32, Counter("Gift cards gained from markets")]
    monopolies: Annotated[Int32, Counter("Types held alone at the end")]
    deben_paid: Annotated[Int32, Counter("Deben paid")]
    deben_taken: Annotated[Int32, Counter("Deben taken from Reserves")]
    deben_bonuses: Annotated[Int32, Counter("Deben from placement bonuses")]
    deben_lowest: Annotated[Int32, Counter("Deben at the lowest")]
    deben_final: Annotated[Int32, Counter("Deben at the end")]
    seals_won: Annotated[Int32, Counter("Seals won")]
    seals_spent: Annotated[Int32, Counter("Seals spent on characters")]
    top_bids: Annotated[Int32, Counter("Top bids")]
    defaults: Annotated[Int32, Counter("Top bids that could not be paid")]
    closings_caused: Annotated[Int32, Counter("Closings caused")]
    closings_forced: Annotated[Int32, Counter("Closings forced with an empty hand")]


class Ledger(GameLedger):
    layout: Annotated[Int8, Trait("Opening layout", layouts)]
    first_closed: Annotated[Int8, Trait("Market that starts closed", "markets")]
    ending: Annotated[Int8, Trait("What ended the game", Ending, outcome=True)]
    closings: Annotated[Int32, Counter("Closings")]
    akhenaton_turn: Annotated[Int32, Counter("Turn on which Akhenaton appears")]
    gifts_unsold: Annotated[Int32, Counter("Gift cards left in markets")]
    reserves_left: Annotated[Int32, Counter("Deben left in Reserves")]
    players: Annotated[list[PlayerLedger], Seats(4)]

    card_offered: Annotated[Channel, Events("Dealt to a market", "cards", "offered")]
    card_taken: Annotated[
        Channel, Events("Bought or stolen", "cards", "taken", "Bid for the whole lot, 0 if stolen")
    ]
    gift_held: Annotated[Channel, Events("Held at the end", "gifts", amount="Gifts held")]
    monopoly: Annotated[Channel, Events("Held alone at the end", "gifts", amount="Gifts held")]
    character_offered: Annotated[Channel, Events("In the game", "characters", "offered")]
    character_recruited: Annotated[
        Channel, Events("Recruited", "characters", "taken", "Score gained at once, seal aside")
    ]
    placed: Annotated[Channel, Events("Servant placed", squares, group="squares")]
    closed: Annotated[Channel, Events("Closed", "stalls", amount="Servants present")]
    closed_by_force: Annotated[Channel, Events("Closed with an empty hand", "stalls")]
    closed_when_full: Annotated[Channel, Events("Closed for want of a square", "stalls")]
    top_bid: Annotated[Channel, Events("Top bid resolved", "stalls", amount="Top bid")]
    resolved: Annotated[Channel, Events("Resolved", "stalls", amount="Gift cards sold")]

    score: Annotated[Channel, Track("Score if the game ended", "closing", shows_lead=True)]
    deben: Annotated[Channel, Track("Deben", "closing")]
