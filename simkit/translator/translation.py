"""Translates a rulebook, checks it, and joins it to its back ends."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any

from simkit import kernel as k
from simkit.compiler.routine import NO_ACTION
from simkit.flow.rulebook import Rulebook
from simkit.kernel.game import policy_entry
from simkit.kernel.records import shape_of

from . import annotations, entries, functions, ir, records, start, wording
from .actions import slug, spaced
from .addresses import Shapes
from .choices import MOVES
from .entry_code import NAMES, EntryCode, items_of
from .features import Features, own_features
from .ir import Call, Function, Tell, Until, Var, Wait
from .ledger import capitalised
from .locking import translating
from .meanings import frames_of, row_arguments
from .mistakes import Line, Mistake
from .narrator import Layout, Narrator
from .outline import Outline
from .program import Facility, Later, Program
from .python_code import PythonCode
from .recording_code import mark_moved_rows
from .secrecy import Secrecy
from .sharing import require_sound_sharing
from .sources import Sources
from .types import NUMBER, Member, Struct, TheGame, Type, Word, of_record
from .views import Names, Views
from .waits import Waits, mark_waiting, sites_in

_narrator: ContextVar[Narrator | None] = ContextVar("narrator", default=None)


class Translation:
    def __init__(
        self,
        rulebook: Rulebook,
        sources: Sources,
        game: type,
        facilities: frozenset[Facility],
        editions: list[Names],
    ) -> None:
        """`editions` comes to hold the rows' names in each set of data that is prepared."""
        self._secrecy, self._editions = Secrecy(), editions
        self._resume = Later("resume", Var("_answer"), Var("_is_chance"))
        self._later = {
            "resume": self._resume,
            "legal": Later("legal", MOVES),
            "finish": Later("finish"),
        }
        while True:
            self.program = program = Program(rulebook, sources, game, facilities)
            program.hooks |= self._later
            self._translate_rules()
            if program.is_settled:
                break
            facilities |= program.needed
        self.waits = program.waits = Waits(self._main, rulebook.nesting)
        self._secrecy.require_no_leak(self._main)
        self._later["legal"].translated.body = self.waits.legal()
        self._translate_entries()
        self._check_hooks()
        for function in program.functions.values():
            require_sound_sharing(function)
        self.outline = self._outlined()

    @translating()
    def instance(self, source: Any, *types: Type) -> Function:
        try:
            return functions.instance(self.program, source, types)
        except Mistake as mistake:
            mistake.line = mistake.line or Line(*self.program.rulebook.made_at)
            raise

    def _translate_rules(self) -> None:
        program = self.program
        for move in program.hooks["moves"]:
            program.actions.of_move(move)
        self._main = self.instance(entries.main)
        if redeal := program.hooks["redeal"]:  # What it needs decides how the entry is written.
            self.instance(redeal, TheGame(), Member(program.model.players))
        self._score = self.instance(entries.total_score, Member(program.model.players))
        if len(program.hooks["tie_breaks"]) > len(k.fresh(k.Standing).tie_breaks):
            made_at = Line(*program.rulebook.made_at)
            raise Mistake(made_at, "There can be five tie-breaks.", "Join two.")
        self._standing = self.instance(entries.standing, NUMBER, of_record(k.Standing))

    def _translate_entries(self) -> None:
        program = self.program
        program.items = items_of(program)
        mark_moved_rows(program, self.waits)
        code = EntryCode(program)
        scope = program.sources.generate(code.text(), code.names)
        finish = Call(None, self.instance(scope["finish"]), [], [])
        self._later["finish"].translated.body = [finish]
        self.instance(scope["note_choice"], NUMBER).is_rare = True
        self._dealt = [name for _, name in code.dealt]
        self._is_score_public = not self._secrecy.summary(self._score).results
        self._sites = dict(self._named_sites())
        seen, features = own_features(program), entries.features
        if not seen:
            free = Features(program, self._sites, self._is_score_public)
            seen, features = free.record(), program.sources.generate(free.text(), NAMES)["features"]
        detail = shape_of(seen).field("detail")
        policies = program.rulebook.details.get("policies", {})
        of_policy = of_record(k.PolicyOptions), of_record(k.Moves)
        program.entries = {
            "set_up": self.instance(scope["set_up"]),
            "mover": self.instance(entries.mover),
            "legal": self._later["legal"].translated,
            "apply": self.instance(scope["apply"], NUMBER),
            "resolve_chance": self.instance(entries.resolve_chance),
            "action_info": self.instance(scope["action_info"], NUMBER, of_record(k.ActionInfo)),
            "settled": self.instance(entries.settled, NUMBER),
            "features": self.instance(features, NUMBER, of_record(seen)),
            "detail": self.instance(
                entries.detail, NUMBER, of_record(detail.shape.record) if detail else NUMBER
            ),
            "redeal": self.instance(scope["redeal_all"], NUMBER),
            "standing": self._standing,
            "grant": self.instance(scope["grant"], of_record(k.Grant)),
            "invariants": self.instance(scope["invariants"]),
            **{
                policy_entry(name): self.instance(scope[f"policy_{place}"], *of_policy)
                for place, name in enumerate(policies)
            },
        }

    def _check_hooks(self) -> None:
        made, looking = self.program.entries, {"standing": "Scoring", "invariants": "An invariant"}
        aside = [one for name, one in made.items() if name not in ("legal", *entries.RESUMING)]
        mark_waiting(ir.reachable(aside))
        if not self.program.hooks["features"]:
            self._secrecy.features, looking["features"] = made["features"], "What a bot sees"
            self._secrecy.require_no_leak(made["features"])
        policies = self.program.rulebook.details.get("policies", {})
        looking |= dict.fromkeys(map(policy_entry, policies), "A policy")
        for name, what in looking.items():
            self._secrecy.require_only_looking(made[name], what)
        for entry in aside:
            sites = (site for one in ir.reachable([entry]) for site in sites_in(one.body))
            for site in (site for site in sites if site.line):
                what = "A grant" if entry is made["grant"] else "Only the order of play can: this"
                cure = "Use add, score and fields. Play deals and asks afterwards."
                raise Mistake(site.line, f"{what} cannot draw, roll or ask.", cure)

    def _named_sites(self) -> Iterator[tuple[str, str]]:
        counts = Counter[str]()
        for function, site in self.waits.resumable:
            name = slug(function.name) or "lambda"
            counts[name] += 1
            kinds = self.program.answers.get(site.answer or MOVES, [])
            awaited = " or ".join(spaced(one.name) for one in kinds)
            awaited = f"a choice ({awaited})" if site.until is Until.CHOICE else "chance"
            line = f" in {_place(site.line)}" if site.line else ""
            yield f"{name}_{counts[name]}", f"{awaited}{line}"

    def _outlined(self) -> Outline:
        program, waits = self.program, self.waits
        for found in self._layout.found if not program.ledger.own else ():
            if isinstance(found.slot.type, Struct) and "_use" in found.slot.type.slots:
                program.ledger.use_of(start.name_of_use(found))
        is_pinned = bool(program.hooks["moves"])
        return Outline(
            facilities=program.model.facilities,
            needed=frozenset(name for name, _ in program.needed),
            kinds=[
                (one.name, one.sizes, one.may_acquire and not is_pinned)
                for one in program.actions.kinds
            ],
            meanings={one.name: one.meaning for one in program.actions.kinds},
            row_arguments=[
                one for kind in program.actions.kinds for one in row_arguments(program.model, kind)
            ],
            items={one.table.name: one.about for one in program.items},
            sources=program.source_count,
            slots=waits.slot_count,
            stack=waits.stack_size,
            kept={name: shape.record for name, shape in waits.kept.items()},
            ledger=program.ledger.declarations,
            named_rows=program.named_rows,
            cases={
                field: (table.name, [case.__name__ for case in cases.cases])
                for (cases, table), field in program.cases.items()
            },
            dealt=self._dealt,
            sites=self._sites,
            frames=frames_of(program.model, waits),
            is_score_public=self._is_score_public,
            open_policies=[*filter(self._is_open, program.rulebook.details.get("policies", {}))],
        )

    def _is_open(self, policy: str) -> bool:
        entry = self.program.entries[policy_entry(policy)]
        on_trust = (one.is_rule or (one.is_trusted and one.line) for one in ir.reachable([entry]))
        return not (self._secrecy.summary(entry).results or any(on_trust))

    # As plain Python

    @cached_property
    def _types(self) -> dict[str, Any]:
        return records.types_of(self.program, self.outline)

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes({root.name: shape_of(self._types[root.name]) for root in ir.ROOTS})

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.program)

    @cached_property
    def python(self) -> PythonCode:
        return PythonCode(self.waits, self._resume.translated, self.shapes, self._shown, self._told)

    def enter(self, name: str, state: Any, rules: Any, *rest: Any) -> Any:
        given = rest if name in entries.WITH_LEDGER else (None, *rest)
        try:
            results = self.python.of(self.program.entries[name])(state, rules, *given)
        except Exception as error:
            callers = self.waits.chain(state)[1:] if name == "legal" else []
            files, lines = [*self.program.sources.own], (site.line for _, site, _ in callers)
            vars(error)["waiting_at"] = [
                (files.index(line.file), line.number) for line in lines if line
            ]
            raise
        return results[0] if results else None

    def views(self, state: Any, rules: Any, ledger: Any = None) -> Views:
        return Views(self.program, self._editions[rules.derived.edition], state, rules, ledger)

    def table(self, state: Any, rules: Any, ledger: Any = None) -> Any:
        views = self._kept_views(state, rules)
        views.ledger = ledger
        return views.value(TheGame(), None)

    def _kept_views(self, state: Any, rules: Any) -> Views:
        views: Views | None = vars(state).get("views")
        if not views or views.rules is not rules:
            views = vars(state)["views"] = self.views(state, rules)
        return views

    def _shown(self, kind: Type, number: int, state: Any, rules: Any) -> Any:
        """For a debugger. Whatever translated code goes on to use must still be a number."""
        views = self._kept_views(state, rules)
        is_word = not isinstance(kind, Word) or number in kind.words._value2member_map_
        shown = views.value(kind, number) if is_word else None
        return int(number) if shown is None else shown

    def _told(
        self, told: Tell, state: Any, rules: Any, parts: Callable[[], tuple[Any, ...]]
    ) -> None:
        if narrator := _narrator.get():
            narrator.hear(told, parts())
        elif told.event == "print":
            views, rest = self.views(state, rules), iter(parts())
            given = ((one.type, [next(rest) for _ in one.parts]) for one in told.values)
            print(*(wording.words_for(views, *one) for one in given))

    def tell_action(self, state: Any, rules: Any, action: int) -> str:
        return wording.action_words(self._kept_views(state, rules), action)

    def tell_state(self, state: Any, rules: Any) -> str:
        views, describe = self._kept_views(state, rules), self.program.hooks["describe"]
        game = views.value(TheGame(), None)
        if describe and len(inspect.signature(describe).parameters) == 1:
            return str(describe(game))
        seats = range(rules.players if self._is_score_public else 0)
        scores = [self.python.of(self._score)(state, rules, None, seat)[0] for seat in seats]
        usual = wording.state_words(views, scores)
        return str(describe(game, usual)) if describe else usual

    def tell_step(self, before: Any, rules: Any, action: int, seat: int | None) -> str:
        """What a move or a step of chance leads to, as far as a seat may know."""
        return "\n".join(map(capitalised, self._heard(before, rules, action, seat).lines()))

    def _heard(self, before: Any, rules: Any, action: int, seat: int | None) -> Narrator:
        state, ledger = type(before).from_buffer_copy(before), k.fresh(self._types["ledger"])
        ledger.kept = True
        narrator = Narrator(self.views(state, rules), self._layout, seat)
        token = _narrator.set(narrator)
        try:
            resume = self.python.of(self._resume.translated)
            resume(state, rules, ledger, action, action == NO_ACTION)
        finally:
            _narrator.reset(token)
        return narrator

    def tell_gains(self, world: Any, rules: Any, action: int) -> str:
        """What a move at once costs and gives the seat that makes it."""
        return self._heard(world, rules, action, world.progress.mover).gains()

    def describe(self, row: Any, state: Any, rules: Any) -> str:
        """A row's own words for what it does."""
        return str(row.describe(self.table(state, rules))) if hasattr(row, "describe") else ""

    @property
    def has_own_grant(self) -> bool:
        return bool(self.program.hooks["grant"])

    @cached_property
    def takes_secrets_on_trust(self) -> bool:
        return any(one.is_trusted and one.line for one in ir.reachable([self._main]))

    def has_begun(self, state: Any) -> bool:
        return bool(state.progress.has_begun)

    def _waiting_at(self, state: Any) -> Wait | None:
        site = self.waits.sites.get(state.progress.site, (None, None))[1]
        return site if isinstance(site, Wait) else None

    def is_secret_choice(self, state: Any) -> bool:
        return bool((site := self._waiting_at(state)) and site.is_secret)

    def waiting_line(self, state: Any) -> str:
        return _place(next(site.line for _, site, _ in self.waits.chain(state) if site.line))

    # As machine code

    @translating()
    def llvm(self, given: Mapping[str, Any]) -> tuple[str, bool]:
        """LLVM's text for these entries, and whether any function can call itself."""
        from .llvm_code import Module

        def translated(entry: Any) -> tuple[Function, bool]:
            if name := getattr(entry, "entry_name", None):
                return self.program.entries[name], False
            hints = map(annotations.hints_of(entry).get, inspect.signature(entry).parameters)
            types = (NUMBER if one is int else of_record(one) for one in hints)
            return self.instance(entry, *types), True

        files = list(self.program.sources.own)
        module = Module(self.waits, self._resume.translated, self.shapes, files)
        text = module.text({name: translated(entry) for name, entry in given.items()})
        return text, module.has_recursion


def _place(line: Line) -> str:
    return f"line {line.number} of {Path(line.file).name}"
