"""What the environments of `vlnce`, `objectnav` and `demand` share."""

import os
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from gymnasium import spaces

from askway.core import InputError, configure
from askway.envs._env import Transition, WalkingEnv
from askway.envs._episodes import check_request, generate
from askway.envs._rewards import Rewards
from askway.tasks import GENERATED_EPISODES, Task
from askway.worlds import CameraSight, Preset


class SceneEnv(WalkingEnv[Any]):
    """A task in a 3D scene, played with no guide. docs/gymnasium.md has its actions, observations and rewards.

    Args:
        episodes: An episode file. Without it and `data`, episodes are generated.
        data: The folder under which the file's meshes lie.
        split: One split of a file that has several.
        limit: Use only the first so many episodes. By default, all of a file's, or 100 generated ones.
        episode_seed: Which episodes are generated: those of `askway run --seed`.
        sight: "pixels" for colour and depth, or "labels" for depth and a detector's masks.
        repeats: How often each of a scene's episodes is played before the next scene is loaded.
        settings: The task's, as `--set` takes them.
    """

    _task_class: ClassVar[type[Task[Any]]]

    def __init__(
        self,
        *,
        episodes: str | os.PathLike[str] | None = None,
        data: str | os.PathLike[str] | None = None,
        split: str | None = None,
        limit: int | None = None,
        episode_seed: int = 0,
        sight: CameraSight = "pixels",
        repeats: int = 1,
        rewards: Rewards | None = None,
        render_mode: str | None = None,
        **settings: object,
    ) -> None:
        check_request(settings, [self._task_class], limit=limit, repeats=repeats)
        is_unpaired = (episodes is None) != (data is None) and self._task_class.episodes_name_scenes
        if is_unpaired or (split and episodes is None):
            raise InputError("episodes= and data= go together, and split= needs them. Leave out all to generate.")
        task = configure(self._task_class, settings | {"data": data and Path(data).expanduser(), "sight": sight})
        if episodes is None:
            chosen = generate(task, episode_seed, limit)
        else:
            file, count = Path(episodes).expanduser(), limit or GENERATED_EPISODES
            chosen = task.draw(file, split=split, seed=episode_seed, count=count).episodes[:limit]
        preset = self._preset_for(task, chosen, episodes)
        super().__init__(
            task, chosen, preset=preset, sight=sight, repeats=repeats, rewards=rewards, render_mode=render_mode
        )
        self.observation_space = spaces.Dict(self._spaces)
        self.action_space = spaces.Discrete(len(self._moves))

    def step(self, action: Any) -> Transition:
        return self._make(self._move_numbered(action))

    def expert(self) -> int:
        """Privileged: the next action on the shortest way to the goal, from wherever the agent is."""
        return self._expert_move()

    @abstractmethod
    def _preset_for(self, task: Any, chosen: Sequence[Any], file: object) -> Preset:
        """The body and cameras with which these episodes are played. It refuses any that cannot be."""
