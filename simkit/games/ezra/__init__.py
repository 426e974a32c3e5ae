"""Ezra and Nehemiah (Garphill Games), unofficially. RULES.md has the rules that comments cite."""

from simkit.kernel import Game

from . import flow
from .checks import check
from .components import (
    CHARACTERS,
    CORNERS,
    PILES,
    PLACES,
    ROW_STARTS,
    ROWS,
    SCROLLS,
    SITES,
    SPACES_ON_A_TILE,
    TEMPLE_ROWS,
    TENT_MOVES,
    TOP_ROW,
    WALL_CARDS,
    Rules,
)
from .constraints import check_stand_ins
from .features import detail, features
from .invariants import invariants
from .ledger import Ledger
from .preparing import prepare
from .scoring import standing
from .seen import Features
from .set_up import grant, set_up
from .stand_ins import draw_stand_ins
from .state import State
from .torah import ROUTES
from .vocabulary import BASICS, BLESSINGS, RESOURCES, TILE_TYPES, Act, Group
from .wording import WORDING

_FOOD = 33
"""Silver can stand for the food of up to 32 workers."""
_PAYMENT = (7, 7, 13)
"""Wood, stone and gold, for a cost of up to 6 wood and 6 stone."""

GAME = Game(
    id="ezra",
    title="Ezra and Nehemiah",
    version=1,
    players=range(2, 5),
    about="Play cards for banners, to build the temple and the walls and to teach the Torah.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={
        Act.PLAY: (CHARACTERS.capacity, PILES),
        Act.RED: (),
        Act.GREY: (),
        Act.BLUE: (),
        Act.END_TURN: (),
        Act.LEVITE: (_FOOD,),
        Act.TEMPLE: (TEMPLE_ROWS.capacity, RESOURCES),
        Act.ALTAR: (BASICS,),
        Act.SITE: (SITES,),
        Act.CLEAR: (RESOURCES,),
        Act.WALL: _PAYMENT,
        Act.GATE: _PAYMENT,
        Act.CORNER: (CORNERS,),
        Act.WALL_CARD: (max(WALL_CARDS.capacity, SITES),),
        Act.SCRIBE: (ROWS, PLACES - ROW_STARTS[TOP_ROW], ROUTES),
        Act.TENT: (TENT_MOVES.capacity, BASICS),
        Act.TRADE: (CHARACTERS.capacity, 2),
        Act.SELL: (CHARACTERS.capacity, RESOURCES),
        Act.FLIP: (TILE_TYPES,),
        Act.TRADER: (SPACES_ON_A_TILE,),
        Act.ELDER: (SPACES_ON_A_TILE,),
        Act.DECLINE: (),
        Act.FARMER: (SPACES_ON_A_TILE,),
        Act.LABOURER: (SPACES_ON_A_TILE,),
        Act.JUDGMENT: (),
        Act.PREP_BONUS: (SCROLLS.capacity, 2),
        Act.TUCK: (CHARACTERS.capacity,),
        Act.BASIC: (BASICS,),
        Act.BLESSING: (BLESSINGS,),
        Act.RETRIEVE: (TILE_TYPES, SPACES_ON_A_TILE),
        Act.PAY_FOOD: (_FOOD,),
        Act.DISCARD: (RESOURCES,),
    },
    items={
        Group.SCROLLS: "an extra copy's ability, free and with no Scribe, from set-up",
        Group.CHARACTERS: "an extra copy, tucked from set-up, so that it scores three times",
        Group.TILES: "in place of the seat's own of that type, flipped for free at set-up",
    },
    set_up=set_up,
    mover=flow.mover,
    legal=flow.legal,
    apply=flow.apply,
    resolve_chance=flow.resolve_chance,
    action_info=flow.action_info,
    settled=flow.settled,
    features=features,
    detail=detail,
    redeal=flow.redeal,
    standing=standing,
    grant=grant,
    invariants=invariants,
    wording=WORDING,
    prepare=prepare,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
