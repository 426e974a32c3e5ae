"""What a seat will hold once its turn is over, if it finishes the turn in the obvious way.

A bot that looks one decision ahead would see nothing in a vizier's move but the move. So the
features describe an `Outlook`, in which waiting rewards have arrived, the buildings and the action
have been used, and tuition is paid. These are guesses for bots; no rule reads them.
Worths are in tenths of a VP.
"""

from typing import Annotated

import simkit.kernel as k

from ..rules.components import SPACES, Building, Card, Location, Piece, Reward, Tile
from ..rules.player import Player
from ..rules.table import Baghdad
from ..rules.vocabulary import Gain, Good, Icon, Kind, Line, Scored, Step, Tally
from .worths import GOOD_BITS, TENTHS

_MOST_GROWTH = 7
"""The tenths of a line's free spaces that are likely to be filled."""
_PALACE_REWARD = 16
_TURNS_A_VISIT = 4


class Outlook(k.Record):
    used: k.Int64
    unbuilt: k.Int64
    turns: k.Int32
    """The vizier moves that the seat has still to make."""
    plays: k.Int32
    stock: Annotated[list[k.Int32], Gain]
    """With effects that the player has yet to choose for."""
    counts: Annotated[list[k.Int32], Tally]
    finals: Annotated[list[k.Int32], Scored]
    """In tenths, the counts likely at the end."""
    multipliers: Annotated[list[k.Int32], Scored]
    students: Annotated[list[k.Int32], Icon]
    points: k.Int32
    """Those that nothing multiplies and nothing can take away."""
    shame: k.Int32
    unchosen: k.Int32
    """The worth of library and palace rewards."""
    idle_moves: k.Int32
    """Boat moves that only a new boat could use."""
    points_each: Annotated[list[k.Int32], Scored]
    income: Annotated[list[k.Int32], Gain]
    """From one use of each building."""
    income_worth: k.Int32
    acts: k.Flag

    def icons(self, icon: Icon) -> int:
        return self.counts[Tally.ANVIL + icon]

    def goods(self) -> int:
        return self.stock[Gain.GOOD] + sum(self.stock[good] for good in Good)

    def goods_as_bits(self) -> int:
        """Laid out like `Piece.cost_bits`, so that what a piece lacks is one count of bits."""
        bits = 0
        for good in Good:
            bits |= (1 << min(self.stock[good], GOOD_BITS)) - 1 << GOOD_BITS * good
        return bits

    def expect(self, reward: Reward) -> None:
        for gain, amount in reward:
            self.stock[gain] += amount

    def expect_income(self, building: Building) -> None:
        self.income_worth += building.worth
        for gain, amount in building.effect:
            self.income[gain] += amount


def foresee(game: Baghdad, player: Player, outlook: Outlook) -> None:
    _start_from(game, player, outlook)
    for place in k.members(sum(player.working)):
        outlook.expect_income(player.building(place))
    if player is game.active:
        _expect_rewards(game, player, outlook)
        is_visiting = game.step == Step.VISIT
        if is_visiting:
            _expect_buildings(game, player, player.location, outlook)
        if game.extra_action:
            _expect_action(game, player, game.extra_action, game.extra_discount, outlook)
        if is_visiting and not game.has_acted and game.extra_action is not player.vizier:
            _expect_action(game, player, player.location, 0, outlook)
        if game.step == Step.CHECK and player.leaving:
            _expect_purchases(game, player.leaving, outlook)
        _expect_dues(game, player, outlook)
    outlook.counts[Tally.FAVOUR] = outlook.stock[Gain.FAVOUR]
    outlook.counts[Tally.COINS] = outlook.stock[Gain.COINS]
    outlook.counts[Tally.GOODS] = outlook.goods()
    if outlook.acts:
        _guess_finals(game, player, outlook)


def could_act(game: Baghdad, player: Player, location: Location) -> bool:
    """Whether they could pay for the action at a location, with favour if need be."""
    outlook = k.fresh(Outlook)
    _start_from(game, player, outlook)
    if game.step == Step.VIZIER:
        _expect_buildings(game, player, location, outlook)
    _expect_action(game, player, location, game.extra_discount, outlook)
    return outlook.acts


def _start_from(game: Baghdad, player: Player, outlook: Outlook) -> None:
    players = len(game.players)
    drawers_before = player.seat - game.active.seat - game.step.has_drawn
    drawers_before += players if drawers_before < 0 else 0
    outlook.plays = len(player.hand) + (game.undrawn + players - 1 - drawers_before) // players
    outlook.turns = outlook.plays + (player is game.active and game.step.is_before_vizier)
    outlook.used, outlook.unbuilt = player.used, game.unbuilt
    outlook.points, outlook.shame, stock = player.score, player.shame_tokens, outlook.stock
    stock[Gain.COINS], stock[Gain.FAVOUR] = player.coins, player.favour
    stock[Gain.WILDS], stock[Gain.STEPS] = player.wild_tokens, player.step_tokens
    outlook.counts[Tally.RIVER_BOATS] = len(player.boats)
    for good in Good:
        stock[good] = player.goods[good]
    for tile in Scored:
        outlook.counts[tile] = player.counts[tile]
        outlook.multipliers[tile] = player.multipliers[tile]
        outlook.points_each[tile] = player.points_each[tile]
    for icon in Icon:
        outlook.counts[Tally.ANVIL + icon] = player.icons[icon]
        outlook.students[icon] = player.student_icons[icon]
    _guess_finals(game, player, outlook)


