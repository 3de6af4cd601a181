"""Scout, the offline agent, and the Protocols of its replaceable parts."""

from askway.agents.scout._model_questioner import ModelQuestioner
from askway.agents.scout._parts import NO_QUESTION, AskPolicy, Navigator, Plan, Questioner
from askway.agents.scout._questioner import Describer
from askway.agents.scout._scout import Scout

__all__ = ["NO_QUESTION", "AskPolicy", "Describer", "ModelQuestioner", "Navigator", "Plan", "Questioner", "Scout"]
