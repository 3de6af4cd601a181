"""Following directions in 3D, as an environment."""

import os
from pathlib import Path
from typing import Any

from gymnasium import spaces

from askway.core import InputError, configure
from askway.envs._env import Transition, WalkingEnv
from askway.envs._episodes import check_request, generate
from askway.envs._rewards import Rewards
from askway.tasks.vlnce import RXR_PREFIX, Vlnce
from askway.worlds import CameraSight


class VlnceEnv(WalkingEnv[Any]):
    """The `vlnce` task. docs/gymnasium.md has its actions, observations and rewards.

    Args:
        episodes: An R2R-CE or RxR-CE episode file. Without it and `data`, episodes are generated.
        data: The folder under which the file's meshes lie.
        split: One split of a file that has several.
        limit: Use only the first so many episodes. By default, all of a file's, or 100 generated ones.
        episode_seed: Which episodes are generated: those of `askway run --seed`.
        sight: "pixels" for colour and depth, or "labels" for depth and a detector's masks.
        repeats: How often each of a scene's episodes is played before the next scene is loaded.
        settings: The task's, as `--set` takes them.
    """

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
        check_request(settings, [Vlnce], limit=limit, repeats=repeats)
        if (episodes is None) != (data is None) or (split and episodes is None):
            raise InputError("episodes= and data= go together, and split= needs them. Leave out all to generate.")
        task = configure(Vlnce, settings | {"data": data and Path(data).expanduser(), "sight": sight})
        if episodes is None:
            chosen = generate(task, episode_seed, limit)
        else:
            chosen = task.read(Path(episodes).expanduser(), split=split).episodes[:limit]
        if not chosen or any(episode.goal is None for episode in chosen):
            raise InputError(f"Rewards need episodes with goals, which {episodes} lacks. Use another split.")
        preset = task.preset or ("rxr" if chosen[0].split.startswith(RXR_PREFIX) else "r2r")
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
