"""The one file that touches Numba's private parts. Only the compiler's process imports it.

Whatever it replaces or leans on is checked first. Otherwise a rename in Numba would leave a patch
unused, and a negative index, say, would silently wrap round again.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numba
from llvmlite import ir
from numba import types
from numba.core import callconv, cgutils, codegen, lowering
from numba.core import ir as statements
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.registry import CPUDispatcher
from numba.np import arrayobj

from .calling import ENTRY_WORDS

if TYPE_CHECKING:
    from .guards import Guards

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
    (codegen.JITCPUCodegen, "insert_unresolved_ref"): "self, builder, fnty, name",
    (lowering.Lower, "lower_inst"): "self, inst",
    (callconv.CPUCallConv, "_return_errcode_raw"): "self, builder, code",
    (CPUDispatcher, "compile"): "self, sig",
    (CPUDispatcher, "get_call_template"): "self, args, kws",
    (callconv.CPUCallConv, "call_function"): "self, builder, callee, resty, argtys, args, attrs",
}
"""The parameters of each. `primitives.call` relies on the last one's convention."""

translated: list[Any] = []
"""The dispatcher of every rule that has been reached."""
failures: list[tuple[Callable[..., Any], Exception]] = []
"""Each rule that failed, innermost first. Its callers' errors keep only the text of its own."""
guarding: "Guards | None" = None
"""What adds guards to the functions that are being translated."""
_loop_depths: dict[Any, int] = {}
"""How deep loops nest in each translated function, with those of the rules that it calls."""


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


@dataclass(frozen=True)
class Site:
    """The point that a function's translation has reached."""

    context: Any
    builder: Any

    @property
    def call_context(self) -> Any:
        return self.builder.function.args[1]

    def fail_if(self, condition: Any, kind: type[Exception], message: str) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            self.context.call_conv.return_user_exc(self.builder, kind, (message,))


def _call_with_same_context(plain: Any) -> Any:
    """Numba gives each call a new place for its error. Ours is the start of a `Context`."""

    def call_function(convention: Any, builder: Any, *arguments: Any, **options: Any) -> Any:
        status, result = plain(convention, builder, *arguments, **options)
        call, parameters = status.code, builder.function.args
        unwanted, block = call.args[1], call.parent.instructions
        if len(parameters) > 1 and parameters[1].type == unwanted.type:
            for instruction in block[block.index(call) :]:
                instruction.replace_usage(unwanted, parameters[1])
        return status, result

    return call_function


def _return_with_line(_convention: Any, builder: Any, status: Any) -> None:
    """Any status from 1 up is an error. The first of the game's lines that it meets replaces 1."""
    if line := getattr(builder, "failing_status", None):
        is_unplaced = builder.icmp_signed("==", status, status.type(1))
        status = builder.select(is_unplaced, status.type(line), status)
    builder.ret(status)


def _declare_recursive(_codegen: Any, builder: Any, kind: Any, name: str) -> Any:
    """Numba's own linker would fill in a pointer for rules that call each other."""
    return cgutils.get_or_insert_function(builder.module, kind, name)


def _with_guards(plain: Any) -> Any:
    def lower_inst(lower: Any, statement: Any) -> None:
        if guarding is None:
            plain(lower, statement)
            return
        if not hasattr(lower, "guarded"):
            lower.guarded = _Guarded(guarding, lower)
        lower.guarded.before(statement)
        plain(lower, statement)
        lower.guarded.after(statement)

    return lower_inst


