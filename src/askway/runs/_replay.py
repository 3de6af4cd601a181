"""Loading again the scene in which a saved episode was played."""

import logging
from pathlib import Path

from askway.core import InputError
from askway.render import Backend
from askway.runs._cast import build_task, find_role
from askway.runs._folder import PathLike, RunFolder
from askway.runs._plan import data_folder, episode_set
from askway.runs._records import Record, Scene
from askway.tasks import Episode, Scenery

_log = logging.getLogger("askway")


def scenery_of(
    folder: RunFolder,
    record: Record,
    episodes: PathLike | None = None,
    data: PathLike | None = None,
    backend: Backend = "cpu",
) -> Scenery | None:
    """None for an episode on a graph. `episodes` and `data` say where the run's files are, if they have moved."""
    return Sceneries(folder, episodes, data, backend).of(record) if record.trajectory.path[0].place is None else None


class Sceneries:
    """Those of one run in 3D. Its episodes are found once, and the last scene is kept."""

    def __init__(
        self,
        folder: RunFolder,
        episodes: PathLike | None = None,
        data: PathLike | None = None,
        backend: Backend = "cpu",
    ) -> None:
        manifest = folder.manifest
        episodes, data = episodes or manifest.sources.get("episodes"), data or manifest.sources.get("data")
        for source in (episodes, data):
            if source and not Path(source).expanduser().exists():
                raise InputError(f"The run's scenes need {source}, which is gone. Give --episodes and --data.")
        role = find_role("task", manifest.settings.task)
        # A run that was played on a GPU can be watched without one.
        chosen = manifest.settings.task_defaults | manifest.settings.set
        settings = {key: value for key, value in chosen.items() if key != "renderer"}
        if backend != "cpu":
            settings["renderer"] = backend
        # A file of predictions does not say what was seen.
        sight = None if manifest.labels.get("sight") == "unknown" else manifest.labels.get("sight")
        self._task = build_task(role, settings, data=data_folder(role.factory, episodes, data), sight=sight)
        self._folder, self._file, total = folder, episodes, manifest.episodes
        # Generating is slow, and a smaller set is the start of a larger one, so few episodes are tried first.
        self._counts = [total] if episodes else sorted({-(-total // 4**cuts) for cuts in range(5)})
        self._found: dict[tuple[str, str, str], Episode] = {}

    def of(self, record: Record) -> Scenery | None:
        episode, folder = self._find(record), self._folder
        if Scene.of(record.scene, self._task.floor_plan(episode)) != folder.scenes().get(record.scene):
            _log.warning(
                f"{record.scene} has changed since {folder.path} was played, so this may not be what was seen."
            )
        return self._task.scenery(episode)

    def _find(self, record: Record) -> Episode:
        settings = self._folder.manifest.settings
        while (key := (record.split, record.id, record.scene)) not in self._found:
            if not self._counts:
                raise InputError(
                    f"{self._file or 'This version of Askway'} has no episode {record.id} in {record.scene}, as "
                    f"{self._folder.path} has. Play the run again in a new folder."
                )
            found = episode_set(self._task, self._file, settings.split, settings.seed, self._counts.pop(0))
            self._found = {(each.split, each.id, each.scene): each for each in found.episodes}
        return self._found[key]
