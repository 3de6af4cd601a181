"""A run's folder: reading it at any time, and writing it so that a kill at any moment costs no finished episode."""

import hashlib
import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from askway.core import InputError
from askway.runs._journal import MAX_JOURNAL_BYTES, StoredJournal
from askway.runs._records import FORMAT, Credits, Manifest, Played, Record, RecordKey, Scene
from askway.runs._tracks import MAX_TRACKS_BYTES, Tracks
from askway.scenes import Credit

PathLike = str | os.PathLike[str]
MANIFEST, EPISODES, SCENES, REPORT = "run.json", "episodes.jsonl", "scenes.jsonl", "report.html"
CREDITS, FRAMES, JOURNAL, TRACKS, SPENDING = "credits.json", "frames", "journal", "tracks", "spending.json"
_MAX_RECORD_BYTES = 64 * 2**20
_MAX_STRIP_BYTES = 2**20
_Model = TypeVar("_Model", bound=BaseModel)
_log = logging.getLogger("askway")


@contextmanager
def replacing(file: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    partial = file.with_name(f".{file.name}.{os.getpid()}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}. Choose another place.") from error


def same_file_as_a_run(file: Path) -> bool:
    """Whether writing `file` would destroy part of a run."""
    return file.name in (MANIFEST, EPISODES, SCENES, CREDITS, SPENDING) and file.with_name(MANIFEST).exists()


def _strip_file(folder: Path, record: Record) -> Path:
    """An id may be any text, so the name has its plain part for people, and a hash to tell plays apart."""
    digest = hashlib.sha256(ascii(record.key).encode()).hexdigest()[:12]
    return folder / FRAMES / f"{re.sub(r'[^A-Za-z0-9]+', '_', record.id)[:40]}-{digest}.webp"


def _journal_file(folder: Path, record: Record) -> Path:
    return folder / JOURNAL / f"{_strip_file(folder, record).stem}.json"


def _tracks_file(folder: Path, record: Record) -> Path:
    return folder / TRACKS / f"{_strip_file(folder, record).stem}.json"


class RunFolder:
    """A run on disk, finished or not."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        if self.path.name in (MANIFEST, EPISODES, REPORT) and self.path.is_file():
            self.path = self.path.parent
        file = self.path / MANIFEST
        if not file.is_file():
            raise InputError(f"{self.path} is not a run: it has no {MANIFEST}. Name a folder that `askway run` wrote.")
        self.manifest = _whole(Manifest, file)

    def records(self) -> Iterator[Record]:
        """Every finished episode, one at a time."""
        return (record for _, record in self.placed_records())

    def placed_records(self) -> Iterator[tuple[int, Record]]:
        """Each record with its offset in the file."""
        file, cure = self.path / EPISODES, "Delete that line and repeat the run's command."
        seen: set[RecordKey] = set()
        for number, offset, record in _lines(Record, file, cure):
            if record.key in seen:
                raise InputError(f"{file}, line {number}: episode {record.id} is there twice. {cure}")
            seen.add(record.key)
            yield offset, record

    def record_at(self, offset: int) -> Record:
        with _reading(file := self.path / EPISODES) as stream:
            stream.seek(offset)
            return _parse(Record, stream.readline(_MAX_RECORD_BYTES), str(file), "It is being written. Try again.")

    def scenes(self) -> dict[str, Scene]:
        lines = _lines(Scene, self.path / SCENES, "Repeat the run's command to write it again.")
        return {scene.scene: scene for _, _, scene in lines}

    def strip(self, record: Record) -> bytes | None:
        """An episode's frames as one WebP, or None if the file has been deleted or damaged."""
        if not (file := _strip_file(self.path, record)).is_file():
            return None
        with _reading(file) as stream:
            strip = stream.read(_MAX_STRIP_BYTES)
        # The format's header states the file's length.
        return strip if strip[:12] == b"RIFF" + max(len(strip) - 8, 0).to_bytes(4, "little") + b"WEBP" else None

    def journal_bytes(self, record: Record) -> int:
        """The size of an episode's journal; 0 if it has none."""
        file = _journal_file(self.path, record)
        return file.stat().st_size if file.is_file() else 0

    def journal(self, record: Record) -> StoredJournal | None:
        return _if_sound(StoredJournal, _journal_file(self.path, record), MAX_JOURNAL_BYTES)

    def tracks(self, record: Record) -> Tracks | None:
        return _if_sound(Tracks, _tracks_file(self.path, record), MAX_TRACKS_BYTES) if record.frames else None

    def credits(self) -> tuple[Credit, ...]:
        return _whole(Credits, file).credits if (file := self.path / CREDITS).exists() else ()


class RunWriter:
    """The one writer of a folder. It holds the folder's lock, which the system frees if the process is killed."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self._path, self._manifest = path, manifest
        self._lock = FileLock(path / ".lock", timeout=0)
        self._offsets: dict[RecordKey, int] = {}
        self._credits: set[Credit] = set()

    def __enter__(self) -> "RunWriter":
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise InputError(f"Another run is writing to {self._path}. Wait for it, or choose another --out.") from None
        except OSError as error:
            raise InputError(f"Cannot write to {self._path}: {error.strerror}. Choose another --out.") from error
        try:
            if (self._path / MANIFEST).exists():
                self._resume()
            else:
                self._begin()
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def __contains__(self, key: RecordKey) -> bool:
        return key in self._offsets

    def write_scenes(self, scenes: Iterable[Scene]) -> None:
        with replacing(self._path / SCENES) as stream:
            stream.writelines(scene.model_dump_json(exclude_none=True).encode() + b"\n" for scene in scenes)

    @contextmanager
    def appending(self) -> Iterator[Callable[[Played], None]]:
        with (self._path / EPISODES).open("ab") as stream:

            def append(played: Played) -> None:
                # The line comes last, so a kill never leaves a finished episode without what goes with it.
                self._write_beside(played)
                record = played.record
                self._offsets[record.key] = stream.tell()
                stream.write(record.model_dump_json(exclude_none=True).encode() + b"\n")
                stream.flush()

            yield append

    def keep(self, keys: Iterable[RecordKey]) -> None:
        """Rewrite the episodes file with just these records, in this order."""
        file, moved = self._path / EPISODES, {}
        file.touch()
        with replacing(file) as new, file.open("rb") as old:
            for key in keys:
                old.seek(self._offsets[key])
                moved[key] = new.tell()
                new.write(old.readline().removeprefix(_BOM).rstrip() + b"\n")
        self._offsets = moved

    def _write_beside(self, played: Played) -> None:
        if played.strip:
            with replacing(_strip_file(self._path, played.record)) as stream:
                stream.write(played.strip)
        if played.tracks:
            with replacing(_tracks_file(self._path, played.record)) as stream:
                stream.write(played.tracks)
        if played.journal:
            with replacing(_journal_file(self._path, played.record)) as stream:
                stream.write(played.journal)
        elif (self._path / JOURNAL).is_dir():
            _journal_file(self._path, played.record).unlink(missing_ok=True)  # That of a try which raised.
        if not self._credits.issuperset(played.credits):
            self._credits.update(played.credits)
            with replacing(self._path / CREDITS) as stream:
                stream.write(Credits(credits=tuple(sorted(self._credits))).model_dump_json(indent=1).encode() + b"\n")

    def _begin(self) -> None:
        for name in (EPISODES, SCENES, CREDITS, REPORT):
            if (self._path / name).exists():
                raise InputError(f"{self._path} has a {name} but no {MANIFEST}. Choose another --out.")
        with replacing(self._path / MANIFEST) as stream:
            stream.write(self._manifest.model_dump_json(indent=2).encode() + b"\n")

    def _resume(self) -> None:
        folder = RunFolder(self._path)
        old, new = folder.manifest.identity, self._manifest.identity
        changed = [
            f"{key} was {old.get(key, 'not set')} and is now {new.get(key, 'not set')}"
            for key in old | new
            if old.get(key) != new.get(key)
        ]
        if changed:
            raise InputError(
                f"{self._path} holds a run with other settings: {'; '.join(changed)}. "
                "Repeat its settings to resume it, or choose another --out."
            )
        self._offsets = {record.key: offset for offset, record in folder.placed_records() if record.error is None}
        self._credits = set(folder.credits())
        for leftover in (f".{EPISODES}.*.partial", *(f"{each}/.*.partial" for each in (FRAMES, JOURNAL, TRACKS))):
            for file in self._path.glob(leftover):
                file.unlink()
        self.keep(list(self._offsets))
        versions = folder.manifest.versions
        edited = [name for name, version in self._manifest.versions.items() if versions.get(name) != version]
        if edited and self._offsets:
            _log.warning(
                f"Changed since this run began: {', '.join(edited)}. Its finished episodes are kept; "
                f"to play them again, delete {self._path} or choose another --out."
            )


_BOM = "\N{BYTE ORDER MARK}".encode()


@contextmanager
def _reading(file: Path) -> Iterator[BinaryIO]:
    try:
        stream = file.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    with stream:
        yield stream


def _whole(model: type[_Model], file: Path) -> _Model:
    cure = "Run again in a new folder."
    with _reading(file) as stream:
        if file.stat().st_size > _MAX_RECORD_BYTES:
            raise InputError(f"{file} is over the limit of {_MAX_RECORD_BYTES >> 20} MiB. {cure}")
        return _parse(model, stream.read(_MAX_RECORD_BYTES), str(file), cure)


def _if_sound(model: type[_Model], file: Path, max_bytes: int) -> _Model | None:
    """None if the file is missing, damaged or of a later format."""
    try:
        with file.open("rb") as stream:
            return model.model_validate_json(stream.read(max_bytes))
    except (OSError, ValidationError):
        return None


def _lines(model: type[_Model], file: Path, cure: str) -> Iterator[tuple[int, int, _Model]]:
    if not file.exists():
        return
    with _reading(file) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(_MAX_RECORD_BYTES), b""), 1):
            if len(line) == _MAX_RECORD_BYTES:
                raise InputError(f"{file}, line {number} is over the limit of {_MAX_RECORD_BYTES >> 20} MiB. {cure}")
            if not line.removeprefix(_BOM).strip():
                continue
            try:
                parsed = _parse(model, line, f"{file}, line {number}", cure)
            except InputError:
                if line.endswith(b"\n"):
                    raise
                return  # A kill tore the last line, or it is being written now.
            yield number, stream.tell() - len(line), parsed


def _parse(model: type[_Model], text: bytes, where: str, cure: str) -> _Model:
    try:
        return model.model_validate_json(text.removeprefix(_BOM))
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("format",) and problem["type"] == "literal_error":
            raise InputError(f"{where} has format {problem['input']!r}, not {FORMAT}. Upgrade Askway.") from None
        field = ".".join(map(str, problem["loc"]))
        raise InputError(f"{where} is damaged: {field + ': ' if field else ''}{problem['msg']}. {cure}") from None
