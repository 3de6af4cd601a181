"""Agents whose navigator is a trained network. Importing this needs no PyTorch, though building one does."""

from askway.agents.learned._agents import Duet, Hamt
from askway.agents.learned._hopping import BevBert, EtpNav

__all__ = ["BevBert", "Duet", "EtpNav", "Hamt"]
