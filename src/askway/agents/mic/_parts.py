"""What passes between the perceiver, the plan and whoever writes it."""

from dataclasses import dataclass
from typing import Protocol

PACKAGE = "askway.agents.mic"


@dataclass(frozen=True, slots=True)
class Scene:
    """A place's kind of room, if anything tells it, and up to three objects there."""

    room: str | None = None
    objects: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Goal:
    """The object that an order is about, and the room to look in."""

    target: str | None = None
    room: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """All that the next step is written from. `scenes` are those at earlier changes of room."""

    instruction: str
    demonstration: tuple[str, ...]
    steps: tuple[str, ...]
    scenes: tuple[Scene, ...]
    scene: Scene


class Writer(Protocol):
    """The language model's part in Algorithm 1. Each method may raise `ReplyError`."""

    def target(self, instruction: str) -> str | None: ...

    def room(self, instruction: str, target: str | None) -> str | None: ...

    def step(self, situation: Situation) -> str: ...