def growth(game: Baghdad, tile: Scored, turns: int, room: int) -> int:
    """In tenths, how much more a scoring tile is likely to count, with room for so many."""
    return min(game.growths[turns][tile], _MOST_GROWTH * room)


def _guess_finals(game: Baghdad, player: Player, outlook: Outlook) -> None:
    def guess(tile: Scored, room: int) -> None:
        more = growth(game, tile, outlook.turns, room)
        outlook.finals[tile] = TENTHS * outlook.counts[tile] + more

    for line in Line:
        guess(Scored(line), k.bit_count(player.board.lines[line] & ~outlook.used))
    guess(Scored.PORT_BOATS, len(player.board.boats) + 1 - outlook.counts[Scored.PORT_BOATS])
    guess(Scored.NIGHT_CARDS, outlook.turns)


def _expect_rewards(game: Baghdad, player: Player, outlook: Outlook) -> None:
    def expect_movement(moves: int, halted: int, with_students: bool) -> None:
        if any(player.can_sail(boat, halted) for boat in range(len(player.boats))):
            outlook.stock[Gain.BOAT_MOVES] += moves
        else:
            outlook.idle_moves += moves + with_students * player.student_icons[Icon.BOAT]

    for gain in Gain:
        outlook.stock[gain] += game.owed[gain]
    if game.owed[Gain.BOAT_MOVES]:
        outlook.stock[Gain.BOAT_MOVES] = 0
        expect_movement(game.owed[Gain.BOAT_MOVES], 0, False)
    for movement in game.movements:
        expect_movement(*movement)
    for between, tile in game.triggered:
        if between:
            outlook.expect(between.reward)
        elif tile:
            outlook.expect(tile.gives)
        else:
            outlook.unchosen += game.library_worths[player.counts[Scored.BOOKS]]
    outlook.unchosen += _PALACE_REWARD * game.is_placing_piece


def _expect_buildings(game: Baghdad, player: Player, location: Location, outlook: Outlook) -> None:
    for place in k.members(game.ready_buildings(player, location)):
        outlook.expect(player.building(place).effect)


def _expect_action(
    game: Baghdad, player: Player, location: Location, discount: int, outlook: Outlook
) -> None:
    """On the best space, with students before wild tokens, and with favour for whatever lacks."""
    line = location.line
    if line is None or not player.board.lines[line] & ~outlook.used:
        return
    space, lacking = _best_space(player, line, discount, outlook)
    students, favour = min(lacking, outlook.students[line.skill]), outlook.stock[Gain.FAVOUR]
    bought = max(lacking - students - outlook.stock[Gain.WILDS], 0)
    # Wild tokens are bought last, so this is the favour that is free for other trades.
    budget = favour - (bought - 1) * game.rates.wild - 1 if bought else max(favour, 0)
    if budget < 0:
        return
    if location.tile:
        _expect_tile(game, player, location.tile, space, outlook)
    elif line == Line.HOUSES:
        if not _expect_building(game, player, location, budget, outlook):
            return
    elif not _expect_piece(game, budget, outlook):
        return
    outlook.acts = True
    outlook.used |= 1 << space
    outlook.students[line.skill] -= students
    outlook.stock[Gain.WILDS] -= lacking - students - bought
    outlook.stock[Gain.FAVOUR] -= bought * game.rates.wild


def _favour_buys(budget: int, amount: int, rate: int) -> bool:
    return amount == 0 or (amount - 1) * rate < budget


def _best_space(player: Player, line: Line, discount: int, outlook: Outlook) -> tuple[int, int]:
    """The hardest that needs no help, or else the easiest, and the icons that it lacks."""
    needs, icons = player.board.needs, discount + outlook.icons(line.skill)
    spaces = k.members(player.board.lines[line] & ~outlook.used)
    best = max(spaces, key=lambda space: needs[space] - SPACES * max(needs[space] - icons, 0))
    return best, max(needs[best] - icons, 0)


def _expect_tile(game: Baghdad, player: Player, tile: Tile, space: int, outlook: Outlook) -> None:
    if tile.kind != Kind.ARTIFACT:
        outlook.counts[tile.kind] += 1
    elif tile not in player.tiles:
        outlook.counts[Tally.ARTIFACT_TYPES] += 1
        outlook.points += player.board.artifact_points[space]
    if tile.kind == Kind.BOOK:
        outlook.unchosen += game.library_worths[outlook.counts[Tally.BOOKS]]
    for icon in Icon:
        outlook.students[icon] += tile.icons[icon]
    outlook.expect(tile.gives)
    for between in player.board.rewards:
        if between.spaces & ~outlook.used == 1 << space:
            outlook.expect(between.reward)


