"""The files of a first game whose cards are a sheet's rows: `simkit new PATH --from SHEET`."""

import os
from collections.abc import Iterator
from pathlib import Path

from simkit.data.sheets.planning import ColumnPlan, SheetPlan
from simkit.schema.values import as_toml

_POINTS = ("points", "vp", "victory_points", "score", "value", "worth", "prestige")
_COPIES, _BLANK = "copies", "NONE"
_OWN_NAMES = ("Card", "Player", "Game", "None", "True", "False")

_RULES = '''\
"""The rules, top to bottom. These are only a start: replace them with your own."""

import simkit.flow as f

{words}
class Card(f.Row, room={room}):  # The sheet's columns.
{columns}


class Player(f.Seat):
    hand: f.Hand[Card]


class Game(f.Game[Player]):
    """Draw cards, and play them for points."""

    {table}: f.Rows[Card]
    first_hand: f.Given[int]
    turns_each: f.Given[int]
    draw_pile: f.Deck[Card]
    played: f.Pile[Card]


def play(game: Game) -> None:
    for card in game.{table}:
        f.add(card, game.draw_pile{copies})
    for player in game.players:
        f.draw(game.draw_pile, player.hand, game.first_hand)
    for player in game.take_turns(rounds=game.turns_each):
        f.draw(game.draw_pile, player.hand, refill=game.played)
        turn(game, player)


def turn(game: Game, player: Player) -> None:
    if card := f.may_choose(player, "play {{}}", player.hand):
        f.move(card, player.hand, game.played)
        f.score(player, "Cards", {points})


GAME = f.make_game(play, players=range(2, 5))
'''
_DATA = """\
first_hand = {{ value = 3, plausible = [1, 6], provenance = "stand-in" }}
turns_each = {{ value = 8, plausible = [4, 16], provenance = "stand-in" }}

[{table}]  # It is read at every run.
sheet = {sheet}
page = {page}
"""
_GREEDY = 'about = "Scores what it can."\n\n[weights]\nscore = 1\n'
_WORDS = """\
# Rules

These are only a start, and `first_hand` and `turns_each` are stand-ins.

1. All the cards form one shuffled pile. Each player draws `first_hand` cards.
2. On your turn, draw a card. You may then play one, which scores {points}.
3. After `turns_each` turns each, the highest score wins.
"""


def files_for(plan: SheetPlan, sheet: Path, folder: Path) -> dict[str, str]:
    fields = [one for one in plan.columns if one.is_field]
    numbers = [one.identifier for one in fields if one.holds == "numbers"]
    scoring = [one for one in (*_POINTS, *numbers) if one in numbers and one != _COPIES]
    is_taken = f"    {plan.table}: f." in _RULES or plan.table == "turns"
    table = f"{plan.table}_table" if is_taken else plan.table
    rules = _RULES.format(
        words="".join(f"\n{_vocabulary(one)}\n\n" for one in fields if one.holds == "words"),
        room=max(32, (plan.rows * 3 // 2 + 7) // 8 * 8) if plan.rows < 1300 else 2000,
        columns="\n".join(f"    {_field(one)}" for one in fields) or "    pass",
        table=table,
        copies=f", card.{_COPIES}" * (_COPIES in numbers),
        points=f"card.{scoring[0]}" if scoring else "1",
    )
    data = _DATA.format(table=table, sheet=as_toml(_way_to(sheet, folder)), page=as_toml(plan.page))
    return {
        "__init__.py": rules,
        "RULES.md": _WORDS.format(points=f"its `{scoring[0]}`" if scoring else "1 point"),
        "data/rules.toml": data,
        "strategies/greedy.toml": _GREEDY,
    }


def _way_to(sheet: Path, folder: Path) -> str:
    """From the data's folder, so that the two can move together."""
    sheet, data = sheet.resolve(), (folder / "data").resolve()
    return Path(os.path.relpath(sheet, data) if sheet.drive == data.drive else sheet).as_posix()


def _class_of(column: ColumnPlan) -> str:
    name = column.identifier.title().replace("_", "")
    return f"{name}Word" if name in (*_OWN_NAMES, column.identifier, "F") else name


def _members(column: ColumnPlan) -> Iterator[str]:
    yield from [_BLANK] * (column.has_blanks and _BLANK not in column.words)
    yield from column.words


def _vocabulary(column: ColumnPlan) -> str:
    members = (f"    {word} = {place}" for place, word in enumerate(_members(column)))
    return "\n".join([f"class {_class_of(column)}(f.Words):", *members])


def _field(column: ColumnPlan) -> str:
    kinds = {"numbers": ("int", "0"), "flags": ("bool", "False")}
    kind, blank = kinds.get(column.holds, (_class_of(column), f"{_class_of(column)}.{_BLANK}"))
    return f"{column.identifier}: {kind}" + f" = {blank}" * column.has_blanks
