"""Playing several episodes in one process, while they wait on a server.

Each has a thread and players of its own, but only the thread that holds the baton runs, and it lets go only while it
waits for a reply. So nothing need be thread-safe, and episodes in one house share its scene.
"""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from queue import SimpleQueue

from askway.runs._records import Played
from askway.runs._stage import Assignment, Cast, Stage

_PARTING_S = 5.0
_THREAD_NAME = "askway episode"


class _Dismissed(BaseException):
    """Ends an episode whose run has stopped. Players that catch `Exception` let it pass."""


class Troupe:
    """Plays what it is given, `cast.concurrency` at a time. With one, it plays in the caller's thread.

    `owed` counts the episodes that it has been given and has not handed back.
    """

    def __init__(self, cast: Cast, rehearsal: Stage | None = None) -> None:
        """`rehearsal` is the stage on which the run was checked. Its models have no ledger."""
        self._cast, self._opened = cast, cast.models.open()
        self._waiting: deque[Assignment] = deque()
        self._finished: SimpleQueue[Played | BaseException] = SimpleQueue()
        self._baton, self._books = threading.Lock(), threading.Lock()
        self._threads, self._is_closed = 0, False
        self.owed = 0
        self._task = rehearsal.task if rehearsal else None
        self._idle = [rehearsal if rehearsal and not self._opened else self._new_stage()]
        self._task = self._idle[0].task
        # A user's task may keep an episode's state in itself. Ours keep only caches.
        if not cast.task.factory.__module__.startswith("askway."):
            self._task = None

    def keep_houses(self, packed: Mapping[str, bytes]) -> None:
        """Those that the driver has, so that they need not be made again."""
        if self._task and (store := self._task.house_store()):
            with self._baton:
                for scene, house in packed.items():
                    store.keep(scene, house)

    def add(self, assignments: Iterable[Assignment]) -> None:
        with self._books:
            self._waiting.extend(added := list(assignments))
            self.owed += len(added)
            while self._waiting and self._cast.concurrency > 1 and self._threads < self._cast.concurrency:
                self._threads += 1
                threading.Thread(
                    target=self._work, args=[self._waiting.popleft()], name=_THREAD_NAME, daemon=True
                ).start()

    def next_played(self) -> Played:
        """Whichever finishes next."""
        self.owed -= 1
        if self._cast.concurrency == 1:
            return self._idle[0].play(self._waiting.popleft())
        if isinstance(outcome := self._finished.get(), BaseException):
            raise outcome
        return outcome

    def close(self) -> None:
        """Episodes that wait on a server end when it answers."""
        self._is_closed = True
        if self._baton.acquire(timeout=_PARTING_S):
            self._baton.release()

    def _new_stage(self) -> Stage:
        if self._cast.concurrency == 1:
            return Stage(self._cast, task=self._task, opened=self._opened)
        return Stage(self._cast, task=self._task, opened=self._opened, waiting=self._letting_go)

    def _work(self, assignment: Assignment | None) -> None:
        while assignment:
            with self._baton:
                try:
                    self._check_open()
                    stage = self._idle.pop() if self._idle else self._new_stage()
                    self._finished.put(stage.play(assignment))
                    self._idle.append(stage)
                except _Dismissed:
                    return
                except BaseException as error:
                    self._is_closed = True
                    self._finished.put(error)
                    return
            with self._books:
                assignment = self._waiting.popleft() if self._waiting else None
                self._threads -= assignment is None

    @contextmanager
    def _letting_go(self) -> Iterator[None]:
        self._check_open()
        if threading.current_thread().name != _THREAD_NAME:
            yield  # A player's own thread holds no baton.
            return
        self._baton.release()
        try:
            yield
        finally:
            self._baton.acquire()
        self._check_open()

    def _check_open(self) -> None:
        if self._is_closed:
            raise _Dismissed
