"""Furnishing a house with the models of Sweet Home 3D's libraries."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from askway.core import InputError
from askway.formats import LibraryPiece, read_sweet_home
from askway.scenes import Credit, Model, placement
from askway.worlds._dice import Dice
from askway.worlds.houses._belongings import BELONGINGS
from askway.worlds.houses._house import House, HouseObject
from askway.worlds.houses.scene._library_names import MATCHES, SIDE_ON
from askway.worlds.houses.scene._refit import heights_of, refit, survey

_log = logging.getLogger("askway")

MAX_MODEL_BYTES = 4 << 20
"""Some 100,000 triangles. A house of larger models would be slow to load and to draw."""

_MOST_STRETCH, _LEAST_SCALE, _MOST_SCALE = 1.5, 0.6, 1.7
# Added to every side before proportions are compared, as a centimetre more on a thin thing is not noticed.
_SLACK_M = 0.08
_LEAST_FLAT_TOP = 0.6
# Where a belonging must be borne, as shares of its width and depth, and how nearly.
_FEET = np.array([(0.01, 0.02), (-0.4, -0.4), (-0.4, 0.4), (0.4, -0.4), (0.4, 0.4)])
_MOST_GAP_M = 0.005


_Loads = Mapping[str | None, list[HouseObject]]
"""What rests on each object, by its id."""


class Borrowed(NamedTuple):
    model: Model
    credit: Credit


class FurnitureLibrary:
    """Sweet Home 3D furniture for `house_scene`, from one .sh3f file or from all those in a folder.

    Only the catalogues are read here, and each model when a house first needs it. One that turns out to be damaged or
    to lack a texture is passed over, with a warning.
    """

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        files = [self.path]
        if self.path.is_dir():
            files = sorted(file for file in self.path.glob("[!.]*") if file.suffix.lower() == ".sh3f")
            if not files:
                raise InputError(f"{path} holds no .sh3f file. Give a furniture library, or the folder that it is in.")
        pieces = [piece for file in files for piece in read_sweet_home(file)]
        usable = [p for p in pieces if p.member.lower().endswith(".obj") and p.file_bytes <= MAX_MODEL_BYTES]
        self._named = {kind: list(filter(match.names_it, usable)) for kind, match in MATCHES.items()}
        self._damaged: set[LibraryPiece] = set()
        if not any(self._named.values()):
            raise InputError(
                f"{path} has nothing to furnish a house with: none of its {len(pieces)} models is an OBJ file of up to "
                f"{MAX_MODEL_BYTES >> 20} MiB with an English name such as Sofa or Bed. Give another library."
            )

    def furnish(self, house: House) -> dict[str, Borrowed]:
        """A model for each object that has a suitable one, by the object's id.

        Like objects in a room and in its look-alike all get the same one, so that it tells the two no better apart.
        """
        alike: dict[tuple[int, str, str], list[HouseObject]] = defaultdict(list)
        for thing in house.objects:
            twin = house.rooms[thing.room].lookalike
            alike[thing.room if twin is None else min(thing.room, twin), thing.kind, thing.material].append(thing)
        loads: dict[str | None, list[HouseObject]] = defaultdict(list)
        for thing in house.objects:
            loads[thing.support].append(thing)
        borrowed = {}
        for (room, _, _), things in alike.items():
            piece = self._choose(things, loads, house.seed, room)
            if piece is None:
                continue
            for thing in things:
                borrowed[thing.id] = Borrowed(_fitted(piece, thing), piece.credit)
        return borrowed

    def _choose(self, things: Sequence[HouseObject], loads: _Loads, seed: int, room: int) -> LibraryPiece | None:
        kind, material = things[0].kind, things[0].material
        fitting = [
            piece
            for piece in self._named.get(kind, ())
            if MATCHES[kind].suits(piece, material)
            and all(_stretch(piece, thing, _turns(piece, thing)) <= _MOST_STRETCH for thing in things)
        ]
        # Each piece has a draw of its own, so that adding a library changes only the choices that it wins.
        for piece in sorted(fitting, key=lambda piece: Dice("model", seed, room, piece.id).between(0, 1 << 30)):
            if piece in self._damaged:
                continue
            try:
                survey(piece)  # Refuses a damaged model.
                if all(_bears(piece, thing, load) for thing in things for load in loads[thing.id]):
                    return piece
            except InputError as error:
                self._damaged.add(piece)
                _log.warning("The model %r is not used. %s", piece.name, error)
        return None


def _fitted(piece: LibraryPiece, thing: HouseObject) -> Model:
    return refit(piece, MATCHES[thing.kind].keeps, _turns(piece, thing), thing.size_m, thing.colour, thing.material)


def _bears(piece: LibraryPiece, thing: HouseObject, load: HouseObject) -> bool:
    """Ornaments stand in the middle of a top, but a belonging may lie just where a model has a gap or a rim."""
    if load.kind not in BELONGINGS:
        return survey(piece).flat_top >= _LEAST_FLAT_TOP
    into_thing = np.linalg.inv(placement(thing.pose)) @ placement(load.pose)
    feet = (_FEET * load.size_m[:2]) @ into_thing[:3, :2].T + into_thing[:3, 3]
    return bool((abs(heights_of(_fitted(piece, thing), feet[:, :2]) - feet[:, 2]) <= _MOST_GAP_M).all())


def _turns(piece: LibraryPiece, thing: HouseObject) -> bool:
    return thing.kind in SIDE_ON and _stretch(piece, thing, True) < _stretch(piece, thing, False)


def _stretch(piece: LibraryPiece, thing: HouseObject, turned: bool) -> float:
    """How much more one side must be scaled than another, or infinity for a toy of the thing or a giant one."""
    width, depth, height = piece.size_m
    scale = np.add(thing.size_m, _SLACK_M) / np.add((depth, width, height) if turned else piece.size_m, _SLACK_M)
    return float(scale.max() / scale.min()) if _LEAST_SCALE <= scale.mean() <= _MOST_SCALE else np.inf
