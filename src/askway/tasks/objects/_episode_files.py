"""ObjectNav's episode files: Habitat's, which list each goal's view points, and SemExp's for Gibson, which do not."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import Field, StringConstraints, TypeAdapter

from askway.core import InputError
from askway.formats import Many, Record, conform, heading_from_habitat, read_json
from askway.geometry import Pose
from askway.tasks._files import choose_split, refuse_other_layout
from askway.tasks._habitat_files import EpisodeInfo, Position, Quaternion, upright
from askway.tasks.objects._categories import category_wish, plain
from askway.tasks.objects._episode import ListedObject, ObjectEpisode

MAX_EPISODES = 200_000


class _State(Record):
    position: Position


class _ViewPoint(Record):
    agent_state: _State


class _Goal(Record):
    position: Position
    view_points: Many[_ViewPoint]


class _Episode(Record):
    scene_id: str = Field(min_length=1, max_length=1000)
    start_position: Position
    start_rotation: Quaternion
    object_category: Annotated[str, StringConstraints(pattern=r"[^\s_-]", max_length=100)] | None = None
    goals: Many[_Goal] | None = None
    floor_id: int | None = None
    info: EpisodeInfo | None = None


class _File(Record):
    episodes: Many[_Episode]
    goals_by_category: dict[str, Many[_Goal]] = Field(default_factory=dict)


_FILE = TypeAdapter(_File)


def read_episodes(source: Path, *, split: str | None) -> list[ObjectEpisode]:
    """Those of a file, of the files in a folder, or of the `content` folder beside an index that has none itself."""
    names = (re.search(r"(?<![a-z])(val_mini|train|val|test)(?![a-z])", part.lower()) for part in source.parts[:-4:-1])
    own_split = choose_split([next((each[1] for each in names if each), split or "unnamed")], split, source)
    episodes: list[ObjectEpisode] = []
    numbers: Counter[str] = Counter()
    for files in (_json_files(source) if source.is_dir() else [source], _json_files(_content_beside(source))):
        for file in files:
            value = read_json(file)
            # They are counted first, as checking so many takes far more memory than parsing them.
            if len(episodes) + _count_in(value) > MAX_EPISODES:
                raise InputError(f"{source} has over {MAX_EPISODES:,} episodes. Give one scene's file at a time.")
            episodes += _in_file(value, file, own_split, numbers)
        if episodes:
            return episodes
    raise InputError(
        f"{source} holds no episodes. If it is Habitat's index, it needs the folder {_content_beside(source)}."
    )


def _content_beside(source: Path) -> Path:
    return (source if source.is_dir() else source.parent) / "content"


def _json_files(folder: Path) -> list[Path]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted(each for each in found if re.fullmatch(r"[^.].*\.json(\.gz)?", each.name.lower()))


def _count_in(value: object) -> int:
    return len(listed) if isinstance(value, dict) and isinstance(listed := value.get("episodes"), list) else 0


def _in_file(value: object, file: Path, split: str, numbers: Counter[str]) -> Iterator[ObjectEpisode]:
    refuse_other_layout(value, file, "objectnav", "episodes")
    content = conform(_FILE, value, file, "an object with ObjectNav's `episodes`")
    by_category = {plain(key): _listed(goals) for key, goals in content.goals_by_category.items()}
    for record in content.episodes:
        mesh = PurePosixPath(record.scene_id.replace("\\", "/")).name
        # The files' own ids repeat, so Habitat too numbers episodes by their order.
        scene = mesh.partition(".")[0]
        name, numbers[scene] = f"{scene}_{numbers[scene]}", numbers[scene] + 1
        if record.object_category is None:
            raise InputError(f"{file}, episode {name}: it has no object_category. Check that it is ObjectNav's.")
        listed = _listed(record.goals or []) or by_category.get(plain(f"{mesh}_{record.object_category}"), ())
        if by_category and not listed:
            raise InputError(
                f"{file}, episode {name}: the category {record.object_category!r} is unknown in {mesh}, "
                "since goals_by_category lists no view point for it."
            )
        wish, is_gibson = category_wish(record.object_category), record.floor_id is not None and not listed
        yield ObjectEpisode(
            id=name,
            scene=record.scene_id.removeprefix("data/scene_datasets/"),
            split=split,
            instruction=wish.instruction,
            start=Pose(*record.start_position, _heading(record.start_rotation, is_gibson, f"{file}, episode {name}")),
            kinds=wish.kinds,
            rule="viewpoint" if listed else "near" if is_gibson else "visible",
            listed=listed,
            stated_m=record.info.geodesic_distance if record.info else None,
        )


def _listed(goals: Many[_Goal]) -> tuple[ListedObject, ...]:
    seen = (goal for goal in goals if goal.view_points)
    return tuple(ListedObject(goal.position, tuple(p.agent_state.position for p in goal.view_points)) for goal in seen)


def _heading(rotation: Quaternion, is_gibson: bool, source: str) -> float:
    try:
        return heading_from_habitat(
            upright((*rotation[1:], rotation[0]), "w, x, y, z") if is_gibson else upright(rotation)
        )
    except ValueError as error:
        raise InputError(f"{source}, start_rotation: {error}.") from None
