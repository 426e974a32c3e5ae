"""Makes a kernel `Game` of a rulebook: translates it, checks it, and joins it to its back ends."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from simkit import flow
from simkit import kernel as k
from simkit.compiler.routine import NO_ACTION
from simkit.flow.rulebook import Rulebook
from simkit.kernel.game import contest_of
from simkit.kernel.records import shape_of

from . import annotations, entries, functions, ir, records, start, wording
from .actions import slug, spaced
from .addresses import Shapes
from .choices import MOVES
from .entry_code import NAMES, EntryCode, items_of
from .features import Features
from .ir import Call, Function, Tell, Var
from .ledger import capitalised, words_class
from .mistakes import Line, Mistake, nearest
from .model import is_a
from .narrator import Layout, Narrator
from .program import Later, Program
from .python_code import PythonCode
from .recording_code import mark_moved_rows
from .secrecy import Secrecy
from .sharing import require_sound_sharing
from .sources import Sources
from .types import NUMBER, Member, Named, Struct, TheGame, Type, of_record
from .views import Names, Views
from .waits import Waits, mark_waiting, sites_in

_DEEPEST_PYTHON = 20_000
_HOOK_PARAMETERS = {
    **dict.fromkeys(("play", "set_up", "invariants", "describe"), ("game",)),
    **dict.fromkeys(("points", "tie_breaks"), ("game", "player")),
    "grant": ("game", "player", "row"),
}
_narrator: ContextVar[Narrator | None] = ContextVar("narrator", default=None)


@dataclass(frozen=True, kw_only=True)
class Translated(k.Game):
    translation: "Translation"


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Translating follows the game's calls, with many calls of its own for each."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _DEEPEST_PYTHON))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def assemble(rulebook: Rulebook, own: Mapping[str, bytes]) -> Translated:
    """`own` has the game's files by path."""
    with deep_recursion():
        return Translation(rulebook, Sources(own)).game()


def _game_class(rulebook: Rulebook, sources: Sources) -> type:
    for name, wanted in _HOOK_PARAMETERS.items():
        given = rulebook.hooks[name]
        for one in given if isinstance(given, tuple) else filter(None, [given]):
            if not inspect.isfunction(one):
                raise Mistake(
                    Line(*rulebook.made_at),
                    f"{name} must be a function.",
                    "Name it, with no brackets.",
                )
            if len(inspect.signature(one).parameters) != len(wanted):
                cause = f"This is the game's {name}, so it must take: {', '.join(wanted)}."
                raise Mistake(sources.line_of(one), cause, "Give it just those parameters.")
    for name in rulebook.details.keys() - {one.name for one in fields(k.Game)}:
        known = [*rulebook.hooks, *(one.name for one in fields(k.Game))]
        raise Mistake(
            Line(*rulebook.made_at),
            f"make_game has no {name}.",
            nearest(name, known, "See the manual."),
        )
    play = rulebook.play
    first = annotations.hints_of(play).get(next(iter(inspect.signature(play).parameters)))
    first = first or play.__globals__.get(play.__qualname__.partition(".")[0])
    if not is_a(first, flow.Game):
        cure = f"Write def {play.__name__}(game: YourGame), where YourGame extends Game[Player]."
        raise Mistake(sources.line_of(play), "This must say which game it plays.", cure)
    return cast(type, first)


