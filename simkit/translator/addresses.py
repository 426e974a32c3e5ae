"""The shape of any place, once the game's records are known. Both back ends need it."""

from dataclasses import dataclass

from simkit.kernel.records import Shape

from . import ir
from .ir import Expr, Function, Root, Var

SPAN = 1 << 32
"""An address is kept in the state as its offset in a root, plus this times the root's place."""


@dataclass(frozen=True)
class Shapes:
    roots: dict[str, Shape]

    def of(self, place: Expr) -> Shape:
        match place:
            case Root(name):
                return self.roots[name]
            case Var(rep=Shape() as shape) | ir.View(_, shape):
                return shape
            case ir.Field(base, name):
                found = self.of(base).field(name)
                assert found, f"there is no field {name}"
                return found.shape
            case ir.Index(base):
                element = self.of(base).element
                assert element
                return element
        raise TypeError(f"{place} is no place")

    def overflow(self, place: Expr) -> str:
        if isinstance(place, ir.Field):
            record = self.of(place.base).record
            return f"{record.__name__ if record else ''}.{place.name} cannot hold {{}}"
        return "this list cannot hold a number as large as {}"


def variables_of(function: Function) -> list[Var]:
    found = dict.fromkeys([*function.parameters, *function.results])
    for one in ir.walk(function.body, options=False):
        found |= dict.fromkeys(ir.defined_by(one))
    return list(found)
