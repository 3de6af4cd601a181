"""Finding published files under the user's data folder, wherever their checkout keeps them."""

import io
import os
import tarfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from askway.core import InputError
from askway.formats._json import parse_json, read_bytes, unpack

MAX_ENTRIES = 2_000_000
MAX_DEPTH = 16
MAX_IMAGES_IN_FOLDER = 200
MAX_UNNAMED_ARCHIVE_BYTES = 128 << 20
_ARCHIVE_ENDINGS = (".tar", ".tar.gz", ".tgz")
_IMAGE_ENDINGS = (".jpg", ".jpeg", ".png", ".exr", ".npy", ".npz")
_TOOL_FOLDERS = {"node_modules", "site-packages", "__pycache__", "__macosx"}


@dataclass(frozen=True, slots=True)
class DataFile:
    """A file on disk, or a member of the tar archive at `path`."""

    path: str
    parent: str
    member: str | None = None
    content: bytes | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.path if self.member is None else f"{self.path}:{self.member}"

    def read(self) -> bytes:
        return read_bytes(Path(self.path)) if self.content is None else unpack(self.content, self)

    def json(self) -> Any:
        return parse_json(self.read(), self)


_Index = dict[str, list[DataFile]]


def _published_name(name: str) -> str:
    return name.lower().removesuffix(".gz")


class DataFolder:
    """A folder under which files lie by their published names, in any letter case, gzipped or in a tar archive.

    An archive with the wanted folder in its name, such as `BBox.tar.gz`, is always searched. Other archives are
    opened only for a file that is nowhere else, since a checkout may hold gigabytes of them.
    """

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise InputError(f"{root} is not a folder. Give --data the folder under which connectivity/ lies.")
        self.root = root
        self._archives: list[str] = []
        self._members: dict[str, _Index] = {}
        self._folders: dict[str, list[str]] = defaultdict(list)
        self._loose = self._walk()

    def find(self, name: str, parent: str | None = None) -> DataFile | None:
        """The one file with this name, in a folder named `parent` if that is given. A tie is refused."""
        name, parent = name.lower(), parent and parent.lower()

        def matches(indexes: list[_Index]) -> list[DataFile]:
            return [file for index in indexes for file in index.get(name, ()) if parent in (None, file.parent)]

        found = matches(self._named_indexes(parent)) or matches(self._small_archives)
        if len(found) > 1:
            # One file that is reached through two links is not a tie.
            found = sorted({(Path(file.path).resolve(), file.member): file for file in found}.values(), key=str)
        if len(found) > 1:
            raise InputError(
                f"Two files under {self.root} could be the one wanted: {found[0]} and {found[1]}. "
                "Remove one, or give --data a folder that holds only one."
            )
        return found[0] if found else None

    def require(self, name: str, parent: str | None, cure: str) -> DataFile:
        """As `find`, but a missing file is an `InputError` that ends with `cure`."""
        if file := self.find(name, parent):
            return file
        raise InputError(f"There is no {f'{parent}/' if parent else ''}{name} under {self.root}. {cure}")

    def has_folder(self, parent: str) -> bool:
        """Whether any file lies in a folder of this name."""
        parent = parent.lower()

        def holds(indexes: list[_Index]) -> bool:
            return any(file.parent == parent for index in indexes for files in index.values() for file in files)

        return holds(self._named_indexes(parent)) or holds(self._small_archives)

    def ending_with(self, *endings: str) -> list[Path]:
        """The files outside archives whose names, less any `.gz`, end so."""
        return _distinct(file.path for name, files in self._loose.items() if name.endswith(endings) for file in files)

    def folders_named(self, name: str) -> list[Path]:
        """The folders of this name, as absolute paths. Those of images count too."""
        return _distinct(os.path.abspath(folder) for folder in self._folders.get(name.lower(), ()))  # noqa: PTH100

    def _walk(self) -> _Index:
        index: _Index = defaultdict(list)
        visited: set[tuple[int, int, str]] = set()
        pending = [(str(self.root), Path(os.path.abspath(self.root)).name.lower(), 0)]  # noqa: PTH100
        entries = 0
        for folder, name, depth in pending:
            try:
                status = Path(folder).stat()
                # A link gives a folder a second name, which may be the published one.
                if (identity := (status.st_dev, status.st_ino, name)) in visited:
                    continue
                visited.add(identity)
                folders, files, seen = _list_folder(folder)
                self._folders[name].append(folder)
            except OSError:
                continue  # A checkout may hold folders that are not the user's to read.
            if (entries := entries + seen) > MAX_ENTRIES:
                raise InputError(f"{self.root} holds over {MAX_ENTRIES:,} files. Give --data a narrower folder.")
            if depth < MAX_DEPTH:
                pending.extend((entry.path, entry.name.lower(), depth + 1) for entry in folders)
            for entry in files:
                if entry.name.lower().endswith(_ARCHIVE_ENDINGS):
                    self._archives.append(entry.path)
                else:
                    index[_published_name(entry.name)].append(DataFile(entry.path, name))
        return index

    def _named_indexes(self, parent: str | None) -> list[_Index]:
        named = (path for path in self._archives if parent and parent in path.rpartition(os.sep)[2].lower())
        return [self._loose, *map(self._open, named)]

    @cached_property
    def _small_archives(self) -> list[_Index]:
        indexes = []
        budget = MAX_UNNAMED_ARCHIVE_BYTES
        for size, path in sorted((Path(path).stat().st_size, path) for path in self._archives):
            if (budget := budget - size) < 0:
                break
            try:
                indexes.append(self._open(path))
            except InputError:
                continue  # Nothing says that this archive is meant for us; a file that is not found is reported.
        return indexes

    def _open(self, path: str) -> _Index:
        if path not in self._members:
            self._members[path] = _read_archive(path)
        return self._members[path]


def _distinct(paths: Iterable[str]) -> list[Path]:
    """One path for each thing, however many links lead to it."""
    return sorted({Path(path).resolve(): Path(path) for path in paths}.values())


def _list_folder(folder: str) -> tuple[list[os.DirEntry[str]], list[os.DirEntry[str]], int]:
    """The folders and files worth knowing of, and how many entries were looked at. A folder of images is left."""
    folders, files, images, seen = [], [], 0, 0
    with os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name.lower()
            seen += 1
            images += name.endswith(_IMAGE_ENDINGS)
            if images > MAX_IMAGES_IN_FOLDER or seen > MAX_ENTRIES:
                return [], [], seen
            if name.startswith(".") or name in _TOOL_FOLDERS or name.endswith(_IMAGE_ENDINGS):
                continue
            try:
                if entry.is_dir():
                    folders.append(entry)
                elif entry.is_file():
                    files.append(entry)
            except OSError:
                continue  # A link that leads back to itself.
    return sorted(folders, key=lambda entry: entry.name), files, seen


def _read_archive(path: str) -> _Index:
    """An archive's text files, held in memory: nothing is ever written to disk."""
    index: _Index = defaultdict(list)
    content = read_bytes(Path(path))
    own_name = Path(path).name.lower().partition(".")[0]
    try:
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
            for member in archive:
                inside = PurePosixPath(member.name)
                name = _published_name(inside.name)
                if member.isreg() and not member.issparse() and name.endswith((".json", ".txt")):
                    data = content[member.offset_data : member.offset_data + member.size]
                    index[name].append(DataFile(path, inside.parent.name.lower() or own_name, member.name, data))
    except tarfile.TarError as error:
        raise InputError(f"{path} is a damaged or truncated tar archive ({error}). Download it again.") from None
    return index
