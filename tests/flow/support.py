"""Writing small games into a folder, and playing them as plain Python and compiled."""

import textwrap
from itertools import count

import simkit
from simkit.compiler import entries, targets
from simkit.compiler.binding import BoundGame
from simkit.compiler.optimising import optimised, parsed
from simkit.compiler.primitives import address_of
from simkit.kernel import CHANCE, Moves, fresh
from simkit.registry.games import load_game

HEAD = """\
import random
from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k


class Suit(f.Words):
    SUN, MOON, STAR = range(3)


class Card(f.Row, room=6):
    cost: int
    suit: Suit


class Player(f.Seat):
    deck: f.Deck[Card]
    hand: f.Hand[Card]
    table: f.Pile[Card]
    coins: int
    #player


class Game(f.Game[Player]):
    cards: f.Rows[Card]
    prize: f.Given[int]
    pile: f.Deck[Card]
    discard: f.Pile[Card]
    pot: int
    #game


"""
DATA = """\
prize = 3

[cards]
ant = { cost = 1, suit = "sun" }
bee = { cost = 2, suit = "moon" }
cat = { cost = 3, suit = "sun" }
dog = { cost = 5, suit = "star" }
"""
_numbers = count()


def source_of(rules, player="", game="", more="players=2", before=""):
    """A game of `HEAD`'s classes, with more fields in either, and whatever functions are given."""
    text = HEAD.replace("class Player", textwrap.dedent(before) + "\nclass Player")
    for mark, fields in (("#player", player), ("#game", game)):
        text = text.replace(mark, fields.replace("; ", "\n    "))
    text += textwrap.dedent(rules)
    return text if "GAME" in text else f"{text}\n\nGAME = f.make_game(play, {more})\n"


def written(folder, source, data=DATA):
    game = folder / f"game_{next(_numbers)}"
    (game / "data").mkdir(parents=True)
    (game / "__init__.py").write_text(source, encoding="utf-8")
    (game / "data" / "rules.toml").write_text(data, encoding="utf-8")
    return game


def body(*lines):
    """A main function."""
    return "def play(game: Game) -> None:\n" + textwrap.indent(
        textwrap.dedent("\n".join(lines)), "    "
    )


class Compiled:
    """A game's machine code, made in this process, with one game in play."""

    def __init__(self, game, players):
        self.loaded = load_game(game)
        wanted = self.loaded.package.entries()
        text, has_recursion = self.loaded.game.translation.llvm(wanted)
        addresses = targets.load(optimised(parsed(text), has_recursion), wanted)
        self._rules = simkit.Position(self.loaded, players).rules
        self._bound = BoundGame(self.loaded.game, self._rules, addresses)
        self.engine = self._bound.engine

    def start(self, seed):
        game = self.loaded.game
        self.state, self._ledger = fresh(game.state_type), fresh(game.ledger_type)
        entries.set_up(self.engine, address_of(self.state), address_of(self._ledger), seed)
        self._resolve_chance()

    def _resolve_chance(self):
        while entries.mover(self.engine, address_of(self.state)) == CHANCE:
            entries.resolve_chance(self.engine, address_of(self.state), address_of(self._ledger))

    def actions(self):
        entries.legal(self.engine, address_of(self.state), moves := fresh(Moves))
        return moves.actions[: moves.count]

    def play(self, action):
        entries.apply(self.engine, address_of(self.state), address_of(self._ledger), action)
        self._resolve_chance()
