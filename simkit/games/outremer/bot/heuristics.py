"""Rough guesses for the features, made only from what the player who is looking knows."""

import simkit.kernel as k

from ..rules.battle import playable
from ..rules.components import City, Player
from ..rules.fights import marker, reserves, saracen_strength
from ..rules.game import Outremer
from ..rules.pray import free_steps
from ..rules.printed import Tactic
from ..rules.sets import among, bit
from ..rules.vocabulary import TACTIC_DECKS, Deck, Gain, Good, Half, Side, Stage

SURE = 100


def clip(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def likely_holder(game: Outremer, viewer: Player, city: City) -> tuple[Player, int]:
    """Whose holy land a contested city seems to be, and how surely, in tenths."""
    holder, best, second = viewer, 0, 0
    for player in (one for one in game.players if one.bishops.cities & bit(city)):
        bishops, pieces = player.bishops, player.bishops.pieces_in(city)
        seniors = bishops.seniors if player is viewer else bishops.known_seniors
        # In half levels, so that one that is not known can count as one and a half.
        levels = 2 * (k.bit_count(pieces) + k.bit_count(pieces & seniors))
        levels += k.bit_count(pieces & ~bishops.revealed) * (player is not viewer)
        second = max(second, min(levels, best))
        if levels > best:
            holder, best = player, levels
    return holder, min(5 * (best - second), 10)


def hand_power(game: Outremer, player: Player, viewer: Player) -> int:
    """The mean worth of a hand. A rival's secret card counts as the mean of its deck."""
    cards = player.hand.tactics if player is viewer else player.hand.shown_tactics
    total, count, weakest = 0, k.bit_count(cards), SURE
    for tactic in among(game.all_tactics, cards):
        total, weakest = total + tactic.worth, min(weakest, tactic.worth)
    if player is not viewer:
        for deck in (*TACTIC_DECKS, Deck.STARTING_TACTICS):
            total += player.hand.sizes[deck] * game.mean_worths[deck]
            count += player.hand.sizes[deck]
    elif count > len(game.starting_tactics):
        total, count = total - weakest, count - 1
    return 10 * total // max(count, 1)


def chance_of(outlook: int, manoeuvres: int) -> int:
    """That an attacker wins with this expected marker, in tenths. Cards to come blur it."""
    return clip(SURE // 2 + (outlook + 5) * SURE // (10 + 9 * manoeuvres), 0, SURE)


def raid_margin(game: Outremer, city: City, reinforced: Good | None) -> int:
    """The city's, if it were raided once the Saracen cities of a colour are reinforced."""
    most, added = game.track_raiders[game.symbols_uncovered], game.saracens.reinforcement
    raiders = sum(
        min(most, other.units + added * (other.colour == reinforced) - 1)
        for other in game.beside(city, None)
    )
    return city.units + city.walls - raiders - saracen_strength(game) if raiders else SURE


def bishop_actions_within(game: Outremer, player: Player, candles: int) -> int:
    """Leaving jumps aside."""
    steps, space = free_steps(game) + candles, player.sainthood
    ahead = k.bit_count(game.bishop_spaces >> space + 1 & (1 << steps) - 1)
    beyond = max(space + steps - game.sainthood.length, 0)
    return ahead + k.bit_count(game.bishop_spaces & (2 << beyond) - 1)


def _shift(game: Outremer, side: Side, tactic: Tactic, half: Half) -> int:
    units = sum(amount for gain, amount in tactic.at_once(half) if gain == Gain.MOVE_IN)
    return tactic.shifts[half] + (10 * min(units, reserves(game, side)) if units else 0)


def on_the_table(game: Outremer) -> tuple[int, int]:
    """The shift and worth, to the attacker, of a tactic that is played and not yet resolved."""
    side, tactic, left = game.fight.active_side, game.fight.tactic, game.fight.uncovered
    if not tactic:
        return 0, 0
    upper, lower = _shift(game, side, tactic, Half.UPPER), _shift(game, side, tactic, Half.LOWER)
    if left is None:
        left = Half.LOWER if lower < upper else Half.UPPER
    return side.sign * (upper if left == Half.UPPER else lower), side.sign * tactic.worths[left]


def _power_to_come(game: Outremer, side: Side, viewer: Player) -> int:
    army = game.fight.armies[side]
    left = game.battle.manoeuvres - k.bit_count(army.played)
    if not army.owner:
        return left * game.saracen_worth
    if army.owner is viewer and game.fight.stage == Stage.MANOEUVRES:
        cards = playable(army)
        total = sum(tactic.worth for tactic in among(game.all_tactics, cards))
        return left * (total // max(k.bit_count(cards), 1))
    return left * hand_power(game, army.owner, viewer) // 10


def shift_due(game: Outremer) -> int:
    """From units on their way, and from effects that are still to happen."""
    fight = game.fight
    shift = game.order.unsent - sum(side.sign * fight.armies[side].withdrawing for side in Side)
    for effect in game.effects_due():
        side = fight.side_of(effect.player)
        match effect.gain:
            case Gain.STRENGTH | Gain.DESTROY | Gain.ROUT | Gain.REINFORCE:
                shift += side.sign * effect.amount
            case Gain.STRENGTH_PER_HOLY_LAND:
                shift += side.sign * effect.amount * effect.player.holy_lands
            case Gain.MOVE_IN:
                shift += side.sign * min(effect.amount, reserves(game, side))
    return 10 * shift


def battle_outlook(game: Outremer, viewer: Player) -> tuple[int, int]:
    """The marker that the attacker can expect at the end, in tenths, and their chance."""
    fight = game.fight
    if fight.stage == Stage.DECIDED:
        return (30, SURE) if fight.winner == Side.ATTACKER else (-30, 0)
    if fight.has_stopped:
        return (30, SURE) if fight.attackers else (-30, 0)
    outlook = 10 * marker(game) + shift_due(game) + on_the_table(game)[0]
    outlook += sum(side.sign * _power_to_come(game, side, viewer) for side in Side)
    chance = chance_of(outlook, 2 * game.battle.manoeuvres - len(fight.resolved))
    if game.battle.manoeuvres and not fight.resolved:
        # So few that the defender's first card may remove them all.
        chance = chance * clip(fight.attackers + game.order.unsent - 1, 0, 2) // 2
    return outlook, chance