def building_worth(building: Building, outlook: Outlook) -> int:
    """Of its uses in the turns left and its points at the end, less its cost."""
    worth = building.worth * (outlook.turns + 2) // _TURNS_A_VISIT
    return worth + building.each * outlook.finals[building.counts] - TENTHS * building.cost


def _expect_building(
    game: Baghdad, player: Player, site: Location, budget: int, outlook: Outlook
) -> bool:
    def bought(building: Building) -> int:
        return max(building.cost - outlook.stock[Gain.COINS], 0)

    offers = (game.on_offer(player.counts[Scored.BUILDINGS], lower) for lower in (False, True))
    paid = (one for one in offers if one and _favour_buys(budget, bought(one), game.rates.coin))
    best = max(paid, key=lambda one: building_worth(one, outlook), default=None)
    if not best:
        return False
    outlook.stock[Gain.FAVOUR] -= bought(best) * game.rates.coin
    outlook.stock[Gain.COINS] -= best.cost - bought(best)
    outlook.points_each[best.counts] += best.each
    outlook.expect_income(best)
    outlook.counts[Tally.BUILDINGS] += 1
    may_use = game.step == Step.VISIT and not game.spent_buildings
    if may_use and player.location.quadrant == site.quadrant:
        outlook.expect(best.effect)
    return True


def piece_worth(game: Baghdad, piece: Piece, outlook: Outlook) -> int:
    worth = piece.spot * outlook.finals[game.scoring_tiles[piece.place]] + TENTHS * piece.points
    return worth + _PALACE_REWARD - TENTHS * k.bit_count(piece.cost_bits)


def _expect_piece(game: Baghdad, budget: int, outlook: Outlook) -> bool:
    held, stock = outlook.goods_as_bits(), outlook.stock

    def bought(piece: Piece) -> int:
        return max(k.bit_count(piece.cost_bits & ~held) - stock[Gain.GOOD], 0)

    def worth(piece: Piece) -> int:
        return piece_worth(game, piece, outlook) - TENTHS * bought(piece)

    pieces = game.open_pieces(outlook.unbuilt)
    paid = (one for one in pieces if _favour_buys(budget, bought(one), game.rates.good))
    best = max(paid, key=worth, default=None)
    if not best:
        return False
    stock[Gain.FAVOUR] -= bought(best) * game.rates.good
    stock[Gain.GOOD] += bought(best)
    for good, cost in best.cost.items():
        stock[Gain.GOOD] -= max(cost - stock[good], 0)
        stock[good] = max(stock[good] - cost, 0)
    outlook.unbuilt ^= 1 << game.pieces.index(best)
    outlook.counts[Tally.ARCHITECTS] += 1
    outlook.multipliers[game.scoring_tiles[best.place]] += best.spot
    outlook.points += best.points
    outlook.unchosen += 0 if best.points else _PALACE_REWARD
    return True


def _expect_purchases(game: Baghdad, card: Card, outlook: Outlook) -> None:
    """The coins or goods that the departing card lacks, if favour can buy them all."""
    for what, least in card.needs:
        if what in (Tally.COINS, Tally.GOODS):
            is_coins = what == Tally.COINS
            lacking = max(least - (outlook.stock[Gain.COINS] if is_coins else outlook.goods()), 0)
            rate = game.rates.coin if is_coins else game.rates.good
            if _favour_buys(outlook.stock[Gain.FAVOUR], lacking, rate):
                outlook.stock[Gain.FAVOUR] -= lacking * rate
                outlook.stock[Gain.COINS if is_coins else Gain.GOOD] += lacking


def _expect_dues(game: Baghdad, player: Player, outlook: Outlook) -> None:
    """Favour beyond the top becomes coins, and so does any that tuition needs."""
    favour, coins = outlook.stock[Gain.FAVOUR], outlook.stock[Gain.COINS]
    if favour > game.top_favour:
        favour, coins = game.top_favour, coins + (favour - game.top_favour) // game.rates.coin
    if game.step in (Step.VISIT, Step.SHAME, Step.TUITION):
        coins -= game.tuition_due(player.location)
        while coins < 0 < favour:
            favour, coins = favour - game.rates.coin, coins + 1
        favour += min(coins, 0) * game.dues.favour_per_unpaid_coin
        favour -= 0 if game.step == Step.TUITION else game.favour_due(player.location)
    outlook.shame += max(-game.top_favour - favour, 0)
    outlook.stock[Gain.FAVOUR] = max(favour, -game.top_favour)
    outlook.stock[Gain.COINS] = max(coins, 0)