class _Guarded:
    """Finds the places in one function that need a guard."""

    def __init__(self, guards: "Guards", lower: Any) -> None:
        self._guards, self._lower, self._unset = guards, lower, _maybe_unset(lower)
        self._is_short: dict[int, Any] = {}  # A variable for each loop over a range, by its line.
        function, blocks = lower.func_ir.func_id.func, lower.blocks
        loops = compute_cfg_from_blocks(blocks).loops()
        around = {label: sum(label in loop.body for loop in loops.values()) for label in blocks}
        depths = {label: around[label] + self._called_depth(blocks[label]) for label in blocks}
        _loop_depths[function] = max(depths.values())
        # Whatever its shape, every cycle has a jump back. The kernel's are all short.
        jumps = [(label, to) for label in blocks for to in blocks[label].terminator.get_targets()]
        is_kernel = str(function.__module__).startswith("simkit.kernel")
        starts, self._loops = {to for label, to in jumps if to <= label}, {}
        for start in starts if guards.watches_loops and not is_kernel else ():
            inside = loops[start].body if start in loops else blocks
            nested = 1 + max(depths[label] for label in inside) - around[start]
            self._loops[id(blocks[start].body[0])] = blocks[start], nested

    def before(self, statement: Any) -> None:
        guards, lower = self._guards, self._lower
        site = Site(lower.context, lower.builder)
        lower.builder.failing_status = guards.status_at(statement.loc.filename, statement.loc.line)
        if id(statement) in self._loops:
            block, nested = self._loops[id(statement)]
            guards.loop_goes_round(site, self._shortness(block), nested)
        value = statement.value if isinstance(statement, statements.Assign) else statement
        if _operation(value) == "call" and isinstance(self._kind(value.func), types.RecursiveCall):
            guards.rule_recurses(site)
        used = value.list_vars() if isinstance(value, statements.Inst) else ()
        for name in sorted({one.name for one in used} & self._unset):
            guards.record_may_be_unset(site, name.partition(".")[0], lower.loadvar(name))

    def after(self, statement: Any) -> None:
        lower, builder = self._lower, self._lower.builder
        is_start = _operation(getattr(statement, "value", None)) == "getiter"
        if is_start and isinstance(kind := self._kind(statement.target), types.RangeIteratorType):
            fields = lower.context.make_helper(builder, kind, lower.loadvar(statement.target.name))
            count = builder.load(fields.count)
            passes = lower.context.cast(builder, count, kind.yield_type, types.int64)
            is_short = self._guards.is_short(Site(lower.context, builder), passes)
            builder.store(is_short, self._variable_for(statement.loc.line))

    def _shortness(self, block: Any) -> Any:
        """For the loop that starts with this block, or None if its length is never known."""
        for step in block.find_exprs("iternext"):
            if isinstance(self._kind(step.value), types.UniTupleIter):
                return cgutils.true_bit
            if isinstance(self._kind(step.value), types.RangeIteratorType):
                return self._lower.builder.load(self._variable_for(step.loc.line))
        return None

    def _variable_for(self, line: int) -> Any:
        if line not in self._is_short:
            self._is_short[line] = alloca_once(self._lower.builder, ir.IntType(1))
        return self._is_short[line]

    def _called_depth(self, block: Any) -> int:
        called = (self._kind(call.func) for call in block.find_exprs("call"))
        rules = (one.dispatcher.py_func for one in called if isinstance(one, types.Dispatcher))
        return max((_loop_depths.get(rule, 0) for rule in rules), default=0)

    def _kind(self, variable: Any) -> Any:
        return self._lower.typeof(variable.name)


def _operation(value: Any) -> str | None:
    return value.op if isinstance(value, statements.Expr) else None


def _maybe_unset(lower: Any) -> set[str]:
    """The variables for records that some path reaches with no value. Numba makes them null."""
    sources = [
        (statement.target.name, statement.value)
        for block in lower.blocks.values()
        for statement in block.find_insts(statements.Assign)
        if isinstance(lower.typeof(statement.target.name), types.Record)
    ]
    unset = {name for name, value in sources if _operation(value) in ("null", "undef")}
    copies = [(name, value.name) for name, value in sources if isinstance(value, statements.Var)]
    while more := {name for name, source in copies if source in unset} - unset:
        unset |= more
    return unset


_require_expected()
callconv.CPUCallConv.call_function = _call_with_same_context(callconv.CPUCallConv.call_function)
callconv.CPUCallConv._return_errcode_raw = _return_with_line
lowering.Lower.lower_inst = _with_guards(lowering.Lower.lower_inst)
codegen.JITCPUCodegen.insert_unresolved_ref = _declare_recursive
codegen.JITCPUCodegen._library_class = _TranslatedOnly
codegen.JITCPUCodegen.set_env = lambda *_: None
cgutils.do_boundscheck = _check_index
# A negative index is a fault, as it is uncompiled. Not wrapping it round is also faster.
arrayobj.fix_integer_index = _index_as_given
cgutils.get_item_pointer2 = partial(_pointer_without_wrapping, cgutils.get_item_pointer2)

alloca_once, memset, raw_memcpy = cgutils.alloca_once, cgutils.memset, cgutils.raw_memcpy
for_range_slice = cgutils.for_range_slice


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
    if guarding:
        guarding.entry_begins(Site(context, builder))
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
