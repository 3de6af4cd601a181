"""A town's people and traffic, from one tenth of a second to the next."""

from askway.worlds.town.life._life import Life, Visitor
from askway.worlds.town.life._state import STEP_S

__all__ = ["STEP_S", "Life", "Visitor"]
