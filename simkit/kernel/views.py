"""Records as uncompiled code sees them: the same bytes, read as plain Python numbers.

These views refuse a negative index, as compiled code does, and an overflow, which it lets pass.
"""

import ctypes
from functools import cache
from typing import Any, cast

import numpy as np

from .records import Shape, shape_of


@cache
def view_type(record: Any) -> Any:
    """The ctypes structure with this record's layout."""
    fields = shape_of(record).fields
    limits = {field.name: _limits(field.shape) for field in fields}

    def set_field(self: Any, name: str, value: Any) -> None:
        if name not in limits:
            raise AttributeError(f"{record.__name__} has no field {name!r}")
        span = limits[name]
        if span is not None and not span[0] <= value <= span[1]:
            raise OverflowError(f"{record.__name__}.{name} cannot hold {value}")
        ctypes.Structure.__setattr__(self, name, value)

    namespace = {
        "_fields_": [(field.name, ctype_of(field.shape)) for field in fields],
        "__setattr__": set_field,
        "__repr__": lambda self: f"{record.__name__}({plain_values(self)})",
    }
    return type(record.__name__, (ctypes.Structure,), namespace)


def plain_values(value: Any) -> Any:
    """A copy of a view as dictionaries, lists and numbers."""
    if isinstance(value, ctypes.Structure):
        return {field[0]: plain_values(getattr(value, field[0])) for field in value._fields_}
    if isinstance(value, ctypes.Array):
        return [plain_values(entry) for entry in value]
    return value


def ctype_of(shape: Shape) -> Any:
    if shape.record is not None:
        return view_type(cast(Any, shape.record))
    if shape.element is not None:
        return _list_type(ctype_of(shape.element), shape.length, _limits(shape.element))
    return np.ctypeslib.as_ctypes_type(shape.dtype)


def _limits(shape: Shape) -> tuple[int, int] | None:
    if shape.dtype.kind != "i":
        return None
    info = np.iinfo(shape.dtype)
    return int(info.min), int(info.max)


@cache
def _list_type(element: Any, length: int, span: tuple[int, int] | None) -> Any:
    read: Any = ctypes.Array.__getitem__
    write: Any = ctypes.Array.__setitem__

    def get_entry(self: Any, index: Any) -> Any:
        if not isinstance(index, slice) and index < 0:
            raise IndexError(f"negative index {index}")
        return read(self, index)

    def set_entry(self: Any, index: Any, value: Any) -> None:
        if not isinstance(index, slice):
            if index < 0:
                raise IndexError(f"negative index {index}")
            if span is not None and not span[0] <= value <= span[1]:
                raise OverflowError(f"a list of {span[0]} to {span[1]} cannot hold {value}")
        write(self, index, value)

    namespace = {
        "_type_": element,
        "_length_": length,
        "__getitem__": get_entry,
        "__setitem__": set_entry,
        "__repr__": lambda self: repr(plain_values(self)),
    }
    return type("List", (ctypes.Array,), namespace)
