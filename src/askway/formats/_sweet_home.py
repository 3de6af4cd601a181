"""Sweet Home 3D's furniture libraries. A .sh3f file is a zip archive of models, with a catalogue that lists them."""

import posixpath
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np

from askway.core import InputError
from askway.formats._scene_file import _moved, read_model
from askway.scenes import Credit, Model

MAX_ARCHIVE_BYTES = 1 << 30
MAX_MEMBER_BYTES = 64 << 20
MAX_CATALOGUE_BYTES = 8 << 20
_CATALOGUE = "PluginFurnitureCatalog.properties"
_UNTURNED = "1 0 0 0 1 0 0 0 1"
# Its models have y up and their front towards +z.
_TO_OUR_FRAME = np.array([[-1.0, 0, 0], [0, 0, 1], [0, 1, 0]])

_ENTRY = re.compile(r"(?![#!])((?:\\.|[^=:\s\\])+)[ \t\f]*[=:]?(.*)")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


@dataclass(frozen=True, slots=True, kw_only=True)
class LibraryPiece:
    """One entry of a catalogue.

    Attributes:
        id: Such as "Scopia#bed1". Where the catalogue gives none, it is the model's path.
        size_m: Its width, depth and height. The model's own units mean nothing.
        rotation: The rows of the matrix that stands the model upright and facing forwards.
        file_bytes: The size of the model's file, unpacked.
    """

    id: str
    name: str
    category: str
    size_m: tuple[float, ...]
    credit: Credit
    archive: Path
    member: str
    rotation: tuple[float, ...]
    file_bytes: int

    def read(self) -> Model:
        """Its model at its size, with the origin in the middle of its underside and its front towards +y."""
        with _opened(self.archive) as archive:
            try:
                model = read_model(self.member, partial(_content, archive), up="z")
            except InputError as error:
                raise InputError(f"{self.archive}: {error}") from None
            except KeyError:
                raise InputError(
                    f"{self.archive} lacks {self.member}, the model of {self.name!r}. Download it again."
                ) from None
        turn = _TO_OUR_FRAME @ np.reshape(self.rotation, (3, 3))
        points = np.concatenate([mesh.vertices for mesh in model.meshes]) @ turn.T
        low, high = points.min(axis=0), points.max(axis=0)
        scale = self.size_m / np.maximum(high - low, 1e-6 * (high - low).max())
        transform = scale[:, None] * np.column_stack([turn, -np.append((low + high)[:2] / 2, low[2])])
        return Model(tuple(_moved(mesh, transform) for mesh in model.meshes if len(mesh.triangles)))


def read_sweet_home(file: Path) -> list[LibraryPiece]:
    """The catalogue of a .sh3f file, without its doors and windows. No model is read until it is asked for."""
    with _opened(file) as archive:
        for member in archive.infolist():
            if member.file_size > (limit := MAX_CATALOGUE_BYTES if member.filename == _CATALOGUE else MAX_MEMBER_BYTES):
                raise InputError(
                    f"{file} is too large: {member.filename} unpacks to {member.file_size >> 20} MiB, and the limit "
                    f"is {limit >> 20} MiB. Check that it is the right file."
                )
        if _CATALOGUE not in archive.namelist():
            raise InputError(f"{file} is no furniture library, as it has no {_CATALOGUE}. Give a .sh3f file.")
        properties = _properties(_content(archive, _CATALOGUE))
        sizes = {member.filename: member.file_size for member in archive.infolist()}

    entries: dict[str, dict[str, str]] = defaultdict(dict)
    for key, value in properties.items():
        field, _, number = key.partition("#")
        entries[number][field] = value
    about = entries.pop("", {})
    if not any("name" in entry for entry in entries.values()):
        raise InputError(f"{file}: {_CATALOGUE} lists no furniture. It needs lines like name#1=Chair, in ISO 8859-1.")
    return [
        _piece(file, number, entry, about, sizes)
        for number, entry in entries.items()
        if "name" in entry and not any(entry.get(flag, "").lower() == "true" for flag in ("ignored", "doorOrWindow"))
    ]


