"""FreeAskWorld's data pipeline: a run that also films each episode that succeeds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from askway.core import InputError
from askway.runs._cast import Plugin, find_role
from askway.runs._folder import PathLike, RunWriter
from askway.runs._model_choice import choose_models
from askway.runs._plan import Plan, check_counts, data_folder, make_plan
from askway.runs._results import Result
from askway.runs._run import carry_out, cast_with_models, open_crew

_COLLECTOR = "collector"
_MIN_SIZE_PX, _ILLUSTRATED = 16, 20
# The expert walks the true way whatever it is told, so directions that err would be wrong labels.
_PIPELINE = {"instructions": "asked", "informer": False, "max_steps": 200, "vague_rate": 0, "wrong_rate": 0}


@dataclass(frozen=True)
class Recorded:
    """`episodes` are the folders of those that were kept. `result` covers all that were tried."""

    folder: Path
    episodes: tuple[Path, ...]
    result: Result


def record(
    task: Plugin,
    *,
    out: PathLike,
    episodes: PathLike | None = None,
    data: PathLike | None = None,
    split: str | None = None,
    agent: Plugin = _COLLECTOR,
    guide: Plugin | None = None,
    model: str = "rules",
    base_url: str | None = None,
    max_cost: float | None = None,
    settings: Mapping[str, object] | None = None,
    size_px: int = 256,
    limit: int | None = None,
    seed: int = 0,
    workers: int = 1,
    scheduler: str | None = None,
) -> Recorded:
    """Play a task in 3D, and write the episodes that succeed as a dataset in FreeAskWorld's layout.

    The same call resumes. `size_px` is the side of each of the six views, and the other arguments are those of `run`.
    """
    from askway.recording import MAX_SIZE_PX, Recorder

    if not _MIN_SIZE_PX <= size_px <= MAX_SIZE_PX:
        raise InputError(f"--size must be from {_MIN_SIZE_PX} to {MAX_SIZE_PX} pixels, not {size_px}.")
    check_counts(limit=limit)
    settings, path = settings or {}, Path(out).expanduser().resolve()
    cast = cast_with_models(
        task,
        agent,
        guide,
        choose_models(model, None, base_url=base_url, vision_base_url=None, settings=settings),
        settings={**_usual_settings(task, agent, settings), **settings},
        data=data_folder(task, episodes, data),
        sight=None,
        max_cost=max_cost,
        concurrency=1,  # A town is staged in one renderer, which episodes that wait on a server would share.
        workers=workers,
        scheduler=scheduler,
    )
    cast = replace(cast, recorder=(recorder := Recorder(path, size_px, seed)))
    with open_crew(workers, scheduler, limit) as crew:
        plan = make_plan(cast, crew, episodes=episodes, split=split, limit=limit, seed=seed, repeats=1)
        eye_m, labels = _eye_m(plan), plan.manifest.labels | {"recorded": f"{size_px} px"}
        manifest = plan.manifest.model_copy(update={"labels": labels})
        with RunWriter(path, manifest) as writer:
            recorder.begin(eye_m)
            try:
                result = carry_out(plan, writer, path, crew, frames=_ILLUSTRATED, max_cost=max_cost)
            finally:
                kept = recorder.finish(plan.episodes)
    return Recorded(path, tuple(kept), result)


def _eye_m(plan: Plan) -> float:
    if (scenery := plan.stage.task.scenery(plan.episodes[0])) is None:
        raise InputError(
            f"{plan.cast.task.name} is played on a graph. Record inquiry, vlnce, objectnav, demand or dialnav, in 3D."
        )
    return scenery.rig.eye_m


def _usual_settings(task: Plugin, agent: Plugin, chosen: Mapping[str, object]) -> dict[str, object]:
    names = find_role("task", task).setting_names
    if "informer" in names and find_role("agent", agent).name == _COLLECTOR and "instructions" not in chosen:
        return dict(_PIPELINE)
    return {"world": "3d"} if "world" in names else {}
