"""What is done with recordings: judging an agent on them, exporting them, and rebuilding their scenes."""

import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from askway.core import InputError
from askway.runs._cast import NO_PLAYER, Plugin, check_settings, describe_error, find_role
from askway.runs._folder import PathLike, replacing
from askway.runs._plan import DEFAULT_AGENT, check_counts
from askway.runs._results import Result, summarize
from askway.runs._seeds import derive_seed
from askway.runs._statistics import Scored
from askway.runs._views import render_view
from askway.scenes import Scene
from askway.worlds import CameraSight

_PITCH_RAD = math.radians(-50)
_SIGHTS: dict[str, CameraSight] = {"labels": "labels", "pixels": "pixels"}


def open_loop(
    recordings: PathLike,
    *,
    agent: Plugin = DEFAULT_AGENT,
    split: str | None = None,
    sight: str = "labels",
    settings: Mapping[str, object] | None = None,
    limit: int | None = None,
    seed: int = 0,
) -> Result:
    """Show an agent each recorded step, and measure its plan's L2 error and collisions over the next three seconds."""
    from askway.recording import open_loop_scores, open_recordings

    if (kind := _SIGHTS.get(sight.lower())) is None:
        raise InputError(f"A recording has no sight {sight!r}. Use labels or pixels.")
    check_counts(limit=limit)
    check_settings(settings or {}, [role := find_role("agent", agent)])
    player, plays = role.build(settings or {}), []
    chosen = open_recordings(recordings, split=split)[:limit]
    for each in track(chosen, "Open loop", console=Console(stderr=True)):
        try:
            scores = open_loop_scores(each, player, kind, seed=derive_seed(seed, each.name))
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"{role.name} failed on {each.folder}: {describe_error(error)}.") from error
        if scores:
            plays.append(Scored("", each.name, each.scene, seed, dict(scores)))
    if not plays:
        raise InputError(f"No recording in {recordings} lasts three seconds from its instruction. Record more.")
    labels = {"sight": kind, "model": "rules", "loop": "open"}
    if trained := getattr(player, "provenance", None):
        labels["trained"] = ", ".join(trained.values())
    return summarize(plays, task=chosen[0].details.task, labels=labels, agent=role.name, guide=NO_PLAYER)


def export_coco(recordings: PathLike, *, to: PathLike, split: str | None = None) -> tuple[int, int]:
    """Write boxes and masks as one COCO file, and count its images and objects. Images are named from `recordings`."""
    from askway.recording import is_coco_export, open_recordings, write_coco

    found = open_recordings(recordings, split=split)
    root, file = Path(recordings).expanduser().resolve(), Path(to).expanduser().resolve()
    if file.suffix.lower() != ".json":
        raise InputError(f"{file} is no .json file. Choose another --to.")
    known = {name for each in open_recordings(recordings) for name in each.boxed_categories}
    with replacing(file) as stream:
        if file.exists() and not is_coco_export(file):
            raise InputError(f"{file} is not an earlier export, and may be part of the dataset. Choose another --to.")
        return write_coco(stream, found, root, known)


def reconstruct(recording: PathLike, *, step: int = 0, to: PathLike | None = None) -> Scene:
    """One step of a recorded episode, rebuilt from its occupancy map and its 3D boxes, with the robot's path in red.

    Args:
        to: A .glb file for the scene, or an image of it from above and behind the robot.
    """
    from askway.recording import Reconstruction, glb_of, open_recordings

    first, *others = open_recordings(recording)
    if others:
        raise InputError(f"{recording} has {1 + len(others)} recordings. Name one, such as {first.folder}.")
    scene = Reconstruction(first).scene(step)
    if (feet := first.poses.get(step)) is None:
        raise InputError(f"{first.folder} has no pose for step {step}. Copy or record it again.")
    if to is not None and Path(to).suffix.lower() == ".glb":
        with replacing(Path(to).expanduser()) as stream:
            stream.write(glb_of(scene))
    elif to is not None:
        away_m = 16.0 if first.details.body.pace else 4.5
        eye = feet.position + away_m * np.array([-math.sin(feet.heading), -math.cos(feet.heading), 1.6])
        render_view(scene, to=to, at=eye.tolist(), heading_rad=feet.heading, pitch_rad=_PITCH_RAD)
    return scene
