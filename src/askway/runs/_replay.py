"""Loading again the scene in which a saved episode was played."""

import logging
from pathlib import Path
from typing import Any

from askway.core import InputError
from askway.render import Backend
from askway.runs._cast import build_task, find_role
from askway.runs._folder import PathLike, RunFolder
from askway.runs._plan import data_folder, episode_set
from askway.runs._records import Record, Scene
from askway.tasks import Episode, Scenery, Task

_log = logging.getLogger("askway")


def scenery_of(
    folder: RunFolder,
    record: Record,
    episodes: PathLike | None = None,
    data: PathLike | None = None,
    backend: Backend = "cpu",
) -> Scenery | None:
    """None for an episode on a graph. `episodes` and `data` say where the run's files are, if they have moved."""
    if record.trajectory.path[0].place is not None:
        return None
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
    root = data_folder(role.factory, episodes, data)
    task = build_task(role, settings, data=root, sight=manifest.labels.get("sight"))
    episode = _find(task, folder, record, episodes)
    if Scene.of(record.scene, task.floor_plan(episode)) != folder.scenes().get(record.scene):
        _log.warning(f"{record.scene} has changed since {folder.path} was played, so this may not be what was seen.")
    return task.scenery(episode)


def _find(task: Task[Any], folder: RunFolder, record: Record, file: PathLike | None) -> Episode:
    """Generating is slow, and a smaller set is the start of a larger one, so few episodes are tried first."""
    settings, total = folder.manifest.settings, folder.manifest.episodes
    for count in [total] if file else sorted({-(-total // 4**cuts) for cuts in range(5)}):
        for episode in episode_set(task, file, settings.split, settings.seed, count).episodes:
            if (episode.split, episode.id, episode.scene) == (record.split, record.id, record.scene):
                return episode
    raise InputError(
        f"{file or 'This version of Askway'} has no episode {record.id} in {record.scene}, as {folder.path} has. "
        "Play the run again in a new folder."
    )
