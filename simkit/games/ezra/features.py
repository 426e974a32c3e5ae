"""Works out the features, which `seen.py` describes."""

from typing import Annotated

from simkit.kernel import (
    Int16,
    Record,
    bit_count,
    fresh,
    has,
    leader,
    marker_rank,
    pop_lowest,
    rule,
    total,
)

from .components import ROUNDS, ROWS, Rules
from .holdings import (
    Tallies,
    banners_for,
    blessing_sets,
    column_at,
    excess,
    food_from_silver,
    judgment_row,
    mouths,
    side_up,
    tally_up,
)
from .prospects import (
    ELDER,
    blue_prospect,
    can_add_levite,
    connections,
    elder_banners,
    grey_prospect,
    map_ahead,
    red_prospect,
    turns_left,
)
from .sabbath import unused_scrolls, unused_tiles
from .scoring import (
    best_character,
    character_points,
    goods_in_silver,
    lead_points,
    points_but_silver_and_lead,
    silver_per_point,
)
from .seen import AltarView, Clock, Features, Owed, Rivals, TurnView
from .state import NONE, Player, State
from .turn import banners_showing
from .vocabulary import (
    BLESSINGS,
    COLOURS,
    GOODS,
    JOBS,
    RESOURCES,
    TILE_TYPES,
    Colour,
    Gain,
    Good,
    Job,
    Phase,
    Power,
    Step,
    TileType,
)

TENTHS = 10
USABLE_RESOURCES = 3
USABLE_STOCK = 8
"""Of silver, and of food."""
_BEST_TUCKS = 12
_LARGEST = 30_000


class _Best(Record):
    points: Annotated[list[Int16], _BEST_TUCKS + 1]


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    player, tallies = state.players[seat], fresh(Tallies)
    _describe_time(state, rules, seat, seen.clock)
    tally_up(state, rules, seat, tallies)
    _describe_score(state, rules, seat, tallies, seen)
    _describe_tucks(rules, player, tallies, seen)
    _describe_goods(state, rules, seat, seen)
    _describe_workers(rules, player, seen)
    _describe_engine(rules, player, seen)
    _describe_cards(rules, player, seen)
    _describe_altar(state, rules, seat, seen.altar)
    _describe_queue(state, rules, seat, seen.owed)
    seen.open_sites, seen.open_scrolls = bit_count(state.open_sites), bit_count(state.open_places)
    seen.temple_spaces = rules.temple.width * rules.temple_rows_count - total(state.temple)
    if state.phase == Phase.TURN and state.seat == seat:
        _describe_turn(state, rules, player, seen.turn)
        if state.turn.card != NONE and not state.turn.auxiliary_used:
            seen.trades[state.turn.card] = 1


@rule
def _describe_time(state: State, rules: Rules, seat: int, clock: Clock) -> None:
    player = state.players[seat]
    clock.players, clock.turns_left = rules.players, turns_left(rules, player)
    clock.days_to_sabbath = (state.round + 1) * rules.days - player.cards_played
    clock.sabbaths_left = ROUNDS - state.sabbaths_scored
    clock.seats_after_shofar = seat - state.shofar + (rules.players if seat < state.shofar else 0)
    clock.in_prep = 1 if state.phase == Phase.PREP and state.seat == seat else 0
    clock.in_turn = 1 if state.phase == Phase.TURN and state.seat == seat else 0
    clock.last_round = 1 if state.round == ROUNDS - 1 else 0
    if clock.in_prep:
        clock.judgment_due = 1 if player.times_judged == state.round else 0
        clock.bonuses_due = bit_count(unused_scrolls(state, rules))
        clock.bonuses_due += bit_count(unused_tiles(state, rules))


@rule
def _describe_score(
    state: State, rules: Rules, seat: int, tallies: Tallies, seen: Features
) -> None:
    player = state.players[seat]
    worth = TENTHS * goods_in_silver(rules, player) // silver_per_point(rules, player)
    seen.points = points_but_silver_and_lead(rules, player, tallies)
    seen.lead_points = lead_points(state, rules, seat)
    seen.tucks.income = _tuck_income(state, rules, player, tallies)
    seen.goods_worth, seen.silver_points = min(worth, _LARGEST), worth // TENTHS


