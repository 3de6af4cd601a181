"""Scoring a file of predictions in a task's official format."""

import hashlib
import logging
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from askway.core import InputError, Trajectory
from askway.formats import read_bytes, read_json
from askway.runs._cast import NO_PLAYER, Plugin, as_text, build_task, check_settings, find_role
from askway.runs._folder import REPORT, PathLike, RunFolder, RunWriter
from askway.runs._plan import data_folder, episode_set
from askway.runs._records import FORMAT, Manifest, Played, Scene, Settings, defined_scores
from askway.runs._report import write_report
from askway.runs._results import Result, summarize
from askway.runs._stage import Assignment, record_of
from askway.runs._statistics import Scored
from askway.tasks import Episode, Task

_log = logging.getLogger("askway")


def score(
    task: Plugin,
    predictions: PathLike,
    *,
    episodes: PathLike,
    data: PathLike | None = None,
    split: str | None = None,
    settings: Mapping[str, object] | None = None,
    out: PathLike | None = None,
) -> Result:
    """Score anyone's predictions against a published episode file.

    Without `split`, every split that both files have is scored, and `Result.splits` has the figures of each.
    With `out`, the predictions are also stored as a run, which can be compared, reported on and browsed.

    Raises:
        InputError: For a wrong start, a jump, a missing or doubled id, or any other fault in the files.
    """
    role = find_role("task", task)
    check_settings(settings or {}, [role])
    judge = build_task(role, settings or {}, data=data_folder(task, episodes, data))
    file, answers = Path(episodes).expanduser(), Path(predictions).expanduser()
    try:
        sets = [episode_set(judge, file, split)]
    except InputError:
        if split is not None or not (splits := _splits_to_score(file, answers)):
            raise
        sets = [episode_set(judge, file, name) for name in splits]
    scored = [episode for chosen in sets for episode in chosen.episodes]
    walks = [walk for chosen in sets for walk in judge.read_predictions(answers, chosen.episodes)]
    labels = {"sight": "unknown", "language": sets[0].language, "model": "unknown", **judge.scoring_labels()}
    if out is None:
        pairs = zip(scored, judge.measure_all(scored, walks), strict=True)
        plays = [Scored(each.split, each.id, each.scene, 0, defined_scores(scores)) for each, scores in pairs]
        return summarize(plays, task=role.name, labels=labels)
    players: dict[str, Any] = {
        "task": role.name,
        "agent": answers.name if judge.uses_agent else NO_PLAYER,
        "guide": NO_PLAYER,
    }
    chosen = {key: as_text(value) for key, value in (settings or {}).items()}
    manifest = Manifest(
        format=FORMAT,
        settings=Settings(**players, model="unknown", seed=0, repeats=1, limit=None, split=split, set=chosen),
        labels=labels,
        fingerprints={"episodes": " ".join(each.fingerprint for each in sets), "predictions": _digest(answers)},
        episodes=len(scored),
        sources={
            name: str(Path(each).expanduser().resolve()) for name, each in (("episodes", file), ("data", data)) if each
        },
        versions={"askway": version("askway")},
    )
    return _store(judge, scored, walks, manifest, Path(out).expanduser())


def _store(
    task: Task[Any], episodes: Sequence[Episode], walks: Sequence[Trajectory], manifest: Manifest, path: Path
) -> Result:
    assignments = [Assignment(episode, 0) for episode in episodes]
    with RunWriter(path, manifest) as writer:
        scenes = {episode.scene: episode for episode in episodes}
        writer.write_scenes(Scene.of(name, task.floor_plan(episode)) for name, episode in scenes.items())
        with writer.appending() as append:
            for assignment, walk in sorted(
                zip(assignments, walks, strict=True), key=lambda pair: pair[0].episode.scene
            ):
                if assignment.key not in writer:
                    append(Played(record_of(task, assignment, walk)))
        writer.keep(assignment.key for assignment in assignments)
        return write_report([RunFolder(path)], path / REPORT)[0]


def _digest(file: Path) -> str:
    return hashlib.sha256(read_bytes(file)).hexdigest()[:16]


def _splits_to_score(episodes: Path, predictions: Path) -> list[str]:
    """For episodes kept as an object of splits, those that the predictions have too. If none, the user must choose."""
    offered = _splits_in(episodes)
    predicted = {name.lower() for name in _splits_in(predictions)} if len(offered) > 1 else set()
    if predicted and (lacking := [name for name in offered if name.lower() not in predicted]):
        _log.warning(f"Not scored, because {predictions} has nothing for them: {', '.join(lacking)}.")
    return [name for name in offered if name.lower() in predicted]


def _splits_in(file: Path) -> list[str]:
    value = read_json(file)
    return [name for name, part in value.items() if isinstance(part, list) and part] if isinstance(value, dict) else []
