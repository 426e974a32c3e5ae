"""How functions wait: which variables each site keeps, and where in the state they lie.

Each waiting function has fixed slots, which it shares with those that are never under way at the
same time. Only a call that can lead back to its caller saves the caller's slots on a stack.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from . import ir
from .choices import MOVES
from .ir import Block, Call, Const, Expr, Function, Loop, Site, Statement, Until, Var, Wait
from .mistakes import Mistake
from .primitives import PROGRESS

_SLOTS, _STACK = ir.Field(PROGRESS, "slots"), ir.Field(PROGRESS, "stack")
SITE, MOVER, _TOP = (ir.Field(PROGRESS, name) for name in ("site", "mover", "top"))


def slot(number: int) -> Expr:
    return ir.Index(_SLOTS, Const(number))


def restored(function: Function, var: Var) -> Expr:
    saved = ir.Load(slot(function.slots[var]))
    return saved if isinstance(var.rep, str) else ir.View(ir.Op("address_at", (saved,)), var.rep)


def mark_waiting(functions: list[Function]) -> None:
    is_changing = True
    while is_changing:
        new = [one for one in functions if not one.waits and any(sites_in(one.body))]
        is_changing = bool(new)
        for one in new:
            one.waits = True


def sites_in(statements: list[Statement]) -> Iterator[Site]:
    for one in ir.walk(statements, options=False):
        if isinstance(one, Wait) or (isinstance(one, Call) and one.function.waits):
            yield one


def _needed(statements: list[Statement], after: set[Var], exits: dict[Block, set[Var]]) -> set[Var]:
    """The variables that may be read before they are set. It fills in each site's."""
    for one in reversed(statements):
        match one:
            case ir.If(_, _, yes, no):
                after = _needed(yes, after, exits) | _needed(no, after, exits)
            case Loop(_, body):
                exits[one], top = after, set[Var]()
                while (after := _needed(body, top, exits) | ir.variables(one)) != top:
                    top = after
            case Block(_, body):
                after = _needed(body, after, exits | {one: after})
            case ir.Exit(_, block):
                after = exits[block]
            case ir.Fail() | Wait(until=Until.NEVER):
                after = set()
            case ir.Set(_, target) | ir.Clear(_, Var(is_storage=True) as target):
                after = after - {target}
            case Wait():
                after = (after | _needed(one.options, set(), {})) - {one.answer, MOVES}
                one.live = list(after)
            case Call():
                after = after - set(one.results)
                one.live = list(after)
        if not (isinstance(one, ir.Clear) and isinstance(one.place, Var)):
            after = after | ir.variables(one)
    return after


def storage_behind(function: Function) -> dict[Var, set[Var]]:
    """For each variable that is an address, the storage that it may lie in."""
    links: list[tuple[Var, set[Var]]] = []
    for one in ir.walk(function.body):
        targets = [one.target] if isinstance(one, ir.Set) else getattr(one, "results", [])
        roots = {root for part in ir.operands(one) if isinstance(root := ir.root_of(part), Var)}
        links += [(target, roots) for target in targets if not isinstance(target.rep, str)]
    behind: dict[Var, set[Var]] = {target: set() for target, _ in links}
    for _ in links:
        for target, roots in links:
            behind[target].update(
                *({one} if one.is_storage else behind.get(one, ()) for one in roots)
            )
    return behind


