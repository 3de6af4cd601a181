"""Reading a dataset in FreeAskWorld's layout, whether Askway or Unity wrote it."""

import logging
import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from askway.core import Frame, InputError, Move, Observation, Sight, Step, Stop, Turn
from askway.formats import Many, conform, read_json
from askway.formats.solo import Box3D, Capture, SoloSequence, read_png, solo_sequences
from askway.geometry import Pose
from askway.pictures import cube_cameras
from askway.recording import _layout as layout
from askway.recording._layout import Details, Story, Talk
from askway.worlds import CameraSight

# The recording's own length would tell an agent how far the goal is.
_ENOUGH_DECISIONS = 500
_log = logging.getLogger("askway")


class Recording:
    """One episode, with a step for each second. Files are read when they are needed. All is in Askway's frame."""

    def __init__(self, folder: Path, sequence: SoloSequence) -> None:
        self.folder, self.name, self._sequence = folder, folder.name, sequence

    @property
    def dataset(self) -> Path:
        """The folder above its epoch's, which has the splits and the maps."""
        return self.folder.parent.parent

    @property
    def boxed_categories(self) -> set[str]:
        """Those that its scene has boxes for, whether or not any came into view."""
        return self._sequence.boxed_categories()

    @property
    def steps(self) -> list[int]:
        return self._sequence.steps

    @property
    def scene(self) -> str:
        return self._story.scene

    @property
    def hour(self) -> float | str | None:
        return self._story.hour

    @property
    def weather(self) -> str | None:
        return self._story.weather

    @property
    def instruction(self) -> str:
        """Empty in the authors' recordings, whose keys for words are unconfirmed."""
        return self._story.details.instruction if self._story.details else ""

    @property
    def dialog(self) -> list[Talk]:
        return self._story.details.dialog if self._story.details else []

    @property
    def details(self) -> Details:
        if self._story.details is None:
            raise InputError(f"{self.folder} has no words and no body in {layout.STORY}. Use one from `askway record`.")
        return self._story.details

    @cached_property
    def poses(self) -> Mapping[int, Pose]:
        """The pose of the feet at each step. A bare SOLO folder has none."""
        if not (file := self.folder / layout.POSES).exists():
            return {}
        found = conform(layout.TRANSFORMS, read_json(file), file, "each step's position and rotation")
        return {step: found[step].pose for step in sorted(found)}

    def captures(self, step: int) -> dict[str, Capture]:
        """By camera: front, right, back, left, up and down. Any other camera goes by its id."""
        names = {layout.camera_id(name): name for name in layout.CAMERAS}
        return {names.get(each.id, each.id): each for each in self._sequence.captures(step)}

    def boxes(self, step: int) -> list[Box3D]:
        """One for each object that any camera sees."""
        return list({box.instance: box for each in self.captures(step).values() for box in each.boxes_3d()}.values())

    def panorama(self, step: int) -> NDArray[np.uint8]:
        return read_png(self.folder / layout.PANORAMAS / f"step{step}.png", "RGB")

    def observations(self, sight: CameraSight = "labels") -> Iterator[tuple[int, Observation]]:
        """Each step from that of the instruction on, as an agent that began there would be told of it."""
        details = self.details
        if missing := sorted({details.first_step, *self.steps} - self.poses.keys()):
            raise InputError(f"{self.folder / layout.POSES} has no step {missing[0]}. Copy or record it again.")
        later = [each for each in details.dialog if each.answer not in details.instruction]
        for step in (each for each in self.steps if each >= details.first_step):
            dialog = (Turn(each.question, each.answer) for each in later if details.first_step <= each.step <= step)
            yield (
                step,
                Observation(
                    instruction=details.instruction,
                    sight=self._sight(step, sight),
                    odometry=self.poses[step].relative_to(self.poses[details.first_step]),
                    body=details.body,
                    dialog=tuple(dialog),
                    allowed=frozenset({Step, Move, Stop}),
                    decisions_left=max(_ENOUGH_DECISIONS - (step - details.first_step), 1),
                ),
            )

    def _sight(self, step: int, sight: CameraSight) -> Sight:
        captures, frames, range_m = self.captures(step), [], self.details.depth_range_m
        if missing := [name for name in layout.CAMERAS if name not in captures]:
            raise InputError(f"Step {step} of {self.folder} has no {missing[0]} camera. Copy or record it again.")
        for name, aim in zip(layout.CAMERAS, cube_cameras(Pose(), 1), strict=True):
            capture = captures[name]
            frame = Frame(
                bearing_rad=math.remainder(aim.pose.heading, math.tau),
                pitch_rad=aim.pitch_rad,
                fov_rad=aim.fov_rad,
                height_m=float(capture.position[2] - self.poses[step].z),
                rgb=capture.rgb() if sight == "pixels" else None,
                depth_m=capture.depth_m().clip(*range_m),
                depth_range_m=range_m,
            )
            frames.append(frame)
        if sight == "labels":
            frames = self._labelled(frames, step, captures["front"].size_px)
        # Only a town's robot has cameras that look up and down.
        frames = [each for each in frames if self.details.body.pace or not each.pitch_rad]
        labels = sorted((label for frame in frames for label in frame.labels), key=lambda label: label.bearing_rad)
        return Sight(labels=tuple(labels), frames=tuple(frames))

    def _labelled(self, frames: list[Frame], step: int, size_px: tuple[int, int]) -> list[Frame]:
        file, (width, height) = self.folder / layout.LABELS / f"step{step}.json", size_px
        seen = conform(layout.SEEN, read_json(file), file, "a list of labels for each camera")
        masks = read_png(file.with_suffix(".png"), "I", (width, len(frames) * height)).reshape(-1, height, width) - 1
        if any(own.max() >= len(labels) for own, labels in zip(masks, seen, strict=True)):
            raise InputError(f"{file} has fewer labels than its masks. Copy or record it again.")
        return [
            replace(frame, labels=tuple(labels), masks=own.astype(np.int16))
            for frame, labels, own in zip(frames, seen, masks, strict=True)
        ]

    @cached_property
    def _story(self) -> Story:
        if not (file := self.folder / layout.STORY).exists():
            return Story()
        value: Any = read_json(file)
        return conform(TypeAdapter(Story), value, file, "FreeAskWorld's VLNData, with Askway's part of format 1")


