"""R2R-CE's and RxR-CE's episode files, and the `_gt` files beside them."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from askway.core import InputError
from askway.formats import Many, Record, conform, heading_from_habitat, read_json
from askway.geometry import Pose
from askway.tasks._files import Id, choose_split, refuse_other_layout, split_in_name
from askway.tasks._habitat_files import EpisodeInfo, Position, Positions, Rotation
from askway.tasks._routes import Point
from askway.tasks.vlnce._episode import RXR_PREFIX, VlnceEpisode

_GT_START_M = 1.0


class _Instruction(Record):
    instruction_text: str
    instruction_id: Id | None = None
    language: str | None = None


class _Goal(Record):
    position: Position


class _Episode(Record):
    episode_id: Id
    scene_id: str = Field(min_length=1, max_length=1000)
    start_position: Position
    start_rotation: Rotation
    goals: Many[_Goal] | None = None
    reference_path: Positions | None = None
    instruction: _Instruction
    info: EpisodeInfo | None = None


class _File(Record):
    episodes: Many[_Episode]


class _Truth(Record):
    locations: Annotated[Positions, Field(min_length=1)]


_FILE = TypeAdapter(_File)
_TRUTH = TypeAdapter(dict[str, _Truth])


def read_episodes(file: Path, *, split: str | None, gt: Path | None, languages: str | None) -> list[VlnceEpisode]:
    """A file's episodes. RxR's take their `instruction_id` as their id, since its submissions go by that."""
    value = read_json(file)
    refuse_other_layout(value, file, "vlnce", "episodes")
    records = conform(_FILE, value, file, "an object with R2R-CE's or RxR-CE's `episodes`").episodes
    if not records:
        raise InputError(f"{file} holds no episodes. Check that it is the right file.")
    rxr = all(record.instruction.instruction_id is not None for record in records)
    own_split = split_in_name(file) or split or "unnamed"
    choose_split([own_split], split and split.lower().removeprefix(RXR_PREFIX), file)
    gt = gt or _gt_beside(file)
    truths = _read_truths(gt) if gt else {}
    episodes: dict[str, VlnceEpisode] = {}
    for record in _in_languages(records, languages, file):
        name = (record.instruction.instruction_id if rxr else None) or record.episode_id
        if name in episodes:
            raise InputError(f"{file} has the episode id {name} twice. Give each episode its own.")
        episodes[name] = VlnceEpisode(
            id=name,
            scene=record.scene_id,
            split=RXR_PREFIX * rxr + own_split,
            instruction=record.instruction.instruction_text.strip(),
            start=Pose(*record.start_position, heading_from_habitat(record.start_rotation)),
            goal=record.goals[0].position if record.goals else None,
            route=record.reference_path or (),
            locations=_locations(record, truths, gt) if gt and record.goals else (),
            stated_m=record.info.geodesic_distance if record.info else None,
        )
    return list(episodes.values())


def _gt_beside(file: Path) -> Path | None:
    stem = re.sub(r"(\.json)?(\.gz)?$", "", file.name.lower(), count=1)
    found = sorted(each for each in file.parent.iterdir() if each.name.lower().removesuffix(".gz") == f"{stem}_gt.json")
    if len(found) > 1:
        raise InputError(f"Both {found[0]} and {found[1]} could go with {file.name}. Choose with --set gt=FILE.")
    return found[0] if found else None


def _read_truths(file: Path) -> Mapping[str, _Truth]:
    value: Any = read_json(file)
    return conform(_TRUTH, value, file, "a _gt file: an object from episode id to its `locations`")


def _locations(record: _Episode, truths: Mapping[str, _Truth], file: Path) -> tuple[Point, ...]:
    cure = "Give the _gt file of the same split and version with --set gt=FILE."
    if record.episode_id not in truths:
        raise InputError(f"{file} is missing episode {record.episode_id}. {cure}")
    locations = truths[record.episode_id].locations
    if (gap_m := math.dist(locations[0], record.start_position)) > _GT_START_M:
        raise InputError(f"{file}, episode {record.episode_id}: its path begins {gap_m:.1f} m from the start. {cure}")
    return locations


def _in_languages(records: list[_Episode], languages: str | None, file: Path) -> list[_Episode]:
    """Those in any of some comma-separated languages, where `en` stands for both en-US and en-IN."""
    if languages is None:
        return records
    tags = [(record.instruction.language or "en").lower() for record in records]
    wanted = {name.strip().lower() for name in languages.split(",")}
    if absent := wanted - {name for tag in tags for name in (tag, tag.partition("-")[0])}:
        offered = ", ".join(sorted(set(tags))[:8])
        raise InputError(f"{file} has no episode in the language {min(absent)!r}. Set languages to some of: {offered}.")
    return [record for record, tag in zip(records, tags, strict=True) if {tag, tag.partition("-")[0]} & wanted]
