"""What passes between asking for a typed reply and whatever runs the model."""

import hashlib
import json
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from pydantic import BaseModel, ConfigDict, NonNegativeInt

from askway.models._types import Rgb

Ending = Literal["complete", "shortened", "cut off", "refused", "too long"]


class ServerTrouble(Exception):
    """One request kept failing for no fault of the model's. Its episode is an error, and is played again on resume."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Request:
    """`turns` alternate between the user and the model; the images go with the first."""

    turns: tuple[str, ...]
    images: tuple[Rgb, ...]
    reply: type[BaseModel]
    max_tokens: int
    temperature: float
    seed: int | None
    attempt: int

    def digest(self, source: str) -> str:
        """A hash of all that a reply depends on. Keys, timeouts and prices are no part of it."""
        shapes = [image.shape for image in self.images]
        settings = [self.max_tokens, self.temperature, self.seed, self.attempt]
        digest = hashlib.sha256(
            json.dumps([source, self.turns, self.reply.model_json_schema(), shapes, settings]).encode()
        )
        for image in self.images:
            digest.update(np.ascontiguousarray(image).data)
        return digest.hexdigest()


class Completion(BaseModel):
    """What came back, valid or not. It is the cache's stored format."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    text: str
    ending: Ending
    input_tokens: NonNegativeInt = 0
    output_tokens: NonNegativeInt = 0


class Backend(Protocol):
    source: str
    """Tells this model from all others, in the cache."""
    is_remote: bool

    def complete(self, request: Request) -> Completion: ...


def encodable(text: str) -> str:
    """Without lone surrogates, which can be neither sent nor stored."""
    return text.encode(errors="replace").decode()
