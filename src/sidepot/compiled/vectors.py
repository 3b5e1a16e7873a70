"""Vectors of eight floats for kernels, and the pointers through which they are loaded and stored.

The operations are LLVM's portable ones, so each processor gets its own instructions: one AVX
register, two of SSE or NEON, or plain arithmetic. `+ - * /` take vectors or numbers. Nothing here
checks a bound.
"""

import operator
from collections.abc import Callable
from typing import Any, Final, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model
from numpy.typing import NDArray

LANES: Final = 8

Vector: TypeAlias = Any
Block: TypeAlias = Any
"""A tuple of eight vectors."""
Pointer: TypeAlias = Any

_INT: Final = ir.IntType(32)
_FLOATS: Final = ir.VectorType(ir.FloatType(), LANES)
_INTS: Final = ir.VectorType(_INT, LANES)
_SHORTS: Final = ir.VectorType(ir.IntType(16), LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


_VECTOR: Final = _VectorType()
_BLOCK: Final = types.UniTuple(_VECTOR, LANES)


def _declare(function: Any, result_of: Callable[[Any], Any]) -> None:
    """Tell Numba what a call returns, given its arguments' types. None rejects them."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: Any, _: Any) -> Any:
            result = result_of(kinds)
            return None if result is None else result(*kinds)

    infer_global(function, types.Function(Template))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a function that writes LLVM code callable from kernels.

    It is given a builder and the call's arguments, of which floats arrive as vectors.
    """

    def register(write: Callable[..., Any]) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            given = [
                _broadcast(context, builder, value, kind) if kind in types.real_domain else value
                for value, kind in zip(values, signature.args, strict=True)
            ]
            made = write(builder, *given)
            return context.get_dummy_value() if result is types.none else made

        _declare(write, lambda _: result)
        lower_builtin(write, types.VarArg(types.Any))(lower)
        return write

    return register


def _broadcast(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _VECTOR:
        return value
    single = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_FLOATS(ir.Undefined), single, _INT(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, _INTS(lanes))


def _ints(number: int) -> Any:
    return _INTS([number] * LANES)


def _address(builder: Any, pointer: Any, at: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [at]), kind.as_pointer())


def _define_operator(function: Any, in_place: Any, name: str) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        both = zip(values, signature.args, strict=True)
        vectors = [_broadcast(context, builder, value, kind) for value, kind in both]
        return getattr(builder, name)(*vectors, flags=["contract"])

    for each in (function, in_place):
        _declare(each, lambda kinds: _VECTOR if _VECTOR in kinds else None)
        for kinds in ((_VectorType, types.Any), (types.Number, _VectorType)):
            lower_builtin(each, *kinds)(lower)


_define_operator(operator.add, operator.iadd, "fadd")
_define_operator(operator.sub, operator.isub, "fsub")
_define_operator(operator.mul, operator.imul, "fmul")
_define_operator(operator.truediv, operator.itruediv, "fdiv")


def _start_of(_: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), generate


def _moved(_: Any, pointer: Any, by: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.gep(values[0], [values[1]])

    return pointer(pointer, types.int64), generate


start_of: Callable[[Any], Pointer] = intrinsic(_start_of)
"""A pointer to an array's first item."""

moved: Callable[[Pointer, int], Pointer] = intrinsic(_moved)
"""A pointer so many items further on."""


@_instruction(_VECTOR)
def spread(_: Any, number: Vector) -> Vector:
    """A float in every lane."""
    return number


@_instruction(_VECTOR)
def load(builder: Any, floats: Pointer, at: Any) -> Vector:
    return builder.load(_address(builder, floats, _wide(builder, at), _FLOATS), align=4)


@_instruction(types.none)
def store(builder: Any, floats: Pointer, at: Any, vector: Vector) -> None:
    builder.store(vector, _address(builder, floats, _wide(builder, at), _FLOATS), align=4)


def _load_constant(builder: Any, address: Any) -> Any:
    """LLVM may then keep it in a register, whatever else a loop stores."""
    loaded = builder.load(address)
    loaded.set_metadata("invariant.load", builder.module.add_metadata([]))
    return loaded


@_instruction(types.int64)
def int_at(builder: Any, words: Pointer, at: Any) -> Any:
    """One of the 32-bit integers of an array that the kernel never changes."""
    return _wide(builder, _load_constant(builder, builder.gep(words, [at])))


@_instruction(types.float32)
def float_at(builder: Any, words: Pointer, at: Any) -> Any:
    """The same, for a float that is stored among them."""
    return _load_constant(builder, _address(builder, words, at, ir.FloatType()))


def _wide(builder: Any, at: Any) -> Any:
    """Offsets are never negative."""
    return builder.zext(at, ir.IntType(64))


def _load_shorts(builder: Any, shorts: Pointer, at: Any) -> Any:
    return builder.zext(builder.load(_address(builder, shorts, at, _SHORTS), align=2), _INTS)


def _store_shorts(builder: Any, shorts: Pointer, at: Any, numbers: Any) -> None:
    builder.store(builder.trunc(numbers, _SHORTS), _address(builder, shorts, at, _SHORTS), align=2)


@_instruction(_VECTOR)
def load_whole(builder: Any, shorts: Pointer, at: Any) -> Vector:
    """Eight unsigned 16-bit integers."""
    return builder.sitofp(_load_shorts(builder, shorts, at), _FLOATS)


@_instruction(types.none)
def store_whole(builder: Any, shorts: Pointer, at: Any, vector: Vector) -> None:
    """Numbers from 0 to below 65,536, rounded down."""
    _store_shorts(builder, shorts, at, builder.fptosi(vector, _INTS))


# A small float is 16 bits cut from a positive float: 6 of the exponent and 10 of the fraction.
SMALLEST: Final = 2.0**-44
_CUT_BITS: Final = 13
_SMALLEST_BITS: Final = (127 - 44) << 23


def as_small(numbers: NDArray[np.float64]) -> NDArray[np.uint16]:
    """What `store_small` would store, for use outside a kernel."""
    bits = np.maximum(numbers, SMALLEST).astype(np.float32).view(np.int32)
    return (bits + (1 << _CUT_BITS - 1) - _SMALLEST_BITS >> _CUT_BITS).astype(np.uint16)


def from_small(shorts: NDArray[np.uint16]) -> NDArray[np.float32]:
    """What `load_small` would load, for use outside a kernel."""
    return ((shorts.astype(np.int32) << _CUT_BITS) + _SMALLEST_BITS).view(np.float32)


@_instruction(_VECTOR)
def load_small(builder: Any, shorts: Pointer, at: Any) -> Vector:
    """Eight small floats. Zeroed memory reads as `SMALLEST`."""
    bits = builder.shl(_load_shorts(builder, shorts, at), _ints(_CUT_BITS))
    return builder.bitcast(builder.add(bits, _ints(_SMALLEST_BITS)), _FLOATS)


@_instruction(types.none)
def store_small(builder: Any, shorts: Pointer, at: Any, vector: Vector) -> None:
    """Numbers from `SMALLEST` to below 2^20, rounded to the nearest small float."""
    bits = builder.add(builder.bitcast(vector, _INTS), _ints((1 << _CUT_BITS - 1) - _SMALLEST_BITS))
    _store_shorts(builder, shorts, at, builder.lshr(bits, _ints(_CUT_BITS)))


@_instruction(_VECTOR)
def larger(builder: Any, first: Vector, second: Vector) -> Vector:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@_instruction(_VECTOR)
def smaller(builder: Any, first: Vector, second: Vector) -> Vector:
    return builder.select(builder.fcmp_ordered("<", first, second), first, second)


@_instruction(_VECTOR)
def if_above(builder: Any, tested: Vector, limit: Vector, chosen: Vector, other: Vector) -> Vector:
    return builder.select(builder.fcmp_ordered(">", tested, limit), chosen, other)


def _each(builder: Any, floats: Pointer, offsets: Pointer) -> list[Any]:
    starts = (builder.load(builder.gep(offsets, [_INT(lane)])) for lane in range(LANES))
    return [_address(builder, floats, _wide(builder, start), _FLOATS) for start in starts]


def _in_turn(builder: Any, floats: Pointer) -> list[Any]:
    return [_address(builder, floats, _INT(LANES * lane), _FLOATS) for lane in range(LANES)]


def _load_all(builder: Any, addresses: list[Any]) -> Block:
    return cgutils.pack_array(builder, [builder.load(each, align=4) for each in addresses])


def _store_all(builder: Any, addresses: list[Any], block: Block) -> None:
    for address, vector in zip(addresses, cgutils.unpack_tuple(builder, block), strict=True):
        builder.store(vector, address, align=4)


@_instruction(_BLOCK)
def load_block(builder: Any, floats: Pointer) -> Block:
    return _load_all(builder, _in_turn(builder, floats))


@_instruction(types.none)
def store_block(builder: Any, floats: Pointer, block: Block) -> None:
    _store_all(builder, _in_turn(builder, floats), block)


@_instruction(_BLOCK)
def gather(builder: Any, floats: Pointer, offsets: Pointer) -> Block:
    """The vector at each of eight offsets."""
    return _load_all(builder, _each(builder, floats, offsets))


@_instruction(types.none)
def scatter(builder: Any, floats: Pointer, offsets: Pointer, block: Block) -> None:
    _store_all(builder, _each(builder, floats, offsets), block)


@_instruction(types.none)
def scatter_add(
    builder: Any, floats: Pointer, offsets: Pointer, block: Block, times: Vector
) -> None:
    vectors = cgutils.unpack_tuple(builder, block)
    for address, vector in zip(_each(builder, floats, offsets), vectors, strict=True):
        more = builder.fmul(vector, times, flags=["contract"])
        total = builder.fadd(builder.load(address, align=4), more, flags=["contract"])
        builder.store(total, address, align=4)


@_instruction(_BLOCK)
def transpose(builder: Any, block: Block) -> Block:
    """Swap the 4 x 4 quarters, and then transpose each."""
    rows = list(cgutils.unpack_tuple(builder, block))
    for apart, low, high in (
        (4, [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]),
        (2, [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
        (1, [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]),
    ):
        for at in range(LANES):
            if not at & apart:
                pair = rows[at], rows[at + apart]
                rows[at], rows[at + apart] = (
                    _shuffle(builder, *pair, each) for each in (low, high)
                )
    return cgutils.pack_array(builder, rows)


@_instruction(types.none)
def prefetch(builder: Any, pointer: Pointer, at: Any) -> None:
    """Start fetching memory into the cache. Any address is safe."""
    address = _address(builder, pointer, at, ir.IntType(8))
    kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _INT(0), _INT(3), _INT(1)])
