"""A task whose world costs nothing."""

import math

import numpy as np

from askway.core import Body, Frame, InputError, Move, Observation, Rules, Sight, Step, Trajectory, Visit, play
from askway.geometry import PlaceGraph, Pose
from askway.tasks import Chart, Episode, EpisodeSet, Task


class _Plain:
    """A world without walls, whose camera always shows the same."""

    ended = False
    START = Pose(7.0, -3.0, 0.0, 2.0)

    def __init__(self):
        rgb = np.random.default_rng(0).integers(0, 256, (16, 16, 3), np.uint8)
        self._frame = Frame(fov_rad=1.5, height_m=1.2, rgb=rgb, depth_m=np.full((32, 32), 4.0, np.float32))

    def reset(self):
        self.path = [Visit(self.START)]
        return self._observe()

    def step(self, move):
        move, pose = Move(0.25) if move is Step.FORWARD else move, self.path[-1].pose
        sin, cos = math.sin(pose.heading), math.cos(pose.heading)
        x, y = pose.x + move.right_m * cos + move.forward_m * sin, pose.y + move.forward_m * cos - move.right_m * sin
        self.path.append(Visit(Pose(x, y, 0.0, pose.heading + move.turn_rad)))
        return self._observe()

    def _observe(self):
        odometry, sight = self.path[-1].pose.relative_to(self.START), Sight(frames=(self._frame,))
        return Observation(sight=sight, odometry=odometry, body=Body(), allowed=frozenset({Step, Move}))


class Field(Task[Episode]):
    """Walk about on a plain."""

    name, default_guide = "field", "none"

    def __init__(self, data=None, sight=None):
        pass

    def generate(self, *, seed, count):
        episodes = (Episode(id=str(n), scene="field", split="all", instruction=f"Walk {n}.") for n in range(count))
        return EpisodeSet(episodes=tuple(episodes), fingerprint="field", language="generated")

    def prepare(self, episodes):
        return {"sight": "pixels", "data": "none"}

    def play(self, episode, agent, guide, *, seed):
        agent.reset(seed=seed)
        return play(_Plain(), agent, guide, instruction=episode.instruction, rules=Rules(8))

    def standstill(self, episode):
        return Trajectory((Visit(_Plain.START),), stopped=False)

    def measure(self, episode, trajectory):
        return {"sr": float(trajectory.stopped)}

    def chart(self, episode):
        return Chart(graph=PlaceGraph([(0, 0, 0), (9, 0, 0)], [(0, 1)]))

    def submission(self, played):
        return {}

    def read(self, file, *, split=None):
        raise InputError("It has no files.")

    def read_predictions(self, file, episodes):
        raise InputError("It has no files.")
