"""STRIDER: waypoints from the skeleton of the ground, a planner, and a regulator that checks each hop."""

from askway.agents.strider._strider import Strider

__all__ = ["Strider"]
