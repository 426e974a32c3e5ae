"""Makes a kernel `Game` of a rulebook."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, cast

from simkit import flow
from simkit import kernel as k
from simkit.flow.rulebook import Rulebook
from simkit.kernel.game import ENTRIES, contest_of, policy_entry
from simkit.kernel.records import Shape, shape_of
from simkit.schema.meanings import Frame, RowArgument

from . import annotations, entries, records, start
from .actions import slug, spaced
from .deriving import Derivation, derive, names_in
from .ledger import words_class
from .locking import translating
from .meanings import marked_state
from .mistakes import Line, Mistake, nearest
from .model import is_a
from .outline import Outline, cached_outline
from .program import Program
from .sources import Sources
from .views import Names

if TYPE_CHECKING:
    from .translation import Translation

_HOOK_PARAMETERS = {
    **dict.fromkeys(("play", "set_up", "invariants"), ("game",)),
    **dict.fromkeys(("points", "tie_breaks", "settled", "redeal"), ("game", "player")),
    **dict.fromkeys(("features", "detail"), ("game", "player", "seen")),
    "grant": ("game", "player", "row"),
}


@dataclass(frozen=True, kw_only=True)
class Translated(k.Game):
    translate: Callable[[], "Translation"]
    meanings_of_actions: Mapping[str, str]
    meanings_of_features: Mapping[str, str]
    """Of the free ones."""
    marked_state: Callable[[], Shape]
    frames: Sequence[Frame]
    row_arguments: Sequence[RowArgument]
    is_score_public: bool
    is_won_outright: bool
    hints: Collection[str] | None
    """The features that the designer wrote, unless all are theirs."""

    @property
    def translation(self) -> "Translation":
        return self.translate()


def assemble(rulebook: Rulebook, own: Mapping[str, bytes], rules_hash: str) -> Translated:
    """`own` has the game's files by path."""
    sources, editions = Sources(own), list[Names]()
    cls, known, made = _game_class(rulebook, sources), list[Outline](), list["Translation"]()

    def translate() -> "Translation":
        if not made:
            from .translation import Translation  # A game in the cache starts without it.

            with translating():
                facilities = known[0].facilities if known else frozenset()
                made[:] = made or [Translation(rulebook, sources, cls, facilities, editions)]
        return made[0]

    known.append(cached_outline(rules_hash, lambda: translate().outline))
    program = Program(rulebook, sources, cls, known[0].facilities)
    return _Assembly(program, known[0], translate, editions).game()


def _game_class(rulebook: Rulebook, sources: Sources) -> type:
    made_at = Line(*rulebook.made_at)
    for name, wanted in _HOOK_PARAMETERS.items():
        given = rulebook.hooks[name]
        for one in given if isinstance(given, tuple) else filter(None, [given]):
            if not inspect.isfunction(one):
                raise Mistake(made_at, f"{name} must be a function.", "Name it, with no brackets.")
            if len(inspect.signature(one).parameters) != len(wanted):
                cause = f"This is the game's {name}, so it must take: {', '.join(wanted)}."
                raise Mistake(sources.line_of(one), cause, "Give it just those parameters.")
    for name in rulebook.details.keys() - {one.name for one in fields(k.Game)}:
        known = [*rulebook.hooks, *(one.name for one in fields(k.Game))]
        raise Mistake(made_at, f"make_game has no {name}.", nearest(name, known, "See the manual."))
    if not all(is_a(one, flow.Move) for one in rulebook.hooks["moves"]):
        raise Mistake(made_at, "moves must be classes that extend Move.", "List their names.")
    play = rulebook.play
    first = annotations.hints_of(play).get(next(iter(inspect.signature(play).parameters)))
    first = first or play.__globals__.get(play.__qualname__.partition(".")[0])
    if not is_a(first, flow.Game):
        cure = f"Write def {play.__name__}(game: YourGame), where YourGame extends Game[Player]."
        raise Mistake(sources.line_of(play), "This must say which game it plays.", cure)
    return cast(type, first)


