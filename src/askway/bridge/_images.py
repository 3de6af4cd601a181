"""FreeAskWorld's `rgbd` message: a colour and a depth image, each a file in base64."""

import io
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway.bridge._wire import MAX_SIDE_PX, Content, Message, PeerError, checked, from_base64, to_base64
from askway.models import Rgb

_MILLIMETRE = 0.001


class _Rgbd(Content):
    color: str
    depth: str


def write_rgbd(rgb: Rgb, depth_m: NDArray[np.float32], *, range_m: float, bits: Literal[8, 16]) -> Message:
    """Depth has the colour's size, as from one camera. It is in millimetres, or with 8 bits in shares of the range."""
    unit_m, kind = (_MILLIMETRE, np.uint16) if bits == 16 else (range_m / 255, np.uint8)
    colour = Image.fromarray(rgb)
    sized_m = np.asarray(Image.fromarray(depth_m).resize(colour.size, Image.Resampling.NEAREST))
    depth = Image.fromarray(np.rint(sized_m / unit_m).clip(0, 2**bits - 1).astype(kind))
    return {"type": "rgbd", "color": _png(colour), "depth": _png(depth)}


def read_rgbd(message: Message, *, range_m: float, unit_m: float | None) -> tuple[Rgb, NDArray[np.float32]]:
    """Without `unit_m`, depth is read as `write_rgbd` writes it. Of several channels, the first counts."""
    files = checked(_Rgbd, message, "rgbd")
    rgb, depth = _pixels(files.color, "color"), _pixels(files.depth, "depth")
    unit_m = unit_m or (range_m / 255 if depth.dtype == np.uint8 else _MILLIMETRE)
    levels = depth if depth.ndim == 2 else depth[..., 0]
    return rgb, np.minimum(levels * unit_m, range_m).astype(np.float32)


def _png(image: Image.Image) -> str:
    image.save(file := io.BytesIO(), "PNG", compress_level=1)
    return to_base64(file.getvalue())


def _pixels(text: str, name: Literal["color", "depth"]) -> NDArray[Any]:
    too_large = PeerError(f"rgbd.{name} may have {MAX_SIDE_PX:,} pixels a side at most")
    try:
        with Image.open(io.BytesIO(from_base64(text, f"rgbd.{name}")), formats=("PNG", "JPEG")) as image:
            # Only the header has been read so far.
            if max(image.size) > MAX_SIDE_PX:
                raise too_large
            is_grey = name == "depth" and image.mode in ("L", "I", "I;16")
            return np.array(image if is_grey else image.convert("RGB"))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise PeerError(f"rgbd.{name} is not a whole PNG or JPEG file") from None
