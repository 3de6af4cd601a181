"""What the environments share: walking, paying and scoring."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from statistics import fmean
from typing import Any, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from askway.core import Exchange, InputError, RuleError, Step, Stop, Trajectory
from askway.envs._episodes import endless_order
from askway.envs._rewards import Rewards
from askway.envs._senses import sense, sense_spaces
from askway.envs._words import Words
from askway.tasks import Episode
from askway.worlds import PRESETS, CameraSight, ContinuousWorld, Preset

# Numbered as in Habitat, and so in the benchmarks' `_gt` files.
_MOVES = (Stop(), Step.FORWARD, Step.LEFT, Step.RIGHT, Step.LOOK_UP, Step.LOOK_DOWN)
_INSTRUCTION_CHARACTERS = 4096
_ActionT = TypeVar("_ActionT")
Transition = tuple[dict[str, Any], float, bool, bool, dict[str, Any]]


class WalkingEnv(gymnasium.Env[dict[str, Any], _ActionT]):
    """A task's episodes in its own `ContinuousWorld`, scored by the task itself."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        task: Any,
        episodes: Sequence[Episode],
        *,
        preset: Preset,
        sight: CameraSight,
        repeats: int,
        rewards: Rewards | None,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"There is no render_mode {render_mode!r}. Use 'rgb_array', or leave it out.")
        if not isinstance(rewards, Rewards | None):
            raise InputError(f"rewards must be an askway.envs.Rewards, not a {type(rewards).__name__}.")
        self.render_mode, self.rewards = render_mode, rewards or Rewards()
        self._task, self._episodes, self._repeats = task, {each.id: each for each in episodes}, repeats
        # No scene is loaded yet: a vector environment builds one of these just to read its spaces, and then forks.
        rig = replace(PRESETS[preset], views=task.views)
        self._moves = _MOVES if rig.body.tilt_rad else _MOVES[:4]
        longest = max(_INSTRUCTION_CHARACTERS, *(len(each.instruction) for each in episodes))
        self._spaces = sense_spaces(rig, sight) | {"instruction": Words(longest)}
        self._coming = endless_order(self._episodes.values(), self._repeats, self.np_random)
        self._world: ContinuousWorld | None = None
        self._ended = True

    @property
    def episode_ids(self) -> tuple[str, ...]:
        """What `reset` takes as `options={"episode_id": ...}`, in the order of `askway run`."""
        return tuple(self._episodes)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Begin the next episode. A seed starts the order afresh, and decides it and all noise."""
        super().reset(seed=seed)
        if seed is not None:
            self._coming = endless_order(self._episodes.values(), self._repeats, self.np_random)
        self._ended = True
        self._episode = episode = self._chosen(options or {})
        self._seed = int(self.np_random.integers(2**31))
        self._world = self._task.world(episode, seed=self._seed)
        self._sensed, self._remaining_m = self.world.reset(), self.world.remaining_m
        self._decisions, self._ended = 0, False
        self._dialog: list[Exchange] = []
        return self._observation(), self._info()

    def render(self) -> NDArray[np.uint8] | None:
        """The forward camera's colours, whatever the agent's sight."""
        if self.render_mode is None:
            return None
        here, scenery = self.world.path[-1], self._task.scenery(self._episode)
        rgb: NDArray[np.uint8] = scenery.renderer.render([scenery.camera(here)], ["rgb"]).rgb[0]
        return rgb

    @property
    def world(self) -> ContinuousWorld:
        """Privileged: the present episode's world, with the true `path`."""
        if self._world is None:
            raise gymnasium.error.ResetNeeded("No episode has begun. Call reset() first.")
        return self._world

    def _expert_move(self) -> int:
        return self._moves.index(self.world.expert())

    def _move_numbered(self, number: object) -> Step | Stop:
        if self._ended:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        number = number[()] if isinstance(number, np.ndarray) else number
        if not isinstance(number, Integral) or not 0 <= int(number) < len(self._moves):
            raise RuleError(f"a move is a whole number from 0 to {len(self._moves) - 1}, not {number!r}")
        return self._moves[int(number)]

    def _make(self, move: Step | Stop) -> Transition:
        rewards, before_m = self.rewards, self._remaining_m
        reward, stopped = rewards.step, isinstance(move, Stop)
        if isinstance(move, Step):
            self._sensed = self.world.step(move)
            self._remaining_m = self.world.remaining_m
            reward += rewards.progress * (before_m - self._remaining_m) + rewards.collision * self._sensed.collided
        else:
            self._sensed = replace(self._sensed, collided=False)
        self._decisions += 1
        out_of_steps = not stopped and self._decisions >= self._task.max_decisions
        self._ended, info = stopped or out_of_steps, self._info()
        if self._ended:
            info["metrics"] = self._metrics(stopped)
            reward += rewards.success * info["metrics"]["sr"]
        return self._observation(), float(reward), stopped, out_of_steps, info

    def _observation(self) -> dict[str, Any]:
        return sense(self._sensed) | {"instruction": self._episode.instruction}

    def _info(self) -> dict[str, Any]:
        return {"episode_id": self._episode.id, "scene": self._episode.scene, "remaining_m": float(self._remaining_m)}

    def _metrics(self, stopped: bool) -> dict[str, float]:
        scores = self._task.measure(self._episode, Trajectory(tuple(self.world.path), tuple(self._dialog), stopped))
        return {
            key: fmean(each) if isinstance(each, list) else float(each) for key, each in scores.items() if each != []
        }

    def _chosen(self, options: Mapping[str, object]) -> Episode:
        if unknown := options.keys() - {"episode_id"}:
            raise InputError(f"reset has no option {min(unknown)!r}. Its one option is 'episode_id'.")
        if "episode_id" not in options:
            return next(self._coming)
        if (wanted := str(options["episode_id"])) not in self._episodes:
            raise InputError(f"There is no episode {wanted!r}. env.unwrapped.episode_ids lists them.")
        return self._episodes[wanted]
