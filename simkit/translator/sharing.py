"""A second name for a list gets a copy. That is the same as Python, so long as neither changes."""

from . import ir
from .ir import Block, Call, Function, Loop, Statement, Var
from .mistakes import Mistake
from .waits import storage_behind

_Shared = frozenset[Var] | None
"""The lists that have a twin, or None where play cannot be."""
_CURE = "Give one of them a list of its own, with list(...)."


def require_sound_sharing(function: Function) -> None:
    if any(isinstance(one, ir.Share) and not one.is_move for one in ir.walk(function.body)):
        _Follower(function).through(function.body, frozenset())


def _changes_a_list(function: Function, rep: ir.Rep) -> bool:
    """Whether it may write through a parameter of that shape."""
    return any(
        isinstance(root := ir.root_of(one.place), Var)
        and (root.rep, root.is_storage) == (rep, False)
        and not (inner.gives_a_list and root is inner.parameters[-1])
        for inner in ir.reachable([function])
        for one in ir.walk(inner.body)
        if isinstance(one, ir.Store)
    )


def _union(ends: list[_Shared]) -> _Shared:
    reached = [one for one in ends if one is not None]
    return frozenset[Var]().union(*reached) if reached else None


class _Follower:
    def __init__(self, function: Function) -> None:
        self._behind = storage_behind(function)
        self._exits: dict[Block, list[_Shared]] = {}

    def _lists_at(self, place: ir.Expr) -> set[Var]:
        root = ir.root_of(place)
        return {root, *self._behind.get(root, ())} if isinstance(root, Var) else set()

    def through(self, body: list[Statement], shared: _Shared) -> _Shared:
        for one in body:
            if shared is not None:
                shared = self._step(one, shared)
        return shared

    def _step(self, one: Statement, shared: frozenset[Var]) -> _Shared:
        match one:
            case ir.If(_, _, yes, no):
                return _union([self.through(side, shared) for side in (yes, no)])
            case Block(_, body):
                self._exits[one] = []
                end = self.through(body, shared)
                while isinstance(one, Loop) and end and not end <= shared:
                    end = self.through(body, shared := shared | end)
                return _union([*self._exits.pop(one), *[end] * (not isinstance(one, Loop))])
            case ir.Exit(_, block):
                self._exits[block].append(shared)
                return None
            case ir.Wait(options=options):
                self.through(options, shared)
            case ir.Clear(_, Var(is_storage=True) as var):
                return shared - {var}
            case ir.Share(_, source, copy, is_move):
                if not is_move or self._lists_at(source) & shared:
                    return shared | self._lists_at(copy) | self._lists_at(source)
            case _ if self._changed_by(one) & shared:
                raise Mistake(one.line, "This may change a list that has two names.", _CURE)
        return shared

    def _changed_by(self, one: Statement) -> set[Var]:
        if isinstance(one, Call):
            given = {var for part in one.arguments for var in self._lists_at(part)}
            lists = (var for var in given if var.is_storage)
            return {var for var in lists if _changes_a_list(one.function, var.rep)}
        return self._lists_at(one.place) if isinstance(one, ir.Store) else set()
