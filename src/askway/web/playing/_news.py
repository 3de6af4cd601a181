"""Telling participants' pages that something has changed, and knowing whose page is still open."""

import asyncio
import secrets
import time
from collections import Counter, defaultdict
from contextlib import suppress


class News:
    """People are known by their ids. A revision's first part is new at each start of the server."""

    def __init__(self) -> None:
        self._changes: dict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._revisions, self._boot = Counter[int](), secrets.token_hex(4)
        self._heard_at: dict[int, float] = {}
        self._began_at = time.monotonic()

    def revision(self, person: int) -> str:
        return f"{self._boot}.{self._revisions[person]}"

    def wake(self, person: int) -> None:
        self._revisions[person] += 1
        self._changes.pop(person, asyncio.Event()).set()

    async def wait(self, person: int, seen: str, timeout_s: float) -> bool:
        """Whether there is any since the revision `seen`."""
        if seen == self.revision(person):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changes[person].wait(), timeout_s)
        return seen != self.revision(person)

    def hear_from(self, person: int) -> None:
        self._heard_at[person] = time.monotonic()

    def silence_s(self, person: int) -> float:
        return time.monotonic() - self._heard_at.get(person, self._began_at)
