"""A scene's maps on disk: heat maps, binary grids, and the files of ROS's map_server."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from askway.formats import Many, Record, conform, read_json
from askway.formats.solo import read_png
from askway.recording.occupancy._map import OccupancyMap
from askway.worlds import Outline

INDEX = "map.json"
_OCCUPIED, _UNKNOWN, _FREE = 0, 205, 254
_Metres = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Floor(Record):
    origin: tuple[_Metres, _Metres]
    floor_z: _Metres
    cell_m: Annotated[float, Field(ge=1e-3, le=100)]


class _Index(Record):
    format: Literal[1]
    floors: Annotated[Many[_Floor], Field(min_length=1, max_length=200)]


def _north_up(cells: NDArray[Any]) -> Image.Image:
    return Image.fromarray(np.ascontiguousarray(cells.T[::-1]))


def write_maps(folder: Path, maps: Iterable[OccupancyMap], outlines: Sequence[Outline]) -> None:
    floors = []
    for number, each in enumerate(maps):
        name, (west, south) = f"floor{number}", each.origin
        _north_up((255 * each.heat).round().astype(np.uint8)).save(folder / f"{name}.heat.png")
        _north_up(each.is_occupied).save(folder / f"{name}.occupied.png")
        _north_up(each.is_free).save(folder / f"{name}.free.png")
        greys = np.select([each.is_occupied, each.is_free], [_OCCUPIED, _FREE], _UNKNOWN).astype(np.uint8)
        _north_up(greys).save(folder / f"{name}.pgm")
        (folder / f"{name}.yaml").write_text(
            f"image: {name}.pgm\nmode: trinary\nresolution: {each.cell_m:.4f}\norigin: [{west:.4f}, {south:.4f}, 0.0]\n"
            "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
        )
        bounds = [west, south, *(each.origin + np.multiply(each.heat.shape, each.cell_m)).tolist()]
        floors.append({"origin": each.origin, "floor_z": each.floor_z, "cell_m": each.cell_m, "bounds": bounds})
    (folder / INDEX).write_bytes(to_json({"format": 1, "floors": floors, "regions": outlines}))


def read_maps(folder: Path) -> list[OccupancyMap]:
    index = conform(TypeAdapter(_Index), read_json(folder / INDEX), folder / INDEX, "a map of format 1")
    maps = []
    for number, floor in enumerate(index.floors):
        heat = read_png(folder / f"floor{number}.heat.png", "L")[::-1].T
        is_occupied, is_free = (
            read_png(folder / f"floor{number}.{kind}.png", "L", heat.shape)[::-1].T > 0 for kind in ("occupied", "free")
        )
        maps.append(OccupancyMap(**dict(floor), heat=heat / np.float32(255), is_occupied=is_occupied, is_free=is_free))
    return maps
