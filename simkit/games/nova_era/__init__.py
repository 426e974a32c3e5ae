"""Nova Era (CMON), unofficially. RULES.md has the rules that the comments cite."""

import simkit.flow as f

from .bot.detail import detail
from .bot.features import features, settled
from .data.playable import check
from .data.stand_in_limits import check_stand_ins
from .data.stand_ins import draw_stand_ins
from .rules.draws import redeal
from .rules.grants import grant
from .rules.invariants import invariants
from .rules.moves import MOVES
from .rules.order_of_play import play
from .rules.scoring import least_unrest
from .rules.set_up import set_up
from .wording import describe

GAME = f.make_game(
    play,
    players=range(2, 5),
    set_up=set_up,
    tie_breaks=[least_unrest],
    moves=MOVES,
    grant=grant,
    features=features,
    detail=detail,
    settled=settled,
    redeal=redeal,
    invariants=invariants,
    describe=describe,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
