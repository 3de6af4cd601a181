"""The workers of a Dask cluster, each behind an `Executor` as a local worker is."""

import ctypes
import logging
import os
import platform
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from pickle import PicklingError
from typing import Any, ParamSpec, Self, TypeVar

from cachetools import TTLCache, cached

from askway.core import InputError
from askway.runs._crew import Crew

_CONNECT_S, _POLL_S = 10, 1.0
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")
_log = logging.getLogger("askway")
# A worker may have many threads, but scenes and players are for one.
_one_at_a_time = threading.Lock()


class Cluster(Crew):
    """Workers may come and go. `shared` is a path that each must see, since it will write beside it."""

    def __init__(self, scheduler: str) -> None:
        if find_spec("distributed") is None:
            raise InputError("--scheduler needs Dask. Install the extra: pip install 'askway[dask]'")
        from distributed import Client

        file = Path(scheduler).expanduser()
        if (is_file := scheduler.lower().endswith(".json")) and not file.is_file():
            raise InputError(f"There is no scheduler file {file}. Start `dask scheduler --scheduler-file` first.")
        where = {"scheduler_file": str(file)} if is_file else {"address": scheduler}
        try:
            self._client = Client(**where, timeout=_CONNECT_S, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {scheduler}: {error}. Give --scheduler its address."
            ) from None
        self.shared: Path | None = None
        self._claims, self._claiming, self._is_closed = Counter[str](), threading.Lock(), False
        self._alive: Callable[[], set[str]] = cached(TTLCache(1, _POLL_S), lock=threading.Lock())(
            self._ask_who_is_alive
        )

    def __enter__(self) -> Self:
        """It waits for one worker, and for all to finish what a killed driver left them, which may be writing."""
        try:
            for address in self._wait_for_workers():
                with suppress(BrokenExecutor):
                    self.call(address, int)
        except BaseException:
            self._close()
            raise
        return super().__enter__()

    def __exit__(self, *exception: object) -> None:
        super().__exit__()
        self._close()

    def _close(self) -> None:
        self._is_closed = True
        self._client.close()

    def size(self) -> int:
        return max(len(self._alive()), 1)

    def _open_worker(self) -> Executor:
        return _ClusterWorker(self)

    def claim(self) -> str:
        """The worker that has least to do for this run. If there are too few, two claims share one."""
        alive = self._wait_for_workers()
        with self._claiming:
            self._claims[address := min(sorted(alive), key=self._claims.__getitem__)] += 1
        return address

    def release(self, address: str) -> None:
        with self._claiming:
            self._claims[address] -= 1

    def call(self, address: str, job: Callable[[], _Returned]) -> _Returned:
        """Raise `BrokenExecutor` if the worker dies. Dask itself would wait for it to come back."""
        import cloudpickle
        from distributed import KilledWorker

        try:
            packed = cloudpickle.dumps(job)
        except TypeError as error:
            raise PicklingError(error) from error
        told = packed, version("askway"), Path.cwd(), self.shared
        future = self._client.submit(_carry_out, *told, workers=[address], pure=False)
        try:
            while address in self._alive():
                with suppress(TimeoutError):
                    returned, raised = future.result(_POLL_S)
                    break
            else:
                raise BrokenExecutor(address)
        except (KilledWorker, CancelledError):
            self._ask_who_is_alive()
            raise BrokenExecutor(address) from None
        finally:
            future.release()
        if raised:
            raise raised
        result: _Returned = returned
        return result

    def _wait_for_workers(self) -> set[str]:
        if not self._ask_who_is_alive():
            _log.warning("The cluster has no workers. Waiting for one.")
        while not (alive := self._ask_who_is_alive()):
            time.sleep(_POLL_S)
        return alive

    def _ask_who_is_alive(self) -> set[str]:
        with suppress(OSError, RuntimeError, AttributeError, CancelledError):
            if not self._is_closed and self._client.status == "running":
                return set(self._client.nthreads())
        raise InputError("The Dask scheduler has gone. Finished episodes are kept, and the same command resumes.")


class _ClusterWorker(Executor):
    """Its jobs all go to one worker, in order, and fail once that has died."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster, self._queue = cluster, ThreadPoolExecutor(1)
        self._address: str | None = None

    def submit(
        self, fn: Callable[_Parameters, _Returned], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
    ) -> Future[_Returned]:
        return self._queue.submit(self._call, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._queue.shutdown(wait=False, cancel_futures=cancel_futures)
        if self._address:
            self._cluster.release(self._address)

    def _call(self, job: Callable[[], _Returned]) -> _Returned:
        self._address = self._address or self._cluster.claim()
        return self._cluster.call(self._address, job)


@cache
def _keep_freed_memory() -> None:
    """Dask has glibc hand freed memory back at once, so each rendered image would be paged in anew.

    These are the values to which glibc raises the two by itself.
    """
    if platform.libc_ver()[0] == "glibc":
        for option, most_bytes in ((_M_TRIM_THRESHOLD, 64 * 2**20), (_M_MMAP_THRESHOLD, 32 * 2**20)):
            ctypes.CDLL(None).mallopt(option, most_bytes)


def _carry_out(packed: bytes, wanted: str, folder: Path, shared: Path | None) -> tuple[Any, Exception | None]:
    """On the worker. An error is returned, so that it cannot be taken for one of Dask's own."""
    import cloudpickle

    if (own := version("askway")) != wanted:
        return None, InputError(f"A worker has Askway {own}, and this machine {wanted}. Install the same on all.")
    if shared is not None and not shared.exists():
        return None, InputError(f"A worker cannot see {shared.parent}. Put --out on a disk that all machines share.")
    _keep_freed_memory()
    with _one_at_a_time:
        # Relative paths, and `module:Class`, then mean what they do to the driver.
        with suppress(OSError):
            os.chdir(folder)
            sys.path += [str(folder)] * (str(folder) not in sys.path)
        try:
            job = cloudpickle.loads(packed)
        except Exception as error:
            return None, PicklingError(str(error))
        try:
            return job(), None
        except Exception as error:
            return None, error
