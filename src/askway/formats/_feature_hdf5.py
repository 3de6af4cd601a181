"""Features as DUET and HAMT keep them: an HDF5 dataset of 36 rows for each `<scan>_<viewpoint>`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from askway.core import InputError
from askway.formats._feature_limits import checked_size, from_extra

HDF5_MAGIC = b"\x89HDF\r\n\x1a\n"
FORMAT_KEY, FORMAT = "askway_format", 1


@contextmanager
def open_hdf5(file: Path) -> Iterator[Any]:
    """The `h5py.File`, for reading."""
    h5py = from_extra("h5py", file)
    try:
        with h5py.File(file, "r") as opened:
            # Other programs' files have no version.
            if (version := str(opened.attrs.get(FORMAT_KEY, FORMAT))) != str(FORMAT):
                raise InputError(f"{file} has format {version[:20]}, not {FORMAT}. Upgrade Askway.")
            yield opened
    except (OSError, KeyError, RuntimeError, TypeError, ValueError) as error:  # h5py raises each for some damage.
        raise InputError(f"{file} is cut off, damaged or not HDF5 ({error}). Download or compute it again.") from None


class Hdf5Features:
    def __init__(self, file: Path) -> None:
        self._file = file
        with open_hdf5(file) as opened:
            if (first := next(iter(opened), None)) is None:
                raise InputError(f"{file} holds no features. Download or compute it again.")
            self.size: int = checked_dataset(opened, first, None, file).shape[1]

    def missing(self, keys: Sequence[str]) -> list[str]:
        with open_hdf5(self._file) as opened:
            return [key for key in keys if key not in opened]

    def read(self, keys: Sequence[str]) -> Iterator[NDArray[Any]]:
        with open_hdf5(self._file) as opened:
            for key in keys:
                yield checked_dataset(opened, key, self.size, self._file)[...]


def checked_dataset(opened: Any, key: str, size: int | None, file: Path) -> Any:
    dataset, where = opened[key], f"{file}: {key[:80]}"
    if not hasattr(dataset, "shape"):
        raise InputError(f"{where} is a group. Expected a dataset for each SCAN_VIEWPOINT, at the top of the file.")
    checked_size(dataset.shape or (), size, where)
    if dataset.dtype.kind != "f":
        raise InputError(f"{where} holds {dataset.dtype}, not floating-point numbers. Use a file of view features.")
    # A dataset that was made but never filled reads as zeros.
    if not dataset.is_virtual and not dataset.id.get_storage_size():
        raise InputError(f"{where} was never written, so the file is cut off. Download or compute it again.")
    return dataset
