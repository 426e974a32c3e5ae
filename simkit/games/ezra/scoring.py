"""Tucked characters and final scoring (EZ-95, EZ-102 to EZ-108, EZ-120)."""

from simkit.kernel import (
    Standing,
    bit_count,
    fresh,
    is_recorded,
    leader,
    note,
    pop_lowest,
    progress,
    rule,
    sample,
    total,
)

from .components import ROWS, Rules
from .holdings import Tallies, tally_up
from .ledger import Ledger
from .state import Player, State
from .vocabulary import COLOURS, GOODS, Job, Origin, Power, Trigger

PERCENT = 100


@rule
def character_points(rules: Rules, card: int, tallies: Tallies) -> int:
    scoring = rules.scorings[rules.characters[card].scoring]
    return scoring.base + scoring.each * tallies.of[scoring.counts]


@rule
def best_character(rules: Rules, cards: int, tallies: Tallies) -> int:
    """The most that any of a set of characters would score."""
    best = 0
    while cards:
        card, cards = pop_lowest(cards)
        best = max(best, character_points(rules, card, tallies))
    return best


@rule
def goods_in_silver(rules: Rules, player: Player) -> int:
    silver = 0
    for good in range(GOODS):
        silver += player.goods[good] * rules.final.silver_values[good]
    return silver


@rule
def silver_per_point(rules: Rules, player: Player) -> int:
    return player.powers[Power.SILVER_RATE] or rules.final.silver_per_point


@rule
def silver_points(rules: Rules, player: Player) -> int:
    return goods_in_silver(rules, player) // silver_per_point(rules, player)


@rule
def tile_points(rules: Rules, player: Player) -> int:
    return bit_count(player.developed) * rules.final.tile_points


@rule
def scribe_points(rules: Rules, player: Player) -> int:
    points = 0
    for row in range(ROWS):
        points += player.scribes[row] * rules.scribe_rows[row].points
    return points


@rule
def end_reward(rules: Rules, row: int, tallies: Tallies) -> int:
    """A scroll that scores at the end has VP for its whole reward."""
    scroll = rules.scrolls[row]
    return tallies.of[scroll.counts] // scroll.per * scroll.reward.parts[0].amount


@rule
def gold_scroll_points(rules: Rules, player: Player, tallies: Tallies) -> int:
    """The character left in hand is the best of those never played in the round (EZ-R24)."""
    points, scrolls = 0, player.scrolls & rules.scrolls_with_trigger[Trigger.END]
    while scrolls:
        row, scrolls = pop_lowest(scrolls)
        points += end_reward(rules, row, tallies)
    if player.powers[Power.HAND_SCORES]:
        best = best_character(rules, player.characters.cards, tallies)
        points += best * player.powers[Power.HAND_SCORES]
    return points


@rule
def points_but_silver_and_lead(rules: Rules, player: Player, tallies: Tallies) -> int:
    built = player.wall_points + player.gate_points
    torah = scribe_points(rules, player) + gold_scroll_points(rules, player, tallies)
    return player.vp + built + torah + tile_points(rules, player)


@rule
def lead_points(state: State, rules: Rules, seat: int) -> int:
    return rules.altar.leader_points if leader(state.altar, rules.players) == seat else 0


@rule
def score(state: State, rules: Rules, seat: int) -> int:
    """The seat's score if final scoring came now."""
    player, tallies = state.players[seat], fresh(Tallies)
    tally_up(state, rules, seat, tallies)
    points = points_but_silver_and_lead(rules, player, tallies)
    return points + silver_points(rules, player) + lead_points(state, rules, seat)


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    result.score = score(state, rules, seat)
    result.tie_breaks[0] = progress(state.altar, seat)


@rule
def record_day(state: State, rules: Rules, ledger: Ledger) -> None:
    """The last day of a round is recorded after its Sabbath."""
    if is_recorded(ledger.score):
        for seat in range(rules.players):
            day = state.turns // rules.players
            sample(ledger.score, seat, day, score(state, rules, seat))


@rule
def record_end(state: State, rules: Rules, ledger: Ledger) -> None:
    built = 0
    for seat in range(rules.players):
        _record_final_points(state, rules, ledger, seat)
        player, record = state.players[seat], ledger.players[seat]
        record.levites, record.scribes = player.workers[Job.LEVITE], player.workers[Job.SCRIBE]
        record.walls, record.gates = player.walls, player.gates
        record.flips, record.blessings = bit_count(player.developed), total(player.blessings)
        record.altar_space, record.altar_placements = state.altar.spaces[seat], player.offerings
        for colour in range(COLOURS):
            record.actions[colour] = player.actions[colour]
        built += player.walls + player.gates
    spaces = rules.temple.width * rules.temple_rows_count
    ledger.temple_fill = PERCENT * total(state.temple) // max(spaces, 1)
    ledger.ring_fill = PERCENT * built // max(built + bit_count(state.open_sites), 1)


@rule
def _record_final_points(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player, points, tallies = state.players[seat], ledger.players[seat].points, fresh(Tallies)
    tally_up(state, rules, seat, tallies)
    points[Origin.SILVER] += silver_points(rules, player)
    points[Origin.TILES] += tile_points(rules, player)
    points[Origin.ALTAR_LEAD] += lead_points(state, rules, seat)
    points[Origin.WALLS] += player.wall_points
    points[Origin.GATES] += player.gate_points
    points[Origin.SCRIBES] += scribe_points(rules, player)
    points[Origin.GOLD_SCROLLS] += gold_scroll_points(rules, player, tallies)
    scrolls = player.scrolls & rules.scrolls_with_trigger[Trigger.END]
    while scrolls:
        row, scrolls = pop_lowest(scrolls)
        scroll = rules.scrolls[row]
        note(ledger.scroll_paid, seat, row, tallies.of[scroll.counts] // scroll.per)
