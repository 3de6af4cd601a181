"""Checking what the user asked to have trained, and setting it going."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import torch
from filelock import FileLock, Timeout

from askway.core import InputError, configure, load_plugin, setting_names
from askway.learning import WEIGHTS_FILE, weights_file
from askway.recording import open_recordings
from askway.tasks import TASKS, Episode
from askway.training._course import Course, Material, Preset, Recorded
from askway.training._courses import COURSES
from askway.training._fitting import fit
from askway.training._folder import TrainingFolder

PathLike = str | os.PathLike[str]
# Apart from the seeds that runs are likely to be given, so that no generated house is both trained and tested on.
_TRAINING_SEEDS = 1_000_000
# The houses of val_unseen and test, which all the Matterport benchmarks share. R2R's records do not name their split.
_FOR_TESTING = frozenset(
    """
    2azQ1b91cZZ 8194nk5LbLH EU6Fwq7SyZv QUCTc6BB5sX TbHJrupSAjP X7HyMhZNoso Z6MFQCViBuw oLBMNvg9in8 pLe4wQe7qrG
    x8F5xyUWy9e zsNo4HB9uLZ 2t7WUuJeko7 5ZKStnWn8Zo ARNzJeq3xxb RPmz2sHmrrY UwV83HsGsw3 Vt2qJdWjCF2 WYY7iVyf5p8
    YFuZgdQ5vWj YVUC4YcDtcY fzynW3qQPVF gYvKGZ5eRqb gxdoqLR6rwA jtcxE69GiFV pa4otMbVnkk q9vSo1VnCiC rqfALeAoiTq
    wc2JMjhGNzB yqstnuAEVhm
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Trained:
    """`aside` has the figures of the kept checkpoint, that of `step`, on the houses held aside."""

    weights: Path
    step: int
    aside: Mapping[str, float]
    plot: Path


def train(
    model: str,
    *,
    out: PathLike,
    task: str | None = None,
    episodes: PathLike | Sequence[PathLike] = (),
    data: PathLike | None = None,
    recordings: PathLike | None = None,
    sight: str | None = None,
    preset: str = "small",
    weights: PathLike | None = None,
    settings: Mapping[str, object] | None = None,
    limit: int | None = None,
    seed: int = 0,
    device: str = "auto",
) -> Trained:
    """Train a model, or carry on with the training in `out`.

    Args:
        episodes: Files of a training split. Without them and `data`, episodes are generated.
        recordings: A folder from `askway record`, in their place. Its split `train` is used.
        preset: `small` suits two cores, `paper` has the paper's size, and `tiny` is for trying things out.
        weights: Those to begin from.
        settings: The model's and the task's, as `--set` takes them.
        limit: How many episodes to use.
    """
    factory, settings = load_plugin("model", model, COURSES), dict(settings or {})
    if not issubclass(factory, Course):
        raise InputError(f"{model} cannot be trained: it must derive from askway.training.Course.")
    if (size := next((each for each in get_args(Preset) if each == preset.lower()), None)) is None:
        raise InputError(f"There is no preset {preset!r}. Use {', '.join(get_args(Preset))}.")
    if (task_name := (task or factory.tasks[0]).lower()) not in factory.tasks:
        raise InputError(f"{model} cannot learn from {task_name}. Use --task with one of: {', '.join(factory.tasks)}.")
    if not 0 <= seed < 2**31:
        raise InputError(f"--seed must be from 0 to {2**31 - 1}, not {seed}.")
    if (path := Path(out).expanduser()).is_file():
        raise InputError(f"{path} is a file. Give --out a folder.")
    task_class = load_plugin("task", task_name, TASKS)
    _check_settings(settings, factory, task_class)
    course = configure(factory, settings)
    if limit is not None and limit < 1:
        raise InputError(f"--limit must be 1 or more, not {limit}.")
    if recordings is None:
        where = {"data": None if data is None else Path(data).expanduser(), "sight": sight and sight.lower()}
        teacher = configure(task_class, {**factory.task_defaults, **settings, **where})
        files = [episodes] if isinstance(episodes, str | os.PathLike) else list(episodes)
        chosen, fingerprint = _episodes(teacher, files, limit, seed, factory.generated[size])
        labels = teacher.prepare(chosen)
    elif not factory.takes_recordings:
        raise InputError(f"{model} cannot learn from recordings. Only etpnav and bevbert can.")
    elif task or episodes or data or settings.keys() - setting_names(factory):
        raise InputError(
            "Recordings have their own task and scenes. Leave out --task, --episodes, --data and its settings."
        )
    else:
        chosen, fingerprint, task_name = _recorded(recordings, limit)
        teacher, labels = None, {"sight": (sight or "labels").lower(), "data": "recordings"}
    _check_not_for_testing(chosen)
    if factory.takes_recordings and labels["sight"] != "labels":
        raise InputError(f"{model} learns from depth and labels. Leave out --sight.")
    if labels["sight"] == "pixels":
        raise InputError(f"{model} takes images as features. Run `askway features`, then use --sight features.")
    start = None if weights is None else weights_file(Path(weights), model)
    torch.manual_seed(seed)
    course.prepare(
        Material(
            task=teacher, episodes=chosen, sight=labels["sight"], preset=size, seed=seed, start=start, settings=settings
        )
    )
    course.network.to(_device(device))
    identity = {"model": model.lower(), "task": task_name, "preset": size, "seed": seed, "sight": labels["sight"]}
    identity |= {"episodes": fingerprint, "limit": limit, "data": labels["data"], "weights": start and _digest(start)}
    identity |= {f"--set {key}": str(value).lower() for key, value in settings.items()}
    path.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path / ".lock", timeout=0):
            fit(course, kept := TrainingFolder(path, identity), seed)
    except Timeout:
        raise InputError(f"Another training is using {path}. Wait for it, or use another --out.") from None
    return Trained(path / WEIGHTS_FILE, kept.best.step, kept.best.aside, path / "loss.png")