class Translation:
    def __init__(self, rulebook: Rulebook, sources: Sources) -> None:
        self._secrecy, self._editions = Secrecy(), list[Names]()
        self._resume = Later("resume", Var("_answer"), Var("_is_chance"))
        self._later = {
            "resume": self._resume,
            "legal": Later("legal", MOVES),
            "finish": Later("finish"),
        }
        game, facilities = _game_class(rulebook, sources), frozenset[tuple[str, str]]()
        while True:
            self.program = program = Program(rulebook, sources, game, facilities)
            program.hooks |= self._later | {"redeal": rulebook.details.get("redeal")}
            self._translate_rules()
            if program.is_settled:
                break
            facilities |= program.needed
        self.waits = Waits(self._main, rulebook.nesting)
        self._secrecy.require_no_leak(self._main)
        self._later["legal"].translated.body = self.waits.legal()
        self._translate_entries()
        for function in program.functions.values():
            require_sound_sharing(function)

    def _instance(self, source: Any, *types: Type) -> Function:
        try:
            return functions.instance(self.program, source, types)
        except Mistake as mistake:
            mistake.line = mistake.line or Line(*self.program.rulebook.made_at)
            raise

    def _translate_rules(self) -> None:
        player = Member(self.program.model.players)
        self._main = self._instance(entries.main)
        self._score = self._instance(entries.total_score, player)
        if len(self.program.hooks["tie_breaks"]) > len(k.fresh(k.Standing).tie_breaks):
            raise Mistake(
                Line(*self.program.rulebook.made_at), "There can be five tie-breaks.", "Join two."
            )
        self._standing = self._instance(entries.standing, NUMBER, of_record(k.Standing))

    def _translate_entries(self) -> None:
        program = self.program
        self._items = items_of(program)
        mark_moved_rows(program, self.waits)
        code = EntryCode(program, self._items)
        scope = program.sources.generate(code.text(), code.names)
        self._later["finish"].translated.body = [
            Call(None, self._instance(scope["finish"]), [], [])
        ]
        self._instance(scope["note_choice"], NUMBER).is_rare = True
        self._dealt = [name for _, name in code.dealt]
        self._is_score_public = not self._secrecy.summary(self._score).results
        seen = Features(program, list(self._site_names()), self._is_score_public)
        self._features_type = seen.record()
        features = program.sources.generate(seen.text(), NAMES)["features"]
        self.entries = {
            "set_up": self._instance(scope["set_up"]),
            "mover": self._instance(entries.mover),
            "legal": self._later["legal"].translated,
            "apply": self._instance(scope["apply"], NUMBER),
            "resolve_chance": self._instance(entries.resolve_chance),
            "action_info": self._instance(scope["action_info"], NUMBER, of_record(k.ActionInfo)),
            "features": self._instance(features, NUMBER, of_record(self._features_type)),
            "redeal": self._instance(scope["redeal_all"], NUMBER),
            "standing": self._standing,
            "grant": self._instance(scope["grant"], of_record(k.Grant)),
            "invariants": self._instance(scope["invariants"]),
        }
        self._check_hooks()

    def _check_hooks(self) -> None:
        looking = {
            "standing": "Scoring",
            "features": "What a bot sees",
            "invariants": "An invariant",
        }
        self._secrecy.features = self.entries["features"]
        mark_waiting(ir.reachable([self.entries[name] for name in (*looking, "grant")]))
        for name, what in looking.items():
            self._secrecy.require_only_looking(self.entries[name], what)
        self._secrecy.require_no_leak(self.entries["features"])
        for one in ir.reachable([self.entries["grant"]]):
            for site in (site for site in sites_in(one.body) if site.line):
                cure = "Use add, score and fields. Play deals and asks afterwards."
                raise Mistake(site.line, "A grant cannot draw, roll or ask.", cure)

    def _site_names(self) -> Iterator[str]:
        counts = Counter[str]()
        for function, _ in self.waits.resumable:
            name = slug(function.name) or "lambda"
            counts[name] += 1
            yield f"{name}_{counts[name]}"

    def game(self) -> Translated:
        program, details = self.program, dict(self.program.rulebook.details)
        for found in self._layout.found if not program.ledger.own else ():
            if isinstance(found.slot.type, Struct) and "_use" in found.slot.type.slots:
                program.ledger.use_of(start.name_of_use(found))
        self.types = {
            "state": records.state_type(program, self.waits),
            "rules": records.rules_type(program, self._dealt),
            "ledger": program.ledger.record_type(),
        }
        kinds = dict(
            zip(
                words_class("Act", [one.name for one in program.actions.kinds]),
                program.actions.kinds,
                strict=True,
            )
        )
        groups = words_class("Group", [one.table.name for one in self._items])
        cls, own_prepare = program.model.game, details.pop("prepare", lambda _rules, _data: None)
        details.pop("redeal", None)
        needed = {name for name, _ in program.needed}
        is_alone = details.get("cooperative") or 1 in program.rulebook.players
        can_fail_alone = "elimination" in needed or needed >= {"winning", "ending"}
        made: dict[str, Any] = {
            "id": slug(spaced(cls.__name__)).replace("_", "-"),
            "title": spaced(cls.__name__).title(),
            "version": 1,
            "players": program.rulebook.players,
            "about": " ".join((vars(cls).get("__doc__") or "").split()),
            "can_be_lost": "losing" in needed or bool(is_alone and can_fail_alone),
            **{f"{name}_type": record for name, record in self.types.items()},
            "features_type": self._features_type,
            "actions": {word: kind.sizes for word, kind in kinds.items()},
            "items": {group: one.about for group, one in zip(groups, self._items, strict=True)},
            "gains": tuple(word for word, kind in kinds.items() if kind.may_acquire),
            "wording": k.Wording(self._tell_action, self._tell_state),
            "check": self._check,
            **{name: self._entry(name, function) for name, function in self.entries.items()},
        }
        game = Translated(**made | details, translation=self)

        def prepare(rules: Any, data: k.Data) -> None:
            start.prepare(program, contest_of(game).at(rules.players).of_seats, rules, data)
            names = self._names(data)
            self._editions += [names] * (names not in self._editions)
            rules.derived.edition = self._editions.index(names)
            own_prepare(rules, data)

        return replace(game, prepare=prepare)

    def _check(self, data: k.Data, players: int) -> Iterator[k.Problem]:
        own = list(start.problems(self.program, data))
        yield from own or self.program.hooks["check"](data, players)

    # As plain Python

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes({name: shape_of(record) for name, record in self.types.items()})

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.program)

    @cached_property
    def _python(self) -> PythonCode:
        return PythonCode(self.waits, self._resume.translated, self.shapes, self._shown, self._told)

    def _entry(self, name: str, function: Function) -> Callable[..., Any]:
        has_ledger = name in entries.WITH_LEDGER

        def entry(state: Any, rules: Any, *rest: Any) -> Any:
            try:
                results = self._python.of(function)(
                    state, rules, *(rest if has_ledger else (None, *rest))
                )
            except Exception as error:
                callers = self.waits.chain(state.progress)[1:] if name == "legal" else []
                files, lines = [*self.program.sources.own], (site.line for _, site, _ in callers)
                vars(error)["waiting_at"] = [
                    (files.index(line.file), line.number) for line in lines if line
                ]
                raise
            return results[0] if results else None

        hints = {"state": self.types["state"], "rules": self.types["rules"]}
        hints |= {"ledger": self.types["ledger"]} if has_ledger else {}
        hints |= {
            f"given_{n}": getattr(one.rep, "record", int)
            for n, one in enumerate(function.parameters)
        }
        plain = inspect.Parameter.POSITIONAL_OR_KEYWORD
        signature = inspect.Signature([inspect.Parameter(one, plain) for one in hints])
        vars(entry).update(__signature__=signature, translated=function)
        entry.__annotations__, entry.__name__ = hints, name
        return k.rule(entry)

    def _names(self, data: k.Data) -> Names:
        return {name: data.names(name) for name in self.program.model.tables}

    def views(self, state: Any, rules: Any) -> Views:
        return Views(self.program, self._editions[rules.derived.edition], state, rules)

    def table(self, state: Any, rules: Any) -> Any:
        return self.views(state, rules).value(TheGame(), None)

    def _shown(self, kind: Type, number: int, state: Any, rules: Any) -> Any:
        """For a debugger. Whatever translated code goes on to use must still be a number."""
        shown = self.views(state, rules).value(kind, number)
        return shown if isinstance(shown, int) or not isinstance(kind, Named) else int(number)

    def _told(
        self, told: Tell, state: Any, rules: Any, parts: Callable[[], tuple[Any, ...]]
    ) -> None:
        if narrator := _narrator.get():
            narrator.hear(told, parts())
        elif told.event == "print":
            views, rest = self.views(state, rules), iter(parts())
            print(
                *(
                    wording.words_for(views, one.type, [next(rest) for _ in one.parts])
                    for one in told.values
                )
            )

    def _tell_action(self, state: Any, rules: Any, _data: k.Data, action: int) -> str:
        return wording.action_words(self.views(state, rules), action)

    def _tell_state(self, state: Any, rules: Any, _data: k.Data) -> str:
        views, describe = self.views(state, rules), self.program.hooks["describe"]
        own = [describe(views.value(TheGame(), None))] if describe else []
        seats = range(rules.players if self._is_score_public else 0)
        scores = [self._python.of(self._score)(state, rules, None, seat)[0] for seat in seats]
        return "\n".join([*own, wording.state_words(views, scores)])

    def tell_step(self, before: Any, rules: Any, action: int, seat: int | None) -> str:
        """What a move or a step of chance leads to, as far as a seat may know."""
        state, ledger = type(before).from_buffer_copy(before), k.fresh(self.types["ledger"])
        narrator = Narrator(self.views(state, rules), self._layout, seat)
        token = _narrator.set(narrator)
        try:
            self._python.of(self._resume.translated)(
                state, rules, ledger, action, action == NO_ACTION
            )
        finally:
            _narrator.reset(token)
        return "\n".join(map(capitalised, narrator.lines()))

    @property
    def has_own_grant(self) -> bool:
        return bool(self.program.hooks["grant"])

    def is_secret_choice(self, state: Any) -> bool:
        return any(
            getattr(site, "is_secret", False) for _, site, _ in self.waits.chain(state.progress)[:1]
        )

    def waiting_line(self, state: Any) -> str:
        line = next(site.line for _, site, _ in self.waits.chain(state.progress) if site.line)
        return f"line {line.number} of {Path(line.file).name}"

    # As machine code

    def llvm(self, given: Mapping[str, Any]) -> tuple[str, bool]:
        """LLVM's text for these entries, and whether any function can call itself."""
        from .llvm_code import Module

        def translated(entry: Any) -> tuple[Function, bool]:
            if own := getattr(entry, "translated", None):
                return own, False
            hints = [
                annotations.hints_of(entry)[name] for name in inspect.signature(entry).parameters
            ]
            return self._instance(
                entry, *(NUMBER if one is int else of_record(one) for one in hints)
            ), True

        with deep_recursion():
            module = Module(
                self.waits, self._resume.translated, self.shapes, list(self.program.sources.own)
            )
            text = module.text({name: translated(entry) for name, entry in given.items()})
        return text, module.has_recursion
