"""The kernel's records for a game: its state and its rules."""

from typing import Annotated, Any

from simkit import kernel as k
from simkit.kernel.records import EACH_SEAT, Default, shape_of

from . import storage
from .mistakes import Mistake
from .model import length_of
from .program import Program
from .types import Slice, Slot, record_class
from .waits import Waits


def _list(element: Any, *marks: Any) -> Any:
    return Annotated[list[element], *marks]


def state_type(program: Program, waits: Waits) -> Any:
    fields = storage.hints_of(storage.progress_slots(program.source_count))
    fields["slots"] = _list(k.Int64, max(waits.slot_count, 1))
    fields["stack"] = _list(k.Int64, max(waits.stack_size, 1))
    fields |= {name: shape.record for name, shape in waits.kept.items()}
    own = {"progress": record_class("Progress", fields), "table": program.table_type}
    return _extended(program, "state", own)


def _columns(slots: dict[str, Slot]) -> dict[str, Any]:
    counts = {
        f"{name}_count": k.Int16 for name, slot in slots.items() if isinstance(slot.type, Slice)
    }
    return storage.hints_of(slots) | counts


def rules_type(program: Program, dealt: list[str]) -> Any:
    model = program.model
    fields = _columns(model.given)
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
            one.cls.__name__, _columns(one.given) or {"_": Annotated[k.Int8, k.DERIVED]}
        )
        line = model.line_of(one.cls, "")
        place = f"{line.file}, line {line.number}" if line else "the rules"
        row.more_room = f"give the class {one.cls.__name__} a room= above {one.room}, in {place}"
        fields |= {name: _list(row, length_of(one)), f"{name}_count": k.Int16}
    if dealt:
        fields["traits"] = record_class(
            "Traits", dict.fromkeys(dealt, Annotated[k.TraitPlan, Default("dealt")])
        )
    derived = {
        "edition": k.Int64,
        "start": program.table_type,
        "named": _list(k.Int16, max(len(program.named_rows), 1)),
    }
    derived |= {name: _list(k.Int16, one.room) for (_, one), name in program.cases.items()}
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
