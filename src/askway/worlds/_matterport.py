"""Matterport3D houses as sites, from the files under a data folder."""

import math
import threading
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Literal, TypeVar

from cachetools import LRUCache, cached

from askway.core import InputError, Label, Sight, View
from askway.formats import (
    VIEW_CAMERAS,
    DataFile,
    DataFolder,
    FeatureFile,
    Sighting,
    SkyboxFolder,
    find_features,
    read_boxes,
    read_captions,
    read_connectivity,
    read_object_ranges,
    read_room_types,
    scans_with_skyboxes,
)
from askway.geometry import wrap_angle
from askway.worlds._matterport_words import ROOM_NAMES, plain_object_name
from askway.worlds._photographed import feature_sights, skybox_frames
from askway.worlds._site import Knowledge, Site

SightKind = Literal["captions", "labels", "features", "pixels"]
GuideSight = Literal["captions", "labels", "features"]

# Matterport3D has 90 houses, and episode files come in no order.
_CACHED_HOUSES = 96
# Every house's ResNet features together would take 3 GiB, in each worker.
_CACHED_FEATURE_BYTES = 1 << 30
_CAPTIONS = "observations_list"
_GET_CAPTIONS = "Add NavGPT's captions for this house, or use --sight labels (see docs/data.md)."
_GET_ROOMS = "--sight labels needs ORIST's room types (see docs/data.md)."
_GET_BOXES = "The reverie task and --sight labels need REVERIE's BBox folder (see docs/data.md)."
_Known = TypeVar("_Known")
_BothSights = tuple[tuple[Sight, ...], tuple[Sight, ...]]


