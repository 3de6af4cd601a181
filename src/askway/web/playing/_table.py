"""What every game under way has: a clock, someone to tell of changes, and a way to end."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from askway.runs.hosting import describe_error
from askway.web.playing._requests import InGame
from askway.web.study import Game, Outcome, Role, Store

_log = logging.getLogger("askway")


class Refused(Exception):
    """A request that is not carried out, with its HTTP status and words for the person who made it."""

    def __init__(self, words: str, status: int = 409) -> None:
        super().__init__(words)
        self.status = status


class NotYet(Refused):
    """After a restart a page may be back before its game is. This status makes it ask again."""

    def __init__(self) -> None:
        super().__init__("The game is still being set up.", 503)


class Table(ABC):
    def __init__(self, game: Game, store: Store, wake: Callable[[int], None]) -> None:
        self.game, self._store, self._wake = game, store, wake
        self.is_ready = False
        self._jobs: set[asyncio.Task[None]] = set()
        self._begin_job(self._prepare())

    @property
    def seconds_left(self) -> float:
        return 60 * self._store.options.minutes - self.game.seconds(time.time())

    async def act(self, role: Role, request: InGame, key: str) -> None:
        """`key` is stored with what happens, so that it happens once."""
        await self.check_clock()
        if self.game.outcome:
            raise Refused("This game is over.")
        if not self.is_ready:
            raise NotYet
        await self._act(role, request, key)

    async def check_clock(self) -> None:
        if self.is_ready and not self.game.outcome and self.seconds_left <= 0:
            await self.end("timeout")

    async def end(self, outcome: Outcome) -> None:
        """It ends even if it cannot be scored, or its players could never leave."""
        try:
            await self._end(outcome)
        except Exception as error:
            self._fail(error)

    @abstractmethod
    def view(self, role: Role) -> dict[str, Any]:
        """All that this role may know."""

    @abstractmethod
    async def panorama(self, role: Role, key: str) -> bytes: ...

    @abstractmethod
    async def _end(self, outcome: Outcome) -> None: ...

    @abstractmethod
    async def _prepare(self) -> None:
        """Load what is needed, and call `_start`."""

    @abstractmethod
    async def _act(self, role: Role, request: InGame, key: str) -> None: ...

    def _start(self, **start: Any) -> None:
        """After a restart, the time since the game's last event does not count."""
        game, self.is_ready = self.game, True
        if game.started_at is None:
            self._record((None, "start", start))
        else:
            self._record((None, "pause", {"seconds": time.time() - game.events[-1].at}))

    def _record(
        self, *happened: tuple[Role | None, str, Mapping[str, Any]], key: str = "", only: Role | None = None
    ) -> None:
        """With `only`, the other player does not even hear that something has happened."""
        if self.game.outcome:
            return
        self._store.record(self.game, *happened, request=key)
        for role, person in self.game.people.items():
            if only in (None, role) or self.game.outcome:
                self._wake(person)

    def _begin_job(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._jobs.add(task)
        task.add_done_callback(self._end_job)

    def _end_job(self, task: "asyncio.Task[None]") -> None:
        self._jobs.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        _log.warning(f"Game {self.game.id} failed with {describe_error(error)}.")
        self._record((None, "end", {"outcome": "fault", "error": describe_error(error)[:500]}))
