"""The two submission formats: R2R-CE's object of states, and RxR-CE's lines of positions."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from askway.core import InputError, Trajectory, Visit
from askway.formats import JsonLines, Many, Record, conform, mirror_heading, read_json_or_lines, to_habitat
from askway.geometry import Pose
from askway.tasks._files import MAX_WALK_PLACES, Id, in_order_of, official_number, refuse_other_layout
from askway.tasks._task import Episode
from askway.tasks.vlnce._episode import VlnceEpisode
from askway.tasks.vlnce._episode_files import Position, Positions

# A step is 0.25 m, but Habitat's sliding makes some a little longer, and its floor is not quite where ours is.
_LONGEST_STEP_M, _HIGHEST_STEP_M = 0.5, 1.0

_Played = Sequence[tuple[Episode, Trajectory]]


class _State(Record):
    position: Position
    heading: float = 0.0
    stop: bool


class _Line(Record):
    instruction_id: Id
    path: Annotated[Positions, Field(min_length=1)]


_R2R = TypeAdapter(dict[str, Annotated[Many[_State], Field(min_length=1, max_length=MAX_WALK_PLACES)]])
_RXR = TypeAdapter(Many[_Line])


def r2r_submission(played: _Played) -> dict[str, list[dict[str, object]]]:
    def states(trajectory: Trajectory) -> list[dict[str, object]]:
        # The stop is an action too, so it has a state of its own.
        poses = [visit.pose for visit in trajectory.path + trajectory.path[-1:] * trajectory.stopped]
        return [
            {"position": _position(pose), "heading": mirror_heading(pose.heading), "stop": at == len(trajectory.path)}
            for at, pose in enumerate(poses)
        ]

    return {episode.id: states(trajectory) for episode, trajectory in _one_split(played)}


def rxr_submission(played: _Played) -> JsonLines:
    # Sorting by length first puts whole numbers in their order.
    ordered = sorted(_one_split(played), key=lambda pair: (len(pair[0].id), pair[0].id))
    return JsonLines(
        {
            "instruction_id": official_number(episode.id),
            "path": [position for position, _ in groupby(_position(visit.pose) for visit in trajectory.path)],
        }
        for episode, trajectory in ordered
    )


def _one_split(played: _Played) -> _Played:
    if len(splits := sorted({episode.split for episode, _ in played})) > 1:
        raise InputError(f"A vlnce submission holds one split, not {' and '.join(splits)}. Export each by itself.")
    return played


def _position(pose: Pose) -> list[float]:
    return list(to_habitat((pose.x, pose.y, pose.z)))


def read_submission(file: Path, episodes: Sequence[VlnceEpisode]) -> list[Trajectory]:
    """The trajectories in a file of either format. RxR's has no stop, so each of its paths counts as stopped."""
    value = read_json_or_lines(file)
    refuse_other_layout(value, file, "vlnce", "predictions")
    if isinstance(value, dict) and "instruction_id" in value:
        value = [value]
    if isinstance(value, list):
        lines = conform(_RXR, value, file, "RxR-CE's lines of {instruction_id, path}")
        paths = in_order_of(episodes, ((line.instruction_id, line.path) for line in lines), file)
        trajectories = [Trajectory(tuple(Visit(Pose(*position)) for position in path)) for path in paths]
    else:
        found = conform(_R2R, value, file, "an object from episode id to a list of {position, heading, stop}")
        walks = in_order_of(episodes, found.items(), file)
        trajectories = [_from_states(*pair, file) for pair in zip(episodes, walks, strict=True)]
    for episode, trajectory in zip(episodes, trajectories, strict=True):
        _check_walk(episode, trajectory, file)
    return trajectories


def _from_states(episode: VlnceEpisode, states: list[_State], file: Path) -> Trajectory:
    stop = next((state for state in states if state.stop), None)
    if stop and stop.position != states[-1].position:
        raise InputError(f"{file}, episode {episode.id}: the agent moves after it has stopped. End the list there.")
    path = tuple(Visit(Pose(*state.position, mirror_heading(state.heading))) for state in states)
    return Trajectory(path, stopped=stop is not None)


def _check_walk(episode: VlnceEpisode, trajectory: Trajectory, file: Path) -> None:
    poses = [episode.start, *(visit.pose for visit in trajectory.path)]
    for number, (a, b) in enumerate(pairwise(poses)):
        if math.hypot(b.x - a.x, b.y - a.y) <= _LONGEST_STEP_M and abs(b.z - a.z) <= _HIGHEST_STEP_M:
            continue
        if number == 0:
            raise InputError(
                f"{file}, episode {episode.id}: wrong start. The path begins at {_spell(b)}, but the episode starts "
                f"at {_spell(a)}. Begin every path with its start_position, in Habitat's frame."
            )
        raise InputError(
            f"{file}, episode {episode.id}: the path jumps {math.dist(a.position, b.position):.2f} m, from {_spell(a)} "
            f"to {_spell(b)} at position {number}. List the position after every step."
        )


def _spell(pose: Pose) -> str:
    return f"[{', '.join(f'{each:z.2f}' for each in _position(pose))}]"
