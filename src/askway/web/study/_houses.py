"""A study's houses and episodes. Generated houses and meshes are saved in its folder, so it does not depend on them."""

import io
import json
import math
import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from askway.core import InputError, load_plugin
from askway.geometry import Pose
from askway.pictures import cube_cameras, smooth_views
from askway.render import Renderer, make_renderer
from askway.runs import open_scene
from askway.runs.hosting import replacing
from askway.runs.maps import HousePlan
from askway.scenes import Scene
from askway.tasks import GENERATED_EPISODES, TASKS, DialNavEpisode
from askway.web.study._options import Options
from askway.web.study._rooms import rooms_of
from askway.worlds import SITES, Matterport, SavedHouses, Site, lay_viewpoints, site_json, ways_from

EPISODES, _PANORAMAS = "episodes.json", "panoramas"
SCENES_AT_ONCE = 3
_FACE_PX, _PHOTO_PX = 800, 1024
_FAR_M, _MESH_SPACING_M = 8.0, 1.5


def lay_out_houses(folder: Path, options: Options) -> None:
    """Write a new study's episodes, in RAIN's layout."""
    task, count = load_plugin("task", "dialnav", TASKS), options.limit or GENERATED_EPISODES
    if (options.episodes is None) != (options.data is None) or (options.episodes and options.scene):
        raise InputError("Give --episodes with --data for Matterport's houses, or --set scene=MESH, or none of them.")
    if options.episodes:
        episodes = task(data=options.data).read(options.episodes, split=options.split).episodes[: options.limit]
        if withheld := next((each for each in episodes if not each.goals), None):
            raise InputError(f"Episode {withheld.id} withholds its goal, which a guide must know. Use another split.")
        records = [each.as_rain() for each in episodes]
    elif options.scene:
        name, site = re.sub(r"\W+", "_", options.scene.stem), lay_viewpoints(_mesh(options), spacing_m=_MESH_SPACING_M)
        _save(folder / SITES / f"{name}.json", site_json(site))
        records = list(_mesh_episodes(name, site, count, random.Random(options.seed)))
    else:
        whole, split = task(knowledge="shared"), task()
        episodes = split.generate(seed=options.seed, count=count).episodes
        for name, each in {each.scene: each for each in episodes}.items():
            _save(folder / SITES / f"{name}.json", site_json(whole.site_of(each), split.site_of(each)))
        records = [each.as_rain() for each in episodes]
    _save(folder / EPISODES, json.dumps([{"instr_id": n} | each for n, each in enumerate(records)]).encode())


def _mesh(options: Options) -> Scene:
    assert options.scene is not None
    return open_scene(options.scene, up=options.up, scale=options.scale)


def _mesh_episodes(name: str, site: Site, count: int, rng: random.Random) -> Iterator[dict[str, Any]]:
    """A mesh has no rooms, so each goal is one of its areas. Where nothing has a name, the hint says nothing."""
    if len(rooms := rooms_of(site, HousePlan(site.graph, site.outlines))) < 2:
        raise InputError(f"The floor of {name} is too small to get lost on. Check its up axis and scale.")
    for _ in range(count):
        room = rng.choice([each for each in rooms if each.objects] or rooms)
        away_m = site.graph.distances[list(room.places)].min(axis=0)
        start = rng.choice(np.flatnonzero(away_m >= min(_FAR_M, 0.7 * away_m.max())).tolist())
        task = {"split": "generated", "scan": name, "target": rng.choice(room.objects[:6] or ["something"])}
        ends = {"start_pano": site.names[start], "end_panos": [site.names[place] for place in room.places]}
        # Any other heading may begin the game with a wall for a view.
        way = rng.choice(ways_from(site, start, 0.0))
        yield task | ends | {"start_heading": round(way.bearing_rad % math.tau, 2)}


def _save(file: Path, content: bytes) -> None:
    with replacing(file) as stream:
        stream.write(content)


def cube_strip(faces: Sequence[Image.Image]) -> bytes:
    """The views ahead, right, behind, left, up and down, side by side as a JPEG."""
    side = faces[0].width
    strip = Image.fromarray(np.hstack([np.asarray(each.resize((side, side))) for each in faces]))
    strip.save(stream := io.BytesIO(), "JPEG", quality=85, subsampling=0)
    return stream.getvalue()


@dataclass(frozen=True, eq=False)
class House:
    """`site` has the labels, if there are any. `words` is shown where there are no pictures."""

    name: str
    site: Site
    plan: HousePlan
    words: Site | None


class Houses:
    """All but `saved_panorama` is slow, and for one thread."""

    def __init__(self, folder: Path, options: Options, task: Any) -> None:
        self._folder, self._options, self.task = folder, options, task
        self.episodes: dict[str, DialNavEpisode] = {each.id: each for each in task.read(folder / EPISODES).episodes}
        self.scenes = {id: each.scene for id, each in self.episodes.items()}
        self._scans = Matterport(options.data) if options.data and not (options.data / SITES).is_dir() else None
        self._renderer = lru_cache(SCENES_AT_ONCE)(self._new_renderer)
        self._photos = lru_cache(128)(self._photo)
        self.is_drawn, self.load = self._scans is None, lru_cache(128)(self._load)

    def saved_panorama(self, house: House, place: int) -> bytes | None:
        file = self._file(house, place)
        return file.read_bytes() if file.is_file() else None

    def has_all_panoramas(self, house: House) -> bool:
        return not self.is_drawn or all(self._file(house, each).is_file() for each in range(len(house.site.names)))

    def panorama(self, house: House, place: int) -> bytes:
        """As a `cube_strip` that faces the house's +y."""
        if not self.is_drawn:
            return self._photos(house.name, house.site.names[place])
        if (strip := self.saved_panorama(house, place)) is None:
            cameras = cube_cameras(Pose(*house.site.graph.positions[place].tolist()), _FACE_PX)
            _save(self._file(house, place), strip := cube_strip(smooth_views(self._renderer(house.name), cameras)))
        return strip

    def _load(self, name: str) -> House:
        if (scans := self._scans) is None:
            site = SavedHouses(self._options.data or self._folder).layout(name)
            return House(name, site, HousePlan(site.graph, site.outlines), None)
        sites = []
        for sight in ("labels", "captions"):
            with suppress(InputError):
                sites.append(scans.site(name, sight, "shared"))
        has_photos = name.lower() in map(str.lower, scans.photographed_scans())
        if not (sites or has_photos):
            raise InputError(f"--data has no skyboxes, captions or labels of the house {name} (see docs/data.md).")
        site = sites[0] if sites else scans.layout(name)
        return House(name, site, HousePlan(site.graph), None if has_photos else sites[-1])

    def _file(self, house: House, place: int) -> Path:
        return self._folder / _PANORAMAS / house.name / f"{place}.jpg"

    def _photo(self, scan: str, viewpoint: str) -> bytes:
        assert self._scans is not None
        views = self._scans.skyboxes(scan).read(viewpoint).views(cube_cameras(Pose(), _PHOTO_PX))
        return cube_strip([Image.fromarray(each) for each in views])

    def _new_renderer(self, name: str) -> Renderer:
        options = self._options
        return make_renderer(_mesh(options) if options.scene else open_scene(name, furniture=options.furniture))
