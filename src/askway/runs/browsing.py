"""Looking through a run one episode and one step at a time, as the browser does."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

from PIL import Image

from askway.core import InputError, Sight
from askway.geometry import wrap_angle
from askway.pictures import smooth_views
from askway.render import Renderer, make_renderer
from askway.runs._figure import RunMaps
from askway.runs._folder import MANIFEST, RunFolder
from askway.runs._journal import StoredJournal
from askway.runs._key_frames import question_visits
from askway.runs._metrics import in_table_order, metric_named
from askway.runs._opening import HOUSE_NAME, open_scene
from askway.runs._records import Record
from askway.runs._replay import Sceneries
from askway.runs._results import read_plays, summarize_run
from askway.runs._seen import seen_at
from askway.runs._tables import players, result_table
from askway.runs.maps import EpisodeMap, Layer, VisitMap, to_svg
from askway.scenes import Camera
from askway.tasks import TASKS, Scenery
from askway.worlds import SITES, Matterport, SavedHouses, facing

__all__ = ["BrowsedEpisode", "BrowsedRun", "find_runs"]

_VIEW_PX = 640, 480
_LISTED = ("sr", "spl", "ne", "gp", "acc_3m")


def find_runs(root: Path) -> list[Path]:
    """The folder itself, and those one or two levels down, the newest first."""
    found = (file for depth in ("", "*/", "*/*/") for file in root.glob(depth + MANIFEST))
    return [file.parent for file in sorted(found, key=lambda file: -file.stat().st_mtime)]


class BrowsedRun:
    """It keeps a line of each episode in memory, and reads the rest when it is asked for."""

    def __init__(self, path: Path) -> None:
        self._folder = folder = RunFolder(path)
        self._offsets: dict[str, int] = {}
        self.rows: dict[str, dict[str, str]] = {}
        for offset, record in folder.placed_records():
            self._offsets[key := f"{record.split}/{record.id}/{record.seed}"] = offset
            outcome, words = record.outcome
            about = {"id": record.id, "scene": record.scene, "instruction": record.instruction[:300]}
            self.rows[key] = about | {"outcome": outcome, "words": words}
        self._sceneries = cache(partial(Sceneries, folder))
        self.result = summarize_run(folder, read_plays(folder))

    @property
    def summary(self) -> dict[str, Any]:
        result = self.result
        metrics = [metric_named(key) for key in _LISTED if key in result.metrics][:3]
        return {
            "task": result.task,
            "players": players(result),
            "episodes": result.episodes,
            "figures": [[each.heading, each.write(result.metrics[each.key])] for each in metrics],
            "labels": dict(result.labels),
            "table": asdict(result_table(result)),
        }

    def episode(self, key: str) -> "BrowsedEpisode":
        if key not in self._offsets:
            raise InputError(f"{self._folder.path.name} has no episode {key[:80]}.")
        return BrowsedEpisode(self._folder, self._folder.record_at(self._offsets[key]), self._maps, self._sceneries)

    @cached_property
    def _maps(self) -> RunMaps:
        return RunMaps(self._folder)


class BrowsedEpisode:
    """Its steps are the indices of its path. `view` is for one thread at a time."""

    def __init__(self, folder: RunFolder, record: Record, maps: RunMaps, sceneries: Callable[[], Sceneries]) -> None:
        self._folder, self._record, self._maps, self._sceneries = folder, record, maps, sceneries
        self._moments: Sequence[Any] = ()
        self._path, self._asked = record.trajectory.path, question_visits(record.trajectory)

    @property
    def story(self) -> dict[str, Any]:
        """All of it that is words, each with the step at which it came, and the images that models were shown."""
        record, journal = self._record, self._folder.journal(self._record)
        scores = ((metric_named(key), record.scores[key]) for key in in_table_order(record.scores))
        turns = [(0, turn) for turn in record.history] + list(zip(self._asked, record.trajectory.dialog, strict=True))
        return {
            "instruction": record.instruction,
            "outcome": record.outcome,
            "error": record.traceback or record.error,
            "steps": len(self._path),
            "scores": [[m.heading, m.write(fmean(v) if isinstance(v, list) else v)] for m, v in scores if v != []],
            "dialog": [{"step": step, "question": turn.question, "answer": turn.answer} for step, turn in turns],
            "pages": self._pages(journal) if journal else [],
            "images": journal.images if journal else [],
        }

    def map(self, step: int) -> str:
        """As SVG, with the walk so far. It has a town's people and cars once a view has been drawn."""
        backdrop, shapes = self._chart.moment(self._checked(step), sum(each <= step for each in self._asked))
        if isinstance(self._chart, VisitMap) and self._moments:
            now = self._moments[min(step, len(self._moments) - 1)]
            shapes = *shapes, *self._chart.bustle(now.clock_s, now.people[now.is_out], now.cars, None)
        return to_svg(replace(backdrop, layers=(*backdrop.layers, Layer(shapes))))

    def view(self, step: int) -> Image.Image | list[str]:
        """What lay ahead: a picture, or the captions where a house has none."""
        visit, manifest = self._path[self._checked(step)], self._folder.manifest
        if self._is_drawn:
            self._moments = self._scenery.moments(self._record.trajectory)
            return seen_at(self._scenery, self._record.trajectory, step, _VIEW_PX)
        camera = Camera(visit.pose, 0.0, math.pi / 2, *_VIEW_PX)
        if HOUSE_NAME.fullmatch(scene := self._record.scene):
            return smooth_views(_house_renderer(scene), [camera])[0]
        if visit.place is None or "data" not in manifest.sources:
            raise InputError("This run's scenes cannot be drawn here.")
        houses = _houses_in(manifest.sources["data"])
        if isinstance(houses, Matterport) and scene.lower() in map(str.lower, houses.photographed_scans()):
            return Image.fromarray(houses.skyboxes(scene).read(visit.place).views([camera])[0])
        # These are the words that the agent had, if it had any.
        sight = "labels" if manifest.labels.get("sight") == "labels" else houses.default_sight()
        site = houses.site(scene, sight, "split" if manifest.labels.get("knowledge") == "split" else "shared")
        return _words_ahead(facing(site.navigator_sights[site.numbers[visit.place]], visit.pose.heading))

    @property
    def _is_drawn(self) -> bool:
        """A user's own task is never imported for a page."""
        return self._path[0].place is None and self._folder.manifest.settings.task in TASKS

    @cached_property
    def _scenery(self) -> Scenery:
        scenery = self._sceneries().of(self._record)
        assert scenery is not None
        return scenery

    @cached_property
    def _chart(self) -> EpisodeMap | VisitMap:
        return self._maps.chart(self._record)

    def _checked(self, step: int) -> int:
        if not 0 <= step < len(self._path):
            raise InputError(f"Episode {self._record.id} has steps 0 to {len(self._path) - 1}, and no step {step}.")
        return step

    def _pages(self, journal: StoredJournal) -> list[dict[str, Any]]:
        """One decision may pass several steps, so each page is placed by the odometry that it was written at."""
        poses = [visit.pose.relative_to(self._path[0].pose) for visit in self._path]
        pages, step, decided = [], 0, 0

        def apart(at: tuple[float, float, float], number: int) -> float:
            pose = poses[number]
            return round(math.dist(at[:2], (pose.x, pose.y)) + abs(wrap_angle(at[2] - pose.heading)), 1)

        for page in journal.pages:
            step, decided = min(step + page.decision - decided, len(poses) - 1), page.decision
            if page.at is not None:
                step = min(range(step, len(poses)), key=partial(apart, page.at))
            pages.append(page.model_dump(exclude={"at"}) | {"step": step})
        return pages


@lru_cache(2)
def _house_renderer(name: str) -> Renderer:
    return make_renderer(open_scene(name))


@lru_cache(2)
def _houses_in(data: str) -> Matterport | SavedHouses:
    return SavedHouses(Path(data)) if Path(data, SITES).is_dir() else Matterport(Path(data))


def _words_ahead(sight: Sight) -> list[str]:
    views = sorted(sight.views, key=lambda view: abs(view.bearing_rad))[:1]
    things = [" ".join((*each.traits, each.name)) for each in sight.labels if abs(each.bearing_rad) < math.pi / 4]
    captions = (caption for view in views for caption in view.captions)
    return list(dict.fromkeys([*filter(None, [sight.room]), *captions, *things]))
