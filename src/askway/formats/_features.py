"""Precomputed image features: a vector for each of a viewpoint's 36 views, in HDF5 or TSV."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from askway.core import InputError
from askway.formats._feature_hdf5 import HDF5_MAGIC, Hdf5Features
from askway.formats._feature_tsv import TsvFeatures, begins_as_tsv
from askway.formats._folder import DataFolder
from askway.formats._views import VIEW_CAMERAS

_MAX_HOUSE_BYTES = 2 << 30
_HDF5_ENDINGS = (".hdf5", ".h5")


class FeatureFile:
    """A file that is read a house at a time. Its format is told by its content.

    Args:
        size: How many of each vector's leading numbers to use. By default, all.
    """

    def __init__(self, file: Path, size: int | None = None) -> None:
        self.file, self._wanted_size = file, size

    @cached_property
    def size(self) -> int:
        """The length of the vectors that `read` gives."""
        stored = self._store.size
        if self._wanted_size is not None and not 1 <= self._wanted_size <= stored:
            raise InputError(
                f"{self.file} has {stored} numbers for each view, but feature_size is {self._wanted_size}. "
                f"Use --set feature_size={stored} or less, or another file."
            )
        return self._wanted_size or stored

    def read(self, scan: str, viewpoints: Sequence[str]) -> NDArray[np.float32]:
        """A read-only array of viewpoints by 36 views by `size`."""
        shape = len(viewpoints), len(VIEW_CAMERAS), self.size
        if 4 * np.prod(shape) > _MAX_HOUSE_BYTES:
            raise InputError(
                f"{self.file}: the features of house {scan} would take over {_MAX_HOUSE_BYTES >> 30} GiB. "
                "Lower --set feature_size, or split the house."
            )
        keys = [f"{scan}_{viewpoint}" for viewpoint in viewpoints]
        if missing := self._store.missing(keys):
            raise InputError(
                f"{self.file} has no features for {len(missing)} of the {len(keys)} viewpoints of house {scan}, "
                f"such as {missing[0]}. Use a file that covers the house, or make one with `askway features`."
            )
        house = np.empty(shape, np.float32)
        for place, (key, views) in enumerate(zip(keys, self._store.read(keys), strict=True)):
            with np.errstate(over="ignore"):
                house[place] = views[:, : self.size]
            if len(faulty := np.flatnonzero(~np.isfinite(house[place]).all(axis=1))):
                raise InputError(
                    f"{self.file}: view {faulty[0]} of {key} holds NaN or infinity. Download or compute it again."
                )
        # Episodes share it, so one agent's arithmetic in place would reach the next.
        house.flags.writeable = False
        return house

    @cached_property
    def _store(self) -> Hdf5Features | TsvFeatures:
        try:
            with self.file.open("rb") as stream:
                start = stream.read(len(HDF5_MAGIC))
        except OSError as error:
            raise InputError(f"Cannot read {self.file}: {error.strerror}. Check --set features=FILE.") from None
        if start.startswith(b"PK\x03\x04") or self.file.name.lower().endswith((".hdf5.gz", ".h5.gz")):
            raise InputError(f"{self.file} is an archive. Unpack it, and name the file inside with --set features.")
        is_hdf5 = start == HDF5_MAGIC or self.file.name.lower().endswith(_HDF5_ENDINGS)
        return Hdf5Features(self.file) if is_hdf5 else TsvFeatures(self.file)


def find_features(folder: DataFolder) -> Path:
    """The only feature file under a folder. Other tables, such as Matterport's list of categories, do not count."""
    tables = [file for file in folder.ending_with(".tsv") if begins_as_tsv(file)]
    found = sorted([*folder.ending_with(*_HDF5_ENDINGS), *tables])
    if not found:
        raise InputError(
            f"There are no features (.hdf5, .h5 or .tsv) under {folder.root}. Name a file with --set features=FILE, "
            f"or make one from skyboxes: askway features --data {folder.root} --to FILE"
        )
    if len(found) > 1:
        raise InputError(
            f"{len(found)} files under {folder.root} could hold the features, such as {found[0]} and {found[1]}. "
            "Choose one with --set features=FILE."
        )
    return found[0]
