"""The settings that fill a town, and the town that is in memory."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeInt

from askway.core import InputError
from askway.render import Backend
from askway.tasks._embodied import file_digest
from askway.tasks.inquiry._episode import TownKey
from askway.worlds.town import Resident, generate_town
from askway.worlds.town.residents import make_residents, read_residents
from askway.worlds.town.visit import Host

_MOST_PEOPLE = 5000


@dataclass(kw_only=True, eq=False)
class Towns:
    """The part of a task that peoples its towns.

    Attributes:
        people: How many live in each town, or a file of them from `askway people`.
        avatars: A skinned glTF file, or a folder of them, for the people to wear in turn.
    """

    people: Annotated[int | Path, Field(union_mode="left_to_right")] = 120
    cars: NonNegativeInt = 16
    avatars: Path | None = None
    renderer: Backend = "cpu"
    _kept: tuple[TownKey, Host] | None = field(default=None, init=False, repr=False)

    def _host(self, key: TownKey, radius_m: float) -> Host:
        if self._kept is None or (self._kept[0], self._kept[1].radius_m) != (key, radius_m):
            self._kept = None
            host = Host(
                town=generate_town(key.seed, layout=key.layout, size=key.size),
                residents=self._residents(key.seed),
                cars=self.cars,
                radius_m=radius_m,
                avatars=self._avatar_files,
                backend=self.renderer,
            )
            self._kept = key, host
        return self._kept[1]

    def _residents(self, seed: int) -> tuple[Resident, ...]:
        if isinstance(self.people, Path):
            if not self.people.expanduser().exists():
                raise InputError(f"people={self.people} is neither a whole number nor a file. Give one or the other.")
            if not (residents := read_residents(self.people.expanduser())):
                raise InputError(f"{self.people} has nobody in it, and someone must give directions. Add people.")
            return residents
        if not 1 <= self.people <= _MOST_PEOPLE:
            raise InputError(f"A town has room for 1 to {_MOST_PEOPLE:,} people, not {self.people:,}. Change people.")
        return make_residents(self.people, seed=seed)

    @cached_property
    def _avatar_files(self) -> list[Path]:
        if self.avatars is None:
            return []
        path = self.avatars.expanduser()
        found = (
            [each for each in path.iterdir() if each.suffix.lower() in (".gltf", ".glb")] if path.is_dir() else [path]
        )
        if not found or not found[0].is_file():
            raise InputError(f"There is no .gltf or .glb file at {path}. Give avatars a file or a folder of them.")
        return sorted(found)

    def _files_digest(self) -> str:
        files = [*self._avatar_files, *([self.people.expanduser()] if isinstance(self.people, Path) else [])]
        return hashlib.sha256("".join(map(file_digest, files)).encode()).hexdigest()[:16]

    def _town_labels(self) -> dict[str, str]:
        labels = {
            "people": "from a file" if isinstance(self.people, Path) else str(self.people),
            "cars": str(self.cars),
        }
        labels["avatars"] = "own" if self.avatars else "None"
        return {name: text for name, text in labels.items() if text != str(getattr(Towns, name))}
