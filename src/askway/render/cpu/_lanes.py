"""Eight numbers at a time, for Numba.

LLVM will not vectorise loops over a triangle's few pixels by itself. These are its portable vector types, which
become AVX2, SSE or NEON. Operators take lanes or plain numbers.
"""

import operator
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from askway._compiling import compiled

WIDTH = 8
Lanes: TypeAlias = Any
Triple = tuple[Lanes, Lanes, Lanes]
_Function = TypeVar("_Function", bound=Callable[..., Any])
INT, LONG = ir.IntType(32), ir.IntType(64)
_FAST = ("contract", "nsz", "arcp", "afn")


def kernel(function: _Function) -> _Function:
    """Compile a function that allocates nothing. Reference counts would have threads fighting over shared arrays."""
    return compiled(function, also_from=Path(__file__).parent, fastmath=set(_FAST), _nrt=False)


def inlined(function: _Function) -> _Function:
    """Compile a part of a kernel."""
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compile_ = numba.njit(error_model="numpy", fastmath=set(_FAST), _nrt=False, forceinline=True, **wrappers)
    return cast(_Function, compile_(function))


@inlined
def dot(a: Triple, b: Triple) -> Lanes:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


FLOATS, INTS, _MASK = (LanesType(dtype) for dtype in (types.float32, types.int32, types.boolean))
VECTORS = {
    kind: ir.VectorType(element, WIDTH)
    for kind, element in ((FLOATS, ir.FloatType()), (INTS, INT), (_MASK, ir.IntType(1)))
}


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, VECTORS[kind])


def shuffle_order(lanes: Any) -> Any:
    return ir.Constant(ir.VectorType(INT, len(lanes)), list(lanes))


def _spread(context: Any, builder: Any, value: Any, given: Any, kind: LanesType) -> Any:
    if isinstance(given, LanesType):
        return value
    first = builder.insert_element(VECTORS[kind](None), context.cast(builder, value, given, kind.dtype), INT(0))
    return builder.shuffle_vector(first, first, shuffle_order([0] * WIDTH))


def _kind_of(*given: Any) -> Any:
    kinds = {each for each in given if isinstance(each, LanesType)}
    return kinds.pop() if len(kinds) == 1 else None


