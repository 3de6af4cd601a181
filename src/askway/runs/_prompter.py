"""The runner's side of the players' `Models`: it keeps each episode's journal and counts."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal
from weakref import WeakSet

from askway.core import Action, Agent, Observation, PrivilegedAgent
from askway.models import Call, Models, OpenModel, Rgb, Usage
from askway.runs._journal import JournalWriter

Waiting = Callable[[], AbstractContextManager[None]]


class Prompter:
    """Serves one agent and one guide, in one episode at a time."""

    def __init__(self, opened: Mapping[str, OpenModel], waiting: Waiting) -> None:
        self._opened, self.waiting = opened, waiting
        self.lent: WeakSet[OpenModel] = WeakSet()
        self.begin()

    def begin(self) -> None:
        self.seed = 0
        self.usage: dict[str, Usage] = {}
        self.error: Exception | None = None
        self.journal: JournalWriter | None = None

    def models_for(self, player: Literal["agent", "guide"]) -> Models:
        watched = {job: model.watched_by(_Desk(self, player, job)) for job, model in self._opened.items()}
        self.lent.update(watched.values())
        return Models(planner=watched.get("planner"), vision=watched.get("vision"), journal=_Desk(self, player))


@dataclass(frozen=True)
class _Desk:
    """A player's journal, or the watcher of one of its models."""

    _prompter: Prompter
    _player: Literal["agent", "guide"]
    _job: str = ""

    @property
    def seed(self) -> int:
        return self._prompter.seed

    def note(self, title: str, text: str = "", images: Sequence[Rgb] = ()) -> None:
        if journal := self._prompter.journal:
            journal.note(self._player, title, text, images)

    def waiting(self) -> AbstractContextManager[None]:
        if self._prompter.error:
            raise self._prompter.error  # The player caught it, and asks again.
        return self._prompter.waiting()

    def called(self, call: Call) -> None:
        usage = self._prompter.usage
        usage[self._job] = Usage.total([usage.get(self._job, Usage()), call.usage])
        if journal := self._prompter.journal:
            journal.call(self._player, call)

    def failed(self, error: Exception) -> None:
        self._prompter.error = error


class Followed:
    """An agent whose choices go into a journal."""

    def __init__(self, agent: Agent, journal: JournalWriter) -> None:
        self._agent, self._journal = agent, journal
        self.reset = agent.reset
        self._has_acted = False
        if isinstance(agent, PrivilegedAgent):
            self.reveal = agent.reveal

    def act(self, observation: Observation) -> Action:
        if self._has_acted:
            self._journal.turn_page()
        action = self._agent.act(observation)
        self._journal.chose(action, observation.odometry)
        self._has_acted = True
        return action

    def __getattr__(self, name: str) -> Any:
        return getattr(self._agent, name)
