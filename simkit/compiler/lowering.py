"""Teaches Numba what records, rules, vocabularies and the primitives are.

Only the compiler's process imports this.
"""

import types as python_types
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, overload, type_callable, typeof_impl

from simkit.kernel import primitives as of_games
from simkit.kernel.primitives import MIX_FIRST, MIX_SECOND, MIX_STEP
from simkit.kernel.records import Record, shape_of
from simkit.kernel.words import Words

from . import primitives
from .calling import RuleFault
from .guards import context_field, heed_alarm
from .numba_internals import (
    Site,
    alloca_once,
    call_address,
    dispatcher_for,
    for_range_slice,
    memset,
    raw_memcpy,
)

_BYTES = ir.IntType(8).as_pointer()
_LARGE_RECORD = 16 << 10
_COPIED_AT_ONCE = 128
# Numba's own ways of typing these, taken before ours replace them.
_type_of_other_class = typeof_impl.dispatch(type)
_type_of_other_enum = typeof_impl.dispatch(type(Words))


def record_type(record: type[Record]) -> Any:
    return numba.from_dtype(_without_flag_lists(shape_of(record).dtype))


def _without_flag_lists(dtype: Any) -> Any:
    """Numba has no lists of booleans inside a record, so compiled rules see bytes of 0 and 1."""
    if dtype.subdtype:
        element, lengths = dtype.subdtype
        return np.dtype((np.int8 if element == np.bool_ else _without_flag_lists(element), lengths))
    if dtype.names:
        fields = [(name, _without_flag_lists(dtype[name])) for name in dtype.names]
        return np.dtype(fields, align=True)
    return dtype


def _type_of_function(function: Any, _context: Any) -> Any:
    is_rule = "checks_bounds" in function.__dict__
    return types.Dispatcher(dispatcher_for(function)) if is_rule else None


def _type_of_class(value: Any, context: Any) -> Any:
    if issubclass(value, Record):
        return types.TypeRef(record_type(value))
    return _type_of_other_class(value, context)


def _type_of_enum(value: Any, context: Any) -> Any:
    # As a module of integer constants, a vocabulary mixes freely with other numbers.
    return types.Module(value) if issubclass(value, Words) else _type_of_other_enum(value, context)


typeof_impl.register(python_types.FunctionType, _type_of_function)
typeof_impl.register(type, _type_of_class)
typeof_impl.register(type(Words), _type_of_enum)
typeof_impl.register(Words, lambda _value, _context: types.int64)


def _primitive(function: Any, typer: Any, *accepts: Any) -> Callable[[Any], Any]:
    """Register code that is generated inside the calling rule."""
    type_callable(function)(lambda _context: typer)
    register: Callable[[Any], Any] = lower_builtin(function, *accepts)
    return register