@dataclass
class _Assembly:
    program: Program
    """Of the classes alone, with no function translated."""
    outline: Outline
    translate: Callable[[], "Translation"]
    editions: list[Names]

    def __post_init__(self) -> None:
        self._types = records.types_of(self.program, self.outline)

    def game(self) -> Translated:
        outline, cls, translate = self.outline, self.program.model.game, self.translate
        details, hooks = dict(self.program.rulebook.details), self.program.hooks
        own_prepare = details.pop("prepare", lambda _rules, _data: None)
        policies = {
            name: replace(one, choose=self._entry(policy_entry(name)))
            for name, one in details.pop("policies", {}).items()
        }
        for name in outline.open_policies:
            vars(policies[name].choose)["is_open"] = True
        words = words_class("Act", [name for name, _, _ in outline.kinds])
        kinds = list(zip(words, outline.kinds, strict=True))
        groups = words_class("Group", list(outline.items))
        is_alone = details.get("cooperative") or 1 in self.program.rulebook.players
        can_fail_alone = "elimination" in outline.needed or outline.needed >= {"winning", "ending"}
        made: dict[str, Any] = {
            "id": slug(spaced(cls.__name__)).replace("_", "-"),
            "title": spaced(cls.__name__).title(),
            "version": 1,
            "players": self.program.rulebook.players,
            "about": " ".join((vars(cls).get("__doc__") or "").split()),
            "can_be_lost": "losing" in outline.needed or bool(is_alone and can_fail_alone),
            **{f"{name}_type": record for name, record in self._types.items()},
            "actions": {word: sizes for word, (_, sizes, _) in kinds},
            "items": dict(zip(groups, outline.items.values(), strict=True)),
            "gains": tuple(word for word, (_, _, may_acquire) in kinds if may_acquire),
            "wording": k.Wording(
                lambda state, rules, _data, action: translate().tell_action(state, rules, action),
                lambda state, rules, _data: translate().tell_state(state, rules),
            ),
            "check": self._check,
            "policies": policies,
            **{name: self._entry(name) for name in ENTRIES},
        }
        game = Translated(
            **made | details,
            translate=translate,
            meanings_of_actions=outline.meanings,
            meanings_of_features=getattr(self._types["features"], "meanings", {}),
            marked_state=cache(
                partial(marked_state, self.program.model, shape_of(self._types["state"]))
            ),
            frames=outline.frames,
            row_arguments=outline.row_arguments,
            is_score_public=outline.is_score_public,
            is_won_outright="winning" in outline.needed,
            hints=None if hooks["features"] else [one.__name__ for one in hooks["sees"]],
        )

        latest, dtype = dict[int, Derivation](), shape_of(game.rules_type).dtype

        @cache
        def laid_table(players: int) -> Any:
            return start.laid_table(self.program, outline, contest_of(game).at(players).of_seats)

        def prepare(rules: Any, data: k.Data) -> None:
            names, players = names_in(self.program, data), rules.players
            self.editions += [names] * (names not in self.editions)
            rules.derived.edition = self.editions.index(names)
            rules.derived.start = laid_table(players)
            start.look_up(self.program, outline, names, rules, data)
            latest[players] = derive(self.program, names, rules, dtype, latest.get(players))
            own_prepare(rules, data)

        return replace(game, prepare=prepare)

    def _check(self, data: k.Data, players: int) -> Iterator[k.Problem]:
        own = list(start.problems(self.program, self.outline, data))
        yield from own or self.program.hooks["check"](data, players)

    def _entry(self, name: str) -> Callable[..., Any]:
        def entry(*given: Any) -> Any:
            return self.translate().enter(name, *given)

        detail = shape_of(self._types["features"]).field("detail")
        seen = {"features": self._types["features"], "detail": detail and detail.shape.record}
        own = entries.PARAMETERS.get(name, (k.PolicyOptions, k.Moves))
        own += (seen[name] or int,) if name in seen else ()
        roots = ("state", "rules", "ledger")[: 2 + (name in entries.WITH_LEDGER)]
        hints = {root: self._types[root] for root in roots}
        hints |= {f"given_{place}": one for place, one in enumerate(own)}
        plain = inspect.Parameter.POSITIONAL_OR_KEYWORD
        signature = inspect.Signature([inspect.Parameter(one, plain) for one in hints])
        vars(entry).update(__signature__=signature, entry_name=name)
        entry.__annotations__, entry.__name__ = hints, name
        return k.rule(entry)
