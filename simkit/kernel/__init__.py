"""What a game is written against: the names in each file's `__all__`."""

from typing import TYPE_CHECKING

from .actions import *
from .bits import *
from .chance import *
from .data import *
from .decks import *
from .effects import *
from .game import *
from .ledger import *
from .markers import *
from .primitives import *
from .records import *
from .secrets import *
from .stand_ins import *
from .state import *
from .traits import *
from .words import *

if not TYPE_CHECKING:  # Type checkers follow the imports, and cannot read a computed list.
    __all__ = [name for file in list(vars().values()) for name in getattr(file, "__all__", ())]
