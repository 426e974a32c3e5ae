"""Prep, the Sabbath and the change of round (EZ-84 to EZ-101)."""

from simkit.kernel import (
    Moves,
    fresh,
    has,
    is_recorded,
    leader,
    note,
    offer,
    offer_each,
    pop_lowest,
    progress,
    queue,
    rule,
    sample,
    shuffle_in,
    take_one,
    unpack,
)

from .auxiliary import gain_from_tile
from .components import ROUNDS, Rules
from .gains import gain, gain_scroll_reward, move_workers
from .holdings import Tallies, column_at, in_turn_order, judgment_row, mouths, side_up, tally_up
from .ledger import Ledger
from .scoring import character_points, record_day, record_end
from .state import Player, State
from .tracks import restart_tent_counts
from .turn import queue_draw, queue_storage
from .vocabulary import (
    JOBS,
    TILE_TYPES,
    Act,
    Column,
    Gain,
    Job,
    Origin,
    Phase,
    Step,
    TileType,
    Trigger,
)

OF_A_TILE = 1
"""Marks a prep bonus as a tile's. Any other is a scroll's."""


@rule
def begin_prep(state: State, seat: int) -> None:
    state.phase, state.seat = Phase.PREP, seat
    state.prep.scrolls, state.prep.tiles = 0, 0
    restart_tent_counts(state)


@rule
def unused_scrolls(state: State, rules: Rules) -> int:
    in_prep = state.players[state.seat].scrolls & rules.scrolls_with_trigger[Trigger.PREP]
    return in_prep & ~state.prep.scrolls


@rule
def unused_tiles(state: State, rules: Rules) -> int:
    player, with_bonus = state.players[state.seat], 0
    for tile_type in range(TILE_TYPES):
        if rules.tiles[player.tiles[tile_type]].prep_bonus.count:
            with_bonus |= 1 << tile_type
    return with_bonus & player.developed & ~state.prep.tiles


@rule
def is_prepared(state: State, rules: Rules) -> bool:
    player = state.players[state.seat]
    if player.workers[Job.FREE] or player.times_judged == state.round:
        return False
    return unused_scrolls(state, rules) == 0 and unused_tiles(state, rules) == 0


@rule
def offer_prep(state: State, rules: Rules, moves: Moves) -> None:
    player = state.players[state.seat]
    if player.workers[Job.FREE]:
        for option in range(side_up(rules, player, TileType.FARMERS).size):
            offer(moves, Act.FARMER, option)
        for option in range(side_up(rules, player, TileType.LABOURERS).size):
            offer(moves, Act.LABOURER, option)
    if player.times_judged == state.round:
        offer(moves, Act.JUDGMENT)
    offer_each(moves, Act.PREP_BONUS, unused_scrolls(state, rules))
    tiles = unused_tiles(state, rules)
    while tiles:
        tile_type, tiles = pop_lowest(tiles)
        offer(moves, Act.PREP_BONUS, tile_type, OF_A_TILE)


