"""Players that use models, which worker processes can import."""

import os
import signal
from typing import ClassVar, Literal, Protocol

import numpy as np
from pydantic import BaseModel
from toys import Parrot, Wanderer

from askway.core import Answer, Ask, GoTo, Stop, build_part
from askway.models import Models, Prompt, ReplyError


class Way(BaseModel):
    way: Literal[0, 1]


def picture(shade):
    return np.full((24, 32, 3), shade, np.uint8)


class Follower:
    """Asks the guide once, and then lets its model choose two moves. It stays put if no reply is valid."""

    def __init__(self, models: Models, looks: bool = False, deaf: bool = False, dies_in: str = "none"):
        self._models, self._looks, self._dies_in = models, looks, dies_in
        self._ignored = Exception if deaf else ReplyError

    def reset(self, *, seed):
        self._moves = 0

    def act(self, observation):
        if observation.can_ask and not observation.dialog:
            return Ask("Where now?")
        if observation.instruction.endswith(f" {self._dies_in}"):
            os.kill(os.getpid(), signal.SIGKILL)
        if self._moves == 2:
            return Stop()
        self._moves += 1
        self._models.journal.note("ways", f"{len(observation.ways)} ways </script><b>", [picture(self._moves)])
        text, way = f"{observation.instruction}, move {self._moves}", 0
        try:
            if self._looks:
                self._models.vision.ask(Prompt("look", text, (picture(self._moves),)), Way, max_tokens=10)
            if self._models.planner:
                way = self._models.planner.ask(Prompt("choose", text), Way, max_tokens=10).way
        except self._ignored:
            return Stop()
        return GoTo(observation.ways[way].place)


class Oracle(Parrot):
    def __init__(self, models: Models):
        self._planner = models.planner

    def answer(self, question):
        return Answer(f"Take way {self._planner.ask(Prompt('answer', self._instruction), Way).way}.")


class Part(Protocol):
    def act(self, observation): ...


class Delegator:
    """Takes `models` only to pass them on to its part."""

    def __init__(self, models: Models, part: str = "askers:Follower"):
        inner = build_part("part", part, {}, Part, {}, models=models)
        self.reset, self.act = inner.reset, inner.act

    def reset(self, *, seed): ...

    def act(self, observation): ...


class Particular(Wanderer):
    """Wants things of the task, and has a setting of the same name as one."""

    task_defaults: ClassVar = {"words": "Come here.", "wings": 2}

    def __init__(self, words: str = "Mine."):
        super().__init__(question=words)
