"""Time InstructNav's value maps, and check that a step costs no more late in an episode: see docs/instructnav.md.

    python benchmarks/value_maps.py [--seed K] [--laps N]

An agent's search of a whole house is recorded, and then walked to and fro with a decision every 12 steps.
The exit status is 1 if a target is missed.
"""

import argparse
import resource
import statistics
import sys
import time
from dataclasses import replace

import numpy as np
from scipy.spatial.distance import cdist

from askway.agents._quarry import Quarry
from askway.agents.instructnav import InstructNav
from askway.agents.instructnav._choosing import Chooser
from askway.agents.instructnav._decision import Hunch, Link, Situation
from askway.agents.instructnav._values import action_map, intuition_map, semantic_map, trajectory_map
from askway.agents.instructnav._views import Views
from askway.core import Observation
from askway.mapping.metric import SemanticMap
from askway.tasks.objects import ObjectNav
from askway.worlds import Eyes, Noise

STEPS_A_DECISION = 12
MAPS = ("action", "semantic", "trajectory", "intuition")


def ours(space, landmarks, view):
    views = Views(space, space.pose.heading)
    maps = action_map(views, "explore"), semantic_map(space, landmarks), trajectory_map(space)
    return sum(maps) + intuition_map(views, Hunch(view, ""))


def direct(floor, frontier, landmark, trail, in_view):
    """Each map from the distances between every floor point and every point of its set, as the released code has it."""

    def scaled(points):
        nearest = np.concatenate([cdist(part, points).min(axis=1) for part in np.array_split(floor, 20)])
        return nearest, (nearest - nearest.min()) / (np.ptp(nearest) + 1e-6)

    total = scaled(trail)[1]
    for points, radius_m in ((frontier, 0.2), (landmark, 1.5), (in_view, 0.1)):
        if len(points):
            nearest, share = scaled(points)
            total += (1 - share) * (nearest <= radius_m)
    return total


def thinned(points, voxel_m):
    return points[np.unique(np.floor(points / voxel_m).astype(int), axis=0, return_index=True)[1]]


def points_seen(observation):
    """What the camera shows, in odometry's frame."""
    frame, pose = observation.sight.frames[0], observation.odometry
    height, width = frame.depth_m.shape
    rows, columns = np.nonzero((frame.depth_range_m[0] < frame.depth_m) & (frame.depth_m < frame.depth_range_m[1]))
    ahead, focal = frame.depth_m[rows, columns], width / 2 / np.tan(frame.fov_rad / 2)
    right, up = (columns - width / 2) / focal * ahead, (height / 2 - rows) / focal * ahead + frame.height_m
    sin, cos = np.sin(pose.heading), np.cos(pose.heading)
    return pose.position + np.column_stack([right * cos + ahead * sin, ahead * cos - right * sin, up])


def seconds(work, *arguments):
    start = time.thread_time()
    work(*arguments)
    return time.thread_time() - start


def compare(space, observation, landmarks):
    """Both are given the floor, the frontier and the objects. Ours has still to find its walks and lines of sight."""
    floor, seen = space.ground.points, points_seen(observation)
    landmark = np.concatenate([np.empty((0, 3)), *(each.points for each in landmarks)])
    fine = (floor[:, None] + 0.025 * np.array([(1, 1, 0), (1, -1, 0), (-1, 1, 0), (-1, -1, 0)])).reshape(-1, 3)
    sets = floor[space.ground.frontier], landmark, space.trodden
    assert space.frontiers is not None
    return (
        seconds(ours, space, landmarks, 0),
        seconds(direct, floor, *sets, thinned(seen, 0.1)),
        seconds(direct, fine, *sets, thinned(seen, 0.05)),
    )


def decide(space, observation, chooser):
    views = Views(space, space.pose.heading)
    situation = Situation(observation=observation, space=space, quarry=Quarry(space, 1.0), views=views, chain=())
    chooser.towards(situation, Link("move forward", "door"), Hunch(0, ""))


def main(options):
    task = ObjectNav()
    episode = replace(task.generate(seed=options.seed, count=1).episodes[0], instruction="Find a giraffe.")
    path, scenery = task.play(episode, InstructNav(), None, seed=0).path, task.scenery(episode)
    eyes, rng = Eyes(scenery.renderer, "labels"), np.random.default_rng(0)
    space, chooser = SemanticMap(scenery.rig.body), Chooser(MAPS)
    timings, laps = [], []
    for lap in range(options.laps):
        spent = 0.0
        for step, visit in enumerate(path[:: -1 if lap % 2 else 1]):
            sight, odometry = eyes.look(scenery.rig, visit, Noise(), rng), visit.pose.relative_to(path[0].pose)
            observation = Observation(sight=sight, odometry=odometry, body=scenery.rig.body)
            spent += seconds(space.observe, observation)
            if step % STEPS_A_DECISION == 0:
                if lap == 0 and step:
                    timings.append(compare(space, observation, [e for e in space.instances if e.name == "door"]))
                spent += seconds(decide, space, observation, chooser)
        laps.append((1000 * spent / len(path), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024))
        if lap:
            print(
                f"steps {lap * len(path)} to {(lap + 1) * len(path)}: {laps[-1][0]:.1f} ms each, {laps[-1][1]:.0f} MB"
            )
    mine, same, fine = (1000 * statistics.mean(each) for each in zip(*timings, strict=True))
    print(f"{len(timings)} decisions, up to {len(space.ground.points)} cells: the four maps take {mine:.1f} ms")
    print(f"pairwise, on the same 10 cm cells: {same:.1f} ms, {same / mine:.1f} times as long")
    print(f"pairwise, on the released code's 5 cm points: {fine:.1f} ms, {fine / mine:.1f} times as long")
    return same >= 10 * mine and laps[-1][0] < 1.2 * laps[1][0] and laps[-1][1] < 1.02 * laps[1][1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--laps", type=int, default=6)
    sys.exit(not main(parser.parse_args()))
