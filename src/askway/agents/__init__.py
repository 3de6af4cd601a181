"""Navigators."""

AGENTS = {
    "scout": "askway.agents.scout:Scout",
    "strider": "askway.agents.strider:Strider",
    "instructnav": "askway.agents.instructnav:InstructNav",
    "frontier": "askway.agents._frontier:FrontierAgent",
    "random": "askway.agents._baselines:RandomAgent",
    "shortest": "askway.agents._baselines:ShortestAgent",
}

__all__ = ["AGENTS"]
