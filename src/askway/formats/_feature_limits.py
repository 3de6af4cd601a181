"""What both formats of features require: their libraries, and one shape for every viewpoint."""

from importlib import import_module
from pathlib import Path
from typing import Any

from askway.core import InputError
from askway.formats._views import VIEW_CAMERAS

MAX_SIZE = 16_384


def from_extra(module: str, file: Path) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(f"{file} needs the package {module}. Run: pip install 'askway[features]'") from None


def checked_size(shape: tuple[int, ...], usual: int | None, where: str) -> int:
    """The length of a viewpoint's vectors, which must be the `usual` one of its file if that is known yet."""
    if len(shape) != 2 or shape[0] != len(VIEW_CAMERAS) or not 1 <= shape[1] <= MAX_SIZE:
        raise InputError(
            f"{where} has the shape {shape}, not {len(VIEW_CAMERAS)} views by 1 to {MAX_SIZE:,} numbers. "
            "Use a file of view features, not one of objects or images."
        )
    if usual not in (None, shape[1]):
        raise InputError(
            f"{where} has {shape[1]} numbers for each view, but the file's first viewpoint has {usual}. "
            "Compute the whole file with one encoder."
        )
    return shape[1]
