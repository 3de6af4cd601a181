"""A wrapper that lets any agent ask the way when it is lost."""

from askway.agents.asking._wrapping import agent_within, asking

__all__ = ["agent_within", "asking"]
