"""Eight float32 values as one numba value, with arithmetic, `exp` and `log`.

Rows here are about 50 topics long. LLVM's loop vectoriser leaves a third of such a row to
scalar code, so the kernels spell their vectors out. LLVM maps them to any processor.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

WIDTH = 8
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTS = ir.VectorType(ir.IntType(32), WIDTH)
_FUSE = ("contract",)

Lanes = Any  # exists only inside compiled code


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Compile once per installation, and release the interpreter lock while running."""
    options |= {"nogil": True, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # neither the installation nor the user's cache can be written to
        return numba.njit(**options)(function)


inlined = numba.njit(forceinline=True, error_model="numpy")


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(_INTS, order))


def _widen(context: Any, builder: Any, value: Any, value_type: Any) -> Any:
    if value_type == _LANES:
        return value
    scalar = context.cast(builder, value, value_type, types.float32)
    first = builder.insert_element(ir.Constant(_FLOATS, None), scalar, ir.IntType(32)(0))
    return _shuffle(builder, first, [0] * WIDTH)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    offset = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(data, [offset]), _FLOATS.as_pointer())


def _is_flat_float32(array: Any) -> bool:
    return isinstance(array, types.Array) and array.dtype == types.float32 and array.layout == "C"


@intrinsic
def load(typing_context: Any, array: Any, offset: Any) -> Any:
    """The eight values at a flat offset of a contiguous array. Bounds are not checked."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return (_LANES(array, offset), generate) if _is_flat_float32(array) else None


@intrinsic
def store(typing_context: Any, array: Any, offset: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return (types.void(array, offset, value), generate) if _is_flat_float32(array) else None


@intrinsic
def spread(typing_context: Any, scalar: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _widen(context, builder, args[0], signature.args[0])

    return _LANES(scalar), generate


@intrinsic
def total(typing_context: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value = args[0]
        for step in (4, 2, 1):
            value = builder.fadd(value, _shuffle(builder, value, [i ^ step for i in range(WIDTH)]))
        return builder.extract_element(value, ir.IntType(32)(0))

    return types.float32(lanes), generate


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Any:
    """An intrinsic of two arguments, either of which may be a scalar."""

    @intrinsic
    def apply(typing_context: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pairs = zip(args, signature.args, strict=True)
            return emit(builder, *(_widen(context, builder, *pair) for pair in pairs))

        return _LANES(left, right), generate

    return apply


def _define_operator(name: str, instruction: str) -> None:
    apply = _binary(lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FUSE))

    def choose(a: Any, b: Any) -> Any:
        def implementation(a: Any, b: Any) -> Any:
            return apply(a, b)

        return implementation if _LANES in (a, b) else None

    for spelling in (name, f"i{name}"):
        overload(getattr(operator, spelling), jit_options={"forceinline": True})(choose)


for _names in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define_operator(*_names)

maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), b, a))
minimum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), b, a))


def _ints(value: int) -> Any:
    return ir.Constant(_INTS, [value] * WIDTH)


def _llvm_function(name: str) -> Any:
    @intrinsic
    def apply(typing_context: Any, lanes: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            shape, full_name = ir.FunctionType(_FLOATS, [_FLOATS]), f"llvm.{name}.v{WIDTH}f32"
            return builder.call(
                cgutils.get_or_insert_function(builder.module, shape, full_name), args
            )

        return _LANES(lanes), generate

    return apply


_nearest_integer, sqrt = _llvm_function("rint"), _llvm_function("sqrt")


@intrinsic
def _power_of_two(typing_context: Any, exponent: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        biased = builder.add(builder.fptosi(args[0], _INTS), _ints(127))
        return builder.bitcast(builder.shl(biased, _ints(23)), _FLOATS)

    return _LANES(exponent), generate


@intrinsic
def _nearest_exponent(typing_context: Any, lanes: Any) -> Any:
    """The n for which x / 2**n lies between sqrt(1/2) and sqrt(2)."""
    root_half = int(np.float32(0.5**0.5).view(np.int32))

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.sub(builder.bitcast(args[0], _INTS), _ints(root_half))
        return builder.sitofp(builder.ashr(bits, _ints(23)), _FLOATS)

    return _LANES(lanes), generate


@inlined
def exp(x: Lanes) -> Lanes:
    """Relative error about 2e-7. Saturates at exp(-80) and exp(80)."""
    x = minimum(maximum(x, -80.0), 80.0)
    n = _nearest_integer(x * 1.4426950408889634)
    r = x - n * 0.693359375 + n * 2.1219444005469057e-4  # log 2 in two parts keeps r exact
    series = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))))
    return series * _power_of_two(n)


@inlined
def log(x: Lanes) -> Lanes:
    """For positive, normal x."""
    n = _nearest_exponent(x)
    mantissa = x * _power_of_two(0.0 - n)
    z = (mantissa - 1) / (mantissa + 1)
    w = z * z
    return n * 0.6931471805599453 + z * (2 + w * (2 / 3 + w * (2 / 5 + w * (2 / 7 + w * (2 / 9)))))


@inlined
def add_to(array: Any, offset: int, value: Lanes) -> None:
    store(array, offset, load(array, offset) + value)
