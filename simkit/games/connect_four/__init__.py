"""Connect Four, a reference game whose small boards can be enumerated."""

from simkit.kernel import Game

from . import rules
from .features import Features, features
from .state import MAX_COLUMNS, Act, Ledger, Rules, State
from .wording import WORDING

GAME = Game(
    id="connect-four",
    title="Connect Four",
    version=1,
    players=range(2, 3),
    about="A reference game: drop discs, and make a line of four.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={Act.DROP: (MAX_COLUMNS,)},
    set_up=rules.set_up,
    mover=rules.mover,
    legal=rules.legal,
    apply=rules.apply,
    features=features,
    standing=rules.standing,
    invariants=rules.invariants,
    wording=WORDING,
    prepare=rules.prepare,
    check=rules.check,
)
