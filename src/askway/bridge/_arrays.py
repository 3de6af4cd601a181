"""Exact arrays in JSON: a type, a shape, and little-endian bytes in zlib and base64."""

import math
import zlib
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from askway.bridge._wire import Content, Message, PeerError, checked, from_base64, to_base64

# A ring of 36 views of 640 x 480, with colour and depth, has 74 MiB.
MAX_UNPACKED_BYTES = 256 * 2**20


class _Packed(Content):
    dtype: Literal["uint8", "int16", "float16", "float32", "float64"]
    shape: Annotated[tuple[Annotated[int, Field(ge=1)], ...], Field(min_length=1, max_length=3)]
    data: str

    @property
    def size_bytes(self) -> int:
        return math.prod(self.shape) * np.dtype(self.dtype).itemsize


def pack(array: NDArray[Any]) -> Message:
    data = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
    return {"dtype": array.dtype.name, "shape": array.shape, "data": to_base64(zlib.compress(data, 1))}


def unpack(values: Sequence[object]) -> list[NDArray[Any]]:
    """All the arrays of one message. Their sizes are added up before any is decompressed."""
    arrays = [checked(_Packed, value, "an array") for value in values]
    if sum(each.size_bytes for each in arrays) > MAX_UNPACKED_BYTES:
        raise PeerError(f"the arrays of one message may have {MAX_UNPACKED_BYTES:,} bytes at most")
    return [_unpacked(each) for each in arrays]


def _unpacked(array: _Packed) -> NDArray[Any]:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(from_base64(array.data, "an array's data"), array.size_bytes + 1)
    except zlib.error:
        raise PeerError("an array's data is not zlib") from None
    if len(data) != array.size_bytes or not stream.eof:
        raise PeerError(f"an array's data does not have the {array.size_bytes:,} bytes that its shape needs")
    # A copy, because compiled code takes a read-only array for another type.
    return np.frombuffer(data, np.dtype(array.dtype).newbyteorder("<")).reshape(array.shape).astype(array.dtype)
