"""Reading and writing arrays from kernels, a number or eight at a time. Indices are flat, and are not checked."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from askway.render.cpu._lanes import FLOATS, INT, INTS, LONG, VECTORS, WIDTH, LanesType, shuffle_order


def _lanes_of(array: Any) -> LanesType:
    return FLOATS if array.dtype == types.float32 else INTS


def _address(context: Any, builder: Any, signature: Any, values: Any, pointee: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), pointee.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load(typing: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, VECTORS[_lanes_of(array)]), align=4)

    return _lanes_of(array)(array, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        # Without this barrier, LLVM turns a choice between new and old into a masked store, which AMD does slowly.
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)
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
def take_number(typing: Any, counter: Any, index: Any) -> Any:
    """Add one to a counter that threads share, and give what it was."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.atomic_rmw("add", _address(context, builder, signature, values, INT), INT(1), "monotonic")

    return types.int32(counter, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values, ir.IntType(8))
        function_type = ir.FunctionType(ir.VoidType(), [address.type, INT, INT, INT])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        builder.call(function, [address, INT(0), INT(2), INT(1)])

    return types.void(array, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def copy(typing: Any, target: Any, to: Any, source: Any, start: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        arrays = (context.make_array(signature.args[at])(context, builder, values[at]) for at in (0, 2))
        ends = (builder.gep(array.data, [index]) for array, index in zip(arrays, values[1::2], strict=True))
        cgutils.raw_memcpy(builder, *ends, values[4], target.dtype.bitwidth // 8)

    return types.void(target, types.intp, source, types.intp, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def store_rgb(typing: Any, array: Any, start: Any, pixels: Any) -> Any:
    """Write the low three bytes of each lane, 24 in all."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        every = builder.bitcast(values[2], ir.VectorType(ir.IntType(8), 4 * WIDTH))
        kept = builder.shuffle_vector(every, every, shuffle_order([byte for byte in range(4 * WIDTH) if byte % 4 < 3]))
        builder.store(kept, _address(context, builder, signature, values, kept.type), align=1)

    return types.void(array, types.intp, pixels), emit


@intrinsic  # type: ignore[untyped-decorator]
def gather(typing: Any, array: Any, indices: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        lanes = VECTORS[_lanes_of(array)](None)
        for lane in map(INT, range(WIDTH)):
            index = builder.zext(builder.extract_element(values[1], lane), cgutils.intp_t)
            lanes = builder.insert_element(lanes, builder.load(builder.gep(data, [index])), lane)
        return lanes

    return _lanes_of(array)(array, indices), emit


@intrinsic  # type: ignore[untyped-decorator]
def gather_pairs(typing: Any, array: Any, indices: Any) -> Any:
    """The integers at `indices`, and those just after them, in half the loads."""
    both = types.UniTuple(INTS, 2)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        halves = []
        # In this order, the two shuffles below each need a single instruction.
        for lanes in ((0, 1, 4, 5), (2, 3, 6, 7)):
            pairs = ir.VectorType(LONG, WIDTH // 2)(None)
            for place, lane in enumerate(lanes):
                index = builder.zext(builder.extract_element(values[1], INT(lane)), cgutils.intp_t)
                pair = builder.load(builder.bitcast(builder.gep(data, [index]), LONG.as_pointer()), align=4)
                pairs = builder.insert_element(pairs, pair, INT(place))
            halves.append(builder.bitcast(pairs, VECTORS[INTS]))
        orders = ([lane + second for lane in (0, 2, 8, 10, 4, 6, 12, 14)] for second in (0, 1))
        return context.make_tuple(
            builder, both, [builder.shuffle_vector(*halves, shuffle_order(each)) for each in orders]
        )

    return both(array, indices), emit
