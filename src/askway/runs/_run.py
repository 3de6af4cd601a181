"""Running a task: playing what the folder lacks, then writing its report."""

import logging
from collections.abc import Generator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from askway.core import InputError
from askway.runs._cast import Plugin
from askway.runs._folder import EPISODES, REPORT, PathLike, RunFolder, RunWriter
from askway.runs._plan import Plan, check_counts, choose_cast, data_folder, make_plan
from askway.runs._records import Played, Scene
from askway.runs._report import write_report
from askway.runs._results import Result
from askway.runs._stage import Assignment, failure
from askway.runs._workers import LocalWorker, by_scene, play_on_workers, thread_share

_MAX_WORKERS = 256
_log = logging.getLogger("askway")


def run(
    task: Plugin,
    *,
    episodes: PathLike | None = None,
    data: PathLike | None = None,
    split: str | None = None,
    agent: Plugin | None = None,
    guide: Plugin | None = None,
    sight: str | None = None,
    model: str = "rules",
    settings: Mapping[str, object] | None = None,
    limit: int | None = None,
    seed: int = 0,
    repeats: int = 1,
    frames: int = 500,
    workers: int = 1,
    out: PathLike | None = None,
) -> Result:
    """Play a task's episodes, store them in a run folder with its report, and return the figures.

    The same call resumes an interrupted run, and tries again any episode that raised.

    Args:
        task: A name, `package.module:Class` or a class, as `agent` and `guide` are.
        episodes: A published episode file. Without it and `data`, episodes are generated from `seed`.
        data: The folder under which the houses' files lie.
        split: One split of a file that has several.
        agent: `scout` by default.
        guide: The task's usual one by default; "none" for no guide.
        sight: What the agent sees, such as "captions" or "labels".
        model: The model behind the players. Only "rules" exists.
        settings: Arguments for the constructors of the task, agent and guide, and the run's `channel`.
        limit: Play only the first so many episodes.
        seed: The source of all randomness.
        repeats: Play every episode under this many seeds, counting up from `seed`.
        frames: In 3D, keep first-person frames of this many episodes, for the report. It changes no result.
        workers: How many processes play. With one, this process does. It changes no result.
        out: The run's folder; by default one under ./runs, named after the settings.

    Raises:
        InputError: For any mistake in the request or its files, before any episode is played.
    """
    check_counts(limit=limit, repeats=repeats)
    if frames < 0:
        raise InputError(f"--frames must be 0 or more, not {frames}.")
    if not 1 <= workers <= _MAX_WORKERS:
        raise InputError(f"--workers must be from 1 to {_MAX_WORKERS}, not {workers}.")
    cast = choose_cast(task, agent, guide, settings=settings or {}, data=data_folder(episodes, data), sight=sight)
    plan = make_plan(cast, episodes=episodes, split=split, model=model, limit=limit, seed=seed, repeats=repeats)
    path = plan.default_folder() if out is None else Path(out).expanduser()
    with RunWriter(path, plan.manifest) as writer:
        scenes = {episode.scene: episode for episode in plan.episodes}
        writer.write_scenes(Scene.of(name, plan.stage.task.chart(episode)) for name, episode in scenes.items())
        assignments = plan.assignments(frames)
        _play_missing(plan, assignments, writer, workers, path)
        writer.keep(assignment.key for assignment in assignments)
        return write_report([RunFolder(path)], path / REPORT)[0]


def _play_missing(plan: Plan, assignments: list[Assignment], writer: RunWriter, workers: int, path: Path) -> None:
    missing = [assignment for assignment in assignments if assignment.key not in writer]
    done, errors = len(assignments) - len(missing), 0
    if not missing:
        _log.warning(f"{path} is already complete, so nothing was played. Delete it to play again.")
        return
    if done:
        _log.warning(f"Resuming {path}: {done} of {len(assignments)} episodes are done.")
    with writer.appending() as append, _progress_bar() as bar, closing(_records(plan, missing, workers)) as records:
        shown = bar.add_task(plan.cast.task.name, total=len(assignments), completed=done, errors="")
        for played in records:
            append(played)
            if (record := played.record).error:
                errors += 1
                if errors == 1:
                    _log.warning(f"Episode {record.id} failed with {record.error} (see {path / EPISODES}).")
            bar.update(shown, advance=1, errors=f"{errors} raised" if errors else "")


def _records(plan: Plan, assignments: list[Assignment], workers: int) -> Generator[Played, None, None]:
    if workers == 1:
        return (plan.stage.play(assignment) for scene in by_scene(assignments) for assignment in scene)
    workers = min(workers, len(assignments))
    return play_on_workers(
        plan.cast,
        assignments,
        workers=workers,
        open_worker=partial(LocalWorker, thread_share(workers)),
        on_death=partial(
            failure, plan.stage.task, error="WorkerDied: the process playing it crashed or was killed, twice"
        ),
    )


def _progress_bar() -> Progress:
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[errors]}", style="red"),
        console=Console(stderr=True),
    )
