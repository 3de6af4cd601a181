"""Replies on disk, one small file each, shared by all runs and workers."""

import os
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from askway.models._request import Completion
from askway.models._types import ModelError

_MAX_ENTRY_BYTES = 4 * 2**20


def cache_folder(setting: str | None) -> Path | None:
    chosen = setting or os.environ.get("ASKWAY_CACHE")
    if not chosen:
        return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "askway", "replies").expanduser()
    return None if chosen.lower() == "none" else Path(chosen).expanduser().absolute()


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, digest: str) -> Completion | None:
        """None if the entry is missing or damaged."""
        try:
            with self._file(digest).open("rb") as stream:
                return Completion.model_validate_json(stream.read(_MAX_ENTRY_BYTES))
        except (OSError, ValidationError):
            return None

    def put(self, digest: str, completion: Completion) -> Completion:
        """The entry that stands. If two ask at once and get different replies, both go on with the first."""
        file = self._file(digest)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(file.with_name(".lock")):
                if (first := self.get(digest)) is not None:
                    return first
                write_whole(file, completion.model_dump_json())
        except OSError as error:
            raise ModelError(
                f"Cannot write to the cache in {self._folder}: {error.strerror}. Use --set model.cache=DIR, or none."
            ) from None
        return completion

    def _file(self, digest: str) -> Path:
        return self._folder / digest[:2] / f"{digest}.json"


def write_whole(file: Path, text: str) -> None:
    """Replace a file so that a kill leaves the old one or the new. The caller holds the lock of its folder."""
    partial = file.with_name(".writing")
    partial.write_text(text, encoding="utf-8")
    partial.replace(file)
