"""Writing features as HDF5, so that being killed loses one viewpoint at most."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from askway.core import InputError
from askway.formats._feature_hdf5 import FORMAT, FORMAT_KEY, checked_dataset, open_hdf5
from askway.formats._feature_limits import checked_size, from_extra


class FeatureWriter:
    """A context in which viewpoints are added to `file`, which keeps those that it has.

    HDF5 does not survive being cut off in a write. So each viewpoint waits as an array in `<file>.parts`, and
    `finish` replaces the file at once. A viewpoint's `source` is a hash of what its features were computed from.
    """

    def __init__(self, file: Path, encoder: str) -> None:
        self._h5py = from_extra("h5py", file)
        self._file, self._encoder = file, encoder
        self._parts = file.with_name(f"{file.name}.parts")
        self._lock = FileLock(self._parts / "lock", timeout=0)
        self._written: dict[str, str] = {}
        self._size: int | None = None
        if file.exists():
            with open_hdf5(file) as opened:
                if (maker := _text(opened.attrs.get("encoder"))) != encoder:
                    origin = f"has the features of {maker}" if maker else "was not written by `askway features`"
                    raise InputError(f"{file} {origin}. Give --to another file.")
                for key in opened:
                    dataset = checked_dataset(opened, key, self._size, file)
                    self._written[key], self._size = _text(dataset.attrs.get("source")), dataset.shape[1]

    def __enter__(self) -> "FeatureWriter":
        self._parts.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise InputError(f"Another process is writing {self._file}. Wait, or give --to another file.") from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()
        if not any(self._parts.glob("*.npy")):
            shutil.rmtree(self._parts, ignore_errors=True)

    def has(self, key: str, source: str) -> bool:
        if self._written.get(key) == source:
            return True
        try:
            self._size = checked_size(np.load(self._part(source), allow_pickle=False).shape, self._size, key)
        except (OSError, ValueError, EOFError):
            return False  # It is not there, or was cut off.
        return True

    def add(self, key: str, source: str, views: NDArray[np.float32]) -> None:
        where = f"The output of the encoder {self._encoder} for {key}"
        self._size = checked_size(views.shape, self._size, where)
        if not np.isfinite(views).all():
            raise InputError(f"{where} holds NaN or infinity. Check the encoder.")
        np.save(self._part(source), views, allow_pickle=False)

    def finish(self, sources: Mapping[str, str]) -> None:
        """Write the file, with the viewpoints that have these keys and sources."""
        if new := {key: source for key, source in sources.items() if self._written.get(key) != source}:
            with self._h5py.File(draft := self._parts / "draft", "w") as whole:
                whole.attrs.update({"encoder": _attribute(self._encoder), FORMAT_KEY: FORMAT})
                if self._written:
                    with open_hdf5(self._file) as old:
                        for key in sorted(self._written.keys() - new.keys()):
                            old.copy(key, whole)
                for key, source in new.items():
                    whole[key] = np.load(self._part(source), allow_pickle=False)
                    whole[key].attrs["source"] = _attribute(source)
            draft.replace(self._file)
        for source in sources.values():
            self._part(source).unlink(missing_ok=True)

    def _part(self, source: str) -> Path:
        return self._parts / f"{source}.npy"


def _attribute(text: str) -> np.bytes_:
    """Of fixed length. Other text goes into a heap, on which HDF5 can loop for ever if it is damaged."""
    return np.bytes_(text.encode())


def _text(attribute: object) -> str:
    return attribute.decode(errors="replace") if isinstance(attribute, bytes) else str(attribute or "")
