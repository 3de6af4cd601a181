"""What files in Habitat's frame share: positions, rotations, and R2R-CE's predictions, an object of states."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter

from askway.core import InputError, Trajectory, Visit
from askway.formats import Many, Record, conform, from_habitat, mirror_heading, to_habitat
from askway.geometry import Pose
from askway.tasks._files import MAX_WALK_PLACES, in_order_of
from askway.tasks._scene_task import SceneEpisode
from askway.tasks._task import Episode

Played = Sequence[tuple[Episode, Trajectory]]
Quaternion = tuple[float, float, float, float]
Metres = Annotated[float, Field(ge=-1e5, le=1e5)]
Position = Annotated[tuple[Metres, Metres, Metres], AfterValidator(from_habitat)]
"""A position in Habitat's frame, which is read into Askway's."""

Positions = Annotated[tuple[Position, ...], Field(fail_fast=True, max_length=MAX_WALK_PLACES)]

# A step is 0.25 m, but Habitat's sliding makes some a little longer, and its floor is not quite where ours is.
_LONGEST_STEP_M, _HIGHEST_STEP_M = 0.5, 1.0


def upright(rotation: Quaternion, order: str = "x, y, z, w") -> Quaternion:
    """A quaternion (x, y, z, w) that only turns. `order` is how its file has it."""
    x, y, z, w = rotation
    if abs(math.hypot(*rotation) - 1) > 0.05 or math.hypot(x, z) > 0.2 * math.hypot(y, w):
        raise ValueError(f"Input should be a unit quaternion about the y axis, in the order {order}")
    return rotation


Rotation = Annotated[Quaternion, AfterValidator(lambda rotation: upright(rotation))]


class EpisodeInfo(Record):
    geodesic_distance: float | None = None


class _State(Record):
    position: Position
    heading: float = 0.0
    stop: bool


_STATES = TypeAdapter(dict[str, Annotated[Many[_State], Field(min_length=1, max_length=MAX_WALK_PLACES)]])


def states_submission(played: Played) -> dict[str, list[dict[str, object]]]:
    def states(trajectory: Trajectory) -> list[dict[str, object]]:
        # The stop is an action too, so it has a state of its own.
        poses = [visit.pose for visit in trajectory.path + trajectory.path[-1:] * trajectory.stopped]
        return [
            {"position": position_of(pose), "heading": mirror_heading(pose.heading), "stop": at == len(trajectory.path)}
            for at, pose in enumerate(poses)
        ]

    return {episode.id: states(trajectory) for episode, trajectory in one_split(played)}


def one_split(played: Played) -> Played:
    if len(splits := sorted({episode.split for episode, _ in played})) > 1:
        raise InputError(f"This submission holds one split, not {' and '.join(splits)}. Export each by itself.")
    return played


def position_of(pose: Pose) -> list[float]:
    return list(to_habitat((pose.x, pose.y, pose.z)))


def read_states(value: Any, file: Path, episodes: Sequence[SceneEpisode]) -> list[Trajectory]:
    """The checked trajectories in a file's object of states."""
    found = conform(_STATES, value, file, "an object from episode id to a list of {position, heading, stop}")
    walks = in_order_of(episodes, found.items(), file)
    return checked_walks(episodes, [_from_states(*pair, file) for pair in zip(episodes, walks, strict=True)], file)


def checked_walks(episodes: Sequence[SceneEpisode], trajectories: list[Trajectory], file: Path) -> list[Trajectory]:
    for episode, trajectory in zip(episodes, trajectories, strict=True):
        _check_walk(episode, trajectory, file)
    return trajectories


def _from_states(episode: SceneEpisode, states: list[_State], file: Path) -> Trajectory:
    stop = next((state for state in states if state.stop), None)
    if stop and stop.position != states[-1].position:
        raise InputError(f"{file}, episode {episode.id}: the agent moves after it has stopped. End the list there.")
    path = tuple(Visit(Pose(*state.position, mirror_heading(state.heading))) for state in states)
    return Trajectory(path, stopped=stop is not None)


def _check_walk(episode: SceneEpisode, trajectory: Trajectory, file: Path) -> None:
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
    return f"[{', '.join(f'{each:z.2f}' for each in position_of(pose))}]"
