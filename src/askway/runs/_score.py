"""Scoring a file of predictions in a task's official format."""

import logging
from collections.abc import Mapping
from pathlib import Path

from askway.core import InputError
from askway.formats import read_json
from askway.runs._cast import Plugin, build_task, check_settings, find_role
from askway.runs._folder import PathLike
from askway.runs._plan import data_folder, episode_set
from askway.runs._records import defined_scores
from askway.runs._results import Result, summarize
from askway.runs._statistics import Scored

_log = logging.getLogger("askway")


def score(
    task: Plugin,
    predictions: PathLike,
    *,
    episodes: PathLike,
    data: PathLike | None = None,
    split: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Result:
    """Score anyone's predictions against a published episode file.

    Without `split`, every split that both files have is scored, and `Result.splits` has the figures of each.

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
    plays = [
        Scored(episode.split, episode.id, episode.scene, 0, defined_scores(scores))
        for chosen in sets
        for episode, scores in zip(
            chosen.episodes,
            judge.measure_all(chosen.episodes, judge.read_predictions(answers, chosen.episodes)),
            strict=True,
        )
    ]
    labels = {"sight": "unknown", "language": sets[0].language, "model": "unknown", **judge.scoring_labels()}
    return summarize(plays, task=role.name, labels=labels)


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