def _words(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    pairs = zip(args, signature.args, strict=True)
    return [context.cast(builder, value, kind, types.int64) for value, kind in pairs]


@_primitive(of_games.fresh, lambda record: record.instance_type, types.TypeRef)
def _fresh(context: Any, builder: Any, signature: Any, _args: Any) -> Any:
    size = signature.return_type.size
    if size > _LARGE_RECORD:
        builder.function.attributes.add("noinline")  # Or each caller would have room for it.
        heed_alarm(Site(context, builder))
    # Not as one array, which Numba would zero with a store that takes LLVM hours if it is large.
    space = alloca_once(builder, ir.IntType(64), size=max((size + 7) // 8, 1))
    memset(builder, space, ir.Constant(ir.IntType(64), size), 0)
    return builder.bitcast(space, context.get_value_type(signature.return_type))


@_primitive(
    of_games.view, lambda record, address: record.instance_type, types.TypeRef, types.Integer
)
def _view(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.inttoptr(args[1], context.get_value_type(signature.return_type))


@_primitive(primitives.address_of, lambda record: types.int64, types.Record)
def _address_of(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.ptrtoint(args[0], ir.IntType(64))


@_primitive(of_games.bit_count, lambda bits: types.int64, types.Integer)
def _bit_count(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ctpop(*_words(context, builder, signature, args))


@_primitive(primitives.differences, lambda one, other: types.int64, *[types.Integer] * 2)
def _differences(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    lanes = ir.VectorType(ir.IntType(16), primitives.LANES).as_pointer()
    addresses = _words(context, builder, signature, args)
    vectors = [builder.load(builder.inttoptr(address, lanes), align=2) for address in addresses]
    bits = builder.bitcast(builder.icmp_signed("!=", *vectors), ir.IntType(primitives.LANES))
    return builder.zext(bits, ir.IntType(64))


@_primitive(primitives.add_scaled, lambda target, source, factor: types.none, *[types.Integer] * 3)
def _add_scaled(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    lanes = ir.VectorType(ir.IntType(32), primitives.LANES)
    *addresses, factor = _words(context, builder, signature, args)
    target, source = (builder.inttoptr(address, lanes.as_pointer()) for address in addresses)
    zeros = ir.Constant(lanes, None)
    first = builder.insert_element(zeros, builder.trunc(factor, lanes.element), lanes.element(0))
    terms = builder.mul(builder.load(source, align=4), builder.shuffle_vector(first, zeros, zeros))
    builder.store(builder.add(builder.load(target, align=4), terms), target, align=4)
    return context.get_dummy_value()


@_primitive(primitives.copy_bytes, lambda target, source, size: types.none, *[types.Integer] * 3)
def _copy_bytes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Past 2 KB the C library's copy uses `rep movsb`, which some processors make very slow."""
    *addresses, size = _words(context, builder, signature, args)
    block = ir.VectorType(ir.IntType(8), _COPIED_AT_ONCE)
    step = size.type(_COPIED_AT_ONCE)
    last = builder.sub(size, step)

    def copy(offset: Any) -> None:
        ends = (builder.inttoptr(builder.add(at, offset), block.as_pointer()) for at in addresses)
        target, source = ends
        builder.store(builder.load(source, align=1), target, align=1)

    with builder.if_else(builder.icmp_signed("<", size, step)) as (if_small, if_large):
        with if_small:
            raw_memcpy(builder, *(builder.inttoptr(at, _BYTES) for at in addresses), size, 1)
        with if_large:
            with for_range_slice(builder, size.type(0), last, step) as (offset, _):
                copy(offset)
            copy(last)
    return context.get_dummy_value()


@_primitive(primitives.clear_bytes, lambda target, size: types.none, *[types.Integer] * 2)
def _clear_bytes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, size = _words(context, builder, signature, args)
    memset(builder, builder.inttoptr(target, _BYTES), size, 0)
    return context.get_dummy_value()


@_primitive(
    primitives.call, lambda entry, first, second, third, fourth: types.int64, *[types.Integer] * 5
)
def _call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    entry, *words = _words(context, builder, signature, args)
    return call_address(context, builder, entry, words)


def _type_of_require(holds: Any, fault: Any, number: Any) -> Any:
    return types.none if isinstance(fault, types.StringLiteral) else None


@_primitive(primitives.require, _type_of_require, types.Boolean, types.StringLiteral, types.Any)
def _require(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    site, is_broken = Site(context, builder), builder.not_(args[0])
    with builder.if_then(is_broken, likely=False):
        number = context.cast(builder, args[2], signature.args[2], types.int64)
        builder.store(number, context_field(site, "number"))
    site.fail_if(is_broken, RuleFault, signature.args[1].literal_value)
    return context.get_dummy_value()


def _mix(seed: Any, index: Any) -> Any:
    bits = np.uint64(seed) + np.uint64(MIX_STEP) * np.uint64(index + 1)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(MIX_FIRST)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(MIX_SECOND)
    return np.int64(bits ^ (bits >> np.uint64(31)))


def _mix_for(seed: Any, index: Any) -> Any:
    return _mix


overload(of_games.mix)(_mix_for)
