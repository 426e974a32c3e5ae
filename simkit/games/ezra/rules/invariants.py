"""What holds in every position (EZ-I1 to EZ-I12). Anything cached is counted again from scratch."""

import simkit.flow as f
import simkit.kernel as k

from .board import Site
from .components import Ezra, Player
from .decks import hand_limit
from .torah import is_reached
from .values import ROUNDS
from .vocabulary import Job, Power, TileType


@f.trusted
def invariants(game: Ezra) -> None:
    for player in game.players:
        _check_workers(game, player)
        _check_characters(game, player)
        _check_holdings(game, player)
        _check_buildings(game, player)
    for site in game.sites():
        _check_site(game, site)
    for gate in game.gates:
        assert not (gate.is_built and gate.silver), "EZ-I8: silver lies on a built gate"
    unbuilt = sum(not site.is_built for site in game.sites())
    assert unbuilt == game.open_sites, "EZ-I7: open sites are miscounted"
    for row in game.temple_rows:
        assert 0 <= row.filled <= game.temple_width, "EZ-I9: a temple row overflows"
    full = sum(row.filled == game.temple_width for row in game.temple_rows)
    assert full == game.full_temple_rows, "EZ-I9: full rows are miscounted"
    _check_torah(game)


def _check_workers(game: Ezra, player: Player) -> None:
    workers = player.workers
    assert min(workers.values()) >= 0, "EZ-I1: a player owes a worker"
    assert sum(workers.values()) == game.workers, "EZ-I1: workers were made or lost"
    assert 1 <= workers[Job.LEVITE] <= len(game.levites) + 1, "EZ-I4: too many or too few Levites"
    if player is game.on_turn:
        unused = workers[Job.LEVITE] - game.turn.placements
        assert 0 <= game.turn.idle_levites <= unused, "EZ-I9: too few Levites"
    for kind, job in ((TileType.TRADERS, Job.TRADER), (TileType.ELDERS, Job.ELDER)):
        own = player.tiles[kind]
        assert k.bit_count(own.staffed) == workers[job], "EZ-I4: Traders or Elders are miscounted"
        assert not own.staffed >> own.size, "EZ-I4: a worker is on no space"
    flips = sum(own.is_developed for own in player.tiles.values())
    assert flips == player.flips, "EZ-I4: developed tiles are miscounted"
    if player.times_judged == game.round and player is not game.preparing:
        assert workers[Job.FREE] == 0, "EZ-I12: a worker is idle at the Sabbath"


def _check_characters(game: Ezra, player: Player) -> None:
    k.check_deck(player.characters)
    tucked = player.tucked[player.granted_tucks :]
    for number, card in enumerate(game.characters):
        places = k.has(player.characters.cards, number) + k.has(player.board, number)
        assert places + tucked.count(card) == 1, "EZ-I2: a character is lost, or in two places"
    for pile in player.piles:
        for colour, count in pile.banners.items():
            assert count == (pile.top.banners[colour] if pile.top else 0), "EZ-I5: stray banners"
    played = sum(one.height for one in player.piles)
    tallest = max(one.height for one in player.piles)
    assert tallest <= game.pile_height or player.powers[Power.LARGER_HAND], "EZ-I2: a pile is high"
    earlier = (game.round - 1) * game.days
    assert played == player.cards_played - earlier, "EZ-I2: piles are miscounted"
    assert played <= game.days, "EZ-I3: a player took an extra turn"
    if game.sabbaths_scored == ROUNDS:
        assert played == game.days, "EZ-I3: a player missed a turn"
    if game.on_turn or game.sabbaths_scored == ROUNDS:
        due = sum(game.tucks[earlier] for earlier in range(game.sabbaths_scored))
        assert len(tucked) == due, "EZ-I2: the wrong number of cards is tucked"


def _check_holdings(game: Ezra, player: Player) -> None:
    assert min(player.goods.values()) >= 0, "EZ-I5: a player is in debt"
    banners = [*player.banners.values(), player.banners_of_any_colour]
    assert min(banners) >= 0, "EZ-I5: banners are overspent"
    turn = game.turn
    has_acted = turn.card is not None or turn.auxiliary_used or turn.trader_used or turn.elder_used
    is_acting = player is game.on_turn and has_acted
    assert is_acting or not any(banners), "EZ-I6: banners were carried over"
    if game.on_turn and not has_acted and game.turns % (game.days * len(game.players)):
        assert not player.excess, "EZ-I6: too many resources are stored"
    if player is game.on_turn and not has_acted:
        due = min(hand_limit(game, player), k.bit_count(player.characters.cards))
        assert player.characters.hand_size == due, "EZ-I3: a hand was not refilled"
    for count in player.blessing_track.values():
        assert 0 <= count <= len(game.blessing_sets), "EZ-I11: a blessing is off its track"
    assert 0 <= player.altar_space <= game.altar.length, "EZ-I11: a marker is off the altar"
    assert all(one.altar_order != player.altar_order for one in player.others), "EZ-I11: a tie"


def _check_buildings(game: Ezra, player: Player) -> None:
    walls = [wall for wall in game.walls if wall.owner is player]
    laid = [wall.card for wall in walls if wall.card]
    k.check_deck(player.wall_cards)
    for number, card in enumerate(game.wall_cards):
        places = k.has(player.wall_cards.cards, number) + laid.count(card)
        assert places == 1, "EZ-I4: wall cards were made or lost"
    kept = [gate for gate in game.gates if gate.owner is player]
    gates = [gate for gate in kept if not gate.corner]
    assert (len(walls), len(gates)) == (player.walls, player.gates), "EZ-I7: buildings miscounted"
    points = sum(card.points for card in laid), sum(gate.points for gate in gates)
    assert points == (player.wall_points, player.gate_points), "EZ-I12: their VP are miscounted"
    assert len(kept) == player.workers[Job.GATEKEEPER], "EZ-I8: a gate has no Gatekeeper"


def _check_site(game: Ezra, site: Site) -> None:
    assert min(site.cubes.values()) >= 0, "EZ-I7: a cube was cleared twice"
    assert sum(site.cubes.values()) <= site.rubble, "EZ-I7: rubble grew"
    toil = sum(count * game.city.clearing[cube] for cube, count in site.cubes.items())
    assert toil == site.toil, "EZ-I7: the cost of clearing is miscounted"
    assert site.is_clear or not site.is_built, "EZ-I7: a building stands on rubble"
    assert site.is_built or not (site.owner or site.is_neutral), "EZ-I7: a built site is open"
    assert not (site.is_neutral and site.owner), "EZ-I7: a site was rebuilt"


def _check_torah(game: Ezra) -> None:
    for row in game.scribe_rows:
        open_scrolls = 0
        for column, scroll in enumerate(row.scrolls):
            reached = is_reached(game, row, column)
            assert reached or not scroll.is_link, "EZ-I10: a Scribe has none beneath it"
            open_scrolls += reached and not scroll.scribe
            if scroll.scribe:
                assert not scroll.has_white_scribe, "EZ-I10: a scroll has two Scribes"
                assert scroll in scroll.scribe.scrolls, "EZ-I10: a scroll was not gained"
                assert not row.food_left, "EZ-I10: a row's food was left"
        assert open_scrolls == row.open_scrolls, "EZ-I10: open scrolls are miscounted"
        for player in game.players:
            found = sum(scroll.scribe is player for scroll in row.scrolls)
            assert found == player.scribes[row.level], "EZ-I10: Scribes are miscounted"
    for player in game.players:
        scribes = sum(player.scribes)
        assert scribes == player.workers[Job.SCRIBE], "EZ-I1: Scribes are miscounted"
