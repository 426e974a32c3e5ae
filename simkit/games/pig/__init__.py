"""Pig, a reference game whose answers are known exactly."""

from simkit.kernel import Game, Option, Policy

from . import rules
from .features import Features, detail, features
from .state import Act, Ledger, Rules, State
from .wording import WORDING

GAME = Game(
    id="pig",
    title="Pig",
    version=1,
    players=range(2, 3),
    about="A reference game: roll on, or hold what you have.",
    state_type=State,
    rules_type=Rules,
    ledger_type=Ledger,
    features_type=Features,
    actions={Act.ROLL: (), Act.HOLD: ()},
    set_up=rules.set_up,
    mover=rules.mover,
    legal=rules.legal,
    apply=rules.apply,
    resolve_chance=rules.resolve_chance,
    features=features,
    detail=detail,
    standing=rules.standing,
    invariants=rules.invariants,
    policies={
        "hold": Policy(
            rules.hold_at,
            "Rolls until its turn total reaches `at`, or would win.",
            {"at": Option(default=20, low=1, high=10_000)},
        )
    },
    wording=WORDING,
)
