"""Language and vision models, behind one interface for every agent and guide."""

from askway.models._asking import Call, OpenModel, Usage
from askway.models._ledger import Ledger
from askway.models._open import open_model
from askway.models._options import ModelOptions
from askway.models._templates import prompt_from
from askway.models._types import ChatModel, Journal, ModelError, Models, Prompt, ReplyError, Rgb

__all__ = [
    "Call",
    "ChatModel",
    "Journal",
    "Ledger",
    "ModelError",
    "ModelOptions",
    "Models",
    "OpenModel",
    "Prompt",
    "ReplyError",
    "Rgb",
    "Usage",
    "open_model",
    "prompt_from",
]
