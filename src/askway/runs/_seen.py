"""Drawing again what an agent saw at a step."""

from dataclasses import replace

import numpy as np
from PIL import Image

from askway.core import Trajectory
from askway.geometry import heading_of
from askway.pictures import smooth_views
from askway.runs._tracks import speakers
from askway.tasks import Scenery


def seen_at(
    scenery: Scenery, trajectory: Trajectory, visit: int, size: tuple[int, int], heading_rad: float | None = None
) -> Image.Image:
    """The forward view at an index of the path, or that along another heading."""
    camera = scenery.camera(trajectory.path[visit])
    pose = camera.pose if heading_rad is None else replace(camera.pose, heading=heading_rad)
    scenery.stage(trajectory, visit)
    (view,) = smooth_views(scenery.renderer, [replace(camera, pose=pose, width=size[0], height=size[1])])
    return Image.fromarray(scenery.weathered(np.asarray(view), visit))


def facings(scenery: Scenery, trajectory: Trajectory) -> dict[int, float]:
    """In a town, the heading towards whoever spoke or what was hit a step later, by the index in the path."""
    if not (moments := scenery.moments(trajectory)):
        return {}
    visits, last = (0, *(turn.decision for turn in trajectory.dialog)), len(moments) - 1
    spoken = zip(visits, speakers(trajectory, moments), strict=True)
    targets = {visit: moments[visit].people[who] for visit, who in spoken if who is not None and visit <= last}
    if last and (hit := trajectory.path[last].hit):
        before, after = (each.cars if hit == "car" else each.people for each in moments[-2:])
        apart_m = np.linalg.norm(after[:, :2] - trajectory.path[last].pose.position[:2], axis=1)
        targets[last - 1] = before[np.where(hit == "car" or moments[last].is_out, apart_m, np.inf).argmin()]
    return {visit: heading_of(at[:2] - trajectory.path[visit].pose.position[:2]) for visit, at in targets.items()}