def open_recordings(path: str | os.PathLike[str], *, split: str | None = None) -> list[Recording]:
    """Those of a dataset's root, of one epoch, of one episode, or of a bare SOLO folder.

    Args:
        split: A name in the dataset's DatasetSplit.json, such as "train" or "test".
    """
    root = Path(path).expanduser().resolve()
    folders = sorted(each.parents[1] for depth in ("", "*/", "*/*/") for each in root.glob(depth + layout.SOLO))
    found = [Recording(folder, each) for folder in folders for each in solo_sequences(folder / layout.SOLO)]
    found = found or [Recording(each.folder, each) for own in (root, root / "solo") for each in solo_sequences(own)]
    if not found:
        raise InputError(f"There is no recording in {path}. Name a folder from `askway record`, or a SOLO folder.")
    return found if split is None else _of_split(found, split, root)


def _of_split(recordings: list[Recording], split: str, opened: Path) -> list[Recording]:
    file = recordings[0].dataset / layout.SPLITS
    if not file.exists():
        raise InputError(
            f"There is no {file} to say what is in {split!r}. Leave out the split, or finish `askway record`."
        )
    expected = "a list of recordings for each split"
    # Only the split that is asked for is checked, as what the authors keep under TOTAL is unconfirmed.
    splits = conform(TypeAdapter(dict[str, Any]), read_json(file), file, expected)
    asked = {name: names for name, names in splits.items() if _plain(name) == _plain(split)}
    listed = conform(TypeAdapter(dict[str, Many[str]]), asked, file, expected)
    wanted = {_plain(each) for names in listed.values() for each in names}
    if not (chosen := [each for each in recordings if _plain(each.name) in wanted]):
        filled = ", ".join(name for name, names in splits.items() if names)
        raise InputError(
            f"{file} lists no recording of {opened} under {split!r}. Use one of {filled}, or leave out the split."
        )
    if opened == file.parent and (absent := wanted - {_plain(each.name) for each in chosen}):
        _log.warning(
            f"{file} lists {len(wanted)} recordings under {split!r}, but {len(absent)} cannot be found, "
            f"such as {min(absent)!r}."
        )
    return chosen


def _plain(name: str) -> str:
    return name.strip().lower()
