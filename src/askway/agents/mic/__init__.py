"""March-in-Chat (Qiao et al. 2023): a planner that adds steps to a short order as the rooms change."""

from askway.agents.mic._mic import Mic
from askway.agents.mic._planner import Plan, Planner
from askway.agents.mic._scenes import ScenePerceiver

__all__ = ["Mic", "Plan", "Planner", "ScenePerceiver"]
