"""Eight numbers at a time, for Numba.

LLVM will not vectorise loops over a triangle's few pixels by itself. These are its portable vector types, which
become AVX2, SSE or NEON. Operators take lanes or plain numbers, and arrays are indexed flat, with no checks.

Numba's cache watches only a kernel's own file. After an edit anywhere in this package, delete its `__pycache__`.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 8
Lanes: TypeAlias = Any
_Function = TypeVar("_Function", bound=Callable[..., Any])
_INT, _LONG = ir.IntType(32), ir.IntType(64)
_FAST = ("contract", "nsz", "arcp", "afn")


def kernel(function: _Function) -> _Function:
    """Compile a function that allocates nothing. Reference counts would have threads fighting over shared arrays."""
    compile_ = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=set(_FAST), _nrt=False)
    return cast(_Function, compile_(function))


def inlined(function: _Function) -> _Function:
    """Compile a part of a kernel."""
    return cast(_Function, numba.njit(error_model="numpy", fastmath=set(_FAST), _nrt=False, forceinline=True)(function))


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


_FLOATS, _INTS, _MASK = (_LanesType(dtype) for dtype in (types.float32, types.int32, types.boolean))
_VECTORS = {
    kind: ir.VectorType(element, WIDTH)
    for kind, element in ((_FLOATS, ir.FloatType()), (_INTS, _INT), (_MASK, ir.IntType(1)))
}


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, _VECTORS[kind])


def _order(lanes: Any) -> Any:
    return ir.Constant(ir.VectorType(_INT, len(lanes)), list(lanes))


def _spread(context: Any, builder: Any, value: Any, given: Any, kind: _LanesType) -> Any:
    if isinstance(given, _LanesType):
        return value
    first = builder.insert_element(_VECTORS[kind](None), context.cast(builder, value, given, kind.dtype), _INT(0))
    return builder.shuffle_vector(first, first, _order([0] * WIDTH))


def _kind_of(*given: Any) -> Any:
    kinds = {each for each in given if isinstance(each, _LanesType)}
    return kinds.pop() if len(kinds) == 1 else None


def _define(operations: tuple[Any, ...], emit: Callable[[Any, bool, Any, Any], Any], result: Any = None) -> None:
    def typing(context: Any) -> Any:
        return lambda left, right: (kind := _kind_of(left, right)) and (result or kind)

    def lowering(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = _kind_of(*signature.args)
        left, right = (_spread(context, builder, *pair, kind) for pair in zip(values, signature.args, strict=True))
        return emit(builder, kind == _FLOATS, left, right)

    for operation in operations:
        type_callable(operation)(typing)
        for pair in ((_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType)):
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


def _lanes_of(array: Any) -> _LanesType:
    return _FLOATS if array.dtype == types.float32 else _INTS


def _address(context: Any, builder: Any, signature: Any, values: Any, pointee: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), pointee.as_pointer())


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
        swapped = builder.shuffle_vector(lanes, lanes, _order([lane ^ gap for lane in range(WIDTH)]))
        lanes = _choice(sign)(builder, True, lanes, swapped)
    return builder.extract_element(lanes, _INT(0))


highest = _unary(types.float32, lambda builder, lanes: _extreme(builder, lanes, ">"))
lowest = _unary(types.float32, lambda builder, lanes: _extreme(builder, lanes, "<"))
sqrt = _unary(_FLOATS, lambda builder, lanes: _call(builder, "sqrt", lanes))
floor = _unary(_FLOATS, lambda builder, lanes: _call(builder, "floor", lanes))
to_ints = _unary(_INTS, lambda builder, lanes: builder.fptosi(lanes, _VECTORS[_INTS]))
to_floats = _unary(_FLOATS, lambda builder, lanes: builder.sitofp(lanes, _VECTORS[_FLOATS]))
float_bits = _unary(_INTS, lambda builder, lanes: builder.bitcast(lanes, _VECTORS[_INTS]))
ceil = _unary(_FLOATS, lambda builder, lanes: _call(builder, "ceil", lanes))
absolute = _unary(_FLOATS, lambda builder, lanes: _call(builder, "fabs", lanes))
mask_bits = _unary(types.int64, lambda builder, mask: builder.zext(builder.bitcast(mask, ir.IntType(WIDTH)), _LONG))
lowest_bit = _unary(types.int64, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
count_bits = _unary(types.int64, lambda builder, bits: builder.ctpop(bits))


@intrinsic  # type: ignore[untyped-decorator]
def ramp(typing: Any) -> Any:
    """0.0 to 7.0."""
    return _FLOATS(), lambda *_: ir.Constant(_VECTORS[_FLOATS], [float(lane) for lane in range(WIDTH)])


@intrinsic  # type: ignore[untyped-decorator]
def where(typing: Any, mask: Any, if_true: Any, if_false: Any) -> Any:
    kind = _kind_of(if_true, if_false)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sides = (_spread(context, builder, values[side], signature.args[side], kind) for side in (1, 2))
        return builder.select(values[0], *sides)

    return kind(mask, if_true, if_false), emit


@intrinsic  # type: ignore[untyped-decorator]
def load(typing: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, _VECTORS[_lanes_of(array)]), align=4)

    return _lanes_of(array)(array, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, values[2].type), align=4)

    return types.void(array, types.intp, lanes), emit


@intrinsic  # type: ignore[untyped-decorator]
def item(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, context.get_value_type(array.dtype)))

    return array.dtype(array, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def put(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, values[2].type))

    return types.void(array, types.intp, array.dtype), emit


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values, ir.IntType(8))
        function_type = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(0), _INT(2), _INT(1)])

    return types.void(array, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def copy(typing: Any, target: Any, to: Any, source: Any, start: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        arrays = (context.make_array(signature.args[at])(context, builder, values[at]) for at in (0, 2))
        ends = (builder.gep(array.data, [index]) for array, index in zip(arrays, values[1::2], strict=True))
        cgutils.raw_memcpy(builder, *ends, values[4], target.dtype.bitwidth // 8)

    return types.void(target, types.intp, source, types.intp, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def multiply_halves(typing: Any, left: Any, right: Any) -> Any:
    """Multiply each lane's two 16-bit halves apart, which is quicker than multiplying whole lanes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        halves = (builder.bitcast(value, ir.VectorType(ir.IntType(16), 2 * WIDTH)) for value in values)
        return builder.bitcast(builder.mul(*halves), _VECTORS[_INTS])

    return _INTS(_INTS, _INTS), emit


