"""`Game`: everything that a game hands to simkit, as `GAME` in its package."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any

from simkit.schema.sides import Contest

from .actions import ActionInfo, Grant, Moves
from .data import Data, Problem
from .ledger import GameLedger
from .primitives import rule
from .records import Int32, Record
from .state import GameRules, GameState, Standing
from .words import Words

__all__ = ["Game", "Option", "Policy", "PolicyOptions", "Wording"]

ENTRIES = (
    *("set_up", "mover", "legal", "apply", "resolve_chance", "action_info"),
    *("settled", "features", "detail", "redeal", "standing", "grant", "invariants"),
)


class PolicyOptions(Record):
    values: Annotated[list[Int32], 4]


@dataclass(frozen=True)
class Option:
    default: int
    low: int
    high: int


@dataclass(frozen=True)
class Policy:
    """A compiled way of playing one game. Its options arrive in the order given here."""

    choose: Callable[..., Any]
    about: str
    options: Mapping[str, Option] = field(default_factory=dict)


@dataclass(frozen=True)
class Wording:
    """The game in the rulebook's terms. Each function also takes the rules and the data.

    When one seat is told, the states have every field that is secret from it set to 0.
    """

    action: Callable[[Any, Any, Data, int], str]
    """An order such as "roll the die", from the state before it and the action."""
    state: Callable[[Any, Any, Data], str]
    outcome: Callable[[Any, Any, Any, Data], str] = lambda _before, _after, _rules, _data: ""
    """What a step led to that its action does not say, from the states before and after."""


@rule
def _no_chance(state: GameState, rules: GameRules, ledger: GameLedger) -> None:
    raise AssertionError("chance is to move, but the game has no resolve_chance")


@rule
def _no_items(state: GameState, rules: GameRules, action: int, info: ActionInfo) -> None:
    pass


@rule
def _always_settled(state: GameState, rules: GameRules, seat: int) -> bool:
    return True


@rule
def _no_detail(state: GameState, rules: GameRules, seat: int, seen: int) -> None:
    pass


@rule
def _no_secrets(state: GameState, rules: GameRules, seat: int) -> None:
    pass


@rule
def _no_grants(state: GameState, rules: GameRules, ledger: GameLedger, grant: Grant) -> None:
    raise AssertionError("the game has no items to grant")


@dataclass(frozen=True, kw_only=True)
class Game:
    """Each entry takes the state and the rules first. Records that it fills arrive zeroed."""

    id: str
    title: str
    version: int
    players: range
    about: str
    unofficial_players: tuple[int, ...] = ()
    """Player counts that the rulebook does not cover."""
    lowest_wins: bool = False
    """Of the score alone. A higher placing or tie-break is still better."""
    cooperative: bool = False
    """All the seats are one side."""
    teams: Mapping[int, Sequence[Sequence[int]]] = field(default_factory=dict)
    """By player count, each team's seats from 1. At any other count, everyone plays alone."""
    can_be_lost: bool = False
    """Whether it is possible that nobody wins."""

    state_type: type[GameState]
    rules_type: type[GameRules]
    ledger_type: type[GameLedger]
    features_type: type[Record]
    actions: Mapping[Words, tuple[int, ...]]
    """Each kind of action, with the number of values that each of its arguments can take."""
    items: Mapping[Words, str] = field(default_factory=dict)
    """Each table whose rows can be granted or forbidden, with when and how a grant is made."""
    gains: Collection[Words] = ()
    """The kinds of action that acquire an item. A bare item in a priority list fits only these."""
    step_cap: int = 20_000
    """A game stops without a result after this many choices, forced moves and chance steps."""

    set_up: Callable[[Any, Any, Any], None]
    mover: Callable[[Any, Any], int]
    legal: Callable[[Any, Any, Moves], None]
    apply: Callable[[Any, Any, Any, int], None]
    """Stops before any roll or blind draw, and leaves `CHANCE` to move."""
    resolve_chance: Callable[[Any, Any, Any], None] = _no_chance
    action_info: Callable[[Any, Any, int, ActionInfo], None] = _no_items
    settled: Callable[[Any, Any, int], bool] = _always_settled
    features: Callable[[Any, Any, int, Any], None]
    detail: Callable[[Any, Any, int, Any], None] = _no_detail
    """Fills the features' last field, `detail`. Bots that give it no weight are spared the work."""
    redeal: Callable[[Any, Any, int], None] = _no_secrets
    """Fills in every field that the seat does not know, by rolling, without reading one."""
    standing: Callable[[Any, Any, int, Standing], None]
    grant: Callable[[Any, Any, Any, Grant], None] = _no_grants
    """Called straight after set-up."""
    invariants: Callable[[Any, Any], None]
    """Asserts what must hold of any state, a redealt one too."""

    policies: Mapping[str, Policy] = field(default_factory=dict)
    wording: Wording
    prepare: Callable[[Any, Data], None] = lambda _rules, _data: None
    """Fills the rules' derived fields, as plain Python."""
    costs: Callable[[Data], Mapping[str, int | Mapping[str, int]]] = lambda _data: {}
    """For reports, by table and id: those of items whose table has no column for them."""
    check: Callable[[Data, int], Iterable[Problem]] = lambda _data, _players: ()
    """Why data cannot be played at a player count."""
    check_stand_ins: Callable[[Data], Iterable[Problem]] = lambda _data: ()
    """Where playable data leaves what is known of the printed game. A what-if is free to."""
    draw_stand_ins: Callable[[Data, Random], None] | None = None
    """Replaces the stand-ins in a copy of the shipped data with another valid set."""

    def entries(self) -> dict[str, Callable[..., Any]]:
        """The rules to compile, by name."""
        policies = {policy_entry(name): policy.choose for name, policy in self.policies.items()}
        return {name: getattr(self, name) for name in ENTRIES} | policies


def contest_of(game: Game) -> Contest:
    teams = {count: tuple(map(tuple, own)) for count, own in game.teams.items()}
    return Contest(game.lowest_wins, game.cooperative, teams, game.can_be_lost)


def policy_entry(name: str) -> str:
    return f"policy_{name}"
