"""What Outremer records for analysis."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

from simkit.kernel import (
    Channel,
    Counter,
    Data,
    Events,
    GameLedger,
    Int8,
    Int32,
    Map,
    Place,
    Record,
    Score,
    Seats,
    Track,
    Trait,
    Words,
)

from .rules.vocabulary import Ending, Foe, Good, Order, Origin


class Conditions(Words):
    NEITHER, SUPREMACY, SANCTITY, BOTH = range(4)


def capitals(data: Data) -> dict[str, str]:
    return {key: data["cities"][row["capital"]]["name"] for key, row in data["states"].items()}


def part_of_a_start(describe: Callable[[Data, Any], str]) -> Callable[[Data], dict[str, str]]:
    """A value for each state, since each part is taken from one state's board."""
    return lambda data: {
        key: f"{describe(data, row)} (as {row['name']})" for key, row in data["states"].items()
    }


goods = part_of_a_start(lambda data, row: data["cities"][row["capital"]]["good"])
armies = part_of_a_start(lambda _data, row: f"{row['units']} units")
purses = part_of_a_start(lambda _data, row: f"{row['coins']} coins")
spaces = part_of_a_start(lambda _data, row: f"space {row['sainthood']}")


def placements(_data: Data) -> dict[str, str]:
    """In the order of the actions that place a token."""
    basic = {order: order for order in Order.words()}
    return basic | {f"enhanced_{order}": f"enhanced {order}" for order in Order.words()}


def places(data: Data) -> Iterator[Place]:
    for key, city in data["cities"].items():
        yield Place(key, city["x"], city["y"], tuple(city["roads"]))


class PlayerLedger(Record):
    state: Annotated[Int8, Trait("State", "states")]
    capital: Annotated[Int8, Trait("Capital's place", capitals, follows="state")]
    good: Annotated[Int8, Trait("Capital's good", goods, follows="state")]
    starting_units: Annotated[Int8, Trait("Starting units", armies, follows="state")]
    starting_coins: Annotated[Int8, Trait("Starting coins", purses, follows="state")]
    sainthood_start: Annotated[Int8, Trait("Sainthood start", spaces, follows="state")]
    bull: Annotated[Int8, Trait("Papal bull dealt", "bulls")]
    conditions: Annotated[Int8, Trait("End conditions met", Conditions, outcome=True)]

    points: Annotated[list[Int32], Origin, Score("Influence: {}")]

    basic_orders: Annotated[list[Int32], Order, Counter("Basic orders: {}")]
    enhanced_orders: Annotated[list[Int32], Order, Counter("Enhanced orders: {}")]
    enhanced_unresolved: Annotated[Int32, Counter("Enhanced orders never resolved")]
    rounds_first: Annotated[Int32, Counter("Rounds as first to plan")]
    fees_paid: Annotated[Int32, Counter("Fees paid")]
    fees_received: Annotated[Int32, Counter("Fees received")]
    sainthood_steps: Annotated[Int32, Counter("Sainthood steps")]
    loops: Annotated[Int32, Counter("Loops of the sainthood track")]
    bishops_trained: Annotated[Int32, Counter("Bishops trained")]
    bishops_moved: Annotated[Int32, Counter("Bishops moved")]
    bishops_lost: Annotated[Int32, Counter("Bishops lost to raids")]
    upgrades: Annotated[Int32, Counter("Upgrades")]
    buildings_built: Annotated[Int32, Counter("Buildings constructed")]
    building_uses: Annotated[Int32, Counter("Uses of buildings")]
    tactics_bought: Annotated[Int32, Counter("Tactics bought")]
    unseen_purchases: Annotated[Int32, Counter("Cards bought unseen")]
    units_recruited: Annotated[Int32, Counter("Units recruited")]
    units_lost: Annotated[Int32, Counter("Units destroyed")]
    attacks: Annotated[list[Int32], Foe, Counter("Attacks on: {}")]
    attacks_won: Annotated[list[Int32], Foe, Counter("Attacks won against: {}")]
    defences: Annotated[Int32, Counter("Attacks suffered")]
    raids: Annotated[Int32, Counter("Raids suffered")]
    cities_lost_to_raids: Annotated[Int32, Counter("Cities lost to raids")]
    cities_lost_to_players: Annotated[Int32, Counter("Cities lost to players")]
    goods_spent: Annotated[list[Int32], Good, Counter("Goods spent: {}")]
    goods_idle: Annotated[list[Int32], Good, Counter("Goods idle at income: {}")]
    coins_for: Annotated[list[Int32], Good, Counter("Coins paid in place of: {}")]
    discounts: Annotated[Int32, Counter("Goods discounted")]
    coins_left: Annotated[Int32, Counter("Coins at the end")]
    final_cities: Annotated[Int32, Counter("Cities at the end")]
    final_holy_lands: Annotated[Int32, Counter("Holy lands at the end")]


