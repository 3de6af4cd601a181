"""Spreading episodes over workers, each behind an `Executor` of its own.

With one executor a worker, a scene's episodes stay with the process that has loaded it, and a death is traced to the
episode that was being played.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pickle import PicklingError
from typing import ParamSpec, TypeVar

import loky

from askway.core import InputError
from askway.runs._records import Played, RecordKey
from askway.runs._stage import Assignment, Cast
from askway.runs._troupe import Troupe

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
)
_JOBS_IN_FLIGHT = 2
_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")


def thread_share(workers: int) -> dict[str, str]:
    """The environment that gives a worker its part of the cores, or of the threads that the user has allowed."""
    asked = (os.environ.get(name, "") for name in ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"))
    budget = min((int(each) for each in asked if each.isdecimal()), default=loky.cpu_count())
    return dict.fromkeys(_THREAD_VARIABLES, str(max(1, budget // workers)))


class LocalWorker(Executor):
    """One process on this machine, which ends when this one does, however that happens."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._lifeline = Pipe(duplex=False)
        self._pool = loky.ProcessPoolExecutor(
            max_workers=1, env=dict(environment), initializer=_start_worker, initargs=(self._lifeline[0],)
        )

    def submit(
        self, fn: Callable[_Parameters, _Returned], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
    ) -> Future[_Returned]:
        future: Future[_Returned] = self._pool.submit(fn, *args, **kwargs)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait=wait, kill_workers=cancel_futures)
        for end in self._lifeline:
            end.close()


def _start_worker(lifeline: Connection) -> None:
    def follow_driver() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    threading.Thread(target=follow_driver, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the driver deals with it.
    os.dup2(2, 1)  # What players print must not mix with --json.
    sys.stdout = sys.stderr


def never_arrived(error: BaseException) -> bool:
    """Whether a job failed because it could not be packed or unpacked. A death raises a subclass of the latter."""
    return isinstance(error, PicklingError) or type(error) is loky.BrokenProcessPool


_troupes: dict[str, Troupe] = {}


def _play(cast: Cast, more: Sequence[Assignment]) -> Played:
    """Take on more episodes, and return whichever of this worker's finishes next."""
    if cast.token not in _troupes:
        _troupes.clear()
        _troupes[cast.token] = Troupe(cast)
    _troupes[cast.token].add(more)
    return _troupes[cast.token].next_played()


@dataclass(eq=False)
class _Lane:
    """`suspects` were being played when the worker died. Each is played again alone, to find the one to blame."""

    executor: Executor
    waiting: deque[Assignment] = field(default_factory=deque)
    suspects: deque[Assignment] = field(default_factory=deque)
    taken: dict[RecordKey, Assignment] = field(default_factory=dict)
    unsent: list[Assignment] = field(default_factory=list)
    jobs: deque[Future[Played]] = field(default_factory=deque)

    def take(self, assignment: Assignment) -> None:
        self.taken[assignment.key] = assignment
        self.unsent.append(assignment)


def by_scene(assignments: Sequence[Assignment]) -> list[deque[Assignment]]:
    """The assignments of each scene, the scene with the most first."""
    scenes: dict[str, deque[Assignment]] = {}
    for assignment in assignments:
        scenes.setdefault(assignment.episode.scene, deque()).append(assignment)
    return sorted(scenes.values(), key=len, reverse=True)


def play_on_workers(
    cast: Cast,
    assignments: Sequence[Assignment],
    *,
    workers: int,
    open_worker: Callable[[], Executor],
    on_death: Callable[[Assignment], Played],
) -> Generator[Played, None, None]:
    """Yield one record for each assignment as it finishes. `on_death` records one that keeps killing its worker."""
    scenes = deque(by_scene(assignments))
    lanes = [_Lane(open_worker()) for _ in range(workers)]
    suspected: set[RecordKey] = set()  # The first death may have had nothing to do with the episode.
    try:
        while True:
            _hand_out(cast, lanes, scenes)
            oldest = {lane.jobs[0]: lane for lane in lanes if lane.jobs}
            if not oldest:
                return
            for future in wait(oldest, return_when=FIRST_COMPLETED).done:
                lane = oldest[future]
                lane.jobs.popleft()
                try:
                    played = future.result()
                except (PicklingError, BrokenExecutor) as error:
                    if never_arrived(error):
                        raise InputError(
                            "The players or their settings cannot be sent to a worker process. "
                            "Define them in a module that can be imported, or use one worker."
                        ) from error
                    _restart(lane, open_worker, cast.concurrency)
                    if lane.suspects[0].key in suspected:
                        yield on_death(lane.suspects.popleft())
                    suspected.update(each.key for each in lane.suspects)
                else:
                    del lane.taken[played.record.key]
                    if lane.suspects:
                        lane.suspects.popleft()
                    yield played
    finally:
        for lane in lanes:
            lane.executor.shutdown(cancel_futures=bool(lane.taken))


def _hand_out(cast: Cast, lanes: list[_Lane], scenes: deque[deque[Assignment]]) -> None:
    # One more than it plays at once, so that a worker never idles while a result travels.
    for depth in range(1, cast.concurrency + 2):
        for lane in lanes:
            if lane.suspects and not lane.taken:
                lane.take(lane.suspects[0])
            if not lane.suspects and len(lane.taken) < depth and (assignment := _next_for(lane, scenes, lanes)):
                lane.take(assignment)
    for lane in lanes:
        while len(lane.jobs) < min(_JOBS_IN_FLIGHT, len(lane.taken)):
            lane.jobs.append(_send(lane.executor, cast, lane.unsent))
            lane.unsent = []


def _next_for(lane: _Lane, scenes: deque[deque[Assignment]], lanes: list[_Lane]) -> Assignment | None:
    if not lane.waiting and scenes:
        lane.waiting = scenes.popleft()
    elif not lane.waiting:
        longest = max((other.waiting for other in lanes), key=len)
        lane.waiting = deque(longest.pop() for _ in range((len(longest) + 1) // 2))
    return lane.waiting.popleft() if lane.waiting else None


def _send(executor: Executor, cast: Cast, more: Sequence[Assignment]) -> Future[Played]:
    try:
        return executor.submit(_play, cast, more)
    except BrokenExecutor as error:
        failed: Future[Played] = Future()
        failed.set_exception(error)
        return failed


def _restart(lane: _Lane, open_worker: Callable[[], Executor], concurrency: int) -> None:
    lane.executor.shutdown(cancel_futures=True)
    lane.executor = open_worker()
    taken = list(lane.taken.values())
    lane.suspects = lane.suspects or deque(taken[:concurrency])
    lane.waiting.extendleft(reversed(taken[concurrency:]))
    lane.taken, lane.unsent, lane.jobs = {}, [], deque()
