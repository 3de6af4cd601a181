"""What an agent or a guide sees of the models behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from askway.core import InputError

Rgb: TypeAlias = NDArray[np.uint8]
ReplyT = TypeVar("ReplyT", bound=BaseModel)


@dataclass(frozen=True, slots=True, eq=False)
class Prompt:
    """One request. `purpose` is the name of its template, under which the report shows it."""

    purpose: str
    text: str
    images: tuple[Rgb, ...] = ()


class ReplyError(Exception):
    """A model gave no valid reply, even when asked again. It has been counted for the report."""


class ModelError(InputError):
    """No request can succeed until the user acts, as with a wrong key or a spent budget. It stops the run."""


class ChatModel(Protocol):
    @property
    def name(self) -> str:
        """As given to --model."""

    def ask(self, prompt: Prompt, reply: type[ReplyT], *, max_tokens: int = 400) -> ReplyT:
        """The model's reply, checked against its type. Raises `ReplyError` if there is none."""


class Journal(Protocol):
    def note(self, title: str, text: str = "", images: Sequence[Rgb] = ()) -> None:
        """Add to what the report shows of the present step. Model calls are added without this."""


class _Unread:
    def note(self, title: str, text: str = "", images: Sequence[Rgb] = ()) -> None:
        pass


@dataclass(frozen=True, kw_only=True)
class Models:
    """Given to each agent or guide whose constructor has a parameter `models`. None stands for `rules`."""

    planner: ChatModel | None = None
    vision: ChatModel | None = None
    journal: Journal = field(default_factory=_Unread)
