"""PNG and EXR files."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import OpenEXR
from numpy.typing import NDArray
from PIL import Image

from askway.core import InputError
from askway.formats._json import read_bytes

MAX_IMAGE_PX = 8192
_CURE = "Copy or record it again."


def png_bytes(pixels: NDArray[Any]) -> bytes:
    """Harder compression takes several times as long, and saves about a tenth."""
    Image.fromarray(pixels).save(stream := io.BytesIO(), "PNG", compress_level=1)
    return stream.getvalue()


def exr_bytes(rgba: NDArray[np.floating]) -> bytes:
    header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    OpenEXR.File(header, {"RGBA": rgba}).write(stream := io.BytesIO())
    return stream.getvalue()


def read_png(file: Path, mode: str, size: tuple[int, int] | None = None) -> NDArray[Any]:
    """`size` is the width and height that it must have."""
    try:
        image = Image.open(io.BytesIO(read_bytes(file)), formats=("PNG", "JPEG"))
        _check_size(file, image.size, size)
        return np.array(image.convert(mode))
    except Image.DecompressionBombError:
        raise _too_large(file) from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{file} is cut off, or is no PNG or JPEG image. {_CURE}") from None


def read_exr(file: Path, channels: str, size: tuple[int, int]) -> NDArray[np.float32]:
    """Some channels, named by a letter each, along the last axis."""
    content = read_bytes(file)
    try:
        parts = OpenEXR.File(io.BytesIO(content), header_only=True).parts
        if len(parts) != 1 or len(parts[0].header["channels"]) > 4:
            raise ValueError
        first, last = parts[0].header["dataWindow"]
        _check_size(file, tuple((last.astype(int) - first + 1).tolist()), size)
        found = OpenEXR.File(io.BytesIO(content), separate_channels=True).channels()
        return np.stack([found[name].pixels for name in channels], axis=-1).astype(np.float32)
    except InputError:
        raise
    except (RuntimeError, ValueError, KeyError):
        raise InputError(f"{file} is cut off, or is not one EXR image with the channels {channels}. {_CURE}") from None


def _too_large(file: Path) -> InputError:
    return InputError(f"{file} has more pixels than the limit of {MAX_IMAGE_PX} by {MAX_IMAGE_PX}. Shrink it.")


def _check_size(file: Path, size: tuple[int, ...], wanted: tuple[int, int] | None) -> None:
    if wanted is None and size[0] * size[1] > MAX_IMAGE_PX**2:
        raise _too_large(file)
    if wanted not in (None, size):
        raise InputError(f"{file} is {size[0]} by {size[1]} pixels, but its record says {wanted}. {_CURE}")
