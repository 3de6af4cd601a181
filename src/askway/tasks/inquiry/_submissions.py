"""Walks through a town as a file, so that they can be scored again. FreeAskWorld publishes no such format."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, TypeAdapter

from askway.core import Exchange, InputError, Trajectory, Visit
from askway.formats import Many, Record, conform, read_json
from askway.geometry import Pose
from askway.tasks._files import MAX_WALK_PLACES, Id, in_order_of, refuse_other_layout
from askway.tasks._task import Episode

_MAX_CHARACTERS = 10_000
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
