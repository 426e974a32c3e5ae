"""Outremer (Hobby World), unofficially. RULES.md has the rules that comments cite."""

import simkit.flow as f

from .bot.features import features, settled
from .data.playable import check
from .data.stand_in_limits import check_stand_ins
from .data.stand_ins import draw_stand_ins
from .rules import granting, planning
from .rules.battle import Cancel, PlayTactic
from .rules.bishops import LoseBishop, MoveBishop, TrainBishop
from .rules.build import Upgrade
from .rules.cards import ActivateSpy, PlayRescript, UseBuilding
from .rules.effects import Restore
from .rules.fights import MoveIn, Reinforce, Withdraw
from .rules.invariants import invariants
from .rules.march import Attack, Send, Transfer
from .rules.muster import Recruit, Station
from .rules.order_of_play import play
from .rules.paying import Discount, Pay, PayRescript
from .rules.pray import Advance, DrawRescript
from .rules.raids import FaceRaid
from .rules.redealing import redeal
from .rules.scoring import conditions_met, furthest_along, points
from .rules.set_up import set_up
from .rules.shopping import BuyTactic, BuyUnseen, Construct
from .rules.taking import Discard, Take
from .wording import describe

GAME = f.make_game(
    play,
    players=range(2, 5),
    unofficial_players=(2, 3),
    set_up=set_up,
    points=points,
    tie_breaks=[conditions_met, furthest_along],
    moves=[
        *(planning.Build, planning.Pray, planning.Muster, planning.March),
        *(planning.EnhancedBuild, planning.EnhancedPray),
        *(planning.EnhancedMuster, planning.EnhancedMarch),
        *(Upgrade, Construct, BuyTactic, BuyUnseen, Advance, Recruit, Attack, Transfer, Send),
        *(Pay, PayRescript, Discount, TrainBishop, MoveBishop, LoseBishop),
        *(PlayTactic, Cancel, MoveIn, Reinforce, Withdraw, UseBuilding, PlayRescript, ActivateSpy),
        *(FaceRaid, Station, Restore, DrawRescript, Take, Discard),
    ],
    grant=[
        *(granting.grant_building, granting.grant_tactic, granting.grant_governor),
        *(granting.grant_spy, granting.grant_rescript, granting.grant_bull),
    ],
    features=features,
    settled=settled,
    redeal=redeal,
    invariants=invariants,
    describe=describe,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
