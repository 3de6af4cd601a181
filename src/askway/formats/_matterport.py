"""The published files that describe Matterport3D houses: graphs, captions, room types and object boxes."""

import math
import re
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt, TypeAdapter

from askway.core import InputError
from askway.formats._folder import DataFile
from askway.formats._json import Many, Record, conform
from askway.geometry import PlaceGraph

SECTORS = 8
MAX_VIEWPOINTS = 5_000
_IMAGE_WIDTH_PX, _IMAGE_HEIGHT_PX = 640, 480
_FOCAL_LENGTH_PX = _IMAGE_HEIGHT_PX / 2 / math.tan(math.radians(30))


class _Viewpoint(Record):
    image_id: str
    pose: Annotated[Many[Annotated[float, Field(gt=-1e6, lt=1e6)]], Field(min_length=16, max_length=16)]
    included: bool
    unobstructed: Many[bool]


class _Boxes(Record):
    name: str
    visible_pos: Many[Annotated[int, Field(ge=0, lt=36)]]
    bbox2d: Many[tuple[float, float, float, float]]


class _Range(Record):
    heading: float
    distance: NonNegativeFloat


_CONNECTIVITY = TypeAdapter(Many[_Viewpoint])
_CAPTIONS: TypeAdapter[dict[str, list[str]]] = TypeAdapter(
    dict[str, Annotated[Many[str], Field(min_length=SECTORS, max_length=SECTORS)]]
)
_ROOM_TYPES = TypeAdapter(dict[str, dict[str, NonNegativeInt]])
_BOXES = TypeAdapter(dict[str, dict[str, _Boxes]])
_RANGES = TypeAdapter(dict[str, Many[dict[str, _Range]]])


@dataclass(frozen=True, slots=True)
class Sighting:
    """An annotated object as seen from one viewpoint. `name` is the dataset's, and `heading_rad` is absolute."""

    name: str
    heading_rad: float
    id: str = ""
    distance_m: float | None = None


def read_connectivity(file: DataFile) -> tuple[PlaceGraph, tuple[str, ...]]:
    """A house's graph and its viewpoints' ids. As in the official loader, viewpoints with no edge are dropped."""
    expected = "a Matterport3DSimulator connectivity file"
    if isinstance(value := file.json(), list) and len(value) > MAX_VIEWPOINTS:
        raise InputError(f"{file} has {len(value)} viewpoints; the limit is {MAX_VIEWPOINTS}. Split the house.")
    viewpoints = conform(_CONNECTIVITY, value, file, expected)
    count = len(viewpoints)
    ids: set[str] = set()
    for viewpoint in viewpoints:
        if len(viewpoint.unobstructed) != count:
            raise InputError(
                f"{file}: viewpoint {viewpoint.image_id} has {len(viewpoint.unobstructed)} entries in "
                f"`unobstructed` for {count} viewpoints. Expected {expected}."
            )
        if viewpoint.included and viewpoint.image_id in ids:
            raise InputError(f"{file} lists viewpoint {viewpoint.image_id} twice. Keep one.")
        if viewpoint.included:
            ids.add(viewpoint.image_id)
    included = np.array([viewpoint.included for viewpoint in viewpoints], dtype=bool)
    rows = b"".join(bytes(viewpoint.unobstructed) for viewpoint in viewpoints)
    joined = np.frombuffer(rows, dtype=bool).reshape(count, count) & included & included[:, None]
    np.fill_diagonal(joined, False)
    sources, targets = np.divmod(np.flatnonzero(joined), count)
    if len(one_way := np.flatnonzero(~joined[targets, sources])):
        a, b = (viewpoints[ends[one_way[0]]].image_id for ends in (sources, targets))
        raise InputError(f"{file}: {a} leads to {b}, but not back. Make `unobstructed` symmetric.")
    kept = np.flatnonzero(np.bincount(sources)).tolist()
    if not kept:
        raise InputError(f"{file} joins no two included viewpoints. Expected {expected}.")
    positions = [viewpoints[number].pose[3:12:4] for number in kept]
    graph = PlaceGraph(positions, np.searchsorted(kept, np.column_stack([sources, targets])[sources < targets]))
    return graph, tuple(viewpoints[number].image_id for number in kept)


