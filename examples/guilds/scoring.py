"""What kept cards are worth."""

import simkit.kernel as k
from simkit.kernel import rule

from .state import Card, Faction, Kept, Power, Rules, State, Suit


@rule
def keep(kept: Kept, card: Card) -> None:
    kept.suits[card.suit] += 1
    kept.points += card.points


@rule
def sets(kept: Kept) -> int:
    suits = kept.suits
    return min(suits[Suit.GRAIN], suits[Suit.CRAFT], suits[Suit.ARMS], suits[Suit.LORE])


@rule
def faction_points(kept: Kept, faction: Faction) -> int:
    if faction.power == Power.GRAIN:
        counted = kept.suits[Suit.GRAIN]
    elif faction.power == Power.SETS:
        counted = sets(kept)
    elif faction.power == Power.WARS:
        counted = kept.wars
    else:
        counted = kept.suits[Suit.LORE] * (kept.suits[Suit.LORE] - 1) // 2
    return faction.head_start + faction.amount * counted


@rule
def score(state: State, rules: Rules, seat: int, kept: Kept) -> int:
    shared = kept.points + rules.set_points * sets(kept) + rules.war_points * kept.wars
    return shared + faction_points(kept, rules.factions[state.factions[seat]])


@rule
def rival_arms(state: State, rules: Rules, seat: int) -> int:
    most = 0
    for rival in range(rules.players):
        if rival != seat:
            most = max(most, state.players[rival].kept.suits[Suit.ARMS])
    return most


@rule
def standing(state: State, rules: Rules, seat: int, result: k.Standing) -> None:
    result.score = score(state, rules, seat, state.players[seat].kept)
