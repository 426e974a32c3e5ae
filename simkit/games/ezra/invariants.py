"""What holds in every position (EZ-I1 to EZ-I12). Anything cached is counted again from scratch."""

from simkit.kernel import bit_count, check_deck, has, pile_size, progress, rule, total

from .city import is_gate
from .components import ROW_STARTS, ROWS, Rules
from .holdings import excess, hand_limit, side_up
from .state import NEUTRAL, NONE, Player, State
from .torah import link_owner, width
from .vocabulary import COLOURS, RESOURCES, Job, Phase, Power, TileType


@rule
def invariants(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.players[seat]
        _check_workers(state, rules, player)
        _check_characters(state, rules, player)
        _check_holdings(state, rules, seat)
        _check_buildings(state, rules, seat)
        _check_scribes(state, rules, seat)
    _check_turn(state, rules)
    _check_ring(state, rules)
    _check_temple(state, rules)
    _check_torah(state, rules)


@rule
def _check_workers(state: State, rules: Rules, player: Player) -> None:
    workers = player.workers
    for count in workers:
        assert count >= 0, "EZ-I1: a player owes a worker"
    assert total(workers) == rules.workers, "EZ-I1: workers were made or lost"
    assert 1 <= workers[Job.LEVITE] <= rules.levites_count + 1, "EZ-I4: too many Levites"
    traders, elders = player.staffed[TileType.TRADERS], player.staffed[TileType.ELDERS]
    assert bit_count(traders) == workers[Job.TRADER], "EZ-I4: Traders are miscounted"
    assert bit_count(elders) == workers[Job.ELDER], "EZ-I4: Elders are miscounted"
    assert traders >> side_up(rules, player, TileType.TRADERS).size == 0, "EZ-I4: no such space"
    assert elders >> side_up(rules, player, TileType.ELDERS).size == 0, "EZ-I4: no such space"
    if state.phase == Phase.SABBATH and player.times_judged > state.round:
        assert workers[Job.FREE] == 0, "EZ-I12: a worker is idle at the Sabbath"


@rule
def _check_characters(state: State, rules: Rules, player: Player) -> None:
    check_deck(player.characters)
    cards, count = player.characters.cards | player.board, bit_count(player.characters.cards)
    for index in range(player.granted_tucks, player.tucked_count):
        cards |= 1 << player.tucked[index]
    tucked = player.tucked_count - player.granted_tucks
    count += bit_count(player.board) + tucked
    assert cards == rules.all_characters, "EZ-I2: a character is lost"
    assert count == rules.characters_count, "EZ-I2: a character is in two places"
    played = 0
    for pile in player.piles:
        played += pile.height
        is_tall = pile.height > rules.pile_height
        assert not is_tall or player.powers[Power.LARGER_HAND], "EZ-I2: a pile is too high"
    assert played == player.cards_played - state.round * rules.days, "EZ-I2: piles are miscounted"
    assert played <= rules.days, "EZ-I3: a player took an extra turn"
    if state.phase == Phase.TURN or state.phase == Phase.OVER:
        for round_index in range(state.sabbaths_scored):
            tucked -= rules.tucks[round_index]
        assert tucked == 0, "EZ-I2: the wrong number of cards is tucked"
    if state.phase == Phase.OVER:
        assert played == rules.days, "EZ-I3: a player missed a turn"


@rule
def _check_holdings(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    for count in player.goods:
        assert count >= 0, "EZ-I5: a player is in debt"
    for count in player.blessings:
        assert 0 <= count <= rules.blessing_sets_count, "EZ-I11: a blessing is off its track"
    assert 0 <= state.altar.spaces[seat] <= rules.altar.length, "EZ-I11: a marker is off the altar"
    for rival in range(seat):
        assert progress(state.altar, seat) != progress(state.altar, rival), "EZ-I11: a tie"


@rule
def _check_buildings(state: State, rules: Rules, seat: int) -> None:
    player, walls, gates, corners = state.players[seat], 0, 0, 0
    laid, wall_points, gate_points = 0, 0, 0
    for index in range(rules.gates_count + rules.walls_count):
        site = state.sites[index]
        if site.owner == seat and not is_gate(rules, index):
            walls += 1
            if site.card != NONE:
                laid |= 1 << site.card
                wall_points += rules.wall_cards[site.card].points
        elif site.owner == seat and rules.gates[index].corner:
            corners += 1
        elif site.owner == seat:
            gates, gate_points = gates + 1, gate_points + rules.gates[index].points
    check_deck(player.wall_cards)
    everything = (1 << rules.wall_cards_count) - 1
    assert laid ^ player.wall_cards.cards == everything, "EZ-I4: wall cards were made or lost"
    assert walls == player.walls and gates == player.gates, "EZ-I7: buildings are miscounted"
    assert wall_points == player.wall_points, "EZ-I12: the walls' points are miscounted"
    assert gate_points == player.gate_points, "EZ-I12: the gates' points are miscounted"
    assert gates + corners == player.workers[Job.GATEKEEPER], "EZ-I8: a gate has no Gatekeeper"


@rule
def _check_scribes(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    for row in range(ROWS):
        found = 0
        for place in range(ROW_STARTS[row], ROW_STARTS[row + 1]):
            if state.scribes[place] == seat:
                found += 1
                assert has(player.scrolls, state.scrolls[place]), "EZ-I10: a scroll was not gained"
        assert found == player.scribes[row], "EZ-I10: Scribes are miscounted"
        assert not found or state.row_food[row] == 0, "EZ-I10: a row's food was left"
    assert total(player.scribes) == player.workers[Job.SCRIBE], "EZ-I1: Scribes are miscounted"


@rule
def _check_turn(state: State, rules: Rules) -> None:
    turn, player = state.turn, state.players[state.seat]
    for colour in range(COLOURS + 1):
        assert turn.banners[colour] >= 0, "EZ-I5: banners are overspent"
    if state.phase != Phase.TURN:
        assert total(turn.banners) == 0, "EZ-I6: banners were carried over"
        return
    used = turn.placements + turn.idle_levites
    assert turn.idle_levites >= 0 and used <= player.workers[Job.LEVITE], "EZ-I9: too few Levites"
    if turn.card != NONE or turn.auxiliary_used or turn.trader_used or turn.elder_used:
        return
    assert total(turn.banners) == 0, "EZ-I6: banners were carried over"
    is_full = player.characters.hand_size == hand_limit(rules, player)
    assert is_full or pile_size(player.characters) == 0, "EZ-I3: a hand was not refilled"
    if state.turns > state.round * rules.days * rules.players:
        for seat in range(rules.players):
            assert excess(rules, state.players[seat]) == 0, "EZ-I6: too many resources are stored"


@rule
def _check_ring(state: State, rules: Rules) -> None:
    for index in range(rules.gates_count + rules.walls_count):
        site, toil = state.sites[index], 0
        for resource in range(RESOURCES):
            assert site.rubble[resource] >= 0, "EZ-I7: a cube was cleared twice"
            toil += site.rubble[resource] * rules.city.clearing[resource]
        assert toil == site.toil, "EZ-I7: the cost of clearing is miscounted"
        assert total(site.rubble) <= rules.plots[index].rubble, "EZ-I7: rubble grew"
        assert (site.owner == NEUTRAL) >= rules.plots[index].neutral, "EZ-I7: a site was rebuilt"
        if site.owner != NONE:
            assert total(site.rubble) == 0, "EZ-I7: a building stands on rubble"
            assert not has(state.open_sites, index), "EZ-I7: a built site is open"
            has_silver = is_gate(rules, index) and state.gate_silver[index] != 0
            assert not has_silver, "EZ-I8: silver lies on a built gate"


@rule
def _check_temple(state: State, rules: Rules) -> None:
    full = 0
    for row in range(rules.temple_rows_count):
        assert 0 <= state.temple[row] <= rules.temple.width, "EZ-I9: a temple row overflows"
        full += state.temple[row] == rules.temple.width
    assert full == state.full_temple_rows, "EZ-I9: full rows are miscounted"


@rule
def _check_torah(state: State, rules: Rules) -> None:
    for row in range(ROWS):
        for column in range(width(row)):
            place, is_reached = ROW_STARTS[row] + column, row == 0
            for route in range(2 if row else 0):
                is_reached = is_reached or link_owner(state, row, column, route, 1) != NONE
            owner = state.scribes[place]
            assert is_reached or owner == NONE, "EZ-I10: a Scribe has none beneath it"
            is_open = is_reached and (owner == NONE or owner == NEUTRAL)
            assert is_open == has(state.open_places, place), "EZ-I10: open scrolls are miscounted"