def read_captions(file: DataFile) -> dict[str, tuple[tuple[str, ...], ...]]:
    """For each viewpoint, NavGPT's captions (down, level, up) of the sectors centred on 0, 45, ... degrees."""
    sectors = conform(_CAPTIONS, file.json(), file, "NavGPT's observations_list: 8 strings for each viewpoint")
    level = re.compile(r"^\s*(down|middle|top)\s*:", re.IGNORECASE)
    return {
        viewpoint: tuple(
            tuple(level.sub("", line).strip() for line in text.splitlines() if line.strip()) for text in texts
        )
        for viewpoint, texts in sectors.items()
    }


def read_room_types(numbers: DataFile, legend: DataFile) -> dict[str, dict[str, str]]:
    """For each house and viewpoint, Matterport's one-letter room type."""
    lines = legend.read().decode("utf-8-sig", errors="replace").splitlines()
    letters = [line.partition(",")[0].strip() for line in lines if line.strip()]
    if faulty := [letter for letter in letters if len(letter) != 1]:
        raise InputError(f"{legend}: a line begins with {faulty[0][:40]!r}. Expected lines such as 'a,bathroom'.")
    houses = conform(_ROOM_TYPES, numbers.json(), numbers, "ORIST's house_panos_gt.json: house, viewpoint, number")
    for house, viewpoints in houses.items():
        if (highest := max(viewpoints.values(), default=0)) >= len(letters):
            raise InputError(
                f"{numbers}: house {house} has room type {highest}, but {legend} has only {len(letters)} lines. "
                "Download both again."
            )
    return {house: {name: letters[number] for name, number in rooms.items()} for house, rooms in houses.items()}


def read_boxes(file: DataFile) -> list[Sighting]:
    """The objects that one of REVERIE's BBox files shows to be visible from its viewpoint."""
    sightings = []
    for objects in conform(_BOXES, file.json(), file, "one of REVERIE's BBox files").values():
        for object_id, boxes in objects.items():
            if len(boxes.visible_pos) != len(boxes.bbox2d):
                raise InputError(
                    f"{file}: object {object_id} needs one bbox2d for each visible_pos. Download it again."
                )
            if boxes.visible_pos:
                sightings.append(Sighting(boxes.name, _heading_of_boxes(boxes), object_id))
    return sightings


def _heading_of_boxes(boxes: _Boxes) -> float:
    """The mean heading of the boxes' centres, weighted by area, so that slivers at an image's edge count little."""
    east = north = 0.0
    for view, (left, top, width, height) in zip(boxes.visible_pos, boxes.bbox2d, strict=True):
        elevation = math.radians(30 * (view // 12 - 1))
        right_px, up_px = left + (width - _IMAGE_WIDTH_PX) / 2, (_IMAGE_HEIGHT_PX - height) / 2 - top
        ahead_px = _FOCAL_LENGTH_PX * math.cos(elevation) - up_px * math.sin(elevation)
        heading = math.radians(30 * (view % 12)) + math.atan2(right_px, ahead_px)
        area = min(max(width * height, 1), _IMAGE_WIDTH_PX * _IMAGE_HEIGHT_PX)
        east, north = east + area * math.sin(heading), north + area * math.cos(heading)
    return math.atan2(east, north)


def read_object_ranges(file: DataFile) -> dict[str, list[Sighting]]:
    """For each viewpoint, NavGPT's objects with their distances. They have no ids, and only rough headings."""
    viewpoints = conform(_RANGES, file.json(), file, "NavGPT's objects_list")
    return {
        viewpoint: [
            Sighting(re.sub(r"_\d+$", "", name), math.radians(seen.heading), distance_m=seen.distance)
            for sector in sectors
            for name, seen in sector.items()
        ]
        for viewpoint, sectors in viewpoints.items()
    }
