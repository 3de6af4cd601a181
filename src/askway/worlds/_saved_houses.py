"""Houses as files, so that dialogs collected in a generated house or a mesh can be played and scored without it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, TypeAdapter, model_validator

from askway.core import InputError, Label, Sight
from askway.formats import Many, Record, conform, read_json
from askway.geometry import PlaceGraph
from askway.worlds._matterport import SightKind
from askway.worlds._site import Knowledge, Outline, Site

SITES = "askway_sites"
_CACHED_HOUSES, _MOST_PLACES = 96, 5000
_Metres = Annotated[float, Field(ge=-1e6, le=1e6)]


class _Seen(Record):
    room: str | None = None
    labels: Many[Label] = Field(default_factory=list)


class _Place(Record):
    """`navigator` and `guide` are what each knows under split knowledge, if that is less than `shared`."""

    name: str
    eye: tuple[_Metres, _Metres, _Metres]
    shared: _Seen
    navigator: _Seen | None = None
    guide: _Seen | None = None


class _File(Record):
    format: Literal[1]
    places: Annotated[Many[_Place], Field(min_length=1, max_length=_MOST_PLACES)]
    edges: Many[tuple[NonNegativeInt, NonNegativeInt]]
    outlines: Many[Outline] = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_a_graph(self) -> "_File":
        if len({each.name for each in self.places}) < len(self.places):
            raise ValueError("two places have one name")
        if any(max(edge) >= len(self.places) for edge in self.edges):
            raise ValueError("an edge ends at a place that the house lacks")
        return self


def site_json(whole: Site, split: Site | None = None) -> bytes:
    """The content of `askway_sites/NAME.json`. `split` is the same house under split knowledge."""

    def seen(sight: Sight) -> _Seen:
        return _Seen(room=sight.room, labels=list(sight.labels))

    places = [
        _Place(
            name=name,
            eye=whole.graph.positions[place].tolist(),
            shared=seen(whole.navigator_sights[place]),
            navigator=seen(split.navigator_sights[place]) if split else None,
            guide=seen(split.guide_sights[place]) if split else None,
        )
        for place, name in enumerate(whole.names)
    ]
    file = _File(format=1, places=places, edges=whole.graph.edges.tolist(), outlines=list(whole.outlines))
    return file.model_dump_json(exclude_defaults=True).encode()


class SavedHouses:
    """The houses in a data folder's `askway_sites`, offered as `Matterport` offers its own."""

    def __init__(self, data: Path) -> None:
        self._folder = data / SITES
        self._read = lru_cache(_CACHED_HOUSES)(self._read_file)
        self.site = lru_cache(_CACHED_HOUSES)(self._site)

    def default_sight(self) -> SightKind:
        return "labels"

    def layout(self, scene: str) -> Site:
        return self._read(scene)[0]

    def objects(self, scene: str) -> tuple[tuple[Label, ...], ...]:
        return tuple(sight.labels for sight in self.layout(scene).navigator_sights)

    def _site(self, scene: str, sight: SightKind, knowledge: Knowledge, all_objects: bool = False) -> Site:
        if sight != "labels":
            raise InputError(f"The houses in {self._folder} have no {sight}. Use --sight labels.")
        whole, split = self._read(scene)
        site = whole if knowledge == "shared" else split
        return replace(site, navigator_sights=whole.navigator_sights) if all_objects else site

    def _read_file(self, scene: str) -> tuple[Site, Site]:
        file = next((each for each in self._folder.glob("*.json") if each.stem.lower() == scene.lower()), None)
        if file is None:
            raise InputError(f"There is no house {scene[:80]!r} in {self._folder}. Give --data the export that has it.")
        found = conform(TypeAdapter(_File), read_json(file), file, "a house of format 1 (see docs/studies.md)")
        graph = PlaceGraph([each.eye for each in found.places], found.edges)
        bare = Site(graph=graph, names=tuple(each.name for each in found.places), outlines=tuple(found.outlines))

        def known(navigator: list[_Seen], guide: list[_Seen]) -> Site:
            keyless = (Sight((), tuple(replace(label, key=None) for label in each.labels), each.room) for each in guide)
            sights = tuple(Sight((), tuple(each.labels), each.room) for each in navigator)
            return replace(bare, navigator_sights=sights, guide_sights=tuple(keyless))

        shared = [each.shared for each in found.places]
        apart = (
            [each.navigator or each.shared for each in found.places],
            [each.guide or each.shared for each in found.places],
        )
        return known(shared, shared), known(*apart)
