"""What a run asked of its models, what that cost, and what all of it will cost."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from askway.models import Ledger, Usage
from askway.runs._folder import SPENDING, RunFolder
from askway.runs._model_choice import RULES
from askway.runs._records import Record
from askway.runs._stage import Assignment

Prices = Mapping[str, tuple[float, float]]
_FIRST_EPISODES = 3


@dataclass(frozen=True, kw_only=True)
class ModelUse:
    """Sums of money are None unless prices were set, and cover the models that have them.

    Attributes:
        calls: How many times the players asked a model, in the episodes that were scored.
        invalid: How many replies could not be used, whether or not a later one could.
        unanswered: How many calls ended with no valid reply.
        input_tokens: With `output_tokens`, those of all these calls, from the cache or not.
        cost_usd: What those tokens cost.
        requests: How many requests this folder's run has sent, those of unfinished episodes included.
        spent_usd: What those requests cost.
        estimate_usd: For an unfinished run, `cost_usd` scaled up to all its episodes.
    """

    calls: int
    invalid: int
    unanswered: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    requests: int
    spent_usd: float | None
    estimate_usd: float | None

    def to_dict(self) -> dict[str, float]:
        return {key: value for key, value in asdict(self).items() if value is not None}


def model_use(folder: RunFolder, plays: Sequence[Mapping[str, Usage]], unplayed: int) -> ModelUse | None:
    settings = folder.manifest.settings
    if settings.model == RULES and settings.vision_model is None:
        return None
    spending = Ledger(folder.path / SPENDING).read()
    cost_usd = _cost_usd(plays, spending.prices)
    return ModelUse(
        **asdict(_total(plays)),
        cost_usd=cost_usd,
        requests=spending.requests,
        spent_usd=spending.spent_usd if spending.prices else None,
        estimate_usd=cost_usd * (1 + unplayed / len(plays)) if cost_usd is not None and unplayed and plays else None,
    )


class Forecast:
    """Estimates the whole run once, from its first episodes."""

    def __init__(self, prices: Prices, missing: Sequence[Assignment], total: int, at_once: int) -> None:
        self._prices, self._total = prices, total
        # Of episodes that start together the short ones finish first, so it waits for as many as started.
        self._enough = max(_FIRST_EPISODES, at_once)
        self._plays: list[Mapping[str, Usage]] | None = [] if self._enough < len(missing) else None

    def after(self, record: Record) -> str | None:
        if (plays := self._plays) is None or record.error:
            return None
        plays.append(record.usage or {})
        if len(plays) < self._enough:
            return None
        self._plays = None
        usage, scale, cost_usd = _total(plays), self._total / len(plays), _cost_usd(plays, self._prices)
        if not usage.calls:
            return None
        return (
            f"Going by the first {len(plays)} episodes, all {self._total:,} need about {usage.calls * scale:,.0f} "
            f"calls, with {usage.input_tokens * scale:,.0f} tokens in and {usage.output_tokens * scale:,.0f} out"
            + ("." if cost_usd is None else f", which cost {dollars(cost_usd * scale)} without the cache.")
        )


def dollars(usd: float) -> str:
    return f"${usd:,.2f}" if usd >= 1 or not usd else f"${usd:.4f}"


def _total(plays: Sequence[Mapping[str, Usage]]) -> Usage:
    return Usage.total(usage for play in plays for usage in play.values())


def _cost_usd(plays: Sequence[Mapping[str, Usage]], prices: Prices) -> float | None:
    priced = [(usage, *prices[job]) for play in plays for job, usage in play.items() if job in prices]
    millionths = sum(usage.input_tokens * read + usage.output_tokens * written for usage, read, written in priced)
    return millionths / 1e6 if prices else None
