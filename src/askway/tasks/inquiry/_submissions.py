"""Walks through a town as a file, so that they can be scored again. FreeAskWorld publishes no such format."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, TypeAdapter

from askway.core import Exchange, InputError, Pace, RuleError, Trajectory, Visit
from askway.formats import Many, Record, conform, read_json
from askway.geometry import Pose
from askway.tasks._files import MAX_WALK_PLACES, Id, in_order_of, refuse_other_layout
from askway.tasks._task import Episode
from askway.worlds.town.visit import TownWorld

_MAX_CHARACTERS = 10_000
_ROUNDING = 0.02
_Metres = Annotated[float, Field(ge=-1e4, le=1e4)]


class _Turn(Record):
    step: NonNegativeInt
    question: Annotated[str, Field(max_length=_MAX_CHARACTERS)] = ""
    answer: Annotated[str, Field(max_length=_MAX_CHARACTERS)] = ""


class _Walk(Record):
    id: Id
    poses: Annotated[Many[tuple[_Metres, _Metres, float]], Field(min_length=1, max_length=MAX_WALK_PLACES)]
    dialog: Many[_Turn] = Field(default_factory=list)
    stopped: bool


class _File(Record):
    format: Literal[1]
    walks: Many[_Walk]


def submission(played: Sequence[tuple[Episode, Trajectory]]) -> dict[str, object]:
    walks = [
        {
            "id": episode.id,
            "poses": [[visit.pose.x, visit.pose.y, visit.pose.heading] for visit in trajectory.path],
            "dialog": [{"step": e.decision, "question": e.question, "answer": e.answer} for e in trajectory.dialog],
            "stopped": trajectory.stopped,
        }
        for episode, trajectory in played
    ]
    return {"format": 1, "walks": walks}


def read_submission(file: Path, episodes: Sequence[Episode]) -> list[Trajectory]:
    """The walks as they are written. Only a replay can tell whether they are possible, and what they hit."""
    value = read_json(file)
    refuse_other_layout(value, file, "inquiry", "predictions")
    found = conform(TypeAdapter(_File), value, file, "inquiry walks of format 1 (see docs/inquiry.md)")
    trajectories = []
    for walk in in_order_of(episodes, ((each.id, each) for each in found.walks), file):
        path = tuple(Visit(Pose(x, y, 0.0, heading)) for x, y, heading in walk.poses)
        asked = {turn.step: turn for turn in walk.dialog}
        if len(asked) < len(walk.dialog) or max(asked, default=0) >= len(path):
            raise InputError(
                f"{file}, episode {walk.id}: each turn of its dialog needs its own step, an index into poses."
            )
        dialog = tuple(Exchange(asked[step].question, asked[step].answer, step, path[step]) for step in sorted(asked))
        trajectories.append(Trajectory(path, dialog, stopped=walk.stopped))
    return trajectories


def check_walk(world: TownWorld, claimed: Trajectory, max_steps: int) -> None:
    """Raise `RuleError` unless the world's robot could have made these moves."""
    poses, pace = [visit.pose for visit in claimed.path], world.rig.body.pace or Pace()
    start = poses[0].relative_to(world.path[0].pose)
    if max(math.hypot(start.x, start.y), abs(start.heading)) > _ROUNDING:
        raise RuleError("it does not begin at the episode's start, facing its way")
    if len(poses) - 1 + claimed.stopped > max_steps:
        raise RuleError(f"it takes more than {max_steps} steps, the stop included")
    for step, (before, after) in enumerate(pairwise(poses), 1):
        moved = after.relative_to(before)
        if math.hypot(moved.x, moved.y) > pace.speed_m_s + _ROUNDING:
            raise RuleError(f"step {step} is longer than the {pace.speed_m_s:g} m of one second")
        if abs(moved.heading) > pace.turn_rad_s + _ROUNDING or not (pace.sideways or abs(moved.x) <= _ROUNDING):
            raise RuleError(f"step {step} turns too fast or goes sideways, which this robot cannot")
        if world.meets_wall(before, (after.position - before.position)[:2]):
            raise RuleError(f"step {step} goes through a wall or a fixture")
