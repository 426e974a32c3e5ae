"""Nova Era (CMON), unofficially. RULES.md has the rules that comments cite."""

from simkit.kernel import Game

from . import flow
from .checks import check
from .components import MOST_DICE, SEATS, Rules
from .constraints import check_stand_ins
from .features import detail, features
from .invariants import invariants
from .ledger import Ledger
from .moves import CARD_ARGUMENTS, DIE_CHOICES
from .preparing import prepare
from .scoring import standing
from .seen import Features
from .set_up import grant, set_up
from .stand_ins import draw_stand_ins
from .state import State
from .vocabulary import RESOURCES, Act, Group
from .wording import WORDING

_DIE = (1, 1, MOST_DICE)
_CARD_AND_DIE = (*CARD_ARGUMENTS, MOST_DICE)

GAME = Game(
    id="nova-era",
    title="Nova Era",
    version=1,
    players=range(2, 5),
    about="Draft dice to build a civilization over three eras, through disasters and unrest.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={
        Act.DEVELOP: (*CARD_ARGUMENTS, DIE_CHOICES * RESOURCES),
        Act.EXPAND: _CARD_AND_DIE,
        Act.RESEARCH: _CARD_AND_DIE,
        Act.ENLIST: _CARD_AND_DIE,
        Act.REDUCE_UNREST: _DIE,
        Act.GAIN_RESOURCES: _DIE,
        Act.REPAIR: _DIE,
        Act.PICK: (SEATS.capacity + 1,),
        Act.FLIP: _CARD_AND_DIE,
        Act.PRODUCE: CARD_ARGUMENTS,
        Act.END_PRODUCTION: (),
        Act.TAKE: (RESOURCES,),
        Act.PAY: (RESOURCES,),
        Act.DAMAGE: CARD_ARGUMENTS,
        Act.RETIRE: (*CARD_ARGUMENTS, 2),
        Act.RESTORE: CARD_ARGUMENTS,
        Act.END_REPAIR: (),
        Act.COPY: CARD_ARGUMENTS,
        Act.GIVE_UP_DIE: _DIE,
    },
    items={
        Group.CARDS: "out of its deck, and played for no die, cost or needs before the second "
        "round of its era (grant_round), so never if that era is not played",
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