@rule
def _tuck_income(state: State, rules: Rules, player: Player, tallies: Tallies) -> int:
    income = 0
    for index in range(player.tucked_count):
        income += character_points(rules, player.tucked[index], tallies)
    return income * (ROUNDS - state.sabbaths_scored)


@rule
def detail(state: State, rules: Rules, seat: int, rivals: Rivals) -> None:
    tallies, altar_leader = fresh(Tallies), leader(state.altar, rules.players)
    ours, best, added, workers, scribes, goods = 0, -_LARGEST, 0, 0, 0, 0
    for other in range(rules.players):
        player = state.players[other]
        tally_up(state, rules, other, tallies)
        silver = goods_in_silver(rules, player)
        outlook = points_but_silver_and_lead(rules, player, tallies)
        outlook += _tuck_income(state, rules, player, tallies)
        outlook += rules.altar.leader_points * (other == altar_leader)
        outlook += silver // silver_per_point(rules, player)
        if other == seat:
            ours = outlook
        else:
            best, added, goods = max(best, outlook), added + outlook, goods + silver
            workers += rules.workers - player.workers[Job.RESERVE]
            scribes += player.workers[Job.SCRIBE]
            rivals.most_levites = max(rivals.most_levites, player.workers[Job.LEVITE])
    count = rules.players - 1
    rivals.best, rivals.mean, rivals.margin = best, added // count, ours - best
    rivals.workers, rivals.scribes = TENTHS * workers // count, TENTHS * scribes // count
    rivals.goods = min(TENTHS * goods // count, _LARGEST)


@rule
def _describe_tucks(rules: Rules, player: Player, tallies: Tallies, seen: Features) -> None:
    best, cards, ranked = fresh(_Best).points, player.characters.cards | player.board, 0
    while cards:
        card, cards = pop_lowest(cards)
        points, place = character_points(rules, card, tallies), ranked
        while place and best[place - 1] < points:
            best[place], place = best[place - 1], place - 1
        best[place], ranked = points, min(ranked + 1, _BEST_TUCKS)
    place = player.granted_tucks - player.tucked_count
    for round_index in range(ROUNDS):
        for _ in range(rules.tucks[round_index]):
            seen.tucks.outlook += best[place] * (ROUNDS - round_index) if place >= 0 else 0
            place += 1
    sabbaths = seen.clock.sabbaths_left
    for index in range(player.tucked_count):
        seen.tucked[player.tucked[index]] = sabbaths
    seen.tucks.best_on_board = best_character(rules, player.board, tallies) * sabbaths
    seen.tucks.best_in_hand = best_character(rules, player.characters.hand, tallies) * sabbaths


@rule
def _describe_goods(state: State, rules: Rules, seat: int, seen: Features) -> None:
    player, turns = state.players[seat], seen.clock.turns_left
    for good in range(GOODS):
        seen.goods[good] = player.goods[good]
    for resource in range(RESOURCES):
        seen.usable[resource] = min(player.goods[resource], USABLE_RESOURCES, turns)
    seen.usable[Good.SILVER] = min(player.goods[Good.SILVER], USABLE_STOCK, 3 * turns)
    seen.usable[Good.FOOD] = min(player.goods[Good.FOOD], USABLE_STOCK, 2 * turns)
    seen.working_goods = seen.goods_worth * turns // (ROUNDS * rules.days)
    seen.excess = excess(rules, player)
    seen.storage = rules.tiles[player.tiles[TileType.GUARDS]].storage
    for colour in range(BLESSINGS):
        seen.blessings[colour] = player.blessings[colour]
    seen.blessing_sets = blessing_sets(player)
    for colour in range(BLESSINGS):
        seen.next_set += player.blessings[colour] > seen.blessing_sets
    seen.next_tent_bonus = map_ahead(rules, player, 1)


@rule
def _describe_workers(rules: Rules, player: Player, seen: Features) -> None:
    """Free workers are fed as the Farmers that they could become."""
    food, free, feedings = seen.food, player.workers[Job.FREE], ROUNDS - player.times_fed
    returning = free
    for job in range(Job.TRADER, JOBS):
        returning += player.workers[job]
    seen.free_workers, seen.reserve = free, player.workers[Job.RESERVE]
    seen.levites, seen.gatekeepers = player.workers[Job.LEVITE], player.workers[Job.GATEKEEPER]
    seen.work = free + returning * max(seen.clock.sabbaths_left - 1, 0)
    food.mouths = mouths(player) + (0 if has(player.exempt_jobs, Job.FARMER) else free)
    food.meals, food.farmer_yield = (
        food.mouths * feedings,
        side_up(rules, player, TileType.FARMERS).food,
    )
    if feedings == seen.clock.sabbaths_left > 0:
        food.gap = max(food.mouths - player.goods[Good.FOOD], 0)
        found = free * food.farmer_yield + food_from_silver(rules, player)
        food.short = max(food.gap - found, 0)


@rule
def _describe_engine(rules: Rules, player: Player, seen: Features) -> None:
    turns = seen.clock.turns_left
    time = turns + ROUNDS - player.times_fed
    seen.walls, seen.levite_turns = player.walls, player.workers[Job.LEVITE] * turns
    seen.offerings = player.offerings
    seen.levite_affordable = 1 if can_add_levite(rules, player) else 0
    for row in range(ROWS):
        seen.scribes[row] = player.scribes[row]
    for colour in range(COLOURS):
        seen.banner_turns[colour] = player.permanent[colour] * turns
        seen.actions[colour] = player.actions[colour]
    for tile_type in range(TILE_TYPES):
        if has(player.developed, tile_type):
            seen.developed_turns[tile_type] = time
        else:
            cost = rules.tiles[player.tiles[tile_type]].cost
            for good in range(GOODS):
                seen.flip_gaps[tile_type] += max(cost[good] - player.goods[good], 0)
            seen.flips_affordable += seen.flip_gaps[tile_type] == 0
    scrolls = player.scrolls
    while scrolls:
        row, scrolls = pop_lowest(scrolls)
        seen.scrolls[row] = time


@rule
def _describe_cards(rules: Rules, player: Player, seen: Features) -> None:
    for colour in range(COLOURS if seen.clock.days_to_sabbath else 0):
        seen.showing[colour] = banners_showing(rules, player, colour)
        seen.strongest_colour = max(seen.strongest_colour, seen.showing[colour])
    hand = player.characters.hand
    while hand:
        card, hand = pop_lowest(hand)
        seen.unplayed[card] = 1
        for colour in range(COLOURS):
            banners = rules.characters[card].banners[colour]
            seen.in_hand[colour] += banners
            seen.next_banners[colour] = max(seen.next_banners[colour], banners)
    for colour in range(COLOURS):
        kept = seen.showing[colour] - _least_covered(rules, player, colour)
        seen.next_banners[colour] += kept
        seen.next_banners[colour] *= seen.clock.days_to_sabbath > 0
    if player.wall_cards.on_top:
        seen.next_wall_card = rules.worths.wall_cards[player.wall_cards.placed[0]]


@rule
def _least_covered(rules: Rules, player: Player, colour: int) -> int:
    """The fewest banners of a colour that the next card must cover."""
    least = _LARGEST
    for pile in player.piles:
        if pile.height == 0:
            return 0
        if pile.height < rules.pile_height or player.powers[Power.LARGER_HAND]:
            least = min(least, rules.characters[pile.top].banners[colour])
    return 0 if least == _LARGEST else least


@rule
def _describe_altar(state: State, rules: Rules, seat: int, altar: AltarView) -> None:
    space, judged, furthest = state.altar.spaces[seat], state.players[seat].times_judged, 0
    for rival in range(rules.players):
        furthest = furthest if rival == seat else max(furthest, state.altar.spaces[rival])
    altar.space, altar.lead = space, space - furthest
    altar.space_turns = space * turns_left(rules, state.players[seat])
    altar.rank = marker_rank(state.altar, rules.players, seat)
    altar.reward_due = ROUNDS - 1 - state.round if altar.rank == 1 else 0
    ahead = min(space + 2, rules.altar.length)
    altar.bonuses_ahead = rules.worths.altar[ahead] - rules.worths.altar[space]
    for round_index in range(judged, ROUNDS):
        row = judgment_row(state, round_index)
        judgment = rules.judgments[row]
        worth = rules.worths.judgments[row][column_at(judgment, space)]
        if round_index == judged:
            altar.next_judgment = worth
            altar.to_middle = max(judgment.middle_from - space, 0)
            altar.to_right = max(judgment.right_from - space, 0)
        else:
            altar.later_judgments += worth


@rule
def _describe_queue(state: State, rules: Rules, seat: int, owed: Owed) -> None:
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        if step.seat != seat:
            continue
        if step.kind == Gain.BASIC:
            owed.basics += step.amount
        elif step.kind <= Gain.PURPLE_BLESSING or step.kind == Gain.WILD_BLESSING:
            owed.blessings += step.amount
        elif step.kind <= Gain.TENT:
            owed.steps += step.amount
        elif step.kind == Gain.RETRIEVE:
            owed.retrievals += step.amount
        elif step.kind == Gain.FREE_FLIP:
            owed.flips += step.amount
        elif step.kind == Step.DRAW_WALLS or step.kind == Step.LAY_WALL:
            owed.walls, owed.connections = 1, connections(state, rules, state.turn.site)
        elif step.kind == Step.CONNECT:
            owed.connections = connections(state, rules, state.turn.site)
        elif step.kind == Gain.AUXILIARY or Step.NEIGHBOUR <= step.kind <= Step.REPEAT_TRADER:
            owed.other_choices += 1


@rule
def _describe_turn(state: State, rules: Rules, player: Player, view: TurnView) -> None:
    turn, has_worker = state.turn, player.workers[Job.FREE] > 0
    view.auxiliary_open = 0 if turn.auxiliary_used else 1
    view.trader_open = 1 if has_worker and not turn.trader_used else 0
    view.elder_open = 1 if has_worker and not turn.elder_used else 0
    view.idle_levites = turn.idle_levites
    for colour in range(COLOURS):
        if turn.colour == NONE or turn.colour == colour:
            view.banners[colour] = banners_for(state, colour)
    if turn.card == NONE:
        view.card_to_play = 1
        return
    if turn.colour == NONE:
        view.colour_to_choose = 1
    else:
        view.chosen[turn.colour] = 1
    with_elder = 0
    for colour in range(COLOURS):
        if turn.colour == NONE or turn.colour == colour:
            with_elder = max(with_elder, _describe_prospect(state, rules, player, colour, view))
            view.best_prospect = max(view.best_prospect, view.prospect[colour])
    view.elder_gain = max(with_elder - ELDER - view.best_prospect, 0)


@rule
def _describe_prospect(
    state: State, rules: Rules, player: Player, colour: int, view: TurnView
) -> int:
    """Gives what the colour's prospect would be with an Elder."""
    banners, more = view.banners[colour], elder_banners(state, rules, player, colour)
    if colour == Colour.RED:
        view.prospect[colour] = red_prospect(state, rules, player, banners)
        return red_prospect(state, rules, player, banners + more) if more else 0
    if colour == Colour.BLUE:
        view.prospect[colour], view.scribe_row = blue_prospect(state, rules, player, banners)
        return blue_prospect(state, rules, player, banners + more)[0] if more else 0
    view.prospect[colour], with_more, can_build = grey_prospect(state, rules, player, banners, more)
    view.can_build = 1 if can_build else 0
    return with_more
