"""Writing a played episode into a dataset, whole or not at all."""

import math
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from pydantic_core import to_json

from askway.core import InputError, Trajectory
from askway.formats import to_unity, unity_rotation
from askway.formats.solo import SoloWriter, png_bytes
from askway.geometry import Pose
from askway.pictures import cube_cameras, cube_spots
from askway.recording import _layout as layout
from askway.recording._shots import Labeller
from askway.recording._story import metrics_of, story_of, visits_at_1_hz
from askway.recording.occupancy import occupancy_maps, write_maps
from askway.tasks import Episode, Scenery, Scores, Task

MAX_SIZE_PX = 2048
_spots = lru_cache(1)(cube_spots)
_HELD_OUT_EVERY = 5


@dataclass(frozen=True)
class Recorder:
    """Any number of processes may record into one root. `size_px` is the side of each of the six views."""

    root: Path
    size_px: int
    epoch: int

    def begin(self, eye_m: float) -> None:
        """Call it once, before any process records."""
        shutil.rmtree(self.root / layout.UNFINISHED, ignore_errors=True)
        cameras = cube_cameras(Pose(z=eye_m), 1)
        calibration = [
            {
                "name": f"PanoCamera_{name}",
                "translation": to_unity(camera.pose.position).tolist(),
                "rotation": unity_rotation(camera.pose.heading, camera.pitch_rad),
            }
            for name, camera in zip(layout.CAMERAS, cameras, strict=True)
        ]
        self._replace(layout.CALIBRATION, calibration)

    def record(self, task: Task[Any], episode: Episode, trajectory: Trajectory, scores: Scores) -> None:
        """Keep an episode if it succeeded."""
        folder = self.folder_of(episode)
        if folder.exists():
            # It was written just before a kill, and has been played again, perhaps with other words from a model.
            with self._unfinished() as draft:
                folder.rename(draft / "old")
        if not scores.get("sr"):
            return
        scenery, chart, is_town = task.scenery(episode), task.chart(episode), task.played_in == "towns"
        assert scenery is not None
        if not (maps := self.root / layout.MAPS / layout.folder_name(episode.scene)).exists():
            with self._whole(maps) as draft:
                write_maps(
                    draft, occupancy_maps(scenery.renderer.scene, chart.outlines, scenery.rig.body), chart.outlines
                )
        visits = visits_at_1_hz(trajectory, scenery.rig.body)
        story = story_of(task.name, episode, trajectory, visits, chart, scenery)
        poses = {step: layout.Transform.of(trajectory.path[visit].pose) for step, visit in enumerate(visits)}
        with self._whole(folder) as draft:
            self._film(draft, Labeller(scenery, is_town=is_town), scenery, trajectory, visits)
            for name, value in {
                layout.STORY: story,
                layout.METRICS: metrics_of(scores, chart),
                layout.POSES: poses,
            }.items():
                _write(draft / name, to_json(value, indent=1))

    def finish(self, episodes: Sequence[Episode]) -> list[Path]:
        """List what has been kept, by split. Every fifth house or town is held out for testing."""
        scenes = {name: number for number, name in enumerate(dict.fromkeys(each.scene for each in episodes), 1)}
        splits: Mapping[str, list[str]] = {"TRAIN": [], "TEST": [], "TOTAL": []}
        kept = [(each, folder) for each in episodes if (folder := self.folder_of(each)).exists()]
        for episode, folder in kept:
            for split in ("TRAIN" if scenes[episode.scene] % _HELD_OUT_EVERY else "TEST", "TOTAL"):
                splits[split].append(folder.name)
        self._replace(layout.SPLITS, splits)
        shutil.rmtree(self.root / layout.UNFINISHED, ignore_errors=True)
        return [folder for _, folder in kept]

    def folder_of(self, episode: Episode) -> Path:
        return self.root / f"Epoch{self.epoch}" / layout.folder_name(f"{episode.scene}_{episode.id}")

    def _film(
        self, folder: Path, labeller: Labeller, scenery: Scenery, trajectory: Trajectory, visits: Sequence[int]
    ) -> None:
        solo = SoloWriter(
            folder / layout.SOLO, [layout.camera_id(each) for each in layout.CAMERAS], labeller.categories
        )
        detector, (near_m, far_m) = scenery.detector(), scenery.rig.depth_range_m
        for step, visit in enumerate(visits):
            feet = trajectory.path[visit].pose
            cameras = cube_cameras(replace(feet, z=feet.z + scenery.rig.eye_m), self.size_px)
            scenery.stage(trajectory, visit)
            images = scenery.renderer.render(cameras, ("rgb", "depth", "instances", "normals"))
            assert images.rgb is not None and images.depth is not None and images.instances is not None
            rgb = np.array([scenery.weathered(each, visit * len(cameras) + at) for at, each in enumerate(images.rgb)])
            solo.add(labeller.shots(cameras, images, list(rgb)))
            whole = rgb.reshape(-1, 3).take(_spots(self.size_px, 4 * self.size_px), axis=0)
            _write(folder / layout.PANORAMAS / f"step{step}.png", png_bytes(whole))
            seen = [
                detector.detect(
                    instances,
                    depth_m.clip(near_m, far_m),
                    camera,
                    range_m=far_m,
                    bearing_rad=math.remainder(camera.pose.heading - feet.heading, math.tau),
                )
                for instances, depth_m, camera in zip(images.instances, images.depth, cameras, strict=True)
            ]
            masks = np.concatenate([masks + 1 for _, masks in seen]).astype(np.uint16)
            _write(folder / layout.LABELS / f"step{step}.png", png_bytes(masks))
            _write(folder / layout.LABELS / f"step{step}.json", to_json([labels for labels, _ in seen]))
        solo.finish()

    def _replace(self, name: str, value: object) -> None:
        with self._unfinished() as draft:
            _write(draft / name, to_json(value, indent=1))
            (draft / name).replace(self.root / name)

    @contextmanager
    def _whole(self, folder: Path) -> Iterator[Path]:
        """Write a folder that appears at once, unless another process has just written the same."""
        with self._unfinished() as draft:
            yield draft
            folder.parent.mkdir(exist_ok=True)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise

    @contextmanager
    def _unfinished(self) -> Iterator[Path]:
        draft = self.root / layout.UNFINISHED / uuid4().hex
        try:
            draft.mkdir(parents=True)
            yield draft
        except OSError as error:
            raise InputError(
                f"Cannot write in {self.root}: {error.strerror}. Its finished episodes are whole. Make room, and "
                "run the same command to resume."
            ) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(content)
