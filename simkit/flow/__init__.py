"""Write a game as its rulebook reads: plain Python, top to bottom. docs/language.md has it all."""

from simkit.kernel import Data, Problem, Words

from .boards import Hex, Place, Space, Square, regions
from .chance import chance, pick, roll, roll_secretly
from .choices import choose, choose_many, choose_secretly, may, may_choose
from .classes import (
    Amounts,
    Changing,
    Game,
    Given,
    Joining,
    Move,
    Part,
    Quiet,
    Referring,
    Room,
    Row,
    Rows,
    Seat,
    Trait,
    by_id,
    derived,
)
from .moving import add, draw, move, move_all, pass_on, remove, shuffle, turn_up
from .piles import Deck, End, Hand, Ordered, Pile, SeenBy, Stream
from .primitives import is_under_way, trusted
from .recording import count, note, say, score, track
from .redealing import imagine
from .results import eliminate, end, lose, stall, win
from .rulebook import make_game
from .secrets import Secret, peek, reveal

__all__ = [
    "Amounts",
    "Changing",
    "Data",
    "Deck",
    "End",
    "Game",
    "Given",
    "Hand",
    "Hex",
    "Joining",
    "Move",
    "Ordered",
    "Part",
    "Pile",
    "Place",
    "Problem",
    "Quiet",
    "Referring",
    "Room",
    "Row",
    "Rows",
    "Seat",
    "Secret",
    "SeenBy",
    "Space",
    "Square",
    "Stream",
    "Trait",
    "Words",
    "add",
    "by_id",
    "chance",
    "choose",
    "choose_many",
    "choose_secretly",
    "count",
    "derived",
    "draw",
    "eliminate",
    "end",
    "imagine",
    "is_under_way",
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
    "trusted",
    "turn_up",
    "win",
]
