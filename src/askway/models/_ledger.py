"""What a run has spent, in one file that all its workers and resumptions share."""

import time
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal
from uuid import uuid4

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, NonNegativeFloat, NonNegativeInt, ValidationError

from askway.models._cache import write_whole
from askway.models._types import ModelError

_POLL_S = 0.05
_MAX_BYTES = 16 * 2**20


class Spending(BaseModel):
    """The ledger's stored format.

    Attributes:
        requests: How many went to a model, and not to the cache.
        held: For each request under way, the most that it should cost, and the time by which it will have ended.
        prices: Dollars for a million input and output tokens, of each model that has prices.
    """

    model_config = ConfigDict(allow_inf_nan=False)

    format: Literal[1] = 1
    requests: NonNegativeInt = 0
    spent_usd: NonNegativeFloat = 0.0
    held: dict[str, tuple[NonNegativeFloat, float]] = {}
    prices: dict[str, tuple[NonNegativeFloat, NonNegativeFloat]] = {}


class Ledger:
    """Money is set aside before each request, so requests under way at once cannot pass the cap together."""

    def __init__(self, file: Path, max_cost_usd: float | None = None) -> None:
        self._file, self._max_cost_usd = file.absolute(), max_cost_usd

    def read(self) -> Spending:
        try:
            with self._file.open("rb") as stream:
                return Spending.model_validate_json(stream.read(_MAX_BYTES).removeprefix(BOM_UTF8))
        except FileNotFoundError:
            return Spending()
        except (OSError, ValidationError):
            raise ModelError(f"{self._file} is damaged or too new. Delete it to count spending from zero.") from None

    def begin(self, prices: dict[str, tuple[float, float]]) -> None:
        """Call it while no request is under way. What killed processes had set aside counts as spent."""
        with self._editing() as spending:
            spending.spent_usd += sum(usd for usd, _ in spending.held.values())
            spending.held, spending.prices = {}, prices or spending.prices

    def hold(self, most_usd: float, within_s: float) -> str:
        """Set money aside and return a ticket for `settle`. It waits if only other requests' holds are in the way."""
        while True:
            with self._editing() as spending:
                free_usd = float("inf") if self._max_cost_usd is None else self._max_cost_usd - spending.spent_usd
                if not most_usd or most_usd <= free_usd - sum(usd for usd, _ in spending.held.values()):
                    spending.held[ticket := uuid4().hex] = most_usd, time.time() + within_s
                    spending.requests += 1
                    return ticket
                if most_usd > free_usd - sum(usd for usd, until in spending.held.values() if until < time.time()):
                    raise ModelError(
                        f"The next request could pass the cap of ${self._max_cost_usd:g}: ${spending.spent_usd:.4f} "
                        "is spent. Raise --max-cost."
                    )
            time.sleep(_POLL_S)

    def settle(self, ticket: str, cost_usd: float) -> None:
        with self._editing() as spending:
            if spending.held.pop(ticket, None) is not None:
                spending.spent_usd += cost_usd

    @contextmanager
    def _editing(self) -> Iterator[Spending]:
        try:
            with FileLock(self._file.with_name(f".{self._file.name}.lock"), timeout=-1):
                yield (spending := self.read())
                write_whole(self._file, spending.model_dump_json())
        except OSError as error:
            raise ModelError(f"Cannot write {self._file}: {error.strerror}.") from None