class Ledger(GameLedger):
    ending: Annotated[Int8, Trait("What ended the game", Ending, outcome=True)]
    rounds: Annotated[Int32, Counter("Rounds")]
    players: Annotated[list[PlayerLedger], Seats(4)]

    city_conquered: Annotated[Channel, Events("Conquered", "cities", "taken", "Round")]
    city_held: Annotated[
        Channel,
        Events("Held at the end", "cities", amount="Level"),
        Map(places, by="capital", nobody="Saracens", shading=("city_raided",)),
    ]
    city_raided: Annotated[Channel, Events("Raided", "cities", amount="The city's margin")]
    city_captured: Annotated[Channel, Events("Captured in a raid", "cities")]
    city_upgraded: Annotated[Channel, Events("Upgraded", "cities", amount="Level reached")]
    order_placed: Annotated[Channel, Events("Placed", placements, "taken", "Round", "orders")]
    battle_opened: Annotated[Channel, Events("Attacked", Foe, "taken", "Opening marker", "foes")]
    battle_decided: Annotated[Channel, Events("Decided", Foe, "other", "Final marker", "foes")]
    event_revealed: Annotated[Channel, Events("Revealed", "events")]
    building_offered: Annotated[Channel, Events("Turned up", "buildings", "offered")]
    building_built: Annotated[Channel, Events("Constructed", "buildings", "taken", "Round")]
    building_used: Annotated[Channel, Events("Used", "buildings")]
    tactic_offered: Annotated[Channel, Events("Turned up", "tactics", "offered")]
    tactic_bought: Annotated[Channel, Events("Bought", "tactics", "taken", "Round")]
    tactic_played: Annotated[Channel, Events("Played", "tactics")]
    tactic_lost: Annotated[Channel, Events("Lost to a forced discard", "tactics")]
    starting_tactic_played: Annotated[Channel, Events("Played", "starting_tactics")]
    saracen_tactic_played: Annotated[Channel, Events("Played", "saracen_tactics")]
    governor_offered: Annotated[Channel, Events("Turned up", "governors", "offered")]
    governor_taken: Annotated[Channel, Events("Appointed", "governors", "taken")]
    governor_paid: Annotated[Channel, Events("Paid", "governors", amount="Influence")]
    spy_drawn: Annotated[Channel, Events("Drawn", "spies", "offered")]
    spy_activated: Annotated[Channel, Events("Activated", "spies", "taken")]
    spy_paid: Annotated[Channel, Events("Paid", "spies")]
    rescript_drawn: Annotated[Channel, Events("Drawn", "rescripts", "offered")]
    rescript_played: Annotated[Channel, Events("Played for its effect", "rescripts", "taken")]
    rescript_spent: Annotated[Channel, Events("Spent as a good", "rescripts")]
    bull_drawn: Annotated[Channel, Events("Drawn", "bulls", "offered")]
    bull_kept: Annotated[Channel, Events("Kept", "bulls", "taken")]
    upper_half_scored: Annotated[Channel, Events("Upper half scored", "bulls", amount="Influence")]
    lower_half_scored: Annotated[Channel, Events("Lower half scored", "bulls", amount="Influence")]

    score: Annotated[Channel, Track("Score if the game ended", shows_lead=True)]
    influence: Annotated[Channel, Track("Influence gained in play")]
    cities: Annotated[Channel, Track("Cities controlled")]
    holy_lands: Annotated[Channel, Track("Holy lands")]
    sainthood: Annotated[Channel, Track("Sainthood")]
