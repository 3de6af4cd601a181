"""Agents whose navigator is a trained network. Importing this needs no PyTorch, though building one does."""

from askway.agents.learned._agents import Duet, Hamt

__all__ = ["Duet", "Hamt"]
