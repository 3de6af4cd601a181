"""Where a run's workers come from, and the worker that is a process on this machine."""

import os
import signal
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, Future
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pickle import PicklingError
from typing import ParamSpec, Self, TypeVar

import loky

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
)
_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")


class Crew(ABC):
    """Each worker is an `Executor` that carries out its jobs in order, and raises `BrokenExecutor` once it has died.

    Attributes:
        idle: Those that were opened on entering, and are not yet playing. They can help to make the episodes.
    """

    def __enter__(self) -> Self:
        self.idle = [self._open_worker() for _ in range(self.size())]
        for each in self.idle:
            # It then starts up while the run is being checked.
            each.submit(int)
        return self

    def __exit__(self, *exception: object) -> None:
        for each in self.idle:
            each.shutdown(cancel_futures=True)

    def take_worker(self) -> Executor:
        return self.idle.pop() if self.idle else self._open_worker()

    @abstractmethod
    def size(self) -> int:
        """How many workers there are now."""

    @abstractmethod
    def _open_worker(self) -> Executor: ...


class LocalCrew(Crew):
    def __init__(self, workers: int) -> None:
        self._workers = workers

    def size(self) -> int:
        return self._workers

    def _open_worker(self) -> Executor:
        return LocalWorker(thread_share(self._workers))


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
