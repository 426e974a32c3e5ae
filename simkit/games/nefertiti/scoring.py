"""Scoring (NF-53 to NF-57, NF-61)."""

from simkit.kernel import Standing, is_recorded, note, rule, sample

from .ledger import Ledger
from .state import EMPTY, Rules, State


@rule
def gift_value(rules: Rules, gift: int, holders: int) -> int:
    return rules.gifts[gift].by_holders[holders]


@rule
def gift_points(state: State, rules: Rules, seat: int, gift: int) -> int:
    return state.players[seat].gifts[gift] * gift_value(rules, gift, state.holders[gift])


@rule
def points_beside_gifts(state: State, rules: Rules, seat: int) -> int:
    player = state.players[seat]
    money = player.deben // rules.deben_per_point
    return player.prestige + money + player.seals * rules.seal_points


@rule
def score(state: State, rules: Rules, seat: int) -> int:
    """The seat's score if the game ended now."""
    points = points_beside_gifts(state, rules, seat)
    for gift in range(rules.gifts_count):
        points += gift_points(state, rules, seat, gift)
    return points


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    result.score = score(state, rules, seat)
    result.tie_breaks[0] = state.players[seat].deben


@rule
def record_closing(state: State, rules: Rules, ledger: Ledger) -> None:
    ledger.closings += 1
    if is_recorded(ledger.score):
        for seat in range(rules.players):
            sample(ledger.score, seat, ledger.closings, score(state, rules, seat))
            sample(ledger.deben, seat, ledger.closings, state.players[seat].deben)


@rule
def record_end(state: State, rules: Rules, ledger: Ledger) -> None:
    for seat in range(rules.players):
        player, record = state.players[seat], ledger.players[seat]
        record.character_points, record.deben_final = player.prestige, player.deben
        record.deben_points = player.deben // rules.deben_per_point
        record.seal_points = player.seals * rules.seal_points
        for gift in range(rules.gifts_count):
            if player.gifts[gift]:
                record.gift_points[gift] = gift_points(state, rules, seat, gift)
                note(ledger.gift_held, seat, gift, player.gifts[gift])
                if state.holders[gift] == 1:
                    record.monopolies += 1
                    note(ledger.monopoly, seat, gift, player.gifts[gift])
    for market in state.markets:
        ledger.reserves_left += market.reserve
        for card in market.slots:
            ledger.gifts_unsold += card != EMPTY
