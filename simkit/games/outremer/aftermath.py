"""Who wins a battle, and what follows (OU-102 to OU-110, OU-G8, OU-G20, OU-G22)."""

from simkit.kernel import NO_SEAT, note, roll_member, rule

from .battle import active_side, foe, tactic
from .cities import appoint, change_hands, lower_level
from .components import FIRST_STARTER, Rules
from .fights import both_stand, destroy, end_fight, marker, side_of, units_of
from .gains import announce, give
from .ledger import Ledger
from .piles import discard_tactic, draw_openly
from .state import ATTACKER, DEFENDER, NONE, SARACENS, Source, State, push
from .vocabulary import BY_ORDER, Deck, Deed, Origin, Stage, Step


@rule
def decide(state: State, rules: Rules, ledger: Ledger) -> None:
    """Stage 3. The hourglass effects follow, in the sequence played."""
    fight, lead = state.fight, marker(state, rules)
    is_won = lead > 0 or (lead == 0 and rules.battle.attacker_wins_ties)
    if not both_stand(state):
        is_won = fight.attackers > 0
    fight.stage, fight.winner = Stage.DECIDED, ATTACKER if is_won else DEFENDER
    note(ledger.battle_decided, fight.sides[ATTACKER].owner, foe(state), lead)
    push(state, Step.RETREAT, 0)
    for index in range(fight.count - 1, -1, -1):
        side, manoeuvre = active_side(index), fight.manoeuvres[index]
        half = tactic(state, rules, side, manoeuvre.card).halves[manoeuvre.half]
        give(state, fight.sides[side].commander, half.hourglass, Origin.TACTICS)


@rule
def force_discard(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    """One of the cards that the seat's opponent played face up. The Saracen deck loses none."""
    victim = state.fight.sides[1 - side_of(state, seat)]
    cards = victim.played & ~victim.forfeited
    if victim.owner == SARACENS or cards == 0:
        return
    card = roll_member(state, Source.FORCED_DISCARDS, cards)
    victim.forfeited |= 1 << card
    if card < FIRST_STARTER:
        discard_tactic(state, rules, victim.owner, card)
        note(ledger.tactic_lost, victim.owner, card)
        push(state, Step.RECOVER, victim.owner)


@rule
def retreat(state: State, rules: Rules, ledger: Ledger) -> None:
    fight = state.fight
    loser = 1 - fight.winner
    destroy(state, ledger, loser, rules.battle.retreat_loss)
    push(state, Step.BATTLE_ENDS, 0)
    if units_of(state, loser):
        push(state, Step.WITHDRAW, fight.sides[loser].commander, units_of(state, loser), loser)


@rule
def end_battle(state: State, rules: Rules, ledger: Ledger) -> None:
    fight = state.fight
    city, winner = fight.city, fight.sides[fight.winner].owner
    lower_level(state, rules, city, rules.battle.devastation)
    if winner != SARACENS:
        announce(state, winner, Deed.WIN_BATTLE, BY_ORDER)
    if fight.winner == ATTACKER:
        ledger.players[winner].attacks_won[foe(state)] += 1
        _conquer(state, rules, ledger, winner, city)
    end_fight(state)


@rule
def _conquer(state: State, rules: Rules, ledger: Ledger, seat: int, city: int) -> None:
    place = state.cities[city]
    if place.owner != SARACENS:
        ledger.players[place.owner].cities_lost_to_players += 1
    note(ledger.city_conquered, seat, city, state.round)
    change_hands(state, rules, city, seat, state.fight.attackers)
    if rules.battle.walls_fall:
        place.wall = min(place.wall, rules.capital_wall)
    if place.governor == NONE and not rules.battle.conquest_gives_governor:
        return
    if state.piles[Deck.GOVERNORS].market:
        push(state, Step.GOVERNOR, seat, city)
    elif place.governor == NONE:
        push(state, Step.UNSEEN_CARD, seat, Deck.GOVERNORS, city)


@rule
def appoint_unseen(state: State, ledger: Ledger, city: int) -> None:
    governor = draw_openly(state, Deck.GOVERNORS)
    if governor != NONE:
        note(ledger.governor_offered, NO_SEAT, governor)
        appoint(state, ledger, city, governor)
