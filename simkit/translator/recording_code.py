"""Writes the code that records every choice, and the end of a game, in the game's own language."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from simkit import flow
from simkit import kernel as k
from simkit.flow import moving

from . import ir
from .actions import Kind, spaced
from .ledger import capitalised
from .model import is_a
from .program import Program
from .types import NUMBER, Table
from .waits import Waits

_MOST_NOTES = 50_000
"""Of one game. The driver's log has room for a few more."""
_MOST_NOTED_KINDS = 50

_CHOICE = """\
seat, notes = progress().mover, ledger("_notes") + 2
if notes > {most}:
    set_ledger("_notes", {most} + 1)
    return
k.note(ledger({chosen!r}, k.Channel), seat, action & 255)"""
_ROUND = """\
if game.turns // len(game.players) > ledger("_rounds"):
    set_ledger("_rounds", game.turns // len(game.players))
    track("Score", total_score)
    notes += len(game.players)"""
_TAKEN = """\
row = argument({kind}, {place}, action)
if action & 255 == {kind} and row >= 0:
    k.note(ledger({channel!r}, k.Channel), seat, row)"""
_OPTIONS = """\
offered, last = k.fresh(k.Moves), -1
hook("legal")(offered)
for place in range(offered.count):
    option = offered.actions[place]"""
_OFFERED = """\
    row = argument({kind}, {place}, option)
    if option & 255 == {kind} and row >= 0 and row * 256 + {kind} != last:
        last, notes = row * 256 + {kind}, notes + 1
        k.note(ledger({channel!r}, k.Channel), seat, row)"""
_POINTS = """\
for player in game.players:
    for source in points_of(player):
        of = source[2] if len(source) > 2 else None
        record("score", source[0], player, source[1], of)
        tell("tallied", player, source[0], source[1], of)"""
_TOO_MANY = """\
if ledger("_notes") > {most}:
    fail("one game has too many moves for their record: run it with --record summary")"""


def _whatever_the_data(labels: dict[str, str], _data: k.Data) -> dict[str, str]:
    return labels


def recorded(table: Table | None, kind: str, label: str, field: str) -> str:
    """A field of the game's, or of each player's."""
    if table:
        return f"for one in game.players:\n    record({kind!r}, {label!r}, one, one.{field})"
    return f"record({kind!r}, {label!r}, None, game.{field})"


def mark_moved_rows(program: Program, waits: Waits) -> None:
    for function, site in waits.resumable:
        if site.answer and _reaches_a_pile(function, {site.answer}, frozenset()):
            for kind in program.answers[site.answer]:
                kind.moves_its_row = True


def _reaches_a_pile(function: ir.Function, held: set[ir.Var], within: frozenset[Any]) -> bool:
    if function.source in (moving._add, moving._move):
        return function.parameters[0] in held
    for one in ir.walk(function.body, options=False) if function not in within else ():
        if isinstance(one, ir.Set) and ir.variables(one) & held:
            held.add(one.target)
        elif isinstance(one, ir.Call):
            pairs = zip(one.function.parameters, one.arguments, strict=True)
            given = {var for var, value in pairs if var.rep == "int" and ir.variables(value) & held}
            if given and _reaches_a_pile(one.function, given, within | {function}):
                return True
    return False


class RecordingCode:
    """A game with a ledger of its own records only its points and its traits."""

    def __init__(self, program: Program) -> None:
        self._program, self._plan = program, program.ledger
        has_scores = bool(self._plan.labels(k.Score) or program.hooks["points"])
        self._tracks_score = has_scores and "Score" not in self._plan.labels(k.Track)
        self.chosen = None
        """The channel of every choice."""
        if not self._plan.own:
            kinds = {one.name: capitalised(_plain_words(one)) for one in program.actions.kinds}
            self.chosen = self._channel(
                "chosen", k.Events("Chosen", partial(_whatever_the_data, kinds), group="moves")
            )
            self._plan.add_working("_notes", "_rounds")

    def _channel(self, name: str, mark: k.Events) -> str:
        return self._plan.declare(name, Annotated[k.Channel, mark])

    def choice(self) -> Iterator[str]:
        if not self.chosen:
            return
        yield _CHOICE.format(most=_MOST_NOTES, chosen=self.chosen)
        yield from [_ROUND] * self._tracks_score
        offers = []
        for kind, place, table, group in self._picks():
            words, numbers = _plain_words(kind), {"kind": kind.number, "place": place}
            mark = k.Events(capitalised(words), table.name, "taken", group=group)
            yield _TAKEN.format(channel=self._channel(kind.name, mark), **numbers)
            if not is_a(table.cls, flow.Place):  # A board would fill the log with its offers.
                mark = k.Events(f"Could {words}", table.name, "offered", group=group)
                channel = self._channel(f"could_{kind.name}", mark)
                offers.append(_OFFERED.format(channel=channel, **numbers))
        yield from [_OPTIONS, *offers] if offers else ()
        yield 'set_ledger("_notes", notes)'

    def _picks(self) -> Iterator[tuple[Kind, int, Table, str]]:
        """A table's own pick rates are of the first choice in the source that acquires its rows."""
        kinds = [one for one in self._program.actions.kinds if one.rows][:_MOST_NOTED_KINDS]
        seen = set[Table]()
        kinds.sort(key=lambda one: (not one.moves_its_row, one.is_from_own_pile, one.line_number))
        for kind in kinds:
            place, table = kind.rows[0]
            yield kind, place, table, table.name + f"_to_{kind.name}" * (table in seen)
            seen.add(table)

    def end(self) -> Iterator[str]:
        model = self._program.model
        yield _POINTS
        for table, name in model.traits:
            if (table, name) in self._program.set_fields:
                yield recorded(table, "trait", name, name)
        if not self.chosen:
            return
        for table in (model.players, None):
            for name, slot in (table or model).changing.items():
                if slot.type == NUMBER and name != "score" and not name.startswith("_"):
                    yield recorded(
                        table, "measure", f"{capitalised(spaced(name))} at the end", name
                    )
        yield _TOO_MANY.format(most=_MOST_NOTES)
        yield from ['track("Score", total_score)'] * self._tracks_score


def _plain_words(kind: Kind) -> str:
    """Where its words have several blanks, they read badly without them."""
    words = " ".join(kind.words.replace("{}", " ").split()).strip(" ,")
    return words if words and len(kind.arguments) < 2 else spaced(kind.name)
