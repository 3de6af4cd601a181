"""Writing runs in a task's official submission format."""

import gzip
import json
import logging
from pathlib import Path

from askway.core import InputError, Trajectory
from askway.formats import JsonLines
from askway.runs._cast import build_task, find_role
from askway.runs._folder import PathLike, RunFolder, replacing, same_file_as_a_run
from askway.tasks import Episode

_log = logging.getLogger("askway")


def export(*runs: PathLike, to: PathLike) -> Path:
    """Merge finished runs of one task, such as one for each split, into a submission file, and return its path.

    The file is gzipped if its name ends with .gz. Of a run with repeats, the first seed is exported.
    """
    file, folders = Path(to).expanduser(), [RunFolder(run) for run in runs]
    tasks = sorted({folder.manifest.settings.task for folder in folders})
    if len(tasks) != 1:
        raise InputError(f"A submission holds runs of one task, and these are of: {', '.join(tasks) or 'none'}.")
    if same_file_as_a_run(file):
        raise InputError(f"{file} is part of a run. Choose another --to.")
    played: list[tuple[Episode, Trajectory]] = []
    source: dict[tuple[str, str], RunFolder] = {}
    for folder in folders:
        for episode, trajectory in _played(folder):
            if (earlier := source.setdefault((episode.split, episode.id), folder)) is not folder:
                raise InputError(f"Episode {episode.id} is in both {earlier.path} and {folder.path}. Leave one out.")
            played.append((episode, trajectory))
    task = build_task(find_role("task", tasks[0]), folders[0].manifest.settings.set)
    submission = task.submission(played)
    values = submission if isinstance(submission, JsonLines) else [submission]
    text = "".join(f"{json.dumps(value, allow_nan=False)}\n" for value in values).encode()
    with replacing(file) as stream:
        stream.write(gzip.compress(text, mtime=0) if file.suffix.lower() == ".gz" else text)
    return file


def _played(folder: RunFolder) -> list[tuple[Episode, Trajectory]]:
    manifest = folder.manifest
    records = [record for record in folder.records() if record.seed == manifest.settings.seed]
    if len(records) < manifest.episodes:
        raise InputError(
            f"{folder.path} has {len(records)} of its {manifest.episodes} episodes. Repeat its command to finish it."
        )
    if errors := sum(record.error is not None for record in records):
        _log.warning(f"In {folder.path}, {errors} episodes raised an error. They are exported as never having moved.")
    if manifest.settings.repeats > 1:
        _log.warning(f"{folder.path} has repeats. Seed {manifest.settings.seed} is the one exported.")
    if (privileged := manifest.labels.get("privileged", "no")) != "no":
        _log.warning(f"{folder.path} is privileged ({privileged}), which leaderboards do not allow.")
    return [(record.episode, record.trajectory) for record in records]
