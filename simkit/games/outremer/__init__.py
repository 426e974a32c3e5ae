"""Outremer (Hobby World), unofficially. RULES.md has the rules that comments cite."""

from simkit.kernel import MAX_BITS, Game

from . import flow
from .checks import check
from .components import BUILDINGS, CITIES, HALVES, MOST_BISHOPS, RESCRIPTS, SEATS, SPIES, Rules
from .constraints import check_stand_ins
from .features import features
from .granting import grant
from .invariants import invariants
from .ledger import Ledger
from .offers import legal
from .preparing import prepare
from .redealing import redeal
from .scoring import standing
from .seen import Features
from .set_up import set_up
from .stand_ins import draw_stand_ins
from .state import State
from .vocabulary import GOODS, MARKETS, STATE_BOARD, Act, Group
from .wording import WORDING

_CITY = CITIES.capacity
_UNITS = 29
"""The data's ranges let one order move up to 28."""
_CANDLES = 9

GAME = Game(
    id="outremer",
    title="Outremer",
    version=1,
    players=range(2, 5),
    unofficial_players=(2, 3),
    about="Plan orders to build, pray, muster and march, between rivals and Saracen raids.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={
        **{Act(placement): () for placement in range(Act.ENHANCED_MARCH + 1)},
        Act.UPGRADE: (_CITY,),
        Act.CONSTRUCT: (BUILDINGS.capacity,),
        Act.BUY_TACTIC: (MAX_BITS,),
        Act.BUY_UNSEEN: (MARKETS,),
        Act.ADVANCE: (_CANDLES,),
        Act.RECRUIT: (_UNITS,),
        Act.ATTACK: (_CITY, _UNITS),
        Act.TRANSFER: (_CITY, _UNITS),
        Act.SEND: (_CITY, _UNITS),
        Act.PAY: (),
        Act.PAY_RESCRIPT: (RESCRIPTS.capacity,),
        Act.DISCOUNT: (GOODS,),
        Act.TRAIN_BISHOP: (_CITY, 3),
        Act.MOVE_BISHOP: (MOST_BISHOPS, _CITY),
        Act.LOSE_BISHOP: (MOST_BISHOPS,),
        Act.PLAY_TACTIC: (MAX_BITS,),
        Act.CANCEL: (HALVES,),
        Act.MOVE_IN: (_CITY,),
        Act.REINFORCE: (_UNITS,),
        Act.WITHDRAW: (_CITY,),
        Act.USE_BUILDING: (BUILDINGS.capacity,),
        Act.PLAY_RESCRIPT: (RESCRIPTS.capacity,),
        Act.ACTIVATE_SPY: (SPIES.capacity, SEATS.capacity),
        Act.FACE_RAID: (_CITY,),
        Act.STATION: (_CITY,),
        Act.RESTORE: (GOODS,),
        Act.DRAW_RESCRIPT: (),
        Act.TAKE: (STATE_BOARD + 1, MAX_BITS, _CITY),
        Act.DISCARD: (len(Group), MAX_BITS),
        Act.PASS: (),
    },
    items={
        Group.BUILDINGS: "out of its deck, free, from set-up",
        Group.TACTICS: "out of its deck, free, from set-up, for a discard of the seat's choice",
        Group.GOVERNORS: "an extra copy that needs no city, from set-up",
        Group.SPIES: "out of its deck, into the hand at set-up",
        Group.RESCRIPTS: "out of its deck, into the hand at set-up",
        Group.BULLS: "an extra copy, scored beside the seat's own",
    },
    set_up=set_up,
    mover=flow.mover,
    legal=legal,
    apply=flow.apply,
    resolve_chance=flow.resolve_chance,
    action_info=flow.action_info,
    settled=flow.settled,
    features=features,
    redeal=redeal,
    standing=standing,
    grant=grant,
    invariants=invariants,
    wording=WORDING,
    prepare=prepare,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
