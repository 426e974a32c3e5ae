"""Writes the entries that depend on what a game declares and uses, in the game's own language."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent
from typing import Annotated

from simkit import flow
from simkit import kernel as k
from simkit.flow import primitives, redealing, results

from . import annotations, entries, storage
from .actions import Kind, spaced
from .ledger import capitalised
from .mistakes import Mistake
from .model import is_a
from .program import Program
from .types import NUMBER, Member, Struct, Table, record_class

_MOST_NOTES = 50_000
"""Of one game. The driver's log has room for a few more."""
_MOST_NOTED_KINDS = 50
_TOO_MANY_NOTES = "one game has too many moves for their record: run it with --record summary"


@dataclass(frozen=True)
class Item:
    """A table whose rows can be forbidden, and with a `grant`, measured."""

    table: Table
    grant: str = ""
    about: str = ""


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


def rows_in(kind: Kind) -> list[tuple[int, Table]]:
    types = enumerate(one.type for one in kind.arguments)
    return [
        (place, one.table)
        for place, one in types
        if isinstance(one, Member) and not one.table.is_seats
    ]


def items_of(program: Program) -> list[Item]:
    model, grant = program.model, program.hooks["grant"]
    found = {table: Item(table) for kind in program.actions.kinds for _, table in rows_in(kind)}
    if grant:
        hints = [*annotations.hints_of(grant).items()]
        table = next((model.table_of(one) for _, one in hints if is_a(one, flow.Row)), None)
        if not table:
            cure = "Write (game: Game, player: Player, card: Card), with your own classes."
            raise Mistake(model.line_of(grant, ""), "A grant must say what it gives.", cure)
        about = " ".join((grant.__doc__ or "given at set-up").split()).removesuffix(".")
        found[table] = Item(
            table, 'hook("grant")(game, player, row)', about[:1].lower() + about[1:]
        )
    for cls in (flow.Deck, flow.Hand, flow.Pile):
        for name, slot in model.players.changing.items():
            if isinstance(slot.type, Struct) and issubclass(slot.type.cls, cls):
                table = storage.table_of(slot.type)
                if not found.get(table, Item(table)).grant:
                    about = f"an extra copy, added to the player's {spaced(name)} after set-up"
                    found[table] = Item(table, f"add(row, player.{name})", about)
    return list(found.values())


