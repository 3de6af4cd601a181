"""Navigators."""

from askway.agents._needs import first_sight_checks, needs_labels_in_towns, needs_words

AGENTS = {
    "scout": "askway.agents.scout:Scout",
    "strider": "askway.agents.strider:Strider",
    "instructnav": "askway.agents.instructnav:InstructNav",
    "duet": "askway.agents.learned:Duet",
    "hamt": "askway.agents.learned:Hamt",
    "etpnav": "askway.agents.learned:EtpNav",
    "bevbert": "askway.agents.learned:BevBert",
    "mic": "askway.agents.mic:Mic",
    "frontier": "askway.agents._frontier:FrontierAgent",
    "socket": "askway.bridge:SocketAgent",
    "random": "askway.agents._baselines:RandomAgent",
    "shortest": "askway.agents._baselines:ShortestAgent",
    "constant": "askway.agents._baselines:ConstantVelocity",
    "collector": "askway.agents.collector:Collector",
}

__all__ = ["AGENTS", "first_sight_checks", "needs_labels_in_towns", "needs_words"]
