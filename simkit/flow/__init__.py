"""Write a game as its rulebook reads: plain Python, top to bottom. docs/language.md has it all."""

from simkit.kernel import Data, Problem, Words

from .boards import Hex, Place, Space, Square, regions
from .chance import chance, pick, roll, roll_secretly
from .choices import choose, choose_many, choose_secretly, may, may_choose
from .classes import (
    Changing,
    Game,
    Given,
    Move,
    Part,
    Referring,
    Room,
    Row,
    Rows,
    Seat,
    Trait,
    by_id,
)
from .moving import add, draw, move, move_all, pass_on, remove, shuffle, turn_up
from .piles import Deck, End, Hand, Ordered, Pile, SeenBy
from .recording import count, note, say, score, track
from .results import eliminate, end, lose, stall, win
from .rulebook import make_game
from .secrets import Secret, peek, reveal

__all__ = [
    "Changing",
    "Data",
    "Deck",
    "End",
    "Game",
    "Given",
    "Hand",
    "Hex",
    "Move",
    "Ordered",
    "Part",
    "Pile",
    "Place",
    "Problem",
    "Referring",
    "Room",
    "Row",
    "Rows",
    "Seat",
    "Secret",
    "SeenBy",
    "Space",
    "Square",
    "Trait",
    "Words",
    "add",
    "by_id",
    "chance",
    "choose",
    "choose_many",
    "choose_secretly",
    "count",
    "draw",
    "eliminate",
    "end",
    "lose",
    "make_game",
    "may",
    "may_choose",
    "move",
    "move_all",
    "note",
    "pass_on",
    "peek",
    "pick",
    "regions",
    "remove",
    "reveal",
    "roll",
    "roll_secretly",
    "say",
    "score",
    "shuffle",
    "stall",
    "track",
    "turn_up",
    "win",
]
