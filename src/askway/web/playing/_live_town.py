"""A person in an agent's place: the task plays its usual loop on a thread, which waits for each of their actions."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from PIL import Image

from askway.core import Action, Answer, Briefing, Observation, Question, Trajectory
from askway.geometry import Pose
from askway.pictures import cube_cameras, smooth_views
from askway.runs.hosting import HostedCast, derive_seed
from askway.web.study import cube_strip

if TYPE_CHECKING:
    from askway.tasks.inquiry import InquiryEpisode

_SIDE_PX, _POLE_PX = 1152, 192


@dataclass(frozen=True)
class Sighted:
    """The panorama faces the way that the walker did at the start, as the odometry does."""

    observation: Observation
    panorama: bytes


class _Abandoned(Exception):
    pass


class LiveTown:
    """`done` are the actions so far, and `answers` what was said to its questions. Its methods block."""

    def __init__(
        self,
        cast: HostedCast,
        task: Any,
        episode: "InquiryEpisode",
        done: Iterable[Action],
        answers: Iterable[str],
        *,
        may_ask: bool,
    ) -> None:
        self._task, self._episode, self._done, self._answers = task, episode, list(done), list(answers)
        self._actions: SimpleQueue[Action | None] = SimpleQueue()
        self._results: SimpleQueue[Sighted | Trajectory | Exception] = SimpleQueue()
        threading.Thread(target=self._play, args=(cast, may_ask), daemon=True).start()

    def do(self, action: Action | None = None) -> Sighted | Trajectory:
        """What follows from an action or, without one, how things stand at first."""
        if action is not None:
            self._actions.put(action)
        if isinstance(result := self._results.get(), Exception):
            raise result
        return result

    def close(self) -> None:
        self._actions.put(None)

    def _play(self, cast: HostedCast, may_ask: bool) -> None:
        try:
            self._scenery = self._task.scenery(self._episode)
            with cast.players(seed := derive_seed(0, self._episode.id)) as (_, guide):
                heard = _Heard(guide, self._answers) if may_ask else None
                trajectory = self._task.play(self._episode, _Walker(self), heard, seed=seed)
            self._results.put(trajectory)
        except Exception as error:
            self._results.put(error)

    def next_action(self, observation: Observation) -> Action:
        if self._done:
            return self._done.pop(0)
        self._results.put(Sighted(observation, self._panorama(observation)))
        if (action := self._actions.get()) is None:
            raise _Abandoned
        return action

    def _panorama(self, observation: Observation) -> bytes:
        start, scenery = self._episode.occasion.start, self._scenery
        x, y, _ = start.places(observation.odometry.position).tolist()
        eye = Pose(x, y, scenery.world.path[0].pose.z + observation.odometry.z + scenery.rig.eye_m, start.heading)
        # Signs must be legible from across the street, which matters more than smooth edges.
        views = scenery.renderer.render(cube_cameras(eye, _SIDE_PX)[:4], ["rgb"]).rgb
        sides = [Image.fromarray(scenery.weathered(each, observation.decisions_left)) for each in views]
        return cube_strip([*sides, *smooth_views(scenery.renderer, cube_cameras(eye, _POLE_PX)[4:])])


class _Walker:
    def __init__(self, town: LiveTown) -> None:
        self.act = town.next_action

    def reset(self, *, seed: int) -> None:
        pass


class _Heard:
    """After a restart, passers-by say what they said before."""

    def __init__(self, guide: Any, answers: list[str]) -> None:
        self._guide, self._answers = guide, answers

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        self._guide.reset(briefing, seed=seed)

    def answer(self, question: Question) -> Answer:
        answer: Answer = self._guide.answer(question)
        return replace(answer, text=self._answers.pop(0)) if self._answers else answer
