"""Nefertiti (Matagot, 2008), unofficially. RULES.md has the rules that the comments cite."""

from simkit.kernel import Game

from . import turn
from .checks import check
from .constraints import check_stand_ins
from .detail import detail
from .features import Features, features
from .invariants import invariants
from .ledger import Ledger
from .scoring import standing
from .set_up import grant, prepare, set_up
from .stand_ins import draw_stand_ins
from .state import CARDS, CHARACTERS, MARKETS, SLOTS, STALL_SQUARES, Act, Group, Rules, State
from .wording import WORDING

GAME = Game(
    id="nefertiti",
    title="Nefertiti",
    version=1,
    players=range(3, 5),
    about="Bid with servants in four markets, for gifts that are worth most when few hold them.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={
        Act.NO_CHARACTER: (),
        Act.RECRUIT: (CHARACTERS.capacity, CARDS.capacity, SLOTS),
        Act.GIVE: (CARDS.capacity,),
        Act.PLACE: (MARKETS, STALL_SQUARES),
        Act.FORCE_CLOSE: (MARKETS,),
        Act.TAKE_GIFTS: (1 << SLOTS,),
        Act.LOSE_CARD: (CARDS.capacity,),
        Act.BUY: (SLOTS,),
        Act.TAKE_MONEY: (),
    },
    items={
        Group.CARDS: "an extra copy, free, at set-up",
        Group.CHARACTERS: "an extra copy at set-up, to play on any turn without a seal",
    },
    set_up=set_up,
    mover=turn.mover,
    legal=turn.legal,
    apply=turn.apply,
    resolve_chance=turn.resolve_chance,
    action_info=turn.action_info,
    settled=turn.settled,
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
