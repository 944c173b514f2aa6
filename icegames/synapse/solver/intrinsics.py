"""Two processor instructions that numba does not offer. Each takes an int64 array and an index."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from icegames._jit import intrinsic


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.gep(context.make_array(signature.args[0])(context, builder, values[0]).data, [values[1]])


def _prefetch(_: Any, words: Any, index: Any) -> Any:
    """Start bringing a word into the cache."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for_reading, keep_close, as_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [address, for_reading, keep_close, as_data])
        return context.get_dummy_value()

    return types.none(words, types.int64), build


def _swap(_: Any, words: Any, index: Any, value: Any) -> Any:
    """Replace a word and return the old one, in one step that no other thread can come between."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.atomic_rmw("xchg", _address(context, builder, signature, values), values[2], "acq_rel")

    return types.int64(words, types.int64, types.int64), build


prefetch: Any = intrinsic(_prefetch)
swap: Any = intrinsic(_swap)
