"""InstructNav: one zero-shot agent for routes, objects and needs."""

from askway.agents.instructnav._instructnav import InstructNav

__all__ = ["InstructNav"]
