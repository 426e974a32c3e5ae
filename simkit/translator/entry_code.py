"""Writes the entries that depend on what a game declares and uses, in the game's own language."""

from collections.abc import Iterator
from textwrap import indent
from typing import Annotated

from simkit import flow
from simkit import kernel as k
from simkit.flow import primitives, redealing, results

from . import annotations, entries, storage
from .actions import spaced
from .mistakes import Mistake
from .model import is_a
from .program import Item, Program
from .recording_code import RecordingCode, recorded
from .types import Struct, record_class

_DEALT_TO_PLAYERS = """\
plan = plan_of({name!r})
for player in game.players:
    dice.dealt[player.seat] = player.seat % plan.choices
k.seat_traits(dice, plan, {source}, len(game.players), dice.dealt)
for player in game.players:
    player.{name} = like(player.{name}, dice.dealt[player.seat])"""
_DEALT_TO_GAME = (
    "game.{name} = like(game.{name}, k.game_trait(dice, plan_of({name!r}), {source}, 0))"
)


NAMES = {
    **vars(primitives),
    **vars(redealing),
    **vars(results),
    **vars(entries),
    **vars(flow),
    "k": k,
}


def function(signature: str, lines: Iterator[str] | list[str]) -> str:
    body = "\n".join(["game = the_game()", *lines])
    return f"def {signature}:\n{indent(body, '    ')}\n"


def items_of(program: Program) -> list[Item]:
    """A game that lists its moves has just the items that it grants."""
    model, is_pinned = program.model, bool(program.hooks["moves"])
    rows = (table for kind in program.actions.kinds for _, table in kind.rows if not is_pinned)
    found = {table: Item(table) for table in rows}
    for place, grant in enumerate(program.hooks["grant"]):
        hints = annotations.hints_of(grant).values()
        table = next((model.table_of(one) for one in hints if is_a(one, flow.Row)), None)
        if not table:
            cure = "Write (game: Game, player: Player, card: Card), with your own classes."
            raise Mistake(model.line_of(grant, ""), "A grant must say what it gives.", cure)
        about = " ".join((grant.__doc__ or "given at set-up").split()).removesuffix(".")
        call = f'hook("grant")[{place}](game, player, row)'
        found[table] = Item(table, call, about[:1].lower() + about[1:])
    for cls in (flow.Deck, flow.Hand, flow.Pile) if not is_pinned else ():
        for name, slot in model.players.changing.items():
            if isinstance(slot.type, Struct) and issubclass(slot.type.cls, cls):
                table = storage.table_of(slot.type)
                if not found.get(table, Item(table)).grant:
                    about = f"an extra copy, added to the player's {spaced(name)} after set-up"
                    found[table] = Item(table, f"add(row, player.{name})", about)
    return list(found.values())


class EntryCode:
    def __init__(self, program: Program) -> None:
        self._program, self._model, self._items = program, program.model, program.items
        self.dealt = [key for key in self._model.traits if key not in program.set_fields]
        self._recording = RecordingCode(program)
        self.names = dict(NAMES)

    def text(self) -> str:
        return "\n".join(
            [
                function("set_up()", self._set_up()),
                function("apply(action)", self._apply()),
                "@trusted\n" + function("note_choice(action)", self._recording.choice()),
                function("finish()", self._finish()),
                function("redeal_all(seat)", self._redeal()),
                function("invariants()", self._invariants()),
                function("action_info(action, info)", self._action_info()),
                function("grant(gift)", self._grant()),
                *self._policies(),
            ]
        )

    def _set_up(self) -> Iterator[str]:
        program = self._program
        yield "start_table()"
        if self.dealt:
            draws = Annotated[list[k.Int32], program.first_source + program.source_count]
            seats = Annotated[list[k.Int16], self._model.seats]
            self.names["Dice"] = record_class("Dice", {"draws": draws, "dealt": seats}, k.GameState)
            yield "dice = k.fresh(Dice)\ndice.seed = progress().seed"
        for place, (table, name) in enumerate(self._model.traits):
            if (table, name) in self.dealt:
                source = program.first_source + program.first_trait_source + place
                yield (_DEALT_TO_PLAYERS if table else _DEALT_TO_GAME).format(
                    name=name, source=source
                )
                yield recorded(table, "trait", name, name)
        yield 'hook("resume")(0, True)'

    def _apply(self) -> Iterator[str]:
        if self._program.has_secrets:
            yield "if gives_up(action):\n    return"
        if chosen := self._recording.chosen:
            yield f"if ledger({chosen!r}, k.Channel).log:\n    note_choice(action)"
        if (None, "turns") not in self._program.set_fields:
            yield "game.turns += 1"
        yield 'hook("resume")(action, False)'

    def _finish(self) -> Iterator[str]:
        if ("winning", "") in self._program.needed:
            yield "lose_unless_won()"
        yield "if not ledger('kept'):\n    return"
        yield from self._recording.end()

    def _redeal(self) -> Iterator[str]:
        imagines = ("imagining", "") in self._program.needed
        yield "forget_the_future()"
        if imagines:
            yield "leave_first_draws(True)"
        if self._program.has_secrets:
            yield "guess_values(seat)"
        for name in self._program.stocks:
            piles = (
                one
                for table in (None, *self._program.tables)
                for one in self._program.objects(table)
            )
            if any("_pool" in one.slots and storage.table_of(one).name == name for one in piles):
                yield f"redeal(game.{name}, seat)"
        if imagines:
            yield "leave_first_draws(False)"
        if self._program.hooks["redeal"]:
            yield "hook('redeal')(game, like(game.players, seat))"

    def _policies(self) -> Iterator[str]:
        for place, one in enumerate(self._program.rulebook.details.get("policies", {}).values()):
            self.names[f"choose_{place}"] = one.choose
            options = "".join(f", options.values[{n}]" for n in range(len(one.options)))
            chosen = f"choose_{place}(game, like(game.players, mover()){options})"
            yield function(f"policy_{place}(options, moves)", [f"return number_of({chosen})"])

    def _invariants(self) -> Iterator[str]:
        yield from (f"check_conservation(game.{name})" for name in self._program.stocks)
        if self._program.hooks["invariants"]:
            yield "if progress().has_begun:\n    hook('invariants')(game)"

    def _action_info(self) -> Iterator[str]:
        groups = [one.table for one in self._items]
        for kind in self._program.actions.kinds:
            if hasattr(kind.cls, "involves"):
                self.names[f"move_{kind.number}"] = kind.cls
                move = f"as_move(move_{kind.number}, action)"
                yield f"if action & 255 == {kind.number}:"
                yield f"    for row in {move}.involves(game, like(game.players, mover())):"
                yield "        involve(info, row)"
                continue
            for place, table in kind.rows if not self._program.hooks["moves"] else ():
                row = f"argument({kind.number}, {place}, action)"
                yield f"if action & 255 == {kind.number} and {row} >= 0:"
                yield f"    k.involve(info, {groups.index(table)}, {row})"

    def _grant(self) -> Iterator[str]:
        yield "player = like(game.players, gift.seat)"
        for group, item in enumerate(self._items):
            if item.grant:
                yield f"if gift.item.group == {group}:"
                yield f"    row = like(game.{item.table.name}, gift.item.row)\n    {item.grant}"
