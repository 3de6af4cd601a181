"""A wrapper that lets any agent ask the way when it is lost."""

from askway.agents.asking._wrapping import asking

__all__ = ["asking"]
