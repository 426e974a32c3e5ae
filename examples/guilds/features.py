"""What a bot sees: its own cards as if its pick were shown, and the table."""

from typing import Annotated

import simkit.kernel as k
from simkit.kernel import Int16, rule

from .scoring import keep, rival_arms, score, sets
from .state import Kept, Power, Rules, State, Suit


class Features(k.Record):
    score: Int16
    lead: Int16
    towards_set: Int16
    """Suits that it has a card of, for its next set."""
    arms_lead: Int16
    """From -2 to 2."""
    picks_left: Int16
    suits: Annotated[list[Int16], Suit]
    power: Annotated[list[Int16], Power]
    rival_powers: Annotated[list[Int16], Power]


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    player, kept = state.players[seat], k.fresh(Kept)
    kept.points, kept.wars = player.kept.points, player.kept.wars
    for suit in range(len(kept.suits)):
        kept.suits[suit] = player.kept.suits[suit]
    if seat < state.picked:
        keep(kept, rules.cards[player.pick])
    for suit in range(len(kept.suits)):
        seen.suits[suit] = kept.suits[suit]
        seen.towards_set += kept.suits[suit] > sets(kept)
    seen.score = seen.lead = score(state, rules, seat, kept)
    seen.arms_lead = max(-2, min(2, kept.suits[Suit.ARMS] - rival_arms(state, rules, seat)))
    seen.picks_left = rules.rounds * rules.hand_size - k.total(kept.suits)
    for other in range(rules.players):
        power = rules.factions[state.factions[other]].power
        if other == seat:
            seen.power[power] = 1
        else:
            seen.rival_powers[power] = 1
            theirs = score(state, rules, other, state.players[other].kept)
            seen.lead = min(seen.lead, seen.score - theirs)
