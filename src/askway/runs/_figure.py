"""Drawing the episodes of a run folder."""

import difflib
from pathlib import Path

from askway.core import InputError
from askway.runs._cast import NO_PLAYER
from askway.runs._folder import SCENES, PathLike, RunFolder, replacing
from askway.runs._records import Record, scene_kind
from askway.runs.maps import EpisodeMap, HousePlan, TownPlan, VisitMap, to_png, to_svg


class RunMaps:
    """The maps of one run. The plan of each house or town is made once."""

    def __init__(self, folder: RunFolder) -> None:
        self._file, self._scenes = folder.path / SCENES, folder.scenes()
        self._walks = folder.manifest.settings.agent != NO_PLAYER
        self._plans: dict[str, HousePlan | TownPlan] = {}

    def chart(self, record: Record) -> EpisodeMap | VisitMap:
        scene = self._scenes.get(record.scene)
        if scene is None or max((*record.reference, *record.goals, 0)) >= len(scene.positions):
            raise InputError(
                f"{self._file} lacks the {scene_kind([record.scene])} {record.scene} of episode {record.id}. "
                "Repeat the run's command to write it again."
            )
        if record.scene not in self._plans:
            has_roads = any(outline.kind == "road" for outline in scene.outlines)
            graph, outlines = scene.graph(), scene.outlines
            self._plans[record.scene] = TownPlan(graph.positions, outlines) if has_roads else HousePlan(graph, outlines)
        if isinstance(plan := self._plans[record.scene], TownPlan):
            return VisitMap(plan, record.trajectory, record.route)
        return EpisodeMap(
            plan, record.trajectory, record.reference, record.goals, route=record.route, walks=self._walks
        )


def render_map(run: PathLike, *, episode: str | int | None = None, to: PathLike, seed: int | None = None) -> Path:
    """Write one episode's top-down map as SVG or PNG, whichever `to` ends with, and return its path.

    `episode` is its id, and in a run with repeats `seed` says which. For each, the default is the first.
    """
    file = Path(to).expanduser()
    if file.suffix.lower() not in (".svg", ".png"):
        raise InputError(f"Cannot tell which format {file} should have. End its name with .svg or .png.")
    folder = RunFolder(run)
    drawing = RunMaps(folder).chart(find_record(folder, episode, seed)).whole()
    with replacing(file) as stream:
        stream.write(to_png(drawing) if file.suffix.lower() == ".png" else to_svg(drawing).encode())
    return file


def find_record(folder: RunFolder, episode: str | int | None, seed: int | None) -> Record:
    settings = folder.manifest.settings
    seed = settings.seed if seed is None else seed
    if not settings.seed <= seed < settings.seed + settings.repeats:
        last = settings.seed + settings.repeats - 1
        raise InputError(f"{folder.path} has no repeat with seed {seed}. Its seeds are {settings.seed} to {last}.")
    if episode is None:
        if first := next((record for record in folder.records() if record.seed == seed), None):
            return first
        raise InputError(f"{folder.path} has no finished episode yet. Repeat the run's command to play them.")
    episode, ids, found = str(episode), [], []
    for record in folder.records():
        if record.seed == seed:
            ids.append(record.id)
            if episode in (record.id, f"{record.split}/{record.id}"):
                found.append(record)
    if len(found) > 1:
        names = " or ".join(f"{record.split}/{record.id}" for record in found)
        raise InputError(f"Several splits of {folder.path} have an episode {episode}. Name it as {names}.")
    if not found:
        examples = ", ".join(difflib.get_close_matches(episode, ids) or ids[:3]) or "none yet"
        raise InputError(f"{folder.path} has no episode {episode!r}. Its report lists their ids, such as: {examples}.")
    return found[0]
