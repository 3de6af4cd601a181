"""Compiling with Numba, with a cache on disk that does not go stale."""

import hashlib
import inspect
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function, /, *, also_from: Path | None = None, **options: object) -> _Function:
    """Compile on first use. The cache lasts until a file changes beside the function, or in the folder `also_from`."""
    # Numba itself watches only the function's own file, and names its cache after the function.
    folders = Path(inspect.getfile(function)).parent, also_from
    function.__qualname__ += "".join(f"_{_digest(folder)}" for folder in dict.fromkeys(folders) if folder)
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        _warn_of_no_cache()
    return cast(_Function, dispatcher)


@cache
def _digest(folder: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(folder.glob("*.py")))).hexdigest()[:8]


@cache
def _warn_of_no_cache() -> None:
    logging.getLogger("askway").warning(
        "Compiled code cannot be saved here, so every start is slow. Set NUMBA_CACHE_DIR to a writable folder."
    )
