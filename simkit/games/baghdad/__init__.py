"""Baghdad: The City of Peace (Alley Cat Games), unofficially. RULES.md has the rules cited here."""

from simkit.kernel import Game

from . import flow
from .checks import check
from .components import (
    CARDS,
    LIBRARY,
    LOCATIONS,
    MOST_BOATS,
    MOST_ICONS_NEEDED,
    MOST_ON_DISPLAY,
    PALACE_SPACES,
    PIECES,
    SKILL_TILES,
    SPACES,
    START,
    VISIBLE,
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
from .state import MOST_BUILDINGS, PENDING, State
from .vocabulary import GOODS, Act, Group
from .wording import WORDING

_SPACE = (SPACES, MOST_ICONS_NEEDED + 1)
"""A space of a line, and the students flipped for it."""

GAME = Game(
    id="baghdad",
    title="Baghdad: The City of Peace",
    version=1,
    players=range(2, 5),
    about="Slide cards for skills, collect in the city, and multiply it by boats and architects.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={
        Act.ARTIFACT: _SPACE,
        Act.PATIENT: _SPACE,
        Act.STUDENT: _SPACE,
        Act.BOOK: _SPACE,
        Act.BUILD: (*_SPACE, VISIBLE),
        Act.PALACE: (*_SPACE, PIECES.capacity),
        Act.VIZIER: (LOCATIONS.capacity,),
        Act.TARGET: (LOCATIONS.capacity,),
        Act.USE_BUILDING: (MOST_BUILDINGS,),
        Act.PALACE_SPACE: (PALACE_SPACES.capacity,),
        Act.ORDER: (PENDING,),
        Act.LIBRARY: (LIBRARY.capacity,),
        Act.SKILL_TILE: (SKILL_TILES.capacity,),
        Act.SAIL: (MOST_BOATS, START),
        Act.SELL: (1 << GOODS,),
        Act.BUY: (2,),
        Act.GOOD: (GOODS,),
        Act.BUY_BOAT: (),
        Act.FAVOUR_FOR_COIN: (),
        Act.FAVOUR_FOR_GOOD: (),
        Act.FAVOUR_FOR_WILD: (),
        Act.PLAY: (CARDS,),
        Act.DRAW: (MOST_ON_DISPLAY,),
        Act.GO_ON: (),
    },
    items={
        Group.DAY_CARDS: "an extra copy, in hand from set-up in place of the last starting card",
        Group.NIGHT_CARDS: "an extra copy, in hand from set-up in place of the last starting card",
        Group.BUILDINGS: "an extra copy, free, in quadrant 1 from set-up, that no count includes",
        Group.TILES: "an extra copy, free, on the first space of its kind from set-up",
        Group.LIBRARY: "its reward, with no token, once the seat has played its first card",
        Group.SKILL_TILES: "an extra copy's icon from set-up, beside any tile taken later",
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
    standing=standing,
    grant=grant,
    invariants=invariants,
    wording=WORDING,
    prepare=prepare,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
