"""Following directions in 3D, as an environment."""

from collections.abc import Sequence
from typing import Any

from askway.core import InputError
from askway.envs._scene_env import SceneEnv
from askway.tasks.vlnce import RXR_PREFIX, Vlnce
from askway.worlds import Preset


class VlnceEnv(SceneEnv):
    """The `vlnce` task. `episodes` is a file of R2R-CE's or RxR-CE's."""

    _task_class = Vlnce

    def _preset_for(self, task: Vlnce, chosen: Sequence[Any], file: object) -> Preset:
        if not chosen or any(episode.goal is None for episode in chosen):
            raise InputError(f"Rewards need episodes with goals, which {file} lacks. Use another split.")
        return task.preset or ("rxr" if chosen[0].split.startswith(RXR_PREFIX) else "r2r")