@rule
def apply_sabbath(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, _ = unpack(action)
    seat, player = state.seat, state.players[state.seat]
    if act == Act.FARMER:
        move_workers(player, Job.FREE, Job.FARMER, 1)
        gain_from_tile(state, rules, ledger, seat, TileType.FARMERS, first)
    elif act == Act.LABOURER:
        move_workers(player, Job.FREE, Job.LABOURER, 1)
        gain_from_tile(state, rules, ledger, seat, TileType.LABOURERS, first)
    elif act == Act.JUDGMENT:
        _judge(state, rules, ledger, seat)
    elif act == Act.PREP_BONUS and second != OF_A_TILE:
        state.prep.scrolls |= 1 << first
        gain_scroll_reward(state, rules, ledger, seat, first)
    elif act == Act.PREP_BONUS:
        state.prep.tiles |= 1 << first
        gain(state, ledger, seat, rules.tiles[player.tiles[first]].prep_bonus, Origin.TILES)
    else:
        _, seat, _ = take_one(state.pending)
        _tuck_from_board(state, rules, ledger, seat, first)


@rule
def _judge(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player, judgment = state.players[seat], rules.judgments[judgment_row(state, state.round)]
    player.times_judged += 1
    player.judged_at = state.altar.spaces[seat]
    column, effect = column_at(judgment, player.judged_at), judgment.between
    if column != Column.BETWEEN:
        effect = judgment.behind if column == Column.BEHIND else judgment.beyond
    gain(state, ledger, seat, effect, Origin.JUDGMENTS)


@rule
def finish_prep(state: State, rules: Rules, ledger: Ledger) -> None:
    """The next seat prepares. After the last, all feed, then all tuck, then all score."""
    following = in_turn_order(rules, state.seat, 1)
    if following != state.shofar:
        begin_prep(state, following)
        return
    state.phase = Phase.SABBATH
    if is_recorded(ledger.altar):
        _record_judgments(state, rules, ledger)
    for later in range(rules.players):
        seat = in_turn_order(rules, state.shofar, later)
        queue(state.pending, Gain.LOSE_FOOD, seat, mouths(state.players[seat]), Origin.HUNGER)
    for later in range(rules.players if rules.tucks[state.round] else 0):
        seat = in_turn_order(rules, state.shofar, later)
        queue(state.pending, Step.TUCK, seat, rules.tucks[state.round])
    queue(state.pending, Step.SCORE_TUCKS, state.shofar)


@rule
def _record_judgments(state: State, rules: Rules, ledger: Ledger) -> None:
    """Seats are ranked by the space that each was judged on, and then by altar order."""
    judgment = rules.judgments[judgment_row(state, state.round)]
    for seat in range(rules.players):
        space, rank = state.players[seat].judged_at, 1
        for rival in range(rules.players):
            further = state.players[rival].judged_at - space
            is_ahead = progress(state.altar, rival) > progress(state.altar, seat)
            rank += further > 0 or (further == 0 and is_ahead)
        sample(ledger.altar, seat, state.round + 1, space, rank, column_at(judgment, space))


@rule
def _tuck_from_board(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    player = state.players[seat]
    for other in range(rules.characters_count if ledger.kept else 0):
        if has(player.board, other):
            note(ledger.character_offered, seat, other)
    note(ledger.character_tucked, seat, card, state.round + 1)
    player.board ^= 1 << card
    tuck(rules, player, card)


@rule
def tuck(rules: Rules, player: Player, card: int) -> None:
    player.tucked[player.tucked_count] = card
    player.tucked_count += 1
    player.permanent[rules.characters[card].permanent] += 1


@rule
def score_tucks(state: State, rules: Rules, ledger: Ledger) -> None:
    tallies = fresh(Tallies)
    for seat in range(rules.players):
        player = state.players[seat]
        tally_up(state, rules, seat, tallies)
        for index in range(player.tucked_count):
            points = character_points(rules, player.tucked[index], tallies)
            player.vp += points
            ledger.players[seat].tuck_points[player.tucked[index]] += points
        sample(ledger.vp, seat, state.round + 1, player.vp)
    state.sabbaths_scored += 1
    queue_storage(state, rules, state.shofar)
    queue(state.pending, Step.NEXT_ROUND, state.shofar)


@rule
def next_round(state: State, rules: Rules, ledger: Ledger) -> None:
    if state.round + 1 == ROUNDS:
        _end_game(state, rules, ledger)
        return
    record_day(state, rules, ledger)
    state.round += 1
    state.shofar = in_turn_order(rules, state.shofar, rules.shofar_passes)
    restart_tent_counts(state)
    ahead = leader(state.altar, rules.players)
    for seat in range(rules.players):
        _clear_board(state.players[seat])
    gain(state, ledger, ahead, rules.altar.leader_reward, Origin.ALTAR_LEAD)
    for seat in range(rules.players):
        queue_draw(state, rules, seat)
    queue(state.pending, Step.FIRST_TURN, state.shofar)


@rule
def _clear_board(player: Player) -> None:
    """The round's workers come home, and its untucked cards make the new deck."""
    for job in range(Job.TRADER, JOBS):
        move_workers(player, job, Job.FREE, player.workers[job])
    for tile_type in range(TILE_TYPES):
        player.staffed[tile_type] = 0
    shuffle_in(player.characters, player.board)
    player.board = 0
    for pile in player.piles:
        pile.top, pile.height = 0, 0


@rule
def _end_game(state: State, rules: Rules, ledger: Ledger) -> None:
    state.phase = Phase.OVER
    record_day(state, rules, ledger)
    if ledger.kept:
        record_end(state, rules, ledger)
