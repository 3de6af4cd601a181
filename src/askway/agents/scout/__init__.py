"""Scout, the offline agent, and the Protocols of its replaceable parts."""

from askway.agents.scout._parts import AskPolicy, Navigator, Plan, Questioner
from askway.agents.scout._scout import Scout

__all__ = ["AskPolicy", "Navigator", "Plan", "Questioner", "Scout"]