def _define(operations: tuple[Any, ...], emit: Callable[[Any, bool, Any, Any], Any], result: Any = None) -> None:
    def typing(context: Any) -> Any:
        return lambda left, right: (kind := _kind_of(left, right)) and (result or kind)

    def lowering(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = _kind_of(*signature.args)
        left, right = (_spread(context, builder, *pair, kind) for pair in zip(values, signature.args, strict=True))
        return emit(builder, kind == FLOATS, left, right)

    for operation in operations:
        type_callable(operation)(typing)
        for pair in ((LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)):
            lower_builtin(operation, *pair)(lowering)


def _arithmetic(for_floats: str, for_ints: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, is_float, left, right: (
        getattr(builder, for_floats)(left, right, flags=_FAST) if is_float else getattr(builder, for_ints)(left, right)
    )


def _comparison(sign: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, is_float, *sides: (builder.fcmp_ordered if is_float else builder.icmp_signed)(sign, *sides)


def _choice(sign: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, is_float, *sides: builder.select(_comparison(sign)(builder, is_float, *sides), *sides)


def lesser(left: Lanes, right: Lanes) -> Lanes:
    """Lane by lane. NaN on the left gives the right."""


def greater(left: Lanes, right: Lanes) -> Lanes:
    """Lane by lane. NaN on the left gives the right."""


_define((operator.add, operator.iadd), _arithmetic("fadd", "add"))
_define((operator.sub,), _arithmetic("fsub", "sub"))
_define((operator.mul, operator.imul), _arithmetic("fmul", "mul"))
_define((operator.truediv,), _arithmetic("fdiv", "sdiv"))
_define((operator.and_,), _arithmetic("", "and_"))
_define((operator.or_,), _arithmetic("", "or_"))
_define((operator.lshift,), _arithmetic("", "shl"))
_define((operator.rshift,), _arithmetic("", "lshr"))
_define((lesser,), _choice("<"))
_define((greater,), _choice(">"))
for _operation, _sign in ((operator.lt, "<"), (operator.gt, ">"), (operator.ge, ">="), (operator.eq, "==")):
    _define((_operation,), _comparison(_sign), _MASK)


def _call(builder: Any, name: str, value: Any) -> Any:
    function_type = ir.FunctionType(value.type, [value.type])
    function = cgutils.get_or_insert_function(builder.module, function_type, f"llvm.{name}.v{WIDTH}f32")
    return builder.call(function, [value], fastmath=_FAST)


def _unary(result: Any, emit: Callable[[Any, Any], Any]) -> Any:
    def define(typing: Any, lanes: Any) -> Any:
        return result(lanes), lambda context, builder, signature, values: emit(builder, values[0])

    return intrinsic(define)


def _extreme(builder: Any, lanes: Any, sign: str) -> Any:
    for gap in (4, 2, 1):
        swapped = builder.shuffle_vector(lanes, lanes, shuffle_order([lane ^ gap for lane in range(WIDTH)]))
        lanes = _choice(sign)(builder, True, lanes, swapped)
    return builder.extract_element(lanes, INT(0))


highest = _unary(types.float32, lambda builder, lanes: _extreme(builder, lanes, ">"))
lowest = _unary(types.float32, lambda builder, lanes: _extreme(builder, lanes, "<"))
sqrt = _unary(FLOATS, lambda builder, lanes: _call(builder, "sqrt", lanes))
floor = _unary(FLOATS, lambda builder, lanes: _call(builder, "floor", lanes))
to_ints = _unary(INTS, lambda builder, lanes: builder.fptosi(lanes, VECTORS[INTS]))
to_floats = _unary(FLOATS, lambda builder, lanes: builder.sitofp(lanes, VECTORS[FLOATS]))
float_bits = _unary(INTS, lambda builder, lanes: builder.bitcast(lanes, VECTORS[INTS]))
ceil = _unary(FLOATS, lambda builder, lanes: _call(builder, "ceil", lanes))
absolute = _unary(FLOATS, lambda builder, lanes: _call(builder, "fabs", lanes))
mask_bits = _unary(types.int64, lambda builder, mask: builder.zext(builder.bitcast(mask, ir.IntType(WIDTH)), LONG))
lowest_bit = _unary(types.int64, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
count_bits = _unary(types.int64, lambda builder, bits: builder.ctpop(bits))


@intrinsic  # type: ignore[untyped-decorator]
def ramp(typing: Any) -> Any:
    """0.0 to 7.0."""
    return FLOATS(), lambda *_: ir.Constant(VECTORS[FLOATS], [float(lane) for lane in range(WIDTH)])


@intrinsic  # type: ignore[untyped-decorator]
def lane(typing: Any, lanes: Any, index: Any) -> Any:
    return lanes.dtype(lanes, types.intp), lambda context, builder, signature, values: builder.extract_element(*values)


@intrinsic  # type: ignore[untyped-decorator]
def where(typing: Any, mask: Any, if_true: Any, if_false: Any) -> Any:
    kind = _kind_of(if_true, if_false)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sides = (_spread(context, builder, values[side], signature.args[side], kind) for side in (1, 2))
        return builder.select(values[0], *sides)

    return kind(mask, if_true, if_false), emit


@intrinsic  # type: ignore[untyped-decorator]
def multiply_halves(typing: Any, left: Any, right: Any) -> Any:
    """Multiply each lane's two 16-bit halves apart, which is quicker than multiplying whole lanes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        halves = (builder.bitcast(value, ir.VectorType(ir.IntType(16), 2 * WIDTH)) for value in values)
        return builder.bitcast(builder.mul(*halves), VECTORS[INTS])

    return INTS(INTS, INTS), emit
