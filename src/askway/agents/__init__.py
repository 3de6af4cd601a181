"""Navigators."""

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

__all__ = ["AGENTS"]
