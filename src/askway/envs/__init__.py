"""The 3D tasks as Gymnasium environments. Importing this registers `askway/VLNCE-v0` and `askway/DialNav-v0`."""

import gymnasium

from askway.envs._dialnav import DialNavEnv
from askway.envs._rewards import Rewards
from askway.envs._vlnce import VlnceEnv

# Raise a version whenever observations, rewards or scores would change for the same seed.
gymnasium.register("askway/VLNCE-v0", "askway.envs:VlnceEnv")
gymnasium.register("askway/DialNav-v0", "askway.envs:DialNavEnv")

__all__ = ["DialNavEnv", "Rewards", "VlnceEnv"]