@intrinsic  # type: ignore[untyped-decorator]
def store_rgb(typing: Any, array: Any, start: Any, pixels: Any) -> Any:
    """Write the low three bytes of each lane, 24 in all."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        every = builder.bitcast(values[2], ir.VectorType(ir.IntType(8), 4 * WIDTH))
        kept = builder.shuffle_vector(every, every, _order([byte for byte in range(4 * WIDTH) if byte % 4 < 3]))
        builder.store(kept, _address(context, builder, signature, values, kept.type), align=1)

    return types.void(array, types.intp, pixels), emit


@intrinsic  # type: ignore[untyped-decorator]
def gather(typing: Any, array: Any, indices: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        lanes = _VECTORS[_lanes_of(array)](None)
        for lane in map(_INT, range(WIDTH)):
            index = builder.zext(builder.extract_element(values[1], lane), cgutils.intp_t)
            lanes = builder.insert_element(lanes, builder.load(builder.gep(data, [index])), lane)
        return lanes

    return _lanes_of(array)(array, indices), emit


@intrinsic  # type: ignore[untyped-decorator]
def gather_pairs(typing: Any, array: Any, offset: Any, indices: Any) -> Any:
    """The integers at `offset + indices`, and those just after them, in half the loads."""
    both = types.UniTuple(_INTS, 2)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = _address(context, builder, signature, values, _INT)
        halves = []
        # In this order, the two shuffles below each need a single instruction.
        for lanes in ((0, 1, 4, 5), (2, 3, 6, 7)):
            pairs = ir.VectorType(_LONG, WIDTH // 2)(None)
            for place, lane in enumerate(lanes):
                index = builder.zext(builder.extract_element(values[2], _INT(lane)), cgutils.intp_t)
                pair = builder.load(builder.bitcast(builder.gep(data, [index]), _LONG.as_pointer()), align=4)
                pairs = builder.insert_element(pairs, pair, _INT(place))
            halves.append(builder.bitcast(pairs, _VECTORS[_INTS]))
        orders = ([lane + second for lane in (0, 2, 8, 10, 4, 6, 12, 14)] for second in (0, 1))
        return context.make_tuple(builder, both, [builder.shuffle_vector(*halves, _order(each)) for each in orders])

    return both(array, types.intp, indices), emit
