"""Finding objects, as environments."""

from collections.abc import Sequence
from typing import Any

from askway.envs._scene_env import SceneEnv
from askway.tasks.objects import Demand, ObjectNav
from askway.worlds import Preset


class _ObjectEnv(SceneEnv):
    def _preset_for(self, task: ObjectNav | Demand, chosen: Sequence[Any], file: object) -> Preset:
        return task.preset or "objectnav"


class ObjectNavEnv(_ObjectEnv):
    """The `objectnav` task. `episodes` is a file of Habitat's or Gibson's."""

    _task_class = ObjectNav


class DemandEnv(_ObjectEnv):
    """The `demand` task. `episodes` is a file of DDN's sentences, and needs no `data`."""

    _task_class = Demand
