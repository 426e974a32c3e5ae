"""The blue action: Scribes, scrolls, heroes and the tent (EZ-63 to EZ-72, EZ-117, EZ-118)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f

from .board import TOP_ROW, Hero, ScribeRow, Scroll, TentMove
from .components import Ezra, Player
from .gains import gain, trigger_scrolls
from .tracks import advance_tent
from .vocabulary import BASICS, ROW_WIDTHS, Colour, Good, Job, Origin, Trigger


def blue_options(game: Ezra, player: Player) -> Iterator["PlaceScribe | MoveTent"]:
    banners = player.banners_for(Colour.BLUE)
    for row in game.scribe_rows if has_scribe_to_place(game, player) else ():
        if can_enter(player, row, banners):
            for column, scroll in enumerate(row.scrolls):
                yield from routes_to(game, player, row, column) if not scroll.scribe else ()
    for move in () if game.turn.tent_moved else game.tent_moves:
        if move.banners <= banners and move.costs_basic:
            yield from (MoveTent(move, basic) for basic in BASICS if player.goods[basic])
        elif move.banners <= banners:
            yield MoveTent(move, Good.CINDERS)


def has_scribe_to_place(game: Ezra, player: Player) -> bool:
    return player.workers[Job.FREE] > 0 and not game.turn.scribe_placed


def can_enter(player: Player, row: ScribeRow, banners: int) -> bool:
    """Fees aside."""
    has_money = row.silver <= player.goods[Good.SILVER] and row.gold <= player.goods[Good.GOLD]
    return row.open_scrolls > 0 and row.banners <= banners and has_money


def routes_to(game: Ezra, player: Player, row: ScribeRow, column: int) -> Iterator["PlaceScribe"]:
    """Routes that pay the same owners are one move (EZ-67)."""
    spare, bills = player.goods[Good.SILVER] - row.silver, []
    for route in range(1 << row.level):
        move, links, fees, bill = PlaceScribe(row, column, route), 0, 0, 0
        for link in move.links(game):
            links, fees = links + 1, fees + (link.scribe is not player)
            bill += 4**link.scribe.seat if link.scribe else 0  # A digit for each seat.
        if links == row.level and bill not in bills and fees * game.link_fee <= spare:
            bills.append(bill)
            yield move


class PlaceScribe(f.Move, kind="scribe"):
    """Put a Scribe on a scroll for its ability, paying its row's cost and each rival link to it."""

    row: ScribeRow
    column: Annotated[int, range(max(ROW_WIDTHS))]
    route: Annotated[int, range(1 << TOP_ROW)]
    """A bit for each step down, set where it bears right."""

    def links(self, game: Ezra) -> Iterator[Scroll]:
        """The scrolls on the route down to row 1, for as long as each has a Scribe."""
        column = self.column
        for step in range(self.row.level):
            column -= not self.route >> step & 1
            below = game.scribe_rows[self.row.level - 1 - step].scrolls
            if not (0 <= column < len(below) and below[column].is_link):
                return
            yield below[column]

    def make(self, game: Ezra, player: Player) -> None:
        row, scroll = self.row, self.row.scrolls[self.column]
        player.spend_banners(Colour.BLUE, row.banners)
        player.pay(Good.SILVER, row.silver)
        player.pay(Good.GOLD, row.gold)
        for link in self.links(game):
            if link.scribe is not player:
                player.pay(Good.SILVER, game.link_fee, link.scribe)
                f.count(player, "Link fees paid", game.link_fee)
                if link.scribe:
                    f.count(link.scribe, "Link fees received", game.link_fee)
        if scroll.has_white_scribe:
            push_white_scribe(game, row, self.column)
        scroll.scribe, game.turn.scribe_placed = player, True
        count_open_scrolls(game)
        player.employ(Job.SCRIBE)
        player.scribes[row.level] += 1
        player.receive(Good.FOOD, row.food_left)
        row.food_left = 0
        f.note(player, "Scribe placed", scroll, row.level + 1)
        trigger_scrolls(game, player, Trigger.SCRIBE)
        gain_scroll(game, player, scroll)

    def involves(self, game: Ezra, player: Player) -> Iterator[Scroll]:
        yield self.row.scrolls[self.column]

    def words(self, game: Ezra, player: Player) -> str:
        paid = (link.scribe for link in self.links(game) if link.scribe is not player)
        payees = " and ".join(sorted(f"seat {one.seat + 1}" if one else "the bank" for one in paid))
        scroll = self.row.scrolls[self.column]
        fees = f", paying {payees}" * bool(payees)
        return f"place a Scribe in {self.row} on {scroll}{fees}: {scroll.describe(game)}"


def is_reached(game: Ezra, row: ScribeRow, column: int) -> bool:
    """Row 1 is open from the start, and a Scribe opens the two scrolls above it (EZ-65)."""
    if not row.level:
        return True
    below = game.scribe_rows[row.level - 1].scrolls
    return (column > 0 and below[column - 1].is_link) or (
        column < len(below) and below[column].is_link
    )


def count_open_scrolls(game: Ezra) -> None:
    for row in game.scribe_rows:
        empty = (column for column, scroll in enumerate(row.scrolls) if not scroll.scribe)
        row.open_scrolls = sum(is_reached(game, row, column) for column in empty)


def push_white_scribe(game: Ezra, row: ScribeRow, column: int) -> None:
    """To the next empty scroll up its edge, or out of the game if that is in the top row."""
    row.scrolls[column].has_white_scribe = False
    for above in range(row.level + 1, TOP_ROW):
        scroll = game.scribe_rows[above].scrolls[-1 if column else 0]
        if not scroll.is_link:
            scroll.has_white_scribe = True
            return


def gain_scroll(game: Ezra, player: Player, scroll: Scroll) -> None:
    """A scroll that the seat was granted is not gained a second time."""
    if scroll in player.scrolls:
        return
    player.scrolls.append(scroll)
    player.scrolls.sort(key=game.scrolls.index)
    player.powers[scroll.power] = max(player.powers[scroll.power], scroll.amount)
    for job in scroll.exempts:
        player.is_exempt[job] = True
    gain(game, player, scroll.when_taken, Origin.SCROLLS)
    if scroll.hero:
        gain_hero(game, player, scroll.hero)


def gain_hero(game: Ezra, player: Player, hero: Hero) -> None:
    """One more reward for each round. The banner already counts in this turn (EZ-R21)."""
    gain(game, player, hero.round_1, Origin.SCROLLS)
    if game.round >= 2:
        gain(game, player, hero.round_2, Origin.SCROLLS)
    if game.round >= 3:
        gain(game, player, hero.round_3, Origin.SCROLLS)
    player.permanent_banners[hero.banner] += 1
    player.banners[hero.banner] += player is game.on_turn


class MoveTent(f.Move, kind="tent"):
    """Spend blue banners to move your tent, and collect every bonus that it crosses."""

    move: TentMove
    basic: Annotated[Good, range(len(BASICS))]
    """What is paid, if the move costs one."""

    def make(self, game: Ezra, player: Player) -> None:
        game.turn.tent_moved = True
        player.spend_banners(Colour.BLUE, self.move.banners)
        if self.move.costs_basic:
            player.pay(self.basic, 1)
        advance_tent(game, player, self.move.spaces)

    def words(self, game: Ezra, player: Player) -> str:
        basic = f" and 1 {self.basic.word}" * self.move.costs_basic
        return f"move the tent {self.move.spaces} for {self.move.banners} banners{basic}"
