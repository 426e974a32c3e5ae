"""The one file that touches Numba's private parts. Only the compiler's process imports it.

Whatever it replaces or leans on is checked first. Otherwise a rename in Numba would leave a patch
unused, and a negative index, say, would silently wrap round again.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import callconv, cgutils, codegen
from numba.core.registry import CPUDispatcher
from numba.np import arrayobj

from .primitives import ENTRY_WORDS

EXPECTED = {
    (cgutils, "do_boundscheck"): "context, builder, ind, dimlen, axis",
    (cgutils, "get_item_pointer2"): (
        "context, builder, data, shape, strides, layout, inds, wraparound, boundscheck"
    ),
    (arrayobj, "fix_integer_index"): "context, builder, idxty, idx, size",
    (codegen.JITCodeLibrary, "_optimize_functions"): "self, ll_module",
    (codegen.JITCodeLibrary, "finalize"): "self",
    (codegen.JITCodeLibrary, "get_pointer_to_function"): "self, name",
    (codegen.JITCPUCodegen, "_library_class"): "codegen, name",
    (codegen.JITCPUCodegen, "set_env"): "self, env_name, env",
    (CPUDispatcher, "compile"): "self, sig",
    (CPUDispatcher, "get_call_template"): "self, args, kws",
    (callconv.CPUCallConv, "call_function"): "self, builder, callee, resty, argtys, args, attrs",
}
"""The parameters of each. `primitives.call` relies on the last one's convention."""

translated: list[Any] = []
"""The dispatcher of every rule that has been reached."""
failures: list[tuple[Callable[..., Any], Exception]] = []
"""Each rule that failed, innermost first. Its callers' errors keep only the text of its own."""


def _require_expected() -> None:
    for (owner, name), parameters in EXPECTED.items():
        found = getattr(owner, name, None)
        if not callable(found) or ", ".join(inspect.signature(found).parameters) != parameters:
            raise ImportError(
                f"Numba {numba.__version__} has no {owner.__name__}.{name}({parameters}), which "
                "simkit needs. Install the Numba that simkit asks for."
            )


class _TranslatedOnly(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _RuleDispatcher(CPUDispatcher):  # type: ignore[misc]
    def compile(self, signature: Any) -> Any:
        try:
            return super().compile(signature)
        except Exception as error:
            failures.append((self.py_func, error))
            raise

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # One copy of a rule serves every width of integer and every constant.
        return super().get_call_template(
            tuple(map(_widened, args)), {name: _widened(kind) for name, kind in kws.items()}
        )


def _widened(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


@cache
def dispatcher_for(function: Callable[..., Any]) -> Any:
    options = {
        "nopython": True,
        "boundscheck": function.__dict__["checks_bounds"],
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "_nrt": False,  # Rules never allocate, so they need no reference counts.
    }
    dispatcher = _RuleDispatcher(function, targetoptions=options)
    translated.append(dispatcher)
    return dispatcher


def _index_as_given(context: Any, builder: Any, kind: Any, index: Any, _size: Any) -> Any:
    return context.cast(builder, index, kind, types.intp)


def _pointer_without_wrapping(plain: Any, *args: Any, **options: Any) -> Any:
    return plain(*args[:7], **(options | {"wraparound": False}))


def _check_index(context: Any, builder: Any, index: Any, length: Any, _axis: Any = None) -> None:
    """One comparison, where Numba makes two: without its sign, a negative index is huge."""
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))


_require_expected()
codegen.JITCPUCodegen._library_class = _TranslatedOnly
codegen.JITCPUCodegen.set_env = lambda *_: None
cgutils.do_boundscheck = _check_index
# A negative index is a fault, as it is uncompiled. Not wrapping it round is also faster.
arrayobj.fix_integer_index = _index_as_given
cgutils.get_item_pointer2 = partial(_pointer_without_wrapping, cgutils.get_item_pointer2)

alloca_once, memset, raw_memcpy = cgutils.alloca_once, cgutils.memset, cgutils.raw_memcpy


def call_address(context: Any, builder: Any, address: Any, words: list[Any]) -> Any:
    """Call the entry that lies there, and pass on any error that it raises."""
    kinds, convention = [types.int64] * len(words), context.call_conv
    pointer = convention.get_function_type(types.int64, kinds).as_pointer()
    return _called(context, builder, builder.inttoptr(address, pointer), types.int64, kinds, words)


def _called(context: Any, builder: Any, callee: Any, gives: Any, kinds: Any, values: Any) -> Any:
    status, result = context.call_conv.call_function(builder, callee, gives, kinds, values)
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return result


def exported(symbol: str, result: Any) -> str:
    """The IR of a function with a known name, and the signature that `primitives.call` uses."""
    context, signature = result.target_context, result.signature
    convention, module = context.call_conv, context.create_module(symbol)
    words = convention.get_function_type(types.int64, [types.int64] * ENTRY_WORDS)
    entry = ir.Function(module, words, symbol)
    builder = ir.IRBuilder(entry.append_basic_block())
    arguments = [
        word if kind == types.int64 else builder.inttoptr(word, context.get_value_type(kind))
        for word, kind in zip(convention.get_arguments(entry), signature.args, strict=False)
    ]
    callee = context.declare_function(module, result.fndesc)
    value = _called(context, builder, callee, signature.return_type, signature.args, arguments)
    if signature.return_type == types.none:
        value = context.get_constant(types.int64, 0)
    else:
        value = context.cast(builder, value, signature.return_type, types.int64)
    convention.return_value(builder, value)
    return str(module)


def modules(library: Any, seen: set[Any]) -> Iterator[Any]:
    """The LLVM modules of a library and of all that it calls, apart from those in `seen`."""
    if library not in seen:
        seen.add(library)
        yield library._final_module
        for callee in library._linking_libraries:
            yield from modules(callee, seen)


def out_of_line_symbols() -> list[str]:
    own = (rule for rule in translated if "out_of_line" in rule.py_func.__dict__)
    return [one.fndesc.llvm_func_name for rule in own for one in rule.overloads.values()]


def function_of(result: Any) -> Any:
    return result.type_annotation.func_id.func
