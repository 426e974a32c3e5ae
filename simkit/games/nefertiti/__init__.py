"""Nefertiti (Matagot, 2008), unofficially. RULES.md has the rules that the comments cite."""

import simkit.flow as f

from .bot.detail import detail
from .bot.features import features, settled
from .data.playable import check
from .data.stand_in_limits import check_stand_ins
from .data.stand_ins import draw_stand_ins
from .rules.characters import Give, NoCharacter, Recruit
from .rules.closing import Buy, LoseCard, TakeGifts, TakeMoney
from .rules.invariants import invariants
from .rules.order_of_play import play
from .rules.placing import ForceClose, Place
from .rules.scoring import most_deben, points
from .rules.set_up import grant_card, grant_character, set_up
from .wording import describe

GAME = f.make_game(
    play,
    players=range(3, 5),
    set_up=set_up,
    points=points,
    tie_breaks=[most_deben],
    moves=[NoCharacter, Recruit, Give, Place, ForceClose, TakeGifts, LoseCard, Buy, TakeMoney],
    grant=[grant_card, grant_character],
    features=features,
    detail=detail,
    settled=settled,
    invariants=invariants,
    describe=describe,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