def _check_settings(settings: Mapping[str, object], course: type[Course], task: type[Any]) -> None:
    own = setting_names(course) + [name for part in course.parts for name in setting_names(part)]
    of_task = [name for name in setting_names(task) if name not in ("data", "sight")]
    if unknown := settings.keys() - {*own, *of_task}:
        raise InputError(
            f"There is no setting {min(unknown)!r}. The model's are {', '.join(own)}. "
            f"The task's are {', '.join(of_task)}."
        )


def _episodes(
    task: Any, files: Sequence[PathLike], limit: int | None, seed: int, generated: int
) -> tuple[Sequence[Episode], str]:
    sets = [task.read(Path(file).expanduser()) for file in files]
    sets = sets or [task.generate(seed=_TRAINING_SEEDS + seed, count=limit or generated)]
    return [episode for each in sets for episode in each.episodes][:limit], " ".join(each.fingerprint for each in sets)


def _recorded(folder: PathLike, limit: int | None) -> tuple[Sequence[Episode], str, str]:
    """With their fingerprint and their task."""
    found = open_recordings(folder, split="train")[:limit]
    episodes = [
        Recorded(id=each.name, scene=each.scene, split="train", instruction=each.instruction, recording=each)
        for each in found
    ]
    digest = hashlib.sha256(repr([(each.name, each.instruction, each.poses) for each in found]).encode())
    return episodes, digest.hexdigest()[:16], found[0].details.task


def _check_not_for_testing(episodes: Sequence[Episode]) -> None:
    if barred := {episode.split.lower() for episode in episodes} & {"val_unseen", "test"}:
        raise InputError(f"These episodes are of {min(barred)}, which is for testing. Train on train or val_seen.")
    if barred := {episode.scene for episode in episodes} & _FOR_TESTING:
        raise InputError(f"The house {min(barred)} is of val_unseen or test, which are for testing. Leave it out.")


def _device(name: str) -> torch.device:
    if name.lower() == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.empty(1, device=name.lower()).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(
            f"PyTorch cannot use the device {name!r} ({str(error).splitlines()[0][:200]}). Try cpu."
        ) from None


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:16]
