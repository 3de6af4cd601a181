"""Running a task: playing what the folder lacks, then writing its report."""

import logging
from collections.abc import Generator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from askway.core import InputError
from askway.models import Ledger, ModelError
from askway.runs._cast import Plugin
from askway.runs._cluster import Cluster
from askway.runs._costs import Forecast
from askway.runs._crew import Crew, LocalCrew
from askway.runs._folder import EPISODES, MANIFEST, REPORT, SPENDING, PathLike, RunFolder, RunWriter
from askway.runs._model_choice import ModelChoice, choose_models, without_model_settings
from askway.runs._plan import Plan, check_counts, choose_cast, data_folder, make_plan
from askway.runs._records import Played, Scene
from askway.runs._report import write_report
from askway.runs._results import Result
from askway.runs._stage import Assignment, Cast, failure
from askway.runs._troupe import Troupe
from askway.runs._workers import by_scene, play_on_workers

_MAX_WORKERS, _MAX_CONCURRENCY = 256, 256
_USUAL_CONCURRENCY = 8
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
    vision_model: str | None = None,
    base_url: str | None = None,
    vision_base_url: str | None = None,
    max_cost: float | None = None,
    concurrency: int | None = None,
    settings: Mapping[str, object] | None = None,
    limit: int | None = None,
    seed: int = 0,
    repeats: int = 1,
    frames: int = 500,
    workers: int = 1,
    scheduler: str | None = None,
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
        model: The model behind the players. "rules", "openai/NAME" or "hf/NAME".
        vision_model: The one that is shown images, if it is another.
        base_url: The server of an `openai/` model. Its key is read from $OPENAI_API_KEY.
        vision_base_url: The vision model's own server, whose key is read from $ASKWAY_VISION_API_KEY.
        max_cost: The most that the run may spend, in dollars, over all its workers and resumptions.
        concurrency: How many episodes each worker plays at once while they wait on a server. It changes no result.
        settings: Arguments for the constructors of the task, agent and guide, the run's `channel`, and the
            models' options as `model.KEY` and `vision.KEY`.
        limit: Play only the first so many episodes.
        seed: The source of all randomness.
        repeats: Play every episode under this many seeds, counting up from `seed`.
        frames: Keep the journals and, in 3D, first-person frames of this many episodes. It changes no result.
        workers: How many processes play. With one, this process does. It changes no result.
        scheduler: The address or the scheduler file of a Dask cluster, whose workers then play. Nor does this.
        out: The run's folder; by default one under ./runs, named after the settings.

    Raises:
        InputError: For any mistake in the request or its files, before any episode is played. Its subclass
            `askway.models.ModelError` stops a run whose model cannot go on; the same call then resumes it.
    """
    if frames < 0:
        raise InputError(f"--frames must be 0 or more, not {frames}.")
    check_counts(limit=limit, repeats=repeats)
    settings = settings or {}
    models = choose_models(model, vision_model, base_url=base_url, vision_base_url=vision_base_url, settings=settings)
    cast = cast_with_models(
        task,
        agent,
        guide,
        models,
        settings=settings,
        data=data_folder(task, episodes, data),
        sight=sight,
        max_cost=max_cost,
        concurrency=concurrency,
        workers=workers,
        scheduler=scheduler,
    )
    with open_crew(workers, scheduler, limit and limit * repeats) as crew:
        plan = make_plan(cast, crew, episodes=episodes, split=split, limit=limit, seed=seed, repeats=repeats)
        path = plan.default_folder() if out is None else Path(out).expanduser()
        with RunWriter(path, plan.manifest) as writer:
            return carry_out(plan, writer, path, crew, frames=frames, max_cost=max_cost)


def open_crew(workers: int, scheduler: str | None, plays: int | None) -> AbstractContextManager[Crew | None]:
    """With None, this process plays."""
    if scheduler is not None:
        return Cluster(scheduler)
    return LocalCrew(min(workers, plays or workers)) if workers > 1 else nullcontext()


def cast_with_models(
    task: Plugin,
    agent: Plugin | None,
    guide: Plugin | None,
    models: ModelChoice,
    *,
    settings: Mapping[str, object],
    data: Path | None,
    sight: str | None,
    max_cost: float | None,
    concurrency: int | None,
    workers: int,
    scheduler: str | None,
) -> Cast:
    cast = choose_cast(task, agent, guide, settings=without_model_settings(settings), data=data, sight=sight)
    if not 1 <= workers <= _MAX_WORKERS:
        raise InputError(f"--workers must be from 1 to {_MAX_WORKERS}, not {workers}.")
    if scheduler is not None and workers > 1:
        raise InputError("With --scheduler, all the cluster's workers play. Leave out --workers.")
    if concurrency is not None and not 1 <= concurrency <= _MAX_CONCURRENCY:
        raise InputError(f"--concurrency must be from 1 to {_MAX_CONCURRENCY}, not {concurrency}.")
    if max_cost is not None:
        models.check_cap(max_cost)
    at_once = concurrency or (1 if scheduler else max(1, _USUAL_CONCURRENCY // workers))
    return replace(cast, models=models, concurrency=at_once if models.is_served else 1)


def carry_out(
    plan: Plan, writer: RunWriter, path: Path, crew: Crew | None, *, frames: int, max_cost: float | None
) -> Result:
    scenes, models = {episode.scene: episode for episode in plan.episodes}, plan.cast.models
    writer.write_scenes(Scene.of(name, plan.stage.task.floor_plan(episode)) for name, episode in scenes.items())
    assignments = plan.assignments(frames)
    if models.chosen:
        (ledger := Ledger(path / SPENDING, max_cost)).begin(models.prices)
        plan = replace(plan, cast=replace(plan.cast, models=replace(models, ledger=ledger)))
    if isinstance(crew, Cluster) and (models.chosen or plan.cast.recorder):
        crew.shared = path.absolute() / MANIFEST
    try:
        _play_missing(plan, assignments, writer, crew, path)
    except ModelError as error:
        done = sum(assignment.key in writer for assignment in assignments)
        kept = f"{path} has {done} of {len(assignments)} episodes done; run the command again to resume it."
        raise ModelError(f"{error}\n{kept}") from None
    writer.keep(assignment.key for assignment in assignments)
    return write_report([RunFolder(path)], path / REPORT)[0]


def _play_missing(plan: Plan, assignments: list[Assignment], writer: RunWriter, crew: Crew | None, path: Path) -> None:
    missing = [assignment for assignment in assignments if assignment.key not in writer]
    done, errors = len(assignments) - len(missing), 0
    if not missing:
        _log.warning(f"{path} is already complete, so nothing was played. Delete it to play again.")
        return
    if done:
        _log.warning(f"Resuming {path}: {done} of {len(assignments)} episodes are done.")
    with writer.appending() as append, _progress_bar() as bar, closing(_records(plan, missing, crew)) as records:
        shown = bar.add_task(plan.cast.task.name, total=len(assignments), completed=done, errors="")
        at_once = (crew.size() if crew else 1) * plan.cast.concurrency
        forecast = Forecast(plan.cast.models.prices, missing, len(assignments), at_once)
        for played in records:
            append(played)
            if estimate := forecast.after(played.record):
                _log.warning(estimate)
            if (record := played.record).error:
                errors += 1
                if errors == 1:
                    _log.warning(f"Episode {record.id} failed with {record.error} (see {path / EPISODES}).")
            bar.update(shown, advance=1, errors=f"{errors} raised" if errors else "")


def _records(plan: Plan, assignments: list[Assignment], crew: Crew | None) -> Generator[Played, None, None]:
    if crew is None:
        return _play_here(plan, assignments)
    return play_on_workers(
        plan.cast,
        assignments,
        crew,
        houses=plan.stage.task.house_store(),
        on_death=partial(
            failure, plan.stage.task, error="WorkerDied: the process playing it crashed or was killed, twice"
        ),
    )


def _play_here(plan: Plan, assignments: list[Assignment]) -> Generator[Played, None, None]:
    with closing(Troupe(plan.cast, plan.stage)) as troupe:
        troupe.add(assignment for scene in by_scene(assignments) for assignment in scene)
        for _ in assignments:
            yield troupe.next_played()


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
