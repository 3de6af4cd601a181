"""What is installed, what data there is, and what is missing for each task."""

import os
import platform
import re
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from askway.runs._folder import PathLike
from askway.tasks import DATA_KINDS, DATA_SOURCES, TASKS, Stock, take_stock

_USES = {
    "learn": "training, and the learned agents",
    "openai": "models on a server",
    "local": "Hugging Face models, and seeing in pixels",
    "web": "askway serve",
    "bridge": "askway bridge",
    "dask": "--scheduler",
    "gpu": "the GPU renderer",
    "video": "MP4 files",
    "features": "image features in HDF5",
    "text": "BLEU, ROUGE and CIDEr",
    "collada": "COLLADA meshes in a URDF",
    "bench": "askway bench's other renderers",
}
_OF_AN_EXTRA = re.compile(r"([\w.-]+).*;.*extra == ['\"]([\w-]+)['\"]")


@dataclass(frozen=True)
class Extra:
    """`packages` has the version of each, or None where it is not installed."""

    use: str
    packages: dict[str, str | None]


@dataclass(frozen=True)
class TaskData:
    """Every task plays generated episodes with no data. For its published ones, it has `files` and lacks `missing`.

    `missing` says where to get each thing.
    """

    files: list[str]
    missing: dict[str, str]


@dataclass(frozen=True)
class Diagnosis:
    """`data` has, for each kind of house file: its `files`, its `source`, and whether it was `found`."""

    versions: dict[str, str]
    cores: int
    extras: dict[str, Extra]
    folder: str | None
    data: dict[str, dict[str, str | bool]]
    tasks: dict[str, TaskData]


def doctor(data: PathLike | None = None) -> Diagnosis:
    """Look at the installation and, if it is given, at a data folder. It contacts no host."""
    stock = Stock(frozenset(), {}) if data is None else take_stock(Path(data).expanduser())
    packages: dict[str, dict[str, str | None]] = defaultdict(dict)
    for found in filter(None, map(_OF_AN_EXTRA.match, requires("askway") or ())):
        packages[found[2]][found[1]] = _version(found[1])
    return Diagnosis(
        versions={
            "askway": version("askway"),
            "python": platform.python_version(),
            "system": platform.platform(terse=True),
        },
        cores=os.cpu_count() or 1,
        extras={name: Extra(use, packages[name]) for name, use in _USES.items()},
        folder=None if data is None else str(data),
        data={
            name: {"files": kind.files, "source": kind.source, "found": name in stock.kinds}
            for name, kind in DATA_KINDS.items()
        },
        tasks={
            name: TaskData(
                list(map(str, stock.episodes.get(name, ()))), stock.lacking(name) if name in DATA_SOURCES else {}
            )
            for name in TASKS
        },
    )


def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None