@dataclass
class Waits:
    """Of the functions that `main` leads to."""

    main: Function
    nesting: int
    sites: dict[int, tuple[Function, Site]] = field(default_factory=dict)
    """The waits that can be resumed come first, from 1."""
    kept: dict[str, Any] = field(default_factory=dict)
    """The shape of each piece of storage that lies in the state."""
    pushed: dict[Call, list[int]] = field(default_factory=dict)
    _tests: dict[Function, Function] = field(default_factory=dict)

    def __post_init__(self) -> None:
        everything = ir.reachable([self.main])
        mark_waiting(everything)
        self.functions = [one for one in everything if one.waits]
        found = [(one, site) for one in self.functions for site in sites_in(one.body)]
        found = [pair for pair in found if getattr(pair[1], "until", None) is not Until.NEVER]
        for function, site in sorted(found, key=lambda pair: isinstance(pair[1], Call)):
            site.number = len(self.sites) + 1
            self.sites[site.number] = function, site
            if isinstance(site, Call):
                site.function.callers.append((function, site))
        for function in self.functions:
            self._find_what_is_kept(function)
        self._lay_out()
        for function in self.functions:
            self._save(function, function.body, set(), {})
        self.stack_size = self.nesting * max(map(len, self.pushed.values()), default=0)

    @property
    def resumable(self) -> list[tuple[Function, Wait]]:
        return [(one, site) for one, site in self.sites.values() if isinstance(site, Wait)]

    def _find_what_is_kept(self, function: Function) -> None:
        _needed(function.body, set(function.results), {})
        order = dict.fromkeys(function.parameters)
        for one in ir.walk(function.body):
            order |= dict.fromkeys(ir.defined_by(one))
        behind = storage_behind(function)
        for site in sites_in(function.body):
            used = {*site.live, *(ir.variables(site) if isinstance(site, Call) else ())}
            stored = set[Var]().union(
                *({one} if one.is_storage else behind.get(one, ()) for one in used)
            )
            for var in [one for one in order if one in stored and one not in function.kept]:
                function.kept[var] = ir.Field(PROGRESS, name := f"kept_{len(self.kept)}")
                self.kept[name] = var.rep
            if stored and isinstance(site, Call) and function in self._below(site.function):
                cause = "A list cannot be kept during a call that can lead back to this function."
                raise Mistake(
                    site.line, cause, "Keep it in a field, or make the call after using it."
                )
            site.live = [one for one in order if one in site.live and not one.is_storage]
            function.slots |= dict.fromkeys(site.live, 0)

    @staticmethod
    @cache
    def _below(function: Function) -> frozenset[Function]:
        return frozenset(ir.reachable([function]))

    def _lay_out(self) -> None:
        sizes = {one: len(one.slots) + (len(one.callers) > 1) for one in self.functions}
        starts = dict.fromkeys(self.functions, 0)
        is_changing = True
        while is_changing:
            before = dict(starts)
            for function in self.functions:
                for caller, _ in function.callers:
                    is_cycle = caller in self._below(function)
                    starts[function] = max(
                        starts[function], starts[caller] + sizes[caller] * (not is_cycle)
                    )
            is_changing = starts != before
        self.slot_count = max(starts[one] + sizes[one] for one in self.functions)
        for function, start in starts.items():
            function.slots = {var: start + place for place, var in enumerate(function.slots)}
            if len(function.callers) > 1:
                function.caller_slot = start + len(function.slots)

    def _save(
        self,
        function: Function,
        body: list[Statement],
        clean: set[Var] | None,
        exits: dict[Block, list[set[Var]]],
    ) -> set[Var] | None:
        """`clean` are the variables whose slots are up to date, or None where play cannot be."""
        for one in body:
            if clean is None:
                break
            if isinstance(one, ir.If):
                clean = _common(
                    [self._save(function, side, clean, exits) for side in (one.yes, one.no)]
                )
            elif isinstance(one, Block):
                exits[one] = []
                end = self._save(function, one.body, clean, exits)
                while isinstance(one, Loop) and end is not None and not clean <= end:
                    exits[one], clean = [], clean & end
                    end = self._save(function, one.body, clean, exits)
                clean = _common([*exits.pop(one), *[end] * (not isinstance(one, Loop))])
            elif isinstance(one, ir.Exit | ir.Fail):
                if isinstance(one, ir.Exit):
                    exits[one.block].append(clean)
                return None
            elif isinstance(one, Wait) or (isinstance(one, Call) and one.function.waits):
                self._leave_from(function, one, [var for var in one.live if var not in clean])
                is_sure = getattr(one, "until", None) is not Until.CHANCE
                clean = set(one.live) if is_sure else clean & set(one.live)
            else:
                clean = clean - set(ir.defined_by(one))
        return clean

    def _leave_from(self, function: Function, site: Site, dirty: list[Var]) -> None:
        line = site.line
        site.leaving = [
            ir.Store(
                line,
                slot(function.slots[var]),
                var if var.rep == "int" else ir.Op("offset_of", (var,)),
            )
            for var in dirty
        ]
        if isinstance(site, Wait):
            site.leaving += [
                ir.Store(line, SITE, Const(site.number)),
                ir.Store(line, MOVER, site.mover),
            ]
        if not isinstance(site, Call):
            return
        if function in self._below(site.function):
            own = [function.slots[var] for var in site.live]
            pushed = self.pushed[site] = own + [
                one for one in [function.caller_slot] if one is not None
            ]
            fault = f"calls nest too deeply: give make_game a nesting above {self.nesting}"
            places = [
                ir.Index(_STACK, ir.op("+", ir.Load(_TOP), at), fault) for at in range(len(pushed))
            ]
            pairs = list(zip(places, map(slot, pushed), strict=True))
            site.leaving += [ir.Store(line, place, ir.Load(own)) for place, own in pairs]
            site.leaving.append(ir.Store(line, _TOP, ir.op("+", ir.Load(_TOP), len(pushed))))
            site.returning = [ir.Store(line, _TOP, ir.op("-", ir.Load(_TOP), len(pushed)))]
            site.returning += [ir.Store(line, own, ir.Load(place)) for place, own in pairs]
        if site.function.caller_slot is not None:
            site.leaving.append(ir.Store(line, slot(site.function.caller_slot), Const(site.number)))

    def outermost(self, state: Any) -> Function:
        """A test may have begun play at any function."""
        found: Function = vars(state).get("outermost", self.main)
        return found

    def chain(self, state: Any) -> list[tuple[Function, Site, list[int]]]:
        """The functions that are waiting in a state, innermost first, with their sites' values."""
        progress = state.progress
        slots, top, number = list(progress.slots), progress.top, progress.site
        found: list[tuple[Function, Site, list[int]]] = []
        while number:
            function, site = self.sites[number]
            if isinstance(site, Call) and site in self.pushed:
                top -= len(self.pushed[site])
                for place, own in enumerate(self.pushed[site]):
                    slots[own] = progress.stack[top + place]
            found.append((function, site, [slots[function.slots[var]] for var in site.live]))
            if function is self.outermost(state) and not top:
                break
            only = function.callers[0][1].number if function.callers else 0
            number = only if function.caller_slot is None else slots[function.caller_slot]
        return found

    def test_for(self, function: Function) -> Function:
        """Gives whether the function is among those that are waiting."""
        if function not in self._tests:
            result = Var("_result", is_steady=False)
            made = self._tests[function] = Function("is_under_way", results=[result])
            made.is_trusted, made.body = True, [ir.Set(None, result, Const(0))]
            for site in (one for one in sites_in(function.body) if one.number):
                found: Expr = ir.op("==", ir.Load(SITE), site.number)
                if isinstance(site, Call):
                    if function in self._below(site.function):
                        cause = "is_under_way cannot follow a function that can call itself."
                        raise Mistake(site.line, cause, "Keep what it should say in a field.")
                    found = inner = Var("_result")
                    made.body.append(Call(None, self.test_for(site.function), [], [inner]))
                    if (place := site.function.caller_slot) is not None:
                        found = ir.op("&", found, ir.op("==", ir.Load(slot(place)), site.number))
                made.body.append(ir.Set(None, result, ir.op("|", result, found)))
        return self._tests[function]

    def legal(self) -> list[Statement]:
        """Lists the options of whichever choice is waiting, in `MOVES`."""
        made: list[Statement] = []
        for function, site in reversed(self.resumable):
            if site.until is Until.CHOICE:
                used = [var for var in site.live if var in _needed(site.options, set(), {})]
                listing = Function(function.name, function.source, function.line, [MOVES, *used])
                listing.body, listing.kept = site.options, function.kept
                call = Call(None, listing, [MOVES, *(restored(function, var) for var in used)], [])
                test = ir.op("==", ir.Load(SITE), site.number)
                made = [ir.If(None, test, [call], made)] if made else [call]
        return made


def _common(ends: list[set[Var] | None]) -> set[Var] | None:
    reached = [one for one in ends if one is not None]
    return set.intersection(*reached) if reached else None