def _piece(
    file: Path, number: str, entry: dict[str, str], about: dict[str, str], sizes: dict[str, int]
) -> LibraryPiece:
    def fault(field: str, need: str) -> InputError:
        found = f"is {entry[field][:40]!r}" if field in entry else "is missing"
        return InputError(f"{file}: {field}#{number} in {_CATALOGUE} {found}. Make it {need}.")

    def numbers(field: str, count: int, need: str, default: str = "") -> list[float]:
        try:
            values = [float(word) for word in (entry.get(field) or default).split()]
        except ValueError:
            raise fault(field, need) from None
        if len(values) != count or not all(abs(value) < 1e6 for value in values) or (count == 1 and values[0] <= 0):
            raise fault(field, need)
        return values

    size_cm = [numbers(side, 1, "a length in centimetres, such as 45.5")[0] for side in ("width", "depth", "height")]
    rotation = numbers("modelRotation", 9, "the nine numbers of a rotation", _UNTURNED)
    if abs(np.linalg.det(np.reshape(rotation, (3, 3)))) < 0.5:
        raise fault("modelRotation", "the nine numbers of a rotation")
    if not entry.get("model"):
        raise fault("model", "the path of a model in the archive")
    member = entry["model"].lstrip("/")
    work = f"{entry['name']} ({posixpath.basename(member)}, {about.get('name') or file.stem})"
    creator = entry.get("creator") or about.get("provider") or "not stated"
    return LibraryPiece(
        id=entry.get("id") or member,
        name=entry["name"],
        category=entry.get("category", ""),
        size_m=tuple(side / 100 for side in size_cm),
        credit=Credit(work, creator, entry.get("license") or about.get("license") or "not stated"),
        archive=file,
        member=member,
        rotation=tuple(rotation),
        file_bytes=sizes.get(member, 0),
    )


@contextmanager
def _opened(file: Path) -> Iterator[ZipFile]:
    try:
        if file.stat().st_size > MAX_ARCHIVE_BYTES:
            raise InputError(f"{file} is larger than the limit of {MAX_ARCHIVE_BYTES >> 20} MiB. Split it.")
        with ZipFile(file) as archive:
            # Other methods are unpacked without any limit on size, and Sweet Home 3D cannot read them either.
            if any(m.flag_bits & 1 or m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in archive.infolist()):
                raise InputError(f"{file} is encrypted, or packed by a method other than deflate. Zip it plainly.")
            yield archive
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise InputError(f"{file} is damaged, cut short or no zip archive ({error}). Download it again.") from None


def _content(archive: ZipFile, path: str) -> bytes:
    """A member. Many models name their textures in other letter case, or by a path on their maker's disk."""
    wanted = posixpath.normpath(path).lower()
    names = {name.lower(): name for name in archive.namelist()}
    folder, file = posixpath.split(wanted)
    while wanted not in names and folder.strip("/"):
        folder = posixpath.dirname(folder)
        wanted = posixpath.join(folder, file)
    member = archive.getinfo(names[wanted])
    with archive.open(member) as stream:
        # With no count given, a member that lies about its size would be unpacked whole.
        return stream.read(min(member.file_size, MAX_MEMBER_BYTES) + 1)


def _properties(content: bytes) -> dict[str, str]:
    """Java's format of keys and values, which is UTF-8 where it can be and otherwise ISO 8859-1."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("latin-1")
    properties, line = {}, ""
    for part in re.split(r"\r\n?|\n", text):
        line += part.lstrip()
        if (len(part) - len(part.rstrip("\\"))) % 2 and not line.startswith(("#", "!")):
            line = line[:-1] if len(line) < 10_000 else line[:9_999]
            continue
        if entry := _ENTRY.match(line):
            properties[_unescaped(entry[1])] = " ".join(_unescaped(entry[2]).split())
        line = ""
    return properties


def _unescaped(text: str) -> str:
    plain = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else " " if m[2] in "tnrf" else m[2], text)
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
