"""What the compiled loops share. They hold a point or a vector as the complex number x + iy."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats

Points = NDArray[np.complex128]
RIGHT = -1j
"""Multiplying by this turns a vector to its right."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def loop(function: _Function) -> _Function:
    """Compile what Python calls. Nothing here allocates, so references need no counting."""
    return compiled(function, also_from=Path(__file__).parents[1], _nrt=False, no_cfunc_wrapper=True)


def inner(function: _Function) -> _Function:
    """Compile what only compiled code may call, which takes less time."""
    options = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
    return compiled(function, also_from=Path(__file__).parents[1], **options)


@inner
def dot(one: complex, other: complex) -> float:
    return one.real * other.real + one.imag * other.imag


@inner
def size(vector: complex) -> float:
    return math.sqrt(vector.real * vector.real + vector.imag * vector.imag)


@inner
def unit(vector: complex) -> complex:
    return vector * (1 / (size(vector) + 1e-12))


def towards(heading: float) -> complex:
    return complex(math.sin(heading), math.cos(heading))


def rows_of(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


def points_of(rows: Floats) -> Points:
    return np.asarray(rows[..., 0] + 1j * rows[..., 1])
