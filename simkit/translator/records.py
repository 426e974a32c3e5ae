"""The kernel's records for a game: its state and its rules."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from simkit import kernel as k
from simkit.kernel.records import EACH_SEAT, Default, shape_of

from . import storage
from .features import Features, own_features
from .mistakes import Mistake
from .model import Model, length_of
from .outline import Outline
from .program import Program
from .types import Slice, Table, record_class


def _list(element: Any, *marks: Any) -> Any:
    return Annotated[list[element], *marks]


def types_of(program: Program, outline: Outline) -> dict[str, Any]:
    free = partial(Features, program, outline.sites, outline.is_score_public)
    return {
        "state": _state_type(program, outline),
        "rules": _rules_type(program, outline),
        "ledger": outline.ledger.record_type(program.model),
        "features": own_features(program) or free().record(),
    }


def _state_type(program: Program, outline: Outline) -> Any:
    fields = storage.hints_of(storage.progress_slots(outline.sources))
    fields["slots"] = _list(k.Int64, max(outline.slots, 1))
    fields["stack"] = _list(k.Int64, max(outline.stack, 1))
    own = {"progress": record_class("Progress", fields | outline.kept), "table": program.table_type}
    return _extended(program, "state", own)


@dataclass
class _MoreRoom:
    """Advice that is worded only if it is needed, as finding its line means parsing the game."""

    model: Model
    table: Table

    def __str__(self) -> str:
        cls, line = self.table.cls, self.model.line_of(self.table.cls, "")
        place = f"{line.file}, line {line.number}" if line else "the rules"
        return f"give the class {cls.__name__} a room= above {self.table.room}, in {place}"


def _rules_type(program: Program, outline: Outline) -> Any:
    model, dealt = program.model, outline.dealt
    fields = storage.columns_of(model.given)
    for name, slot in model.players.given.items():
        if isinstance(slot.type, Slice) or name in fields:
            cause = f"{name} cannot come from the data for each player."
            cure = "Give it a name of its own, and a list one length: Annotated[list[int], 3]."
            raise Mistake(model.line_of(model.players.cls, name), cause, cure)
        defaults = [
            one for one in getattr(slot.hint, "__metadata__", ()) if isinstance(one, Default)
        ]
        fields |= {
            name: _list(slot.hint, k.Seats(model.seats), EACH_SEAT, *defaults),
            f"{name}_count": k.Int16,
        }
    for name, one in model.tables.items():
        row = record_class(
            one.cls.__name__, storage.columns_of(one.given) or {"_": Annotated[k.Int8, k.DERIVED]}
        )
        row.more_room = _MoreRoom(model, one)
        fields |= {
            name: _list(row, length_of(one), *[k.DERIVED] * bool(one.joins)),
            f"{name}_count": k.Int16,
        }
    if dealt:
        fields["traits"] = record_class(
            "Traits", dict.fromkeys(dealt, Annotated[k.TraitPlan, Default("dealt")])
        )
    derived = {
        "edition": k.Int64,
        "start": program.table_type,
        "named": _list(k.Int16, max(len(outline.named_rows), 1)),
    }
    derived |= {
        name: _list(k.Int16, model.tables[table].room) for name, (table, _) in outline.cases.items()
    }
    derived |= {f"board_{name}": slot.hint for name, slot in program.boards.items()}
    fields["derived"] = Annotated[record_class("Derived", derived), k.DERIVED]
    return _extended(program, "rules", fields)


def _extended(program: Program, root: str, fields: dict[str, Any]) -> Any:
    base = program.model.base(root)
    for one in shape_of(base).fields:
        if one.name in fields:
            line = program.model.line_of(program.model.game, one.name)
            raise Mistake(line, f"The {root} cannot have a second field {one.name}.", "Rename it.")
    return record_class(root.capitalize(), fields, base)
