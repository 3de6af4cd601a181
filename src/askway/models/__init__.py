"""Language and vision models, behind one interface for every agent and guide."""

from askway.models._templates import prompt_from
from askway.models._types import ChatModel, Journal, Models, Prompt, ReplyError, Rgb

__all__ = ["ChatModel", "Journal", "Models", "Prompt", "ReplyError", "Rgb", "prompt_from"]
