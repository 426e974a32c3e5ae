"""Ezra and Nehemiah (Garphill Games), unofficially. RULES.md has the rules that comments cite."""

import simkit.flow as f

from .bot.measuring import detail, features, settled
from .data.costs import costs
from .data.playable import check
from .data.stand_in_limits import check_stand_ins
from .data.stand_ins import draw_stand_ins
from .rules.auxiliary import Decline, Flip, Sell, TradeAtGate, UseElder, UseTrader
from .rules.city import BuildGate, BuildWall, Clear, Corner, PickWallCard, WorkOn
from .rules.decks import redeal
from .rules.invariants import invariants
from .rules.order_of_play import play
from .rules.rewards import Basic, Discard, PayFood, Retrieve, TakeBlessing
from .rules.sabbath import FaceJudgment, Farmer, Labourer, PrepBonus, Tuck
from .rules.scoring import altar_order, points
from .rules.set_up import grant_character, grant_scroll, grant_tile, set_up
from .rules.temple import AddLevite, Burn, PlaceInTemple
from .rules.torah import MoveTent, PlaceScribe
from .rules.turn import Blue, EndTurn, Grey, Play, Red
from .wording import describe

GAME = f.make_game(
    play,
    title="Ezra and Nehemiah",
    players=range(2, 5),
    set_up=set_up,
    points=points,
    tie_breaks=[altar_order],
    moves=[
        *(Play, Red, Grey, Blue, EndTurn),
        *(AddLevite, PlaceInTemple, Burn),
        *(WorkOn, Clear, BuildWall, BuildGate, Corner, PickWallCard),
        *(PlaceScribe, MoveTent),
        *(TradeAtGate, Sell, Flip, UseTrader, UseElder, Decline),
        *(Farmer, Labourer, FaceJudgment, PrepBonus, Tuck),
        *(Basic, TakeBlessing, Retrieve, PayFood, Discard),
    ],
    grant=[grant_scroll, grant_character, grant_tile],
    features=features,
    detail=detail,
    settled=settled,
    redeal=redeal,
    invariants=invariants,
    describe=describe,
    costs=costs,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
