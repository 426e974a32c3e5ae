"""Era scoring and the result (NE-81 to NE-85, NE-97 to NE-100)."""

from simkit.kernel import Standing, fresh, note, rule, sample, total

from .census import STOCK, Census, objective_points, take_census
from .components import Rules
from .gains import add_points
from .ledger import MANY_CIVIL_WARS, Ledger, Mood
from .state import State, acting_place, pick_place
from .tableau import source_of
from .unrest import is_in_unrest
from .vocabulary import COLOURS, Origin


@rule
def variety_points(rules: Rules, census: Census, seat: int) -> int:
    colours = 0
    for colour in range(COLOURS):
        colours += census.seats[seat].of[colour] > 0
    return colours * rules.scoring.variety


@rule
def majority_points(rules: Rules, census: Census, seat: int) -> int:
    colours = 0
    for colour in range(COLOURS):
        colours += census.leaders[colour] == seat
    return colours * rules.scoring.majority


@rule
def all_objective_points(state: State, rules: Rules, census: Census, seat: int) -> int:
    points, working = 0, state.players[seat].working
    for index in range(working.size):
        card = rules.cards[working.cards[index]]
        if card.objective_vp:
            points += objective_points(state, census, seat, card)
    return points


@rule
def resource_points(rules: Rules, census: Census, seat: int) -> int:
    return census.seats[seat].of[STOCK] // rules.scoring.resources_per_vp


@rule
def score_era(state: State, rules: Rules, ledger: Ledger) -> None:
    census = fresh(Census)
    take_census(state, rules, census)
    state.scorings += 1
    for seat in range(rules.players):
        add_points(state, ledger, seat, variety_points(rules, census, seat), Origin.VARIETY)
        add_points(state, ledger, seat, majority_points(rules, census, seat), Origin.MAJORITY)
        working = state.players[seat].working
        for index in range(working.size):
            points = objective_points(state, census, seat, rules.cards[working.cards[index]])
            if points:
                add_points(state, ledger, seat, points, Origin.OBJECTIVES)
                card = source_of(state.players[seat], working.cards[index])
                note(ledger.card_scored, seat, card, points)
        if state.scorings == rules.eras:
            add_points(state, ledger, seat, resource_points(rules, census, seat), Origin.RESOURCES)


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    result.score = state.players[seat].vp
    result.tie_breaks[0] = -state.players[seat].unrest


@rule
def record_round(state: State, rules: Rules, ledger: Ledger) -> None:
    """Called before any era scoring. The score is as if this were the game's last round."""
    census = fresh(Census)
    take_census(state, rules, census)
    for seat in range(rules.players):
        player = state.players[seat]
        score = player.vp + variety_points(rules, census, seat)
        score += majority_points(rules, census, seat) + resource_points(rules, census, seat)
        score += all_objective_points(state, rules, census, seat)
        mood = Mood.IN_UNREST if is_in_unrest(rules, player.unrest) else Mood.CALM
        sample(ledger.score, seat, state.round + 1, score)
        sample(ledger.unrest, seat, state.round + 1, player.unrest, 0, mood)
        note(ledger.pick_gain, seat, pick_place(state, rules, seat), score - player.last_score)
        note(ledger.acting_gain, seat, acting_place(state, rules, seat), score - player.last_score)
        player.last_score = score


@rule
def record_end(state: State, rules: Rules, ledger: Ledger) -> None:
    for seat in range(rules.players):
        player, record = state.players[seat], ledger.players[seat]
        record.final_unrest, record.resources_left = player.unrest, total(player.resources)
        record.civil_wars, record.wars = player.civil_wars, min(player.civil_wars, MANY_CIVIL_WARS)
        record.cards_left = player.hand.size + player.start_size
