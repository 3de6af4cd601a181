"""The 3D tasks as Gymnasium environments. Importing this registers them under `askway/`."""

import gymnasium

from askway.envs._dialnav import DialNavEnv
from askway.envs._objects import DemandEnv, ObjectNavEnv
from askway.envs._rewards import Rewards
from askway.envs._vlnce import VlnceEnv

# Raise a version whenever observations, rewards or scores would change for the same seed.
gymnasium.register("askway/VLNCE-v0", "askway.envs:VlnceEnv")
gymnasium.register("askway/DialNav-v0", "askway.envs:DialNavEnv")
gymnasium.register("askway/ObjectNav-v0", "askway.envs:ObjectNavEnv")
gymnasium.register("askway/Demand-v0", "askway.envs:DemandEnv")

__all__ = ["DemandEnv", "DialNavEnv", "ObjectNavEnv", "Rewards", "VlnceEnv"]