class Matterport:
    """The houses under a data folder. Each kind of file is read only when it is needed.

    Args:
        features: The file for the sight `features`. By default, the only one under `data`. If it is named, the
            sight `pixels` has its features as well.
        feature_size: How many leading numbers of each of its vectors to use. By default, all.
        guide_sight: What the guide knows when the navigator has features or pixels. By default, words if there are any.
    """

    def __init__(
        self,
        data: Path,
        *,
        features: Path | None = None,
        feature_size: int | None = None,
        guide_sight: GuideSight | None = None,
    ) -> None:
        self._folder = DataFolder(data)
        self._features, self._feature_size, self._guide_sight = features, feature_size, guide_sight
        self.skyboxes = lru_cache(_CACHED_HOUSES)(self._skyboxes)
        self.layout = lru_cache(_CACHED_HOUSES)(self._layout)
        self.objects = lru_cache(_CACHED_HOUSES)(self._objects)
        self.site = cached(LRUCache(_CACHED_FEATURE_BYTES, _weight), lock=threading.Lock())(self._site)
        self._reading_features = threading.Lock()

    def default_sight(self) -> SightKind:
        """Captions if the folder has any, else labels if it has those."""
        if self._folder.has_folder(_CAPTIONS):
            return "captions"
        if self._folder.find("house_panos_gt.json") or self._folder.has_folder("BBox"):
            return "labels"
        raise InputError(
            f"There are no captions ({_CAPTIONS}/) and no labels (house_panos_gt.json and BBox/) under "
            f"{self._folder.root}, so an agent would see nothing. Add either kind, or use --sight features or "
            "--sight pixels (see docs/data.md)."
        )

    def guide_sight(self, sight: SightKind) -> GuideSight | None:
        """What the guide knows when the navigator has `sight`, if anything."""
        if sight in ("captions", "labels"):
            return sight
        return self._guide_sight or self._words or ("features" if sight == "features" else None)

    @cached_property
    def feature_file(self) -> FeatureFile:
        file = self._features.expanduser() if self._features else find_features(self._folder)
        return FeatureFile(file, self._feature_size)

    def photographed_scans(self) -> list[str]:
        """The houses that have a folder of skyboxes."""
        return scans_with_skyboxes(self._folder)

    @cached_property
    def _words(self) -> Literal["captions", "labels"] | None:
        if self._folder.has_folder(_CAPTIONS):
            return "captions"
        return "labels" if self._folder.find("house_panos_gt.json") and self._folder.has_folder("BBox") else None

    def _connectivity(self, scan: str) -> DataFile:
        cure = f"Check the house's name, {scan}, and that --data holds the Matterport3DSimulator graphs."
        return self._folder.require(f"{scan}_connectivity.json", "connectivity", cure)

    def _skyboxes(self, scan: str) -> SkyboxFolder:
        return SkyboxFolder(self._folder, scan, self._connectivity(scan))

    def _layout(self, scan: str) -> Site:
        """The house's places, with nothing to see."""
        graph, names = read_connectivity(self._connectivity(scan))
        return Site(graph=graph, names=names)

    def _objects(self, scan: str) -> tuple[tuple[Label, ...], ...]:
        """The objects visible from each place, keyed by REVERIE's ids and without distances."""
        files = (self._folder.require(f"{scan}_{name}.json", "BBox", _GET_BOXES) for name in self.layout(scan).names)
        return tuple(
            tuple(Label(plain_object_name(seen.name), seen.heading_rad, key=seen.id) for seen in read_boxes(file))
            for file in files
        )

    def _site(self, scan: str, sight: SightKind, knowledge: Knowledge, all_objects: bool = False) -> Site:
        """The house as the players see it. With `all_objects` the navigator has every object, whatever else it has."""
        navigator, guide = self._sights(scan, sight, knowledge)
        if (guide_sight := self.guide_sight(sight)) not in (sight, None):
            guide = self._sights(scan, guide_sight, knowledge)[1]
        if all_objects:
            pairs = zip(navigator, self._ranged_objects(scan), strict=True)
            navigator = tuple(replace(seen, labels=labels) for seen, labels in pairs)
        panorama = partial(skybox_frames, self.skyboxes(scan)) if sight == "pixels" else None
        return replace(self.layout(scan), navigator_sights=navigator, guide_sights=guide, panorama=panorama)

    def _sights(self, scan: str, sight: SightKind | None, knowledge: Knowledge) -> _BothSights:
        names = self.layout(scan).names
        if sight == "captions":
            return self._captions(scan, knowledge)
        if sight == "labels":
            return self._labels(scan, knowledge)
        if sight == "features" or (sight == "pixels" and self._features and self._guide_sight != "features"):
            with self._reading_features:  # Episodes that wait on a model's server are played in threads.
                return (sights := feature_sights(self.feature_file.read(scan, names))), sights
        return (blank := (Sight(),) * len(names)), blank

    def _captions(self, scan: str, knowledge: Knowledge) -> _BothSights:
        file = self._folder.require(f"{scan}.json", _CAPTIONS, _GET_CAPTIONS)
        panoramas = [
            tuple(View(wrap_angle(math.tau * sector / len(texts)), captions) for sector, captions in enumerate(texts))
            for texts in _for_each_place(self.layout(scan).names, read_captions(file), file, "captions")
        ]
        if knowledge == "shared":
            return (sights := tuple(Sight(views) for views in panoramas)), sights
        return tuple(Sight(views[0::2]) for views in panoramas), tuple(Sight(views[1::2]) for views in panoramas)

    def _labels(self, scan: str, knowledge: Knowledge) -> _BothSights:
        source = f"house_panos_gt.json under {self._folder.root}, house {scan},"
        letters = _for_each_place(self.layout(scan).names, self._room_types.get(scan, {}), source, "room type")
        navigator, guide = [], []
        for letter, labels in zip(letters, self._ranged_objects(scan), strict=True):
            # Split knowledge gives a third of the objects to each player alone, and a third to both.
            shares = [
                (label, zlib.crc32(f"{scan} {label.key}".encode()) % 3 if knowledge == "split" else 1)
                for label in labels
            ]
            room = ROOM_NAMES.get(letter)
            navigator.append(Sight((), tuple(label for label, share in shares if share <= 1), room))
            guide.append(Sight((), tuple(replace(label, key=None) for label, share in shares if share >= 1), room))
        return tuple(navigator), tuple(guide)

    @cached_property
    def _room_types(self) -> dict[str, dict[str, str]]:
        numbers = self._folder.require("house_panos_gt.json", None, _GET_ROOMS)
        return read_room_types(numbers, self._folder.require("region_label.txt", None, _GET_ROOMS))

    def _ranged_objects(self, scan: str) -> list[tuple[Label, ...]]:
        file = self._folder.find(f"{scan}.json", "objects_list")
        ranges = read_object_ranges(file) if file else {}
        return [
            tuple(replace(label, distance_m=_distance_to(label, ranges.get(name, ()))) for label in labels)
            for name, labels in zip(self.layout(scan).names, self.objects(scan), strict=True)
        ]


def _weight(site: Site) -> int:
    """A house's share of the cache: the bytes of its features, but no less than lets the usual number fit."""
    views = (view for sights in (site.navigator_sights, site.guide_sights) for view in sights[0].views)
    vector_bytes = next((view.features.nbytes for view in views if view.features is not None), 0)
    feature_bytes = vector_bytes * len(VIEW_CAMERAS) * len(site.names)
    return min(max(feature_bytes, _CACHED_FEATURE_BYTES // _CACHED_HOUSES), _CACHED_FEATURE_BYTES)


def _distance_to(label: Label, ranges: Iterable[Sighting]) -> float | None:
    """The distance of the object of the same name that lies most nearly in the label's direction."""
    alike = [seen for seen in ranges if plain_object_name(seen.name) == label.name]
    if not alike:
        return None
    return min(alike, key=lambda seen: abs(wrap_angle(seen.heading_rad - label.bearing_rad))).distance_m


def _for_each_place(names: Sequence[str], known: Mapping[str, _Known], source: object, what: str) -> list[_Known]:
    if missing := [name for name in names if name not in known]:
        raise InputError(
            f"{source} has no {what} for {len(missing)} of {len(names)} viewpoints, such as {missing[0]}. "
            "Download it again."
        )
    return [known[name] for name in names]
