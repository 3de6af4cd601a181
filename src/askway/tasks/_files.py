"""What episode and prediction files have in common: splits, ids, paths, and telling one task's from another's."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from askway.core import InputError
from askway.tasks._task import Episode

MAX_REFERENCE_PLACES = 1_000
MAX_WALK_PLACES = 10_000
_NUMBERS = (float, int)
_Entry = TypeVar("_Entry")


def _flatten(path: Any) -> Any:
    """The viewpoints of a path whose steps are ids, [id, heading, elevation] or, as DUET writes, lists of steps."""
    if not isinstance(path, list):
        return path
    try:
        # Nearly every file has only the official triples, which this reads twice as fast as the loop below.
        names = [name for name, heading, _ in path if type(heading) in _NUMBERS]
        if len(names) == len(path):
            return names
    except (TypeError, ValueError):
        pass
    names = []
    for step in path:
        if type(step) is not list:
            if type(step) is not str:
                raise ValueError(f"{reprlib.repr(step)} is not a viewpoint id")
            names.append(step)
        elif len(step) == 3 and type(step[1]) in _NUMBERS:
            names.append(step[0])
        else:
            names += _flatten(step)
    return names


def _without_point(value: Any) -> Any:
    """pandas writes the id 12 as 12.0 once its column has a gap, and that must not become another id."""
    return int(value) if type(value) is float and value.is_integer() else value


Id = Annotated[str, BeforeValidator(_without_point)]
Viewpoints = Annotated[tuple[str, ...], Field(fail_fast=True, max_length=MAX_REFERENCE_PLACES)]
Route = Annotated[tuple[str, ...], Field(fail_fast=True, min_length=1, max_length=MAX_REFERENCE_PLACES)]
Walk = Annotated[list[str], Field(fail_fast=True, min_length=1, max_length=MAX_WALK_PLACES), BeforeValidator(_flatten)]

# The first row whose fields a record has says what it is, so the more particular layouts come first.
_LAYOUTS = (
    ("way", "episodes", {"dialogArray"}),
    ("ndh", "episodes", {"inst_idx", "start_pano"}),
    ("reverie", "episodes", {"instructions", "objId"}),
    ("reverie", "episodes", {"instructions", "id"}),
    ("r2r", "episodes", {"instructions", "path_id"}),
    ("dialnav", "episodes", {"start_pano"}),
    ("dialnav", "episodes", {"meta"}),
    ("vlnce", "episodes", {"scene_id", "instruction"}),
    ("vlnce", "reference paths (a _gt file)", {"locations", "actions"}),
    ("objectnav", "episodes", {"scene_id", "object_category"}),
    ("inquiry", "episodes", {"town", "shop"}),
    ("inquiry", "predictions", {"poses", "stopped"}),
    ("ndh", "predictions", {"inst_idx", "trajectory"}),
    ("reverie", "predictions", {"predObjId"}),
    ("reverie", "predictions", {"pred_objid"}),
    ("r2r", "predictions", {"instr_id", "trajectory"}),
    ("dialnav", "predictions", {"instr_id", "path"}),
    ("vlnce", "predictions", {"position", "stop"}),
    ("vlnce", "predictions", {"instruction_id", "path"}),
    ("way", "predictions", {"viewpoint"}),
)


def layout_of(value: Any) -> tuple[str, str] | None:
    """The task whose file this is, and whether it has episodes or predictions, if that can be told."""
    if isinstance(value, dict):
        value = value.get("episodes") or next((part for part in value.values() if part), None)
    record = value[0] if isinstance(value, list) and value else value
    if not isinstance(record, dict):
        return None
    found = next((row[:2] for row in _LAYOUTS if row[2] <= record.keys()), None)
    if found == ("r2r", "predictions"):
        # Other tasks' predictions are also written with R2R's fields, and then only their ids tell them apart.
        return {0: "ndh", 2: "reverie"}.get(str(record["instr_id"]).count("_"), "r2r"), "predictions"
    return found


def refuse_other_layout(value: Any, file: Path, task: str, role: str) -> None:
    """Raise `InputError` if the file is recognisably something other than this task's episodes or predictions."""
    found_task, found_role = layout_of(value) or (task, role)
    if found_role != role:
        raise InputError(f"{file} holds {found_task} {found_role}, not {task} {role}. Give a file of {role} here.")
    if found_task != task:
        raise InputError(f"{file} holds {found_task} {role}, not {task} {role}. Use the task {found_task}.")


def split_in_name(file: Path) -> str | None:
    """The split that a published file's name states, as in R2R_val_unseen.json or valSeen_data.json."""
    found = re.search(r"(?<![a-z])(?:val[_-]?(unseen|seen)|(train|test))(?![a-z])", file.name.lower())
    return found and (found[2] or f"val_{found[1]}")


def is_dict_of_splits(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and all(isinstance(part, list) for part in value.values())


def choose_split(splits: Sequence[str], wanted: str | None, file: Path) -> str:
    """The one of a file's splits that the user wants."""
    if wanted is None and len(splits) == 1:
        return splits[0]
    for split in splits:
        if wanted is not None and split.lower() == wanted.lower():
            return split
    problem = "holds several splits" if wanted is None else f"has no split {wanted!r}"
    raise InputError(f"{file} {problem}. Use --split with one of: {_some(splits)}.")


def in_order_of(episodes: Sequence[Episode], entries: Iterable[tuple[str, _Entry]], source: object) -> list[_Entry]:
    """The entry with each episode's id. Entries for other episodes are ignored, as the official evaluators do."""
    by_id: dict[str, _Entry] = {}
    for entry_id, entry in entries:
        if entry_id in by_id:
            raise InputError(f"{source} has the id {entry_id} twice (a duplicate). Keep one prediction for it.")
        by_id[entry_id] = entry
    if missing := [episode.id for episode in episodes if episode.id not in by_id]:
        raise InputError(
            f"{source} is missing {len(missing)} of {len(episodes)} episodes: {_some(missing)}. "
            "Add them, or check that --episodes is the split that was predicted."
        )
    return [by_id[episode.id] for episode in episodes]


def official_number(text: str) -> int | str:
    """An id as a number where it is one, since that is how the official files have it."""
    return int(text) if re.fullmatch(r"0|[1-9][0-9]{0,17}", text) else text


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (", ..." if len(names) > 5 else "")