class EntryCode:
    def __init__(self, program: Program, items: list[Item]) -> None:
        self._program, self._model, self._items = program, program.model, items
        self.dealt = [key for key in self._model.traits if key not in program.set_fields]
        self._is_free = not program.ledger.own
        self._has_scores = bool(program.ledger.labels(k.Score) or program.hooks["points"])
        has_track = "Score" in program.ledger.labels(k.Track)
        self._tracks_score = self._is_free and self._has_scores and not has_track
        self.names = dict(NAMES)

    def text(self) -> str:
        return "\n".join(
            [
                function("set_up()", self._set_up()),
                function("apply(action)", self._apply()),
                "@trusted\n" + function("note_choice(action)", self._note_choice()),
                function("finish()", self._finish()),
                function("redeal_all(seat)", self._redeal()),
                function("invariants()", self._invariants()),
                function("action_info(action, info)", self._action_info()),
                function("grant(gift)", self._grant()),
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
            source = program.first_source + program.first_trait_source + place
            if (table, name) in self.dealt and table:
                yield "for player in game.players:"
                yield f"    dice.dealt[player.seat] = player.seat % plan_of({name!r}).choices"
                yield f"k.seat_traits(dice, plan_of({name!r}), {source}, len(game.players), dice.dealt)"
                yield f"for player in game.players:\n    player.{name} = like(player.{name}, dice.dealt[player.seat])"
            elif (table, name) in self.dealt:
                yield f"game.{name} = like(game.{name}, k.game_trait(dice, plan_of({name!r}), {source}, 0))"
        yield from self._traits(self.dealt)
        yield 'hook("resume")(0, True)'

    def _traits(self, keys: list[tuple[Table | None, str]]) -> Iterator[str]:
        for table, name in keys:
            if table:
                yield f"for player in game.players:\n    record('trait', {name!r}, player, player.{name})"
            else:
                yield f"record('trait', {name!r}, None, game.{name})"

    def _apply(self) -> Iterator[str]:
        if self._program.has_secrets:
            yield "if gives_up(action):\n    return"
        if self._is_free:
            yield f"if ledger({self._moves_channel()!r}, k.Channel).log:\n    note_choice(action)"
        if (None, "turns") not in self._program.set_fields:
            yield "game.turns += 1"
        yield 'hook("resume")(action, False)'

    def _moves_channel(self) -> str:
        if "moves" not in self.names:
            kinds = {
                one.name: capitalised(_plain_words(one)) for one in self._program.actions.kinds
            }
            mark = k.Events("Chosen", lambda _data: kinds, group="moves")
            self.names["moves"] = self._program.ledger.declare("chosen", Annotated[k.Channel, mark])
        name: str = self.names["moves"]
        return name

    def _note_choice(self) -> Iterator[str]:
        if not self._is_free:
            return
        plan = self._program.ledger
        yield f"sums = ledger({plan.working('notes')!r})"
        yield f"if sums > {_MOST_NOTES}:\n    return"
        yield f"seat, sums = progress().mover, sums + 2\nk.note(ledger({self._moves_channel()!r}, k.Channel), seat, action & 255)"
        if self._tracks_score:
            yield f"if game.turns // len(game.players) > ledger({plan.working('rounds')!r}):"
            yield "    set_ledger('rounds', game.turns // len(game.players))"
            yield "    track('Score', total_score)\n    sums += len(game.players)"
        offers = list(self._picks())
        if offers:
            yield "offered, last = k.fresh(k.Moves), -1\nhook('legal')(offered)"
            yield "for place in range(offered.count):\n    one = offered.actions[place]"
        for kind, place, channel in offers:
            row = f"argument({kind.number}, {place}, one)"
            yield f"    if one & 255 == {kind.number} and {row} >= 0 and {row} * 256 + {kind.number} != last:"
            yield f"        last, sums = {row} * 256 + {kind.number}, sums + 1"
            yield f"        k.note(ledger({channel!r}, k.Channel), seat, {row})"
        yield from self._taken
        yield "set_ledger('notes', sums)"

    def _picks(self) -> Iterator[tuple[Kind, int, str]]:
        """The first kind that acquires a table's rows gives that table its pick rates."""
        plan, self._taken, groups = self._program.ledger, [], set[str]()
        kinds = [one for one in self._program.actions.kinds if rows_in(one)][:_MOST_NOTED_KINDS]
        for kind in sorted(kinds, key=lambda one: one.is_from_own_pile):
            (place, table), words = rows_in(kind)[0], _plain_words(kind)
            group = f"{table.name}_to_{kind.name}" if table.name in groups else table.name
            groups.add(group)
            mark = k.Events(capitalised(words), table.name, "taken", group=group)
            taken, row = (
                plan.declare(kind.name, Annotated[k.Channel, mark]),
                f"argument({kind.number}, {place}, action)",
            )
            self._taken += [
                f"if action & 255 == {kind.number} and {row} >= 0:",
                f"    k.note(ledger({taken!r}, k.Channel), seat, {row})",
            ]
            if not is_a(table.cls, flow.Place):
                mark = k.Events(f"Could {words}", table.name, "offered", group=group)
                yield kind, place, plan.declare(f"could_{kind.name}", Annotated[k.Channel, mark])

    def _finish(self) -> Iterator[str]:
        if ("winning", "") in self._program.needed:
            yield "lose_unless_won()"
        yield "if not ledger('kept'):\n    return"
        yield "for player in game.players:\n    for source, points in points_of(player):"
        yield "        record('score', source, player, points)"
        yield from self._traits([key for key in self._model.traits if key not in self.dealt])
        if not self._is_free:
            return
        for table, holder in ((self._model.players, "player"), (None, "game")):
            for name, slot in (table or self._model).changing.items():
                if slot.type == NUMBER and name != "score" and not name.startswith("_"):
                    label, who = (
                        f"{capitalised(spaced(name))} at the end",
                        "player" if table else None,
                    )
                    yield (
                        "for player in game.players:\n    " * bool(table)
                        + f"record('measure', {label!r}, {who}, {holder}.{name})"
                    )
        yield f"if ledger('notes') > {_MOST_NOTES}:\n    fail({_TOO_MANY_NOTES!r})"
        if self._tracks_score:
            yield "track('Score', total_score)"

    def _redeal(self) -> Iterator[str]:
        yield "forget_the_future()"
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
        if "redeal" in self._program.rulebook.details:
            yield "hook('redeal')(root('state'), root('rules'), seat)"

    def _invariants(self) -> Iterator[str]:
        yield from (f"check_conservation(game.{name})" for name in self._program.stocks)
        if self._program.hooks["invariants"]:
            yield "hook('invariants')(game)"

    def _action_info(self) -> Iterator[str]:
        groups = [one.table for one in self._items]
        for kind in self._program.actions.kinds:
            for place, table in rows_in(kind):
                row = f"argument({kind.number}, {place}, action)"
                yield f"if action & 255 == {kind.number} and {row} >= 0:"
                yield f"    k.involve(info, {groups.index(table)}, {row})"

    def _grant(self) -> Iterator[str]:
        yield "player = like(game.players, gift.seat)"
        for group, item in enumerate(self._items):
            if item.grant:
                yield f"if gift.item.group == {group}:"
                yield f"    row = like(game.{item.table.name}, gift.item.row)\n    {item.grant}"


def _plain_words(kind: Kind) -> str:
    return " ".join(kind.words.replace("{}", " ").split()).strip(" ,") or spaced(kind.name)
