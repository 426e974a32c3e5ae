"""Works out the features, which `features.py` describes."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..rules.auxiliary import shortfall, take_extra_action
from ..rules.city import lay_wall_card, new_connections
from ..rules.components import Ezra, Player
from ..rules.decks import characters_in
from ..rules.scoring import Tallies, count_up, goods_in_silver, lasting_points, silver_per_point
from ..rules.turn import has_room
from ..rules.values import ROUNDS
from ..rules.vocabulary import JOBS_FOR_A_ROUND, RESOURCES, Colour, Due, Good, Job, TileType
from . import heuristics as guess
from .features import AltarView, Clock, Features, Owed, Rivals, TurnView
from .worths import ELDER

TENTHS, LARGEST = 10, 30_000
USABLE_RESOURCES, USABLE_SILVER_OR_FOOD = 3, 8


class _Best(k.Record):
    points: Annotated[list[k.Int16], 12]


def settled(game: Ezra, player: Player) -> bool:
    """A move is unfinished while a reward awaits its choice, or a grey action its site."""
    is_between_steps = bool(game.on_turn or game.preparing) and not (game.owed or game.is_selling)
    if not is_between_steps or f.is_under_way(lay_wall_card):
        return not player.is_to_move
    return game.turn.colour != Colour.GREY or bool(game.turn.wall) or bool(game.turn.gate)


@f.trusted
def features(game: Ezra, player: Player, seen: Features) -> None:
    _time(game, player, seen.clock)
    _altar(game, player, seen.altar)
    tallies = k.fresh(Tallies).of
    count_up(game, player, tallies)
    _score(game, player, tallies, seen)
    _tucks(game, player, tallies, seen)
    _goods(game, player, seen)
    _workers(game, player, seen)
    _engine(game, player, seen)
    _cards(game, player, seen)
    _owed(game, player, seen.owed)
    seen.open_sites = game.open_sites
    seen.open_scrolls = sum(row.open_scrolls for row in game.scribe_rows)
    seen.temple_spaces = sum(game.temple_width - row.filled for row in game.temple_rows)
    if player is game.on_turn:
        _turn(game, player, seen.turn)
        if game.turn.card and not game.turn.auxiliary_used:
            seen.trades[game.characters.index(game.turn.card)] = 1


def _time(game: Ezra, player: Player, clock: Clock) -> None:
    clock.players, clock.turns_left = len(game.players), guess.turns_left(game, player)
    clock.days_to_sabbath = game.round * game.days - player.cards_played
    clock.sabbaths_left, clock.last_round = ROUNDS - game.sabbaths_scored, game.round == ROUNDS
    after = player.seat - game.shofar.seat
    clock.seats_after_shofar = after + len(game.players) * (after < 0)
    clock.in_prep, clock.in_turn = player is game.preparing, player is game.on_turn
    if clock.in_prep:
        clock.judgment_due = player.times_judged < game.round
        tiles = sum(own.has_bonus_due for own in player.tiles.values())
        clock.bonuses_due = len(game.unused_scrolls) + tiles


def _sure_points(game: Ezra, player: Player, tallies: list[int]) -> int:
    return player.score + sum(points for _, points in lasting_points(game, player, tallies))


def _tuck_income(game: Ezra, player: Player, tallies: list[int]) -> int:
    return sum(card.points(tallies) for card in player.tucked) * (ROUNDS - game.sabbaths_scored)


def _score(game: Ezra, player: Player, tallies: list[int], seen: Features) -> None:
    worth = TENTHS * goods_in_silver(game, player) // silver_per_point(game, player)
    seen.goods_worth, seen.silver_points = min(worth, LARGEST), worth // TENTHS
    seen.points = _sure_points(game, player, tallies)
    seen.tucks.income = _tuck_income(game, player, tallies)
    seen.lead_points = game.altar.leader_points * (seen.altar.rank == 1)


def _tucks(game: Ezra, player: Player, tallies: list[int], seen: Features) -> None:
    sabbaths, tucks, deck = seen.clock.sabbaths_left, seen.tucks, player.characters
    best, done = k.fresh(_Best).points, len(player.tucked) - player.granted_tucks
    to_come, on_board, in_hand = sum(game.tucks) - done, 0, 0
    for card in player.tucked:
        seen.tucked[game.characters.index(card)] = sabbaths
    for number in k.members(deck.cards | player.board):
        points = game.characters[number].points(tallies)
        on_board = max(on_board, points * k.has(player.board, number))
        in_hand = max(in_hand, points * k.has(deck.hand, number))
        for place in range(to_come):  # Sorting with no branch for the processor to guess.
            best[place], points = max(best[place], points), min(best[place], points)
    tucks.best_on_board, tucks.best_in_hand = on_board * sabbaths, in_hand * sabbaths
    place = -done
    for earlier, count in enumerate(game.tucks):
        for _ in range(count):
            tucks.outlook += best[place] * (ROUNDS - earlier) if place >= 0 else 0
            place += 1


@f.trusted
def detail(game: Ezra, player: Player, seen: Rivals) -> None:
    leader, rivals, tallies = game.altar_leader, len(game.players) - 1, k.fresh(Tallies).of
    ours, best, added, workers, scribes, goods = 0, -LARGEST, 0, 0, 0, 0
    for one in game.players:
        count_up(game, one, tallies)
        silver = goods_in_silver(game, one)
        outlook = _sure_points(game, one, tallies) + _tuck_income(game, one, tallies)
        outlook += game.altar.leader_points * (one is leader)
        outlook += silver // silver_per_point(game, one)
        if one is player:
            ours = outlook
        else:
            best, added, goods = max(best, outlook), added + outlook, goods + silver
            workers += game.workers - one.workers[Job.RESERVE]
            scribes += one.workers[Job.SCRIBE]
            seen.most_levites = max(seen.most_levites, one.workers[Job.LEVITE])
    seen.best, seen.mean, seen.margin = best, added // rivals, ours - best
    seen.workers, seen.scribes = TENTHS * workers // rivals, TENTHS * scribes // rivals
    seen.goods = min(TENTHS * goods // rivals, LARGEST)


def _goods(game: Ezra, player: Player, seen: Features) -> None:
    turns, goods = seen.clock.turns_left, player.goods
    for good, held in goods.items():
        seen.goods[good] = held
    for resource in RESOURCES:
        seen.usable[resource] = min(goods[resource], USABLE_RESOURCES, turns)
    seen.usable[Good.SILVER] = min(goods[Good.SILVER], USABLE_SILVER_OR_FOOD, 3 * turns)
    seen.usable[Good.FOOD] = min(goods[Good.FOOD], USABLE_SILVER_OR_FOOD, 2 * turns)
    seen.working_goods = seen.goods_worth * turns // (ROUNDS * game.days)
    seen.excess, seen.storage = player.excess, player.tiles[TileType.GUARDS].tile.storage
    seen.blessing_sets = player.blessing_sets
    for colour, held in player.blessing_track.items():
        seen.blessings[colour] = held
        seen.next_set += held > seen.blessing_sets
    seen.next_tent_bonus = game.map_worths[player.tent_space]


def _workers(game: Ezra, player: Player, seen: Features) -> None:
    """Free workers are fed as the Farmers that they could become."""
    workers, food, farms = player.workers, seen.food, player.tiles[TileType.FARMERS]
    free, feedings = workers[Job.FREE], ROUNDS - player.times_fed
    seen.free_workers, seen.reserve = free, workers[Job.RESERVE]
    seen.levites, seen.gatekeepers = workers[Job.LEVITE], workers[Job.GATEKEEPER]
    returning = free + sum(workers[job] for job in JOBS_FOR_A_ROUND)
    seen.work = free + returning * max(seen.clock.sabbaths_left - 1, 0)
    food.mouths = player.mouths + free * (not player.is_exempt[Job.FARMER])
    food.meals, food.farmer_yield = food.mouths * feedings, farms.tile.most_food[farms.is_developed]
    if feedings == seen.clock.sabbaths_left > 0:
        food.gap = max(food.mouths - player.goods[Good.FOOD], 0)
        food.short = max(food.gap - free * food.farmer_yield - player.food_from_silver, 0)


def _engine(game: Ezra, player: Player, seen: Features) -> None:
    turns = seen.clock.turns_left
    time = turns + ROUNDS - player.times_fed
    seen.walls, seen.levite_turns = player.walls, player.workers[Job.LEVITE] * turns
    seen.offerings, seen.levite_affordable = player.offerings, guess.can_add_levite(game, player)
    for level, count in enumerate(player.scribes):
        seen.scribes[level] = count
    for colour in Colour:
        seen.banner_turns[colour] = player.permanent_banners[colour] * turns
        seen.actions[colour] = player.actions[colour]
    for kind, own in player.tiles.items():
        if own.is_developed:
            seen.developed_turns[kind] = time
        else:
            seen.flip_gaps[kind] = gap = shortfall(player, own.tile)
            seen.flips_affordable += gap == 0
    for scroll in player.scrolls:
        seen.scrolls[game.scrolls.index(scroll)] = time


def _cards(game: Ezra, player: Player, seen: Features) -> None:
    has_days = seen.clock.days_to_sabbath > 0
    for card in characters_in(game, player.characters.hand):
        seen.unplayed[game.characters.index(card)] = 1
        for colour, banners in card.banners.items():
            seen.in_hand[colour] += banners
            seen.next_banners[colour] = max(seen.next_banners[colour], banners * has_days)
    for colour in Colour if has_days else ():
        seen.showing[colour] = showing = player.banners_showing(colour)
        seen.strongest_colour = max(seen.strongest_colour, showing)
        piles = (pile for pile in player.piles if has_room(game, player, pile))
        covered = min((pile.banners[colour] for pile in piles), default=0)
        seen.next_banners[colour] += showing - covered
    if player.wall_cards.on_top:
        seen.next_wall_card = game.wall_cards[player.wall_cards.placed[0]].worth


def _altar(game: Ezra, player: Player, altar: AltarView) -> None:
    altar.space = space = player.altar_space
    altar.lead = space - max(one.altar_space * (one is not player) for one in game.players)
    altar.space_turns, altar.rank = space * guess.turns_left(game, player), game.altar_rank(player)
    altar.reward_due = (ROUNDS - game.round) * (altar.rank == 1)
    ahead = min(space + 2, game.altar.length)
    altar.bonuses_ahead = game.altar_worths[ahead] - game.altar_worths[space]
    for earlier in range(player.times_judged, ROUNDS):
        judgment = game.altar_side.judgments[earlier]
        worth = judgment.worths[judgment.column_at(space)]
        if earlier == player.times_judged:
            altar.next_judgment = worth
            altar.to_middle = max(judgment.middle_from - space, 0)
            altar.to_right = max(judgment.right_from - space, 0)
        else:
            altar.later_judgments += worth


def _owed(game: Ezra, player: Player, owed: Owed) -> None:
    is_connecting = owed.walls = player is game.on_turn and f.is_under_way(lay_wall_card)
    for due, amount in ((one[0], one[2]) for one in game.owed if one[1] is player):
        match due:
            case Due.BASIC:
                owed.basics += amount
            case Due.ORANGE_BLESSING | Due.RED_BLESSING | Due.PURPLE_BLESSING | Due.WILD_BLESSING:
                owed.blessings += amount
            case Due.ALTAR | Due.TENT:
                owed.steps += amount
            case Due.RETRIEVE:
                owed.retrievals += amount
            case Due.FREE_FLIP:
                owed.flips += amount
            case Due.CONNECTIONS:
                is_connecting = True
            case Due.AUXILIARY | Due.NEIGHBOUR | Due.AFTER_TRADE | Due.REPEAT_TRADER:
                owed.other_choices += 1
    if is_connecting:
        owed.connections = sum(gate.connection_worth for gate, _ in new_connections(game))
    if game.is_selling and player.is_to_move:  # As the last extra action, it is counted.
        owed.other_choices += not f.is_under_way(take_extra_action) or game.owed[0][2] > 1


def _turn(game: Ezra, player: Player, view: TurnView) -> None:
    turn, has_worker, with_elder = game.turn, player.workers[Job.FREE] > 0, 0
    view.auxiliary_open, view.idle_levites = not turn.auxiliary_used, turn.idle_levites
    view.trader_open = has_worker and not turn.trader_used
    view.elder_open = has_worker and not turn.elder_used
    view.card_to_play = turn.card is None
    view.colour_to_choose = turn.card is not None and turn.colour is None
    for colour in Colour:
        if turn.colour is None or turn.colour == colour:
            view.banners[colour] = player.banners_for(colour)
            view.chosen[colour] = turn.colour == colour
            if turn.card:
                with_elder = max(with_elder, _prospect(game, player, colour, view))
                view.best_prospect = max(view.best_prospect, view.prospect[colour])
    view.elder_gain = max(with_elder - ELDER - view.best_prospect, 0)


def _prospect(game: Ezra, player: Player, colour: Colour, view: TurnView) -> int:
    """Gives what the colour's prospect would be with an Elder."""
    banners = view.banners[colour]
    more = guess.elder_banners(player, colour) if view.elder_open else 0
    match colour:
        case Colour.RED:
            view.prospect[colour] = guess.red(game, player, banners)
            return guess.red(game, player, banners + more) if more else 0
        case Colour.GREY:
            view.prospect[colour], raised, view.can_build = guess.grey(game, player, banners, more)
            return raised
        case Colour.BLUE:
            view.prospect[colour], view.scribe_row = guess.blue(game, player, banners)
            return guess.blue(game, player, banners + more)[0] if more else 0
